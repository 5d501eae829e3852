"""JPEG pictures as an AVI file. OpenCV's writer would need a file on the card, and recompress."""

import struct
from collections.abc import Sequence

_HAS_INDEX = _KEY_FRAME = 0x10


def _chunk(name: bytes, body: bytes) -> bytes:
    return name + struct.pack("<I", len(body)) + body + b"\0" * (len(body) % 2)


def film(jpegs: Sequence[bytes], size: tuple[int, int], rate: int) -> bytes:
    count, largest = len(jpegs), max(map(len, jpegs))
    main = struct.pack("<10I16x", 10**6 // rate, 0, 0, _HAS_INDEX, count, 0, 1, largest, *size)
    stream = b"vidsMJPG" + struct.pack("<12x5Ii8x2H", 1, rate, 0, count, largest, -1, *size)
    picture = struct.pack("<3I2H4s20x", 40, *size, 1, 24, b"MJPG")
    about_stream = _chunk(b"LIST", b"strl" + _chunk(b"strh", stream) + _chunk(b"strf", picture))
    frames, index, offset = [_chunk(b"00dc", jpeg) for jpeg in jpegs], [], 4
    for jpeg, frame in zip(jpegs, frames, strict=True):
        index.append(b"00dc" + struct.pack("<3I", _KEY_FRAME, offset, len(jpeg)))
        offset += len(frame)
    parts = (
        _chunk(b"LIST", b"hdrl" + _chunk(b"avih", main) + about_stream),
        _chunk(b"LIST", b"".join([b"movi", *frames])),
        _chunk(b"idx1", b"".join(index)),
    )
    return _chunk(b"RIFF", b"".join([b"AVI ", *parts]))
