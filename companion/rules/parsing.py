"""Turns JSON or TOML that a person or another program wrote into typed values.

msgspec does the checking. Before it, `_tidied` forgives letter case, `gray`, numbers written as
text and nulls. After it, `_fault` finds the innermost value at fault and says what was wanted.
"""

import codecs
import json
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, TypeVar, Union, get_args, get_origin, overload

import msgspec
from msgspec import inspect, structs

from companion.messages import Message, message
from companion.rules.errors import CamelUpError, Malformed

_Typed = TypeVar("_Typed")
Place = Message | str


def whole(lowest: int, highest: int) -> msgspec.Meta:
    return msgspec.Meta(ge=lowest, le=highest)


def wanting(code: str, **limits: Any) -> msgspec.Meta:
    """Limits whose refusal says what is wanted in the words of the catalogue's entry `code`."""
    return msgspec.Meta(description=code, **limits)


def shown(value: object) -> Place:
    """A value as it might be quoted in a one-line message."""
    if isinstance(value, list | dict):
        return message("input.a_collection")
    text = json.dumps(value, default=str, ensure_ascii=False)
    text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:41])
    return text if len(text) <= 40 else text[:39] + "…"


def unwanted(value: object, place: Place, wanted: Message) -> Malformed:
    if value is None:
        return Malformed("input.missing", place=place, wanted=wanted)
    return Malformed("input.unwanted", place=place, wanted=wanted, found=shown(value))


def one_of(value: _Typed, place: Place, allowed: Collection[_Typed]) -> _Typed:
    """For a choice that depends on the game, such as the camels of its edition."""
    if value not in allowed:
        raise unwanted(value, place, message("wanted.one_of", choices=list(allowed)))
    return value


def between(value: int, place: Place, lowest: int, highest: int) -> int:
    if not lowest <= value <= highest:
        raise unwanted(value, place, message("wanted.whole", lowest=lowest, highest=highest))
    return value


@contextmanager
def at(place: Place) -> Iterator[None]:
    """Say where a refusal arose."""
    try:
        yield
    except CamelUpError as refusal:
        raise Malformed("input.at", place=place, reason=refusal.message) from None


def _no_repeats(pairs: Iterable[tuple[Any, Any]]) -> dict[Any, Any]:
    found = {}
    for key, value in pairs:
        if key in found:
            raise Malformed("input.key_twice", key=shown(key))
        found[key] = value
    return found


def any_case(data: dict[str, Any]) -> dict[str, Any]:
    """An object whose keys are ours, and so are read in any letter case."""
    return _no_repeats((key.strip().lower(), item) for key, item in data.items())


def decoded(content: bytes) -> str:
    """UTF-8 with or without a byte-order mark, or UTF-16 with one, with any line ends."""
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = content.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        raise Malformed("input.not_utf8", line=content.count(b"\n", 0, error.start) + 1) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parse_json(text: str) -> object:
    """Python's own reader is used because it can refuse a key that is given twice."""
    if not text.strip():
        raise Malformed("input.empty")
    try:
        return json.loads(text, object_pairs_hook=_no_repeats)
    except json.JSONDecodeError as error:
        code = "input.not_json_at_line" if "\n" in text else "input.not_json"
        raise Malformed(code, line=error.lineno, column=error.colno, detail=error.msg) from None
    except (ValueError, RecursionError):
        raise Malformed("input.huge_json") from None


class _Option(NamedTuple):
    """One of the types that an annotation allows."""

    type: Any
    info: inspect.Type


@cache
def _options(annotation: Any) -> tuple[_Option, ...]:
    bare = annotation.__origin__ if get_origin(annotation) is Annotated else annotation
    if get_origin(bare) in (Union, UnionType):
        members = (member for member in get_args(bare) if member is not NoneType)
        return tuple(option for member in members for option in _options(member))
    info = inspect.type_info(annotation)
    return (_Option(bare, info.type if isinstance(info, inspect.Metadata) else info),)


@cache
def _fields(struct: Any) -> dict[str, structs.FieldInfo]:
    return {field.encode_name: field for field in structs.fields(struct)}


def _words(info: inspect.Type) -> list[Any]:
    if isinstance(info, inspect.EnumType):
        return [member.value for member in info.cls]
    return list(info.values) if isinstance(info, inspect.LiteralType) else []


def _as_word(value: object) -> object:
    word = value.strip().lower() if isinstance(value, str) else value
    return "grey" if word == "gray" else word


def _tagged(data: dict[str, Any], options: Iterable[_Option]) -> _Option | None:
    for option in options:
        info = option.info
        if not isinstance(info, inspect.StructType):
            continue
        if not info.tag_field or _as_word(data.get(info.tag_field)) == info.tag:
            return option
    return None


def _with_types(items: list[Any], kind: Any, info: inspect.Type) -> list[tuple[Any, Any]]:
    types = get_args(kind)
    if isinstance(info, inspect.TupleType):  # of the wrong length, no item is to blame
        types = types if len(types) == len(items) else (Any,) * len(items)
        return list(zip(items, types, strict=True))
    return [(item, types[0]) for item in items]


