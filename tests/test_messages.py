"""The catalogues are whole, and the page has no words of its own."""

import json
import re
from pathlib import Path

import pytest

from companion.messages import ENGLISH, PARAMETER, catalogue, languages

ROOT = Path(__file__).parents[1]
SCRIPTS = sorted((ROOT / "companion/web/static").rglob("*.js"))
GROUPS = "|".join({code.partition(".")[0] for code in catalogue()} - {"term"})
TERMINAL_ONLY = ("settings.", "command.")
PLURAL_FORMS = {"zero", "one", "two", "few", "many", "other"}
BUILT_IN_STYLES = {"commas", "money"}


def sources():
    tops = ("companion", "calibration", "vision")
    files = [path for top in tops for path in (ROOT / top).rglob("*.py")]
    files += [*SCRIPTS, *(ROOT / "companion/web/templates").iterdir()]
    return "".join(path.read_text(encoding="utf-8") for path in files)


def lines_of(entry):
    if isinstance(entry, str):
        return [entry]
    return list(entry.values()) if isinstance(entry, dict) else entry


def parameters(entry):
    """For each line: every parameter's name, and the groups of terms that word it."""
    return [
        {name: set(styles.split(":")) - {"", "commas"} for name, styles in PARAMETER.findall(line)}
        for line in lines_of(entry)
    ]


def test_english_words_every_code_that_is_used_and_no_other():
    used = set(re.findall(rf'(?<!\bh\()"((?:{GROUPS})\.[a-z_0-9]*[a-z0-9])"', sources()))
    codes = {name for name in used if not name.endswith(".json")}
    assert codes == {code for code in catalogue() if not code.startswith("term.")}


def test_english_has_every_group_of_terms_that_is_used_and_no_other():
    lines = [line for entry in catalogue().values() for line in parameters(entry)]
    used = {style for line in lines for styles in line.values() for style in styles}
    used |= set(re.findall(r'\bterm\(\s*"(\w+)"', sources()))
    groups = {code.removeprefix("term.") for code in catalogue() if code.startswith("term.")}
    assert used - BUILT_IN_STYLES == groups


def faults_of(words, english):
    """A language may add groups of terms of its own, as for an adjective's endings."""
    wanted = {code for code in english if not code.startswith(TERMINAL_ONLY)}
    yield from (f"{code} is missing" for code in sorted(wanted - words.keys()))
    for code in sorted(words.keys() - wanted - english.keys()):
        if not code.startswith("term."):
            yield f"{code} is not a message"
    for code in sorted(wanted & words.keys()):
        entry, model = words[code], english[code]
        if not lines_of(entry) or not all(line.strip() for line in lines_of(entry)):
            yield f"{code} is empty"
        if code.startswith("term."):
            if not isinstance(entry, dict) or entry.keys() != model.keys():
                yield f"{code} must word {', '.join(model)}"
            continue
        known = {name: styles for line in parameters(model) for name, styles in line.items()}
        if isinstance(entry, dict) and not (
            isinstance(model, dict) and "other" in entry and entry.keys() <= PLURAL_FORMS
        ):
            yield f"{code} has the wrong plural forms"
        if isinstance(entry, list) and not code.startswith("call."):
            yield f"{code} is not the caller's, so it has one wording"
        for line in parameters(entry):
            if line.keys() - {"count"} != known.keys() - {"count"}:
                yield f"{code} must have the parameters {', '.join(known)}"
            for name in line.keys() & known.keys():
                if _covered(line[name], words) != _covered(known[name], english):
                    yield f"{code} has the wrong style for {name}"


def _covered(styles, words):
    return [
        style if style in BUILT_IN_STYLES else sorted(words.get(f"term.{style}", ()))
        for style in styles
    ]


@pytest.mark.parametrize("language", languages())
def test_a_language_has_every_message_with_the_right_parameters(language):
    text = (ROOT / f"companion/messages/{language}.json").read_text(encoding="utf-8-sig")
    codes = [code for code, _ in json.loads(text, object_pairs_hook=list)]
    assert len(codes) == len(set(codes))
    assert list(faults_of(catalogue(language), catalogue(ENGLISH))) == []


def test_the_four_languages_are_there():
    assert set(languages()) >= {"de", "en", "es", "fr"}


def test_a_faulty_language_is_found_out():
    english = {"term.colour": {"red": "red"}, "a.b": "{camel:colour} wins", "a.c": "{player}"}
    words = {"term.colour": {"red": "Rot"}, "a.b": "{camel} gewinnt", "a.d": "?"}
    assert list(faults_of(words, english)) == [
        "a.c is missing",
        "a.d is not a message",
        "a.b has the wrong style for camel",
    ]


_PIECES = re.compile(
    r"""//[^\n]*|/\*.*?\*/|new Error\([^)]*\)|"((?:[^"\\\n]|\\.)*)"|`((?:[^`\\]|\\.)*)`""",
    re.DOTALL,
)
_NOT_FOR_PEOPLE = {
    *("Escape", "Enter", "Tab", "Space", "GET", "POST", "DELETE", "INPUT", "LABEL", "GBP"),
    *("xMidYMax slice", "camelup closed", "camelup what-if"),
}


def prose_in(script):
    """Strings that begin like a sentence, or have two words in a row."""
    for found in _PIECES.finditer(script):
        text = re.sub(r"\$\{[^}]*\}", "0", found[1] or found[2] or "")
        reads = re.search(r"^\W*[A-Z][a-z]|(?:^|\s)[A-Za-z']{2,} [a-z']{2,}(?:$|[\s.,:?!…])", text)
        if reads and text not in _NOT_FOR_PEOPLE:
            yield text


def test_no_script_has_words_outside_the_catalogue():
    assert list(prose_in('h("b.big", "Roll"); // Not this\nf(`${n} rolls left`, t("a.b"))')) == [
        "Roll",
        "0 rolls left",
    ]
    found = {path.name: list(prose_in(path.read_text(encoding="utf-8"))) for path in SCRIPTS}
    assert {name: texts for name, texts in found.items() if texts} == {}
