"""A USB webcam."""

import time

import cv2

from vision.cameras import Camera, Frame
from vision.errors import CameraError


class UsbCamera(Camera):
    kind = "usb"

    def __init__(self, index: int, size: tuple[int, int] = (640, 480)) -> None:
        self._index, self._size = index, size
        self._capture = cv2.VideoCapture()

    def open(self) -> None:
        if not self._capture.open(self._index):
            raise CameraError(f"USB camera {self._index} is unplugged or in use by another program")
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, self._size[0])
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, self._size[1])
        self._capture.set(cv2.CAP_PROP_BUFFERSIZE, 1)  # the newest frame, not a backlog

    def read(self) -> Frame:
        delivered, image = self._capture.read()
        if not delivered:
            raise CameraError(f"USB camera {self._index} stopped sending pictures")
        return Frame(image, time.monotonic())

    def close(self) -> None:
        self._capture.release()
