from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration import aiming, folder, verdict
from calibration.teach_in import TeachIn
from companion.messages import english, sentence
from vision.drawing.canvas import paint
from vision.drawing.table import Placed, demo_table
from vision.errors import Objection, VisionError
from vision.faces import CAMELS, VALUES
from vision.profile import Profile
from vision.reader import Reader

RNG = np.random.default_rng(0)


def repainted(edition, **bodies):
    table = demo_table(edition)
    return replace(
        table, paints=table.paints | {c: (b, table.paints[c][1]) for c, b in bodies.items()}
    )


def summary(judged):
    return " ".join(map(sentence, judged.remarks))


def worded(error):
    return english(error.remark) if isinstance(error, Objection) else str(error)


def show(lesson, table, networks, faces):
    dice = [
        Placed(*face, 90 + 90 * n, 150 + 170 * (n % 2), n + lesson.step)
        for n, face in enumerate(faces)
    ]
    image = table.photograph(RNG, dice)
    lesson.take(image, Reader(Profile(lesson.edition), networks=networks).read(image))


def taught(edition, table, networks, current=None):
    lesson = TeachIn(edition)
    for faces in lesson.steps:
        show(lesson, table, networks, faces)
    return lesson.result(current or Profile(edition))


def write_rig(place, edition):
    table = demo_table(edition)
    (place / "Teach").mkdir()
    cv2.imwrite(str(place / "empty.jpg"), table.photograph(RNG, []))
    for camel in CAMELS[edition]:
        for value in VALUES:
            image = table.photograph(RNG, [Placed(camel, value, 200 + 60 * value, 240, value)])
            cv2.imwrite(str(place / f"Teach/{camel.title()}-{value}.JPG"), image)
    return place


def test_a_teach_in_makes_an_unusual_die_sure(networks):
    table = repainted(1, orange=paint(310, 0.7, 0.85))
    profile, judged, worse = taught(1, table, networks)
    image = table.photograph(RNG, [Placed("orange", 2, 400, 300, 4)])
    (before,), (after,) = (Reader(p, networks=networks).read(image) for p in (Profile(1), profile))
    assert (before.sure, after.face, after.sure) == (False, ("orange", 2), True)
    assert (judged.warnings, worse) == ([], False)


def test_dice_too_alike_get_an_honest_verdict_and_do_not_replace_a_better_profile(networks):
    good, _, _ = taught(1, demo_table(1), networks)
    table = repainted(1, yellow=paint(50, 0.08, 0.92))
    profile, judged, worse = taught(1, table, networks, good)
    assert "Yellow and white are hard to tell apart in this light." in summary(judged)
    assert worse
    (die,) = Reader(profile, networks=networks).read(
        table.photograph(RNG, [Placed("yellow", 1, 300, 200)])
    )
    assert not die.sure


@pytest.mark.parametrize(
    ("last", "message"),
    [
        ([], "found 5 dice and need 6"),
        ([("white", 2)], "grey die shows a 2"),
        ([("black", 1)], "black numeral"),
    ],
)
def test_a_wrong_face_in_the_teach_in_is_caught(networks, last, message):
    lesson = TeachIn(2)
    with pytest.raises(VisionError) as refusal:
        show(lesson, demo_table(2), networks, lesson.steps[0][:5] + last)
    assert message in worded(refusal.value)
    assert (lesson.step, lesson.shots) == (0, [])


def test_names_exchanged_in_the_teach_in_are_what_is_read(networks):
    lesson, table = TeachIn(1), demo_table(1)
    show(lesson, table, networks, lesson.steps[0])
    lesson.swap("blue", "green")
    for faces in lesson.steps[1:]:
        show(lesson, table, networks, faces)
    reader = Reader(lesson.result(Profile(1))[0], networks=networks)
    assert reader.read(table.photograph(RNG, [Placed("blue", 3, 300, 200)]))[0].face == ("green", 3)


def test_a_folder_of_photographs_teaches_every_face(tmp_path):
    profile = folder.teach(write_rig(tmp_path, 2), 2)
    assert (len(profile.taught), verdict.judge(profile).warnings) == (21, [])


@pytest.mark.parametrize(
    ("other", "message"), [("Blue-2", "shows a 2, not a 1"), ("Green-1", "looks like green")]
)
def test_swapped_photographs_are_caught(tmp_path, other, message):
    one, two = (write_rig(tmp_path, 1) / "Teach/Blue-1.JPG", tmp_path / f"Teach/{other}.JPG")
    first = one.read_bytes()
    one.write_bytes(two.read_bytes())
    two.write_bytes(first)
    with pytest.raises(VisionError) as refusal:
        folder.teach(tmp_path, 1)
    assert f"Blue-1.JPG: the die {message}" in worded(refusal.value)


@pytest.mark.parametrize(
    ("edge", "optics", "faults"),
    [
        (58, {}, []),
        (27, {}, ["size"]),
        (58, {"blur": 3.6}, ["focus"]),
        (58, {"exposure": 0.02}, ["exposure"]),
    ],
)
def test_advice_for_aiming(networks, edge, optics, faults):
    table = demo_table(2)
    table = replace(table, edge=edge, optics=replace(table.optics, **optics))
    image = table.photograph(RNG, [Placed("red", 2, 320, 240, 1)])
    advice = aiming.advice(image, Reader(Profile(2), networks=networks).read(image))
    assert [what for what, fault in advice.items() if fault][:1] == faults
