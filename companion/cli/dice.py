"""`camelup calibrate`, `read` and `watch`."""

import json
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from calibration import documents, folder, storage, verdict
from companion.messages import english, sentence
from companion.rules.errors import Malformed
from vision import pictures
from vision.cameras import Camera
from vision.cameras.film import Film
from vision.die import Die
from vision.networks import Networks
from vision.profile import Profile
from vision.reader import Reader
from vision.watcher import TOGETHER, Landed, Leaning, Several, Watcher


def calibrate(args: Namespace) -> None:
    profile = folder.teach(args.folder, args.edition)
    judged = verdict.judge(profile)
    if args.out.is_file() and args.out.stat().st_size and not args.force:
        try:
            present = storage.load(args.out)
        except documents.Damaged as error:
            raise Malformed("command.force_overwrite", detail=str(error)) from None
        if present.edition == profile.edition and verdict.is_worse(profile, present):
            raise Malformed("command.force_replace", file=str(args.out))
    storage.save(profile, args.out)
    warnings = [english(remark) for remark in judged.warnings + judged.allowed_for]
    summary = " ".join(map(sentence, judged.remarks))
    answer = {"profile": str(args.out), "score": judged.score, "warnings": warnings}
    print(json.dumps(answer) if args.json else f"Saved {args.out}. {summary}")


def _reader(args: Namespace) -> Reader:
    if not args.profile and not args.edition:
        raise Malformed("command.needs_profile", command=args.command)
    profile = storage.load(args.profile) if args.profile else Profile(args.edition)
    if args.edition not in (None, profile.edition):
        raise Malformed(
            "command.other_edition",
            file=str(args.profile),
            found=profile.edition,
            edition=args.edition,
        )
    networks = Networks()
    if args.empty:
        blank = folder.from_empty_table(pictures.load(args.empty), profile.edition, networks)
        profile = replace(profile, decoys=blank.decoys)
    return Reader(profile, networks=networks)


def _die_json(die: Die) -> dict[str, object]:
    # Rounded down, so that a confidence never claims more than it has.
    confidence = int(die.confidence * 10_000) / 10_000
    return {"camel": die.camel, "value": die.value, "confidence": confidence, "sure": die.sure}


def _in_words(die: Die) -> str:
    return f"{die.camel} {die.value}" + (f" (not sure: {english(die.doubt)})" if die.doubt else "")


def read(args: Namespace) -> None:
    reader = _reader(args)
    for name in args.images:
        dice = reader.read(pictures.load(Path(name)))
        if args.json:
            print(json.dumps({"file": name, "dice": [_die_json(die) for die in dice]}))
        else:
            print(f"{name}: {', '.join(map(_in_words, dice)) or 'no die'}")


def _happenings(film: Camera, watcher: Watcher) -> Iterator[tuple[float, Die | str]]:
    """Rolls and mishaps. A roll is held back until no second die can have fallen with it."""
    held: dict[int, tuple[float, Die]] = {}
    while frame := film.read():
        for event in watcher.see(*frame):
            if isinstance(event, Landed):
                held[event.number] = (frame.time, event.die)
            elif isinstance(event, Several):
                held = {number: roll for number, roll in held.items() if number not in event.dice}
                yield frame.time, f"{len(event.dice)} dice at once: no roll"
            elif isinstance(event, Leaning):
                yield frame.time, "a leaning die: no roll"
        for number in [n for n, (time, _) in held.items() if frame.time - time > TOGETHER]:
            yield held.pop(number)
    yield from held.values()


def watch(args: Namespace) -> None:
    watcher = Watcher(_reader(args))
    with Film(args.video) as film:
        for time, what in _happenings(film, watcher):
            if not args.json:
                print(f"{time:7.2f} s  {what if isinstance(what, str) else _in_words(what)}")
            elif isinstance(what, Die):
                print(json.dumps({"time": round(time, 3), **_die_json(what)}))
