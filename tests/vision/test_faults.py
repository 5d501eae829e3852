"""Rendered tables as faulty cameras give them."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration import aiming, folder, storage, verdict
from calibration.teach_in import TeachIn
from companion.cli import doctor_camera
from companion.messages import english
from tests.calibration.test_teaching import repainted, summary, write_rig
from vision.drawing.canvas import paint
from vision.drawing.table import Placed, demo_table
from vision.faces import CAMELS
from vision.profile import Profile
from vision.quality import LUMA
from vision.reader import Reader
from vision.watcher import Landed, Several, Watcher

FAULTS = {
    "mirror": lambda image: cv2.flip(image, 1),
    "colour order": lambda image: cv2.cvtColor(image, cv2.COLOR_RGB2BGR),
    "colour cast": lambda image: cv2.multiply(image, (1.1, 0.8, 1.25, 0)),
    "saturation": lambda image: cv2.transform(image, 0.2 * np.eye(3) + 0.8 * LUMA),
    "exposure": lambda image: cv2.multiply(image, (2, 2, 2, 0)),
}


def picture(table, faces, fault=None):
    dice = [Placed(*face, 90 + 90 * n, 150 + 170 * (n % 2), n) for n, face in enumerate(faces)]
    image = table.photograph(np.random.default_rng(0), dice)
    return FAULTS[fault](image) if fault else image


def set_up_roll(edition):
    return [(camel, 1 + (n + 1) % 3) for n, camel in enumerate(CAMELS[edition][:5])]


def evening(networks, edition, throws, fault=None, table=None):
    """The watcher, and the dice of each throw."""
    watcher, table = (
        Watcher(Reader(Profile(edition), networks=networks)),
        table or demo_table(edition),
    )
    empty = picture(table, [], fault)
    frames = [f for faces in throws for f in [empty] * 8 + [picture(table, faces, fault)] * 8]
    events = [event for n, frame in enumerate(frames) for event in watcher.see(frame, n / 8)]
    seen = (event for event in events if isinstance(event, Landed | Several))
    return watcher, [[e.die] if isinstance(e, Landed) else list(e.dice.values()) for e in seen]


@pytest.mark.parametrize("edition", [1, 2])
@pytest.mark.parametrize("fault", [None, *FAULTS])
def test_the_set_up_roll_names_a_fault_and_no_roll_after_it_is_sure_and_wrong(
    networks, edition, fault
):
    first = set_up_roll(edition)
    watcher, _ = evening(networks, edition, [first], fault)
    assert fault in watcher.checkup.faults if fault else not watcher.checkup.faults
    _, (_, *rolls) = evening(networks, edition, [first, *([face] for face in first)], fault)
    if fault in ("exposure", "saturation"):  # a die may be burnt or faded past reading
        assert len(rolls) >= 3
        sure = [die.face for (die,) in rolls if die.sure]
        assert sure == [face for face in first if face in sure]
    else:
        assert [die.face for (die,) in rolls] == first
        assert fault == "colour cast" or all(die.sure for (die,) in rolls)


@pytest.mark.parametrize("fault", FAULTS)
def test_the_camera_page_and_the_doctor_name_a_fault(networks, fault):
    image = picture(demo_table(2), set_up_roll(2), fault)
    dice = Reader(Profile(2), networks=networks).read(image)
    assert aiming.advice(image, dice)[fault]
    failed = [f.check for f in doctor_camera._picture(image, dice) if f.result == "FAILED"]
    assert fault.replace("exposure", "camera") in failed


@pytest.mark.parametrize("seed", range(6))
def test_swapped_dice_that_pass_for_five_colours_are_noticed(networks, seed):
    rng = np.random.default_rng(seed)
    faces = [(str(camel), int(rng.integers(1, 4))) for camel in rng.permutation(CAMELS[2][:5])]
    dice = Reader(Profile(2), networks=networks).read(picture(demo_table(2), faces, "colour order"))
    assert [die.face for die in dice] == faces


def test_a_colour_seen_twice_in_the_set_up_roll_is_asked_about(networks):
    table = repainted(1, white=paint(52, 0.8, 0.9))
    throws = [set_up_roll(1), [("white", 2)], [("blue", 2)]]
    watcher, (_, (white,), (blue,)) = evening(networks, 1, throws, table=table)
    assert (english(white.doubt), blue.sure) == ("two of the dice look yellow in this light", True)
    assert list(watcher.checkup.faults) == ["colours"]


@pytest.mark.parametrize(
    ("fault", "words"), [("colour order", "swaps red and blue"), ("colour cast", "pink cast")]
)
def test_a_teach_in_says_what_it_allows_for(networks, tmp_path, fault, words):
    lesson, table = TeachIn(1), demo_table(1)
    for faces in lesson.steps:
        image = picture(table, faces, fault)
        lesson.take(image, Reader(Profile(1), networks=networks).read(image, lesson.colours))
    profile, judged, _ = lesson.result(Profile(1))
    assert words in summary(judged)
    storage.save(profile, tmp_path / "profile")
    reader = Reader(storage.load(tmp_path / "profile"), networks=networks)
    for face in set_up_roll(1):
        (die,) = reader.read(picture(replace(table, edge=64), [face], fault))
        assert (die.face, die.sure) == (face, True)


def test_a_folder_of_swapped_photographs_is_noticed(tmp_path):
    for path in write_rig(tmp_path, 1).rglob("*.*"):
        cv2.imwrite(str(path), FAULTS["colour order"](cv2.imread(str(path))))
    assert "swaps red and blue" in summary(verdict.judge(folder.teach(tmp_path, 1)))
