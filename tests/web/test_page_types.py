from companion.web import english
from tests import page_types


def test_the_pages_types_are_those_of_the_server():
    generated = page_types.FILE.read_text(encoding="utf-8")
    assert generated == page_types.declarations(), "run: python -m tests.page_types"


def test_every_route_that_the_page_may_ask_for_is_served(client):
    routes = client.application.url_map.bind("localhost")
    kinds = {"GET": page_types.GETS, "POST": page_types.POSTS, "DELETE": page_types.DELETES}
    for method, paths in kinds.items():
        for path in paths:
            assert routes.test("/api" + path.replace("N", "1").partition("?")[0], method), path


def test_english_is_added_only_to_types_that_the_routes_answer_with():
    declared = page_types.declarations()
    assert [name for name in english.KEYS if f"interface {name} " not in declared] == []
