"""Why the hotspot last failed. Bookworm forgets its journal at each boot, so this is a file."""

import json
from contextlib import suppress
from pathlib import Path

FILE = Path("/var/lib/camelup-hotspot/failure.json")
FORMAT = 1


def last_failure() -> str | None:
    with suppress(OSError, ValueError, KeyError, TypeError):
        return str(json.loads(FILE.read_bytes())["reason"])
    return None


def note(reason: str | None) -> None:
    """None means that the hotspot has started. A retry that fails alike writes nothing."""
    with suppress(OSError):  # the reason is printed too
        if reason is None:
            FILE.unlink(missing_ok=True)
        elif reason != last_failure():
            FILE.write_text(json.dumps({"format": FORMAT, "reason": reason}))
