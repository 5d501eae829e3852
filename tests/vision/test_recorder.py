import numpy as np

from tests.dice import rolled
from vision import recorder
from vision.cameras import Frame


def test_the_recorder_keeps_the_newest_within_its_bytes(monkeypatch):
    monkeypatch.setattr(recorder, "MOST_BYTES", 1_500_000)
    rng, tape = np.random.default_rng(0), recorder.Recorder()
    events = {n: [rolled("blue", 1)] for n in range(60, 1200, 60)}
    for n in range(1200):
        noise = rng.integers(0, 255, (96, 128, 3), np.uint8)
        tape.add(Frame(noise, n / 15), {"Lux": n, "Bulky": 0}, events.get(n, []), stirring=True)
    *rolls, last = tape.clips().values()
    for clips in (rolls, [last]):
        held = {id(still.jpeg): len(still.jpeg) for clip in clips for still in clip.stills}
        assert 750_000 < sum(held.values()) <= 1_500_000
    assert rolls[-1].events[-1][1] is events[1140][0]
    assert last.stills[-1].metadata == {"Lux": 1199}


def test_a_still_picture_is_encoded_once_a_second():
    tape = recorder.Recorder()
    for n in range(90):
        tape.add(Frame(np.zeros((96, 128, 3), np.uint8), n / 30), {}, [], stirring=False)
    stills = tape.clips()["last-seconds"].stills
    assert (len(stills), len({id(still.jpeg) for still in stills})) == (45, 3)
