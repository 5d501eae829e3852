"""Uses the table's page as a player does, by what it shows, and counts the taps."""

import re

from playwright.sync_api import expect

from companion.messages import catalogue
from companion.rules.actions import Finish, Partner, Roll, Ticket, Tile
from tests.running import wait_for
from tests.tapping import start_game

expect.set_options(timeout=30_000)

# Notes the timers of the shows' scenes, which alone are given a number to go to.
SCENE_TIMERS = """{
  const set = setTimeout;
  window.setTimeout = (run, time, ...given) => {
    if (typeof given[0] !== "number") return set(run, time, ...given);
    window.nextScene = () => [window.nextScene = null, run(...given)];
    window.sceneTimes = [...(window.sceneTimes ?? []), time];
    return window.holdScenes ? -1 : set(run, time, ...given);
  };
}"""
HURRY = """(selector) => {
  window.holdScenes = true;
  while (!document.querySelector(selector) && window.nextScene) nextScene();
  return !!document.querySelector(selector);
}"""


class Player:
    def __init__(self, page, table, words=None):
        """`words` is the catalogue that the page speaks in, if it is not the English one."""
        self.page, self.table, self.taps = page, table, 0
        self.words = words or catalogue()

    def sees(self, selector):
        expect(self.page.locator(selector).first).to_be_visible()

    def hurry_until(self, selector):
        """Brings a show to a scene, without waiting for those before it."""
        assert self.page.evaluate(HURRY, selector), f"no scene has {selector}"

    def press(self, code):
        """Taps the control that begins with this message, in whatever language."""
        words = (re.escape(word).replace("/", r"\/") for word in self.words[code].split())
        self.tap(re.compile("^" + r"\s".join(words)))

    def caught_up(self):
        """A computer player may have moved on since."""
        first = self.table.state.version
        versions = re.compile(f"^({'|'.join(map(str, range(first, first + 9)))})$")
        expect(self.page.locator("body")).to_have_attribute("data-version", versions)

    def tap(self, name, exact=False):
        sheet = self.page.locator("[role=dialog]")
        within = sheet.last if sheet.count() else self.page
        links, buttons = (
            within.get_by_role(role, name=name, exact=exact) for role in ("link", "button")
        )
        buttons.or_(links).first.click()
        self.taps += 1

    def tap_in_sheet(self, name, exact=False):
        self.page.locator("#sheet").get_by_role("button", name=name, exact=exact).first.click()
        self.taps += 1

    def lock_the_camera_page(self):
        self.tap("Menu")
        self.tap_in_sheet("Lock", exact=True)
        self.sees("main button:text-is('Unlock')")
        expect(self.page.locator("[role=dialog]")).to_have_count(0)

    def changing_the_game(self, do):
        self.caught_up()
        version = self.table.state.version
        do()
        wait_for(self.table, lambda: self.table.state.version > version, 30)
        self.caught_up()

    def type_name(self, name):
        field = self.page.get_by_label(self.words["people.new_name"])
        field.fill(name)
        field.press("Enter")

    def chairs(self):
        return self.page.locator(".chair .who")

    def name_players(self, names):
        for name in names:
            self.type_name(name)
        self.press("start.go")

    def stack_camels(self, stacks):
        for space, stack in stacks:
            for camel in stack:
                with self.page.expect_response("**/api/setup/place"):
                    self.tap(f"{camel} on {space}", exact=True)

    def take_turn(self, action):
        """A roll is entered by hand, or corrects the one on offer."""
        self.changing_the_game(lambda: self._tap_in(action, self.table.state.game.edition))

    def _tap_in(self, action, edition):
        match action:
            case Roll():
                self.tap(f"{edition.die_of(action.camel)} die", exact=True)
                self.tap_in_sheet(f"{action.camel} {action.value}")
            case Ticket():
                self.tap(re.compile(f"Take the {action.camel} "))
            case Tile():
                self.tap(edition.tile_side(action.effect))
                self.tap_in_sheet(f"Space {action.space}", exact=True)
            case Finish():
                self.tap(f"{action.pile} card")
            case Partner():
                self.tap(re.compile("^Partner"))
                self.tap_in_sheet(re.compile(rf"^{action.other}\b"))

    def turn_cards(self, cards):
        for card in cards:
            expect(self.page.locator(".reveal .move")).to_contain_text(
                f"{card.player}'s {card.pile}"
            )
            self.changing_the_game(lambda card=card: self.tap(f"The card is {card.camel}"))

    def money(self):
        """As the standings show it, or at the end the sums."""
        is_over = self.page.locator(".victory").count()
        if is_over:
            self.page.get_by_role("button", name=self.words["finale.sums"]).click()
        found = {
            row.locator(".who").inner_text(): int(row.locator(".money").inner_text().strip("£"))
            for row in self.page.locator(".player, .by-source tbody tr").all()
        }
        if is_over:
            self.page.keyboard.press("Escape")
        return found


def playing(serve, visit, players="ABC", **options):
    """A game that has just begun, and the table's page."""
    service = serve()
    start_game(service.table, players, **options)
    player = visit(service)
    return player, player.page, service
