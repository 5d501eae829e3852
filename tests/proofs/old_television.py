"""xvfb-run python -m tests.proofs.old_television [PICTURE]: /tv in Chromium 87.

That is the engine of Qt 5.15, so this needs Debian's python3-pyqt5.qtwebengine.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from companion.rules.record import Options, Record
from companion.table import commands
from tests.page.screens import NAMES, named_game
from tests.running import running
from tests.tapping import put_on_table, submit

VIEWER = """
import sys
from PyQt5.QtCore import QTimer, QUrl
from PyQt5.QtWebEngineWidgets import QWebEngineView
from PyQt5.QtWidgets import QApplication
address, script, picture = sys.argv[1:]
application = QApplication(["viewer"])
view = QWebEngineView()
view.resize(1920, 1080)
view.load(QUrl(address))
view.show()
def done(found):
    view.grab().save(picture)
    print(found)
    application.quit()
QTimer.singleShot(12000, lambda: view.page().runJavaScript(script, done))
application.exec_()
"""
SEEN = """JSON.stringify({
  engine: /Chrome.(\\d+)/.exec(navigator.userAgent)[1],
  camels: document.querySelectorAll(".runner").length,
  panels: [...document.querySelectorAll(".panels > *")].map((e) => e.classList[1]),
})"""


def look(address, picture):
    flags = "--disable-gpu --disable-background-networking" + " --no-sandbox" * (os.geteuid() == 0)
    viewer = subprocess.run(
        ["/usr/bin/python3", "-c", VIEWER, f"{address}tv", SEEN, picture],
        env=os.environ | {"QT_QUICK_BACKEND": "software", "QTWEBENGINE_CHROMIUM_FLAGS": flags},
        capture_output=True,
        text=True,
        check=False,
    )
    assert not viewer.returncode and "Uncaught" not in viewer.stderr, viewer.stderr
    found = json.loads(viewer.stdout)
    assert (found["engine"], found["camels"]) == ("87", 7), found
    return found["panels"]


with tempfile.TemporaryDirectory() as data, running(Path(data)) as service:
    picture, whole = (*sys.argv[1:], f"{data}/seen.png")[0], named_game(NAMES[:5])
    put_on_table(service.table, Record(whole))
    submit(service.table, commands.ChooseShow("recap"))
    assert look(service.address(), picture) == ["recap"]
    put_on_table(service.table, Record(whole.with_actions(whole.actions[:30]), Options("shown")))
    assert look(service.address(), picture) == ["stage", "players", "chances"]
print("The television's page holds in Chromium 87.")