def _tidied_struct(value: dict[str, Any], options: tuple[_Option, ...]) -> dict[str, Any]:
    data = any_case(value)
    if option := _tagged(data, options):
        fields, config = _fields(option.type), option.type.__struct_config__
        data = {k: _tidied(v, fields[k].type) if k in fields else v for k, v in data.items()}
        data |= {config.tag_field: config.tag} if config.tag_field else {}
    return {key: item for key, item in data.items() if item is not None}


def _tidied(value: Any, annotation: Any) -> Any:
    options = _options(annotation)
    for kind, info in options:
        words = _words(info)
        if isinstance(info, inspect.StructType | inspect.DictType) and value in ([], "", 0):
            return {}  # some languages cannot tell an empty list from an empty object
        if isinstance(info, inspect.StructType) and isinstance(value, dict):
            return _tidied_struct(value, options)
        if isinstance(info, inspect.DictType) and isinstance(value, dict):
            keys, items = get_args(kind)
            return _no_repeats((_tidied(k, keys), _tidied(v, items)) for k, v in value.items())
        if isinstance(info, inspect.CollectionType | inspect.TupleType) and type(value) is list:
            return [_tidied(*pair) for pair in _with_types(value, kind, info)]
        if isinstance(value, str) and _as_word(value) in words:
            return _as_word(value)
        if isinstance(info, inspect.StrType) and isinstance(value, str):
            return value
        numeric = isinstance(info, inspect.IntType) or any(type(word) is int for word in words)
        if numeric and isinstance(value, str | float):
            with suppress(ValueError):
                if float(value).is_integer():
                    return int(float(value))
    return value


def _fits(value: object, annotation: Any) -> bool:
    try:
        msgspec.convert(value, annotation)
    except (msgspec.ValidationError, UnicodeError):  # the second for half a surrogate pair
        return False
    return True


def _wanted(annotation: Any) -> Message:
    outer = inspect.type_info(annotation)
    for info in (outer, *getattr(outer, "types", ())):
        if isinstance(info, inspect.Metadata) and info.extra_json_schema:
            return message(info.extra_json_schema["description"])
    match info := _options(annotation)[0].info:
        case inspect.IntType():
            return message("wanted.whole", lowest=info.ge, highest=info.le)
        case inspect.LiteralType() | inspect.EnumType():
            return message("wanted.one_of", choices=_words(info))
        case inspect.BoolType():
            return message("wanted.boolean")
        case inspect.StrType():
            return message("wanted.text")
        case inspect.DictType() | inspect.StructType():
            return message("wanted.object")
    return message("wanted.list")


def _parts(value: Any, annotation: Any, place: Place) -> Iterator[tuple[Any, Any, Place]]:
    """What a collection holds, each with its type and its place."""
    options = _options(annotation)
    kind, info = options[0]
    if isinstance(info, inspect.StructType) and isinstance(value, dict):
        if not (option := _tagged(value, options)):
            tags = [member.type.__struct_config__.tag for member in options]
            wanted = message("wanted.one_of", choices=tags)
            raise unwanted(value.get(info.tag_field), f'"{info.tag_field}"', wanted)
        for name, field in _fields(option.type).items():
            if name in value or field.required:
                yield value.get(name), field.type, f'"{name}"'
    elif isinstance(info, inspect.DictType) and isinstance(value, dict):
        keys, items = get_args(kind)
        for key, item in value.items():
            yield key, keys, message("place.each_key", place=place)
            yield item, items, message("place.under", key=shown(str(key)), place=place)
    elif isinstance(info, inspect.CollectionType | inspect.TupleType) and type(value) is list:
        for item, wanted_type in _with_types(value, kind, info):
            yield item, wanted_type, message("place.each_entry", place=place)


def _fault(value: object, annotation: Any, place: Place) -> Malformed:
    for part in _parts(value, annotation, place):
        if not _fits(*part[:2]):
            return _fault(*part)
    return unwanted(value, place, _wanted(annotation))


def misspelt(value: object, struct: type[msgspec.Struct]) -> list[Message]:
    """Warnings of keys that are ignored, but look like a key of this type that is missing."""
    given = any_case(value) if isinstance(value, dict) else {}
    missing = _fields(struct).keys() - given.keys()
    return [
        message("input.misspelt", key=shown(key), guess=guess)
        for key in given
        if key not in _fields(struct)
        for guess in get_close_matches(key, missing, 1, 0.8)
    ]


@overload
def parse(value: object, annotation: type[_Typed], place: Place) -> _Typed: ...
@overload
def parse(value: object, annotation: object, place: Place) -> Any: ...
def parse(value: object, annotation: Any, place: Place) -> Any:
    """The value as that type. Raises Malformed, which names the field and what it must be."""
    tidied = _tidied(value, annotation)
    try:
        return msgspec.convert(tidied, annotation)
    except (msgspec.ValidationError, UnicodeError):
        raise _fault(tidied, annotation, place) from None
