"""The real camera code and the watcher, against the twin of a Pi's camera."""

from dataclasses import replace

import numpy as np
import pytest

from calibration.tunings import Tunings
from vision.cameras.twin import RATE, Room, TwinCamera
from vision.drawing.canvas import paint
from vision.drawing.table import Placed, demo_table
from vision.profile import Profile
from vision.reader import Reader
from vision.watcher import Landed, Watcher

TRAYS = {
    "light": paint(40, 0.05, 0.92),
    "grey": paint(0, 0, 0.5),
    "green": paint(140, 0.75, 0.4),
    "black": paint(0, 0, 0.14),
}


class Rig:
    def __init__(self, networks, folder, tray, edition=2, size=(256, 192), **room):
        table = demo_table(edition, size)
        self.table = replace(table, surface=TRAYS[tray] * np.ones_like(table.surface), edge=48)
        self.room = Room(self.table.lay_out([]), **room)
        self.camera = TwinCamera(self.room, self.room.mains_hz, Tunings(folder))
        self.watcher, self.rolls = Watcher(Reader(Profile(edition), networks=networks)), []

    def show(self, faces, seconds):
        self.room.scene = self.table.lay_out([Placed(*face, 120, 100, 1) for face in faces])
        return [self._next_frame() for _ in range(round(seconds * RATE))]

    def _next_frame(self):
        frame = self.camera.read()
        self.rolls += [e.die for e in self.watcher.see(*frame) if isinstance(e, Landed)]
        if self.watcher.resting:
            self.camera.adapt(self.watcher.resting)
        return frame

    def suits(self, face):
        """Whether this die is offered at once, sure, well lit and sharp, with nothing adjusted."""
        self.show([], 0.5)
        before, frames = len(self.rolls), self.show([face], 0.4)
        (die,) = self.rolls[before:]
        assert (die.face, die.doubt) == (face, None)
        assert not any(frame.adjusting for frame in frames)
        return die.quality.peak > 120 and die.quality.clipped < 0.05 and not die.quality.blurred


@pytest.mark.parametrize("tray", TRAYS)
@pytest.mark.parametrize(
    ("edition", "first", "highlight_target", "dioptres"),
    [(2, "red", 0.5, 6.5), (1, "blue", 0.2, 2)],
    ids=["pi-5-close", "pi-4-far"],
)
def test_after_one_die_exposure_and_focus_suit_the_dice_and_are_remembered(
    networks, tmp_path, tray, edition, first, highlight_target, dioptres
):
    room = {"highlight_target": highlight_target, "dioptres": dioptres}
    rig = Rig(networks, tmp_path, tray, edition, **room)
    with rig.camera:
        rig.show([], 2)
        rig.show([(first, 3)], 3)
        assert [die.face for die in rig.rolls] == [(first, 3)]
        assert rig.suits(("yellow", 2)) and rig.suits(("white", 1))
        assert rig.camera.metadata["LensPosition"] == dioptres
    tomorrow = Rig(networks, tmp_path, tray, edition, light=1 / 90_000, **room)
    with tomorrow.camera:
        tomorrow.show([], 2)
        # On a grey tray, a white die is sure only once another has shown that there is colour.
        assert tomorrow.suits(("yellow", 3)) and tomorrow.suits(("white", 2))


def test_a_die_snatched_while_the_camera_adjusts_is_asked_about(networks, tmp_path):
    rig = Rig(networks, tmp_path, "grey", dioptres=8)
    with rig.camera:
        rig.show([], 2)
        rig.show([("green", 2)], 0.3)
        rig.show([], 3)
    assert [(die.face, die.doubt.code) for die in rig.rolls] == [(("green", 2), "doubt.outdated")]


def test_a_lamp_too_bright_for_whole_periods_of_flicker_still_lets_dice_rest(networks, tmp_path):
    rig = Rig(networks, tmp_path, "grey", size=(256, 480), light=1 / 4000)
    with rig.camera:
        rig.show([], 2)
        for face in ("red", 1), ("red", 2):
            rig.show([face], 1.5)
            rig.show([], 1.5)
    assert [die.face for die in rig.rolls] == [("red", 1), ("red", 2)]


def test_a_sweep_over_a_bare_tray_leaves_the_lens_where_it_was(networks, tmp_path):
    rig = Rig(networks, tmp_path, "green")
    with rig.camera:
        rig.camera.refocus()
        states = {rig.camera.read() and rig.camera.metadata["AfState"] for _ in range(2 * RATE)}
        assert (3 in states, rig.camera.metadata["LensPosition"]) == (True, 4)


@pytest.mark.parametrize(("lamp_hz", "set_hz", "banded"), [(50, 50, 0), (60, 60, 0), (60, 50, 1)])
def test_a_held_exposure_shows_no_flicker_if_the_mains_is_set(lamp_hz, set_hz, banded):
    room = Room(np.full((96, 128, 3), 0.5, np.float32), light=1 / 60_000, mains_hz=lamp_hz)
    with TwinCamera(room, set_hz) as camera:
        rows = [camera.read() for _ in range(2 * RATE)][-1].image.mean((1, 2))
    assert (np.ptp(rows) > 2) == banded


@pytest.mark.parametrize("content", ["{", '{"kind": "camelup camera", "format": 1, "cameras": 3}'])
def test_a_damaged_tuning_is_started_afresh(tmp_path, content):
    (tmp_path / "camera.json").write_text(content)
    with TwinCamera(Room(np.ones((8, 8, 3), np.float32)), 50, Tunings(tmp_path)) as camera:
        assert camera.read() and camera.metadata["LensPosition"] == 4
