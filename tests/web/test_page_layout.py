"""The page's folders keep to docs/design.md."""

import re
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[2] / "companion/web/static/js"
SOURCES = {path.relative_to(ROOT): path.read_text("utf-8") for path in ROOT.rglob("*.js")}
# A folder may import from itself and from the rows below its own.
LAYERS = [
    ["main"],
    ["screens"],
    ["settings", "moves"],
    ["play", "repair", "caller"],
    ["shows"],
    ["widgets"],
    ["core"],
]
LEVELS = {folder: level for level, row in enumerate(LAYERS) for folder in row}


def imports(script, pattern=r"import"):
    found = re.findall(rf'{pattern} \{{[^}}]*\}} from "(.+?)"', SOURCES[script])
    return [(ROOT / script.parent / one).resolve().relative_to(ROOT.resolve()) for one in found]


def room(script):
    return script.parts[: 2 if script.parts[0] == "screens" else 1]


def test_imports_run_one_way_and_no_screen_uses_another():
    pairs = [(script, used) for script in SOURCES for used in imports(script)]
    upward = [
        f"{script} imports {used}"
        for script, used in pairs
        if room(script) != room(used) and LEVELS[used.parts[0]] <= LEVELS[script.parts[0]]
    ]
    assert len(pairs) > len(SOURCES)
    assert upward == []


def test_no_scripts_import_each_other_in_a_circle():
    graph = {script: imports(script, r"(?<!@)import") for script in SOURCES}
    assert set(TopologicalSorter(graph).static_order()) == set(SOURCES)


def test_no_folder_has_more_than_sixteen_scripts():
    assert max(Counter(script.parent for script in SOURCES).values()) <= 16


def test_only_what_lasts_as_long_as_the_page_is_kept_in_a_scripts_own_variables():
    keeping = {
        script.parts[0]
        for script, text in SOURCES.items()
        if re.search(r"^(export )?let ", text, re.MULTILINE) and "@ts-nocheck" not in text
    }
    assert keeping == {"core", "widgets", "caller"}


def test_only_an_entry_reads_the_address():
    reads = r"location\.(pathname|hash(?! = ))"
    readers = [script.as_posix() for script, text in SOURCES.items() if re.search(reads, text)]
    assert sorted(readers) == ["main/phone.js", "main/table.js"]


def test_no_style_sheet_has_a_selector_that_a_television_of_2022_lacks():
    sheets = {path.name: path.read_text("utf-8") for path in ROOT.parent.glob("css/*.css")}
    assert len(sheets) > 10
    assert [name for name, text in sheets.items() if re.search(r":is\(|:not\([^)]*,", text)] == []
