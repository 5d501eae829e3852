"""python -m tests.page_types writes the page's `api.d.ts` from the server's own types."""

import json
from pathlib import Path

from msgspec import NODEFAULT, UNSET, inspect

from companion.rules import entries
from companion.running.importing import Imported
from companion.solver.answers import Odds, Recap, Review
from companion.table import commands
from companion.table.changes import Intention
from companion.table.settings import Chosen
from companion.web import app, camera, people, phones, play, settings
from companion.web.views.draft import DraftView
from companion.web.views.game import Payouts
from companion.web.views.games import BinView, Games
from companion.web.views.past import Log, Preview
from companion.web.views.people import PeopleView
from companion.web.views.refusal import Refusal
from companion.web.views.replay import Replay
from companion.web.views.state import StateView
from companion.web.views.teaching import LookView
from companion.web.views.tutorial import Tutorial

FILE = Path(__file__).parents[1] / "companion/web/static/js/core/api.d.ts"
MOVE = (commands.Timing, entries.ActionEntry)  # the keys of both
# The routes that the page uses. N stands for a number, S for text, and None for an empty object.
GETS = {
    "/bin?skip=N": BinView,
    "/games?skip=N": Games,
    "/games?skip=N&player=S": Games,
    "/games/N": Replay,
    "/games/N/recap": Recap,
    "/games/N/review": Review,
    "/cameras": settings.Cameras,
    "/checks": settings.Checks,
    "/settings": settings.SettingsView,
    "/invitation": phones.Invitation,
    "/lock": app.LockView,
    "/log": Log,
    "/payouts": Payouts,
    "/players": PeopleView,
    "/tutorial/N": Tutorial,
}
POSTS = {  # the body, and the answer
    **{path: (kind, StateView) for path, kind in play.COMMANDS.items()},
    "/actions": (MOVE, StateView),
    "/camera/demo": (commands.UseDemo, StateView),
    "/camera/pause": (camera.Pause, StateView),
    "/camera/refocus": (None, None),
    "/camera/shake": (None, StateView),
    "/camera/choose": (settings.ChooseCamera, StateView),
    "/settings": (Chosen, None),
    "/clock": (app.Clock, None),
    "/repair/draft": (Intention, DraftView),
    "/repair/preview": (Intention, Preview),
    "/games": (bytes, Imported),
    "/games/N/restore": (None, None),
    "/games/N/resume": (None, StateView),
    "/lock": (None, None),
    "/seat/actions": (MOVE, StateView),
    "/players/part": (people.Part, StateView),
    "/players/rename": (people.Rename, StateView),
    "/seat/arrive": (commands.Arrive, StateView),
    "/seat/undo": (commands.TakeBack, StateView),
    "/seat/leave": (None, StateView),
    "/seat/offer/confirm": (commands.Confirm, StateView),
    "/seat/offer/question": (commands.Question, StateView),
    "/seat/take": (commands.TakeSeat, StateView),
    "/setup/cancel": (None, StateView),
    "/setup/demo": (play.DemoGame, StateView),
    "/setup/rematch": (None, StateView),
    "/setup/start": (None, StateView),
    "/shutdown": (None, None),
    "/teach/area": (camera.MarkArea, None),
    "/teach/keep": (camera.Keep, None),
    "/teach/lay-out": (None, None),
    "/teach/look": (camera.LookAt, LookView),
    "/teach/restart": (camera.Restart, None),
    "/teach/stop": (None, StateView),
    "/teach/swap": (camera.Swap, None),
    "/teach/take": (None, None),
    "/what-if": ((entries.PositionEntry, play.Taken), Odds),
}
DELETES = dict.fromkeys(["/bin", "/corrections", "/games/N", "/teach"])
_BODIES = [*(body for body, _ in POSTS.values()), *MOVE]
# Views give these names as plain text, and the page hands them back as it got them.
_NAMES = [
    inspect.type_info(one) for one in (entries.Camel, entries.Die, entries.Pile, entries.HouseRule)
]
_PLAIN = {
    inspect.AnyType: "unknown",
    inspect.BoolType: "boolean",
    inspect.BytesType: "Blob",
    inspect.FloatType: "number",
    inspect.IntType: "number",
    inspect.NoneType: "null",
    inspect.StrType: "string",
}


def _written(info, named):
    """A type in TypeScript. Each class that it meets is added to `named`."""
    match info:
        case _ if info in _NAMES:
            return "string"
        case inspect.Metadata():
            return _written(info.type, named)
        case inspect.UnionType():
            return " | ".join(dict.fromkeys(_written(one, named) for one in info.types))
        case inspect.LiteralType():
            return " | ".join(map(json.dumps, info.values))
        case inspect.EnumType():
            return " | ".join(json.dumps(member.value) for member in info.cls)
        case inspect.CollectionType():
            return f"Array<{_written(info.item_type, named)}>"
        case inspect.TupleType():
            return f"[{', '.join(_written(one, named) for one in info.item_types)}]"
        case inspect.DictType():
            return f"Record<string, {_written(info.value_type, named)}>"
        case inspect.StructType() | inspect.DataclassType():
            name = info.cls.__name__
            assert named.setdefault(name, info).cls is info.cls, f"two types are called {name}"
            return name
    return _PLAIN[type(info)]


def _interface(name, info, named):
    config = getattr(info.cls, "__struct_config__", None)
    may_omit = info.cls in _BODIES or (config and config.omit_defaults)
    lines = [f'  {info.tag_field}: "{info.tag}";'] if config and config.tag else []
    for field in info.fields:
        has_default = field.default is not NODEFAULT or field.default_factory is not NODEFAULT
        unsettable = "UnsetType" in str(info.cls.__annotations__.get(field.name))
        optional = "?" if (may_omit and has_default) or unsettable or field.default is UNSET else ""
        lines.append(f"  {field.encode_name}{optional}: {_written(field.type, named)};")
    return "\n".join([f"export interface {name} {{", *lines, "}"])


def _type(kind, named):
    if isinstance(kind, tuple):
        return " & ".join(f"({_type(one, named)})" for one in kind)
    return _written(inspect.type_info(kind), named) if kind else "Record<string, never>"


def _routes(name, types):
    def key(path):
        pattern = path.replace("N", "${number}").replace("S", "${string}")
        return f'"/api{path}"' if pattern == path else f"[path: `/api{pattern}`]"

    lines = [f"  {key(path)}: {written};" for path, written in types.items()]
    return "\n".join([f"export interface {name} {{", *lines, "}"])


def declarations():
    named, done = {}, {}
    _type(Refusal, named)
    posts = {
        path: f"{{ body: {_type(body, named)}; answer: {_type(answer, named)} }}"
        for path, (body, answer) in POSTS.items()
    }
    routes = [
        _routes("Gets", {path: _type(answer, named) for path, answer in GETS.items()}),
        _routes("Posts", posts),
        _routes("Deletes", {path: _type(answer, named) for path, answer in DELETES.items()}),
    ]
    while waiting := named.keys() - done.keys():
        done |= {name: _interface(name, named[name], named) for name in waiting}
    heading = "// Generated by `python -m tests.page_types` from the server's types. Do not edit."
    return "\n\n".join([heading, *routes, *(done[name] for name in sorted(done))]) + "\n"


if __name__ == "__main__":
    FILE.write_text(declarations(), newline="\n")
