"""Finds a Chromium for the page's tests. `python -m tests.browser` fetches one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
LAN_NAME = "camelup.test"  # under which, unlike 127.0.0.1, a page is no secure context


def find(playwright):
    names = ("chromium", "chromium-browser", "google-chrome")
    paths = [
        os.environ.get("CHROMIUM"),
        playwright.chromium.executable_path,
        *map(shutil.which, names),
    ]
    return next((path for path in paths if path and Path(path).exists()), None)


def launch(playwright):
    path = find(playwright)
    if not path:
        raise RuntimeError(
            "no Chromium: run `python -m tests.browser`, or set CHROMIUM to its path"
        )
    on_the_lan = f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1"
    return playwright.chromium.launch(executable_path=path, args=[*QUIET, on_the_lan])


def fetch():
    """As root on Debian, the system's package, which brings its libraries; else Playwright's."""
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        packages = ["--no-install-recommends", "chromium", "fonts-dejavu-core"]
        if (
            subprocess.run(["apt-get", "install", "-y", "-qq", *packages], check=False).returncode
            == 0
        ):
            return
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    with sync_playwright() as running:
        if not find(running):
            fetch()
        print("Chromium:", find(running))
