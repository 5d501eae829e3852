import re

import pytest
from playwright.sync_api import expect

from companion.messages import PARAMETER, catalogue
from tests.page.player import Player
from tests.page.screens import WALKS
from tests.tapping import roll, start_game
from vision.cameras.demo import DemoCamera

GREEK_NAMES = ["Άρης", "Βάσω", "Γιώτα", "Δάφνη", "Έλλη", "Ζωή"]
TO_GREEK = {code: code - 65 + 0x3B1 for code in range(65, 91)}
TO_GREEK |= {code + 32: letter for code, letter in TO_GREEK.items()}
# All that a person can read or hear, except for addresses.
LATIN = r"""() => {
  const found = [document.title];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) found.push(texts.currentNode.data);
  for (const name of ["aria-label", "alt", "title", "placeholder", "data-explain"]) {
    for (const e of document.querySelectorAll(`[${name}]`)) found.push(e.getAttribute(name));
  }
  return found.filter((text) => /[a-z{}]/i.test(text.replace(/\S*127\.0\.0\.1\S*/, "")));
}"""


def disguised(entry):
    """With Greek letters, so that any Latin one on the page did not come from the catalogue."""
    if isinstance(entry, dict):
        return {key: disguised(line) for key, line in entry.items()}
    if isinstance(entry, list):
        return [disguised(line) for line in entry]
    return re.sub(
        f"{PARAMETER.pattern}|[A-Za-z]+",
        lambda found: found[0] if found[1] else found[0].translate(TO_GREEK),
        entry,
    )


@pytest.mark.parametrize("path", WALKS)
def test_no_screen_shows_a_word_that_is_not_in_the_catalogue(serve, visit, path):
    words = {code: disguised(entry) for code, entry in catalogue().items()}
    answer = {"language": "el", "names": {"el": "Ελληνικά"}}
    answer["messages"] = words | {"language.locale": "el"}
    camera = DemoCamera(seed=5)
    service = serve(camera)
    page = visit(service, path, reduced_motion="reduce").page
    page.route("**/catalogue?*", lambda route: route.fulfill(json=answer))
    page.reload()
    player = Player(page, service.table, words)
    player.caught_up()
    found = {name: page.evaluate(LATIN) for name, _ in WALKS[path](player, camera, GREEK_NAMES)}
    assert {name: texts for name, texts in found.items() if texts} == {}


@pytest.mark.parametrize(
    ("locale", "riders", "money", "chance"),
    [
        ("en-US", "purple and red", "£3", r"\d%"),
        ("de-CH", " und Rot", "3\xa0£", r"\d\s%"),
        ("fr-CA", " et ", "3\xa0£", r"\d\s%"),
        ("es-MX", " y ", "3\xa0£", r"\d\s%"),
        ("ja", "purple and red", "£3", r"\d%"),
    ],
)
def test_the_browsers_language_words_lists_money_and_chances(
    serve, visit, locale, riders, money, chance
):
    service = serve()
    start_game(service.table, odds="shown")
    roll(service.table, "red 2", "yellow 1")
    page = visit(service, locale=locale).page
    expect(page.locator(".last .move")).to_contain_text(riders)
    expect(page.locator("[data-player=A] .money")).to_have_text(money)
    expect(page.locator(".bar").first).to_have_text(re.compile(chance), timeout=120_000)


def test_the_switch_changes_one_device_and_is_remembered(serve, visit):
    service = serve()
    start_game(service.table)
    player, other = visit(service), visit(service)
    player.tap("Menu")
    player.page.get_by_label("Language").select_option("Français")
    french = catalogue("fr")
    expect(player.page.get_by_label(french["menu.language"])).to_be_visible()
    player.page.reload()
    expect(player.page.locator(".door")).to_have_text(french["door.open"])
    expect(player.page.locator("html")).to_have_attribute("lang", "fr")
    expect(other.page.locator(".door")).to_have_text("Something's wrong")
    television = visit(service, "tv?language=es")
    expect(television.page.locator("h1")).to_have_text("Juega A")


def test_a_refusal_is_in_the_devices_language(serve, visit):
    player = visit(serve(), locale="de")
    player.name_players(["Anna", "\u200b", "Bo"])
    wanted = catalogue("de")["input.name_invisible"].partition("{")[0]
    expect(player.page.locator(".message.bad")).to_contain_text(wanted, ignore_case=True)
