"""The command line. Each command's module is imported only when it is run, to start quickly."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from companion.messages import english
from companion.rules.errors import CamelUpError
from vision.errors import Objection, VisionError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="camelup", description="A companion for a real game of Camel Up.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, module: str, purpose: str, json: bool = True) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=purpose, description=purpose)
        added.set_defaults(module=module)
        if json:
            added.add_argument("--json", action="store_true", help="print JSON")
        return added

    serve = command("serve", "serve", "run the table: camera, button, solver and page", json=False)
    serve.add_argument("--open", action="store_true", help="open the page in a browser")
    serve.add_argument("--forget-pin", action="store_true", help="clear the PIN set on the page")
    doctor = command("doctor", "doctor", "check camera, button, storage, network and versions")
    doctor.add_argument(
        "--wait", type=float, default=0, metavar="SECONDS", help="for a press of the button"
    )
    address = command("address", "serve", "print the page's address and its QR code", json=False)
    hotspot = command("hotspot", "serve", "start the hotspot if no network is in reach", json=False)
    for settled in (serve, doctor, address, hotspot):
        settled.add_argument("--settings", type=Path, metavar="FILE", help="a TOML file")
    for running in (serve, doctor, address):
        running.add_argument("--port", type=int, metavar="N", help="default 8000")
        running.add_argument("--host", metavar="H", help="the address to listen on; default all")
        running.add_argument("--data", metavar="DIR", help="where games and profiles are kept")
        running.add_argument("--profile", metavar="FILE", help="use this profile for its edition")
        running.add_argument(
            "--camera", help="auto (default), pi, a USB index, a video file, demo or none"
        )
        running.add_argument(
            "--button-pin", metavar="N", help="a GPIO number (default 17), or none"
        )

    card = command("card", "card", "make a freshly written card install itself", json=False)
    card.add_argument("folder", type=Path, help="the card's boot partition, called bootfs")

    odds = command("odds", "analysis", "the odds and the worth of every move")
    odds.add_argument(
        "file", type=Path, help="a position, a list of them, or a game record (.jsonl)"
    )
    odds.add_argument("--leg-only", action="store_true", help="leave out the race")
    command("replay", "analysis", "settle a game record").add_argument("file", type=Path)
    command("review", "analysis", "grade the moves of a game record").add_argument(
        "file", type=Path
    )
    engine = command("engine", "engine", "answer games on standard input with moves", json=False)
    engine.add_argument("--level", type=int, choices=(1, 2, 3), default=3, help="3 is strongest")

    calibrate = command("calibrate", "dice", "make a profile from photographs")
    calibrate.add_argument(
        "folder", type=Path, help="holds empty.jpg and teach/<camel>-<value>.jpg"
    )
    calibrate.add_argument("--edition", type=int, choices=(1, 2), required=True)
    calibrate.add_argument("--out", type=Path, metavar="PROFILE", required=True)
    calibrate.add_argument("--force", action="store_true", help="replace even a better profile")
    read = command("read", "dice", "read the dice in pictures")
    read.add_argument("images", nargs="+", metavar="IMAGE")
    watch = command("watch", "dice", "list the rolls in a video")
    watch.add_argument("video", type=Path)
    for reading in (read, watch):
        reading.add_argument(
            "--profile", type=Path, help="made by calibrate or the page's teach-in"
        )
        reading.add_argument("--edition", type=int, choices=(1, 2), help="to read with no profile")
        reading.add_argument(
            "--empty", type=Path, metavar="IMAGE", help="the table with no die on it"
        )
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(arguments)
    # These libraries would add their own complaints to our one line.
    os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    try:
        run = getattr(importlib.import_module(f"companion.cli.{args.module}"), args.command)
        return int(run(args) or 0)
    except (CamelUpError, VisionError) as refusal:
        words = english(refusal.remark) if isinstance(refusal, Objection) else str(refusal)
        print("camelup:", " ".join(words.splitlines()), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
