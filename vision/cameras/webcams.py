"""The webcams that are plugged in, by names that do not change with their numbers."""

import sys
from collections import Counter
from pathlib import Path
from typing import Any

import cv2
from cv2_enumerate_cameras import enumerate_cameras

# On Linux, Debian's OpenCV would try GStreamer first, which passes no controls on.
BACKEND = {"win32": cv2.CAP_MSMF, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)
_VIRTUAL = Path("/sys/devices/virtual/video4linux")


def _is_a_webcam(device: Any) -> bool:
    """A Pi has many video devices that are not. A phone that serves as one is a virtual device."""
    is_virtual = (_VIRTUAL / f"video{device.index}").exists()
    return sys.platform != "linux" or device.vid is not None or is_virtual


def webcams() -> dict[str, int]:
    """Each one's index, by name. Listing switches none on."""
    found, alike = {}, Counter[str]()
    for device in sorted(filter(_is_a_webcam, enumerate_cameras(BACKEND)), key=lambda d: d.index):
        name = str(device.name).strip()
        alike[name] += 1
        found[name if alike[name] == 1 else f"{name} ({alike[name]})"] = device.index
    return found
