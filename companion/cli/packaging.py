"""This program as it is installed here, in the form that the installer takes."""

import base64
import hashlib
from importlib import metadata
from pathlib import Path

import companion
from companion.archive.exports import as_zip

_PACKAGES = ("companion", "vision", "calibration")
_ROOT = Path(companion.__file__).parents[1]
_WHEEL = b"Wheel-Version: 1.0\nGenerator: camelup\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def _installed() -> metadata.Distribution:
    return metadata.distribution("camelup-companion")


def installer_files() -> dict[str, str]:
    """The folder `systemd/` by name: a checkout's, or as pip put it in `share/camelup`."""
    shared = (Path(f.locate()) for f in _installed().files or () if f.parent.name == "camelup")
    paths = _ROOT.glob("systemd/*") if (_ROOT / "systemd/install.sh").exists() else shared
    return {path.name: path.read_text("utf-8") for path in paths}  # which drops Windows' line ends


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")


def wheel() -> tuple[str, bytes]:
    """Its name and content. Building one properly would need the source and the internet."""
    installed, paths = _installed(), (p for name in _PACKAGES for p in (_ROOT / name).rglob("*"))
    files = {
        path.relative_to(_ROOT).as_posix(): path.read_bytes()
        for path in sorted(paths)
        if path.is_file() and "__pycache__" not in path.parts
    }
    name = f"camelup_companion-{installed.version}"
    about = {
        "METADATA": str(
            installed.read_text("METADATA") or installed.read_text("PKG-INFO")
        ).encode(),
        "entry_points.txt": str(installed.read_text("entry_points.txt")).encode(),
        "WHEEL": _WHEEL,
    }
    files |= {f"{name}.dist-info/{part}": content for part, content in about.items()}
    shared = installer_files().items()
    files |= {f"{name}.data/data/share/camelup/{file}": text.encode() for file, text in shared}
    record = "".join(f"{path},sha256={_digest(one)},{len(one)}\n" for path, one in files.items())
    files[f"{name}.dist-info/RECORD"] = f"{record}{name}.dist-info/RECORD,,\n".encode()
    return f"{name}-py3-none-any.whl", as_zip(files.items())
