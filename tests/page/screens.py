"""A walk through every screen, for the tests of layout and for screenshots."""

from dataclasses import replace

from playwright.sync_api import expect

from companion.rules.actions import Finish
from companion.rules.history import without_secrets
from companion.rules.record import Options, Record
from tests.dice import rolled
from tests.games import random_game
from tests.running import wait_for
from tests.tapping import (
    put_on_table,
    see,
)

NAMES = ["Amira", "Bartholomew", "Chen", "Dee", "Émile", "Femi", "Greta", "Hal"]


def named_game(players):
    history = random_game(4, edition=2, players=players, house_rules=())
    names = dict(zip("ABCDEFGH", NAMES, strict=True))
    start = replace(
        history.start, players=tuple(replace(p, name=names[p.name]) for p in history.start.players)
    )
    actions = [replace(action, player=names[action.player]) for action in history.actions]
    actions = [replace(a, other=names[a.other]) if hasattr(a, "other") else a for a in actions]
    return type(history)(start).with_actions(actions)


def walk(player, camera, players=8):
    """Yields each screen's name, and whether it must fit a tablet without scrolling."""
    page, table, whole = player.page, player.table, named_game(players)

    def show(actions, **options):
        record = Record(whole.with_actions(actions), Options(**options))
        put_on_table(table, record)
        player.caught_up()

    def from_menu(name, wanted):
        player.tap("Menu")
        page.locator("#sheet").get_by_text(name, exact=True).click()
        expect(page.locator(wanted).first).to_be_visible()

    yield "start", True
    player.name_players(NAMES[:players])
    player.tap("Shake the pyramid")
    wait_for(table, lambda: len(table.state.setup.unplaced) == 2)
    yield "set-up", True

    ends = [n for n, step in enumerate(whole.steps, 1) if step.ends_leg]
    show(whole.actions[: ends[2] - 1], odds="shown", hints=True)
    last = whole.actions[ends[2] - 1]
    camera.throw(2, [(last.camel, last.value)])
    expect(page.locator("img.photo")).to_have_js_property("naturalWidth", 192)
    expect(page.locator(".swings .chart")).to_be_visible()
    yield "offer", True
    player.changing_the_game(lambda: page.locator(".offer .primary").click())
    expect(page.locator(".hint")).to_be_visible()
    yield "settlement", True
    player.tap("Cheering")
    yield "tile", True
    player.tap("Close")
    player.tap("All the odds")
    yield "odds", False
    player.tap("Close")

    show(whole.actions[: ends[1] - 3])
    doubtful = rolled(min(table.state.game.position.pyramid - {"grey"}), 2)
    see(table, replace(doubtful, die=replace(doubtful.die, is_die=0.6)))
    see(table, rolled("red", 1))
    expect(page.locator(".offer.unsure")).to_be_visible()
    yield "unsure", True
    player.tap("Menu")
    yield "menu", True
    player.tap("Close")
    from_menu("Phones", ".qr")
    yield "phones", False
    player.tap("Close")
    player.tap("Something's wrong")
    yield "door", True
    for name, taps, wanted in (
        ("missed-turn", ["We missed a turn"], ".turns"),
        ("missed-what", ["Before “"], ".choices"),
        ("preview", ["Loser card"], ".differences"),
        ("tickets", ["Close", "Something's wrong", "The tickets are wrong"], ".slips"),
        ("match", ["Back", "Set everything"], ".spaces"),
        ("log", ["Back", "See every turn"], ".log"),
    ):
        for tap in taps:
            player.tap(tap)
        expect(page.locator(wanted).first).to_be_visible()
        yield name, False
    player.tap("Close")

    cards = [n for n, a in enumerate(whole.actions) if isinstance(a, Finish) and a.pile == "winner"]
    show([*whole.actions[: cards[-1]], *without_secrets(whole.actions[cards[-1] :])])
    yield "reveal", True
    show(whole.actions)
    yield "final", True
    player.tap("Review")
    expect(page.locator(".verdicts")).to_be_visible()
    yield "review", False
    for name, entry, wanted in (
        ("history", "Past games", ".log li"),
        ("what-if", "What-if board", ".moves"),
        ("camera", "Camera and dice", ".view"),
    ):
        from_menu(entry, wanted)
        yield name, False
