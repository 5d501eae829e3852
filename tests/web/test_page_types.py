from tests import page_types


def test_the_pages_types_are_those_of_the_server():
    generated = page_types.FILE.read_text(encoding="utf-8")
    assert generated == page_types.declarations(), "run: python -m tests.page_types"
