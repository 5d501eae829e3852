"""Run by installer.sh as the service's user: `play` before the upgrade and `resume` after it."""

import os
import sys
from pathlib import Path

import cv2
import flask
import numpy

from calibration import storage
from tests.process import ask, serving, start_game

for module in (numpy, cv2, flask):
    assert module.__file__.startswith("/usr/lib/"), f"{module.__name__} is not the system's"
print("numpy", numpy.__version__, "OpenCV", cv2.__version__)

os.chdir("/var/lib/camelup")  # away from the checkout, so that the installed package runs
with serving(".", "--camera", "demo", NUMBA_CACHE_DIR="/var/cache/camelup") as (_, address):
    if sys.argv[1] == "play":
        version = start_game(address)["version"]
        ask(address, "api/actions", {"action": "ticket", "camel": "red", "version": version})
        ask(address, "api/teach/area", {"area": [0, 0, 0.5, 1]})
    assert ask(address, "api/state")["game"]["players"][0]["tickets"] == [["red", 5]]

    assert storage.load(Path("profile-2.json")).area == (0, 0, 0.5, 1)
