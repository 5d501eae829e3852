import re
from pathlib import Path

from companion.messages import catalogue

ROOT = Path(__file__).parents[1]
GROUPS = "|".join({code.partition(".")[0] for code in catalogue()})


def test_the_catalogue_words_every_code_that_is_used_and_no_other():
    sources = (
        p for top in ("companion", "calibration", "vision") for p in (ROOT / top).rglob("*.py")
    )
    text = "".join(path.read_text(encoding="utf-8") for path in sources)
    assert set(re.findall(rf'"((?:{GROUPS})\.[a-z_0-9]+)"', text)) == catalogue().keys()
