"""Walks through every screen, for the tests of layout and language, and for screenshots."""

from dataclasses import replace

from playwright.sync_api import expect

from companion.rules.actions import Finish, Partner, Roll, Ticket, Tile
from companion.rules.game import new_game
from companion.rules.history import History
from companion.rules.knowledge import without_secrets
from companion.rules.notation import entry_of
from companion.rules.record import Options, Record
from companion.table import commands
from tests.dice import rolled
from tests.games import position, random_game
from tests.running import wait_for
from tests.tapping import finish_race, put_on_table, see, set_up, submit

NAMES = ["Amira", "Bartholomew", "Chen", "Dee", "Émile", "Femi", "Greta", "Hal"]
LONG_NAMES = [
    *("Wilhelmina-Margarethe", "Bartholomew Montgomery", "Maximiliane von Ow", "Oluwadamilare"),
    *("Jean-Baptiste Emmanuel", "María Guadalupe", "Krishnamurthy", "W" * 40),
]


def named_game(names):
    history = random_game(4, edition=2, players=len(names), house_rules=())
    renamed = dict(zip("ABCDEFGH", names, strict=False))
    players = tuple(replace(p, name=renamed[p.name]) for p in history.start.players)
    actions = [replace(action, player=renamed[action.player]) for action in history.actions]
    actions = [replace(a, other=renamed[a.other]) if hasattr(a, "other") else a for a in actions]
    return History(replace(history.start, players=players)).with_actions(actions)


def crowded_leg(names):
    """Every ticket is taken, and the last roll of the leg will make a stack of five."""
    start = position({1: "purple", 2: "yellow", 3: "red", 4: "green", 5: "blue"})
    history = History(new_game(start, names))
    for camel in start.edition.racers:
        for _ in start.edition.tickets:
            history = history.then(Ticket(camel))
    for camel, value in (("black", 1), ("purple", 1), ("yellow", 1), ("red", 1)):
        history = history.then(Roll(camel, value))
    return history


class Stager:
    """Puts moments of one game on the table, and waits until a page shows them."""

    def __init__(self, player, names):
        self.player, self.table, self.names = player, player.table, names
        self.whole = whole = named_game(names)
        self.leg_ends = [n for n, step in enumerate(whole.steps, 1) if step.ends_leg]

    def show(self, history, **options):
        put_on_table(self.table, Record(history, Options(**options)))
        self.player.caught_up()

    def after(self, count, **options):
        self.show(self.whole.with_actions(self.whole.actions[:count]), way="pieces", **options)

    def computers_wait_for_a_roll(self, **options):
        """The first player has rolled, and all but the last of the computers have moved."""
        start = position({1: "purple", 2: "yellow", 3: "red", 4: "green", 5: "blue"})
        moves = [Tile(7, -1), Finish("winner", "blue"), Ticket("green"), Partner(self.names[1])]
        moves = [Roll("purple", 2), *moves, *[Ticket("blue")] * 2][: len(self.names) - 1]
        history = History(new_game(start, self.names))
        for move in moves:
            history = history.then(move)
        computers = {name: 1 + n % 3 for n, name in enumerate(self.names[1:])}
        put_on_table(self.table, Record(history, Options(computers=computers, **options)))
        submit(self.table, commands.ComputerMoves(self.table.state.version, None))
        self.player.caught_up()

    def last_cards_face_down(self):
        actions = self.whole.actions
        last = max(n for n, a in enumerate(actions) if isinstance(a, Finish) and a.pile == "winner")
        self.show(self.whole.with_actions([*actions[:last], *without_secrets(actions[last:])]))

    def doubtful_rolls(self):
        doubtful = rolled(min(self.table.state.game.position.pyramid - {"grey"}), 2)
        see(self.table, replace(doubtful, die=replace(doubtful.die, is_die=0.6)), rolled("red", 1))
        self.player.sees(".offer.unsure")

    def odds_are_in(self):
        wait_for(self.table, lambda: self.table.snapshots.latest.odds.public.sharp)

    def play(self, action):
        submit(self.table, commands.Act(self.table.state.version, entry_of(action)))
        self.player.caught_up()


def _playing(player, camera, stager):
    page = player.page
    stager.after(stager.leg_ends[2] - 1, odds="shown", hints=True)
    last = stager.whole.actions[stager.leg_ends[2] - 1]
    camera.throw(2, [(last.camel, last.value)])
    expect(page.locator("img.photo")).to_have_js_property("naturalWidth", 192)
    player.sees(".hint")
    yield "offer", True
    player.changing_the_game(lambda: page.locator(".offer .primary").click())
    stager.odds_are_in()
    player.sees(".hint")
    yield "settlement", True
    for name, control, wanted, fits in (
        ("tile", "button.cheer", ".spaces", True),
        ("odds", ".all-odds", ".odds-picture .chart", False),
        ("help", ".help", ".five-choices", True),
        ("hints", ".tool.hints", ".best-three", True),
    ):
        page.locator(control).click()
        player.sees(wanted)
        yield name, fits
        player.press("page.close")

    stager.show(crowded_leg(stager.names), hints_for=stager.names[1])
    yield "crowded", True
    stager.play(Roll("green", 1))
    yield "stack-of-five", True
    player.changing_the_game(lambda: player.press("table.undo"))
    yield "undone", True
    stager.play(Roll("green", 1))
    player.press("payouts.open")
    player.sees(".payouts")
    yield "payouts", True
    player.press("page.close")
    stager.computers_wait_for_a_roll()
    player.sees(".chores")
    yield "computers", True


def _mending(player, stager):
    stager.after(stager.leg_ends[1] - 3)
    stager.doubtful_rolls()
    yield "unsure", True
    for name, codes, wanted, fits in (
        ("menu", ["menu.title"], ".menu", True),
        ("players", ["players.title"], ".roster", True),
        ("phones", ["page.close", "menu.title", "join.phones"], ".qr", True),
        ("television", ["page.close", "menu.title", "join.television"], ".address", True),
        ("door", ["page.close", "door.open"], ".answers", True),
        ("missed-turn", ["door.missed"], ".turns", False),
        ("missed-what", ["repair.just_now"], ".choices", False),
    ):
        for code in codes:
            player.press(code)
        player.sees(wanted)
        yield name, fits
    player.page.locator("#sheet .choices .badge").first.click()
    for name, codes, wanted in (
        ("preview", [], ".differences"),
        ("tickets", ["page.close", "door.open", "door.tickets"], ".slips"),
        ("match", ["page.back", "door.match"], ".spaces"),
        ("log", ["page.back", "door.log"], ".log"),
    ):
        for code in codes:
            player.press(code)
        player.sees(wanted)
        yield name, False
    player.press("page.close")


def _race_only(stager):
    stager.show(History(replace(stager.whole.start, players=())), odds="shown")
    stager.play(Roll("red", 2))
    stager.odds_are_in()
    yield "race-only", True
    finish_race(stager.table)
    stager.player.sees(".podium")
    yield "race-only-final", True


def _recap(stager):
    player = stager.player
    submit(stager.table, commands.ChooseShow("recap"))
    player.sees(".recap")
    for name, wanted in (
        ("recap-race", ".rolling .face"),
        ("recap-turning", ".turning .face .symbol"),
        ("recap-awards", ".awards > :first-child h3"),
    ):
        player.hurry_until(wanted)
        yield name, True
    submit(stager.table, commands.ChooseShow())
    player.sees(".podium")


def _tutorial(player):
    player.press("tutorial.open")
    player.sees(".lesson")
    for name, wanted in (("tutorial-tickets", ".sample"), ("tutorial-cards", ".sample.sand")):
        player.hurry_until(wanted)
        yield name, True
    player.press("help.done")


def walk(player, camera, names):
    """The table's page. Yields each screen's name, and whether it must fit a tablet whole."""
    table, stager = player.table, Stager(player, names)
    yield "start", True
    for name in names[:-1]:
        player.type_name(name)
    yield "start-filled", True
    player.press("start.more")
    yield "more-choices", True
    player.press("help.done")
    yield from _tutorial(player)
    player.name_players(names[-1:])
    player.press("camera.shake")
    wait_for(table, lambda: len(table.state.setup.unplaced) == 2)
    yield "set-up", True
    yield from _playing(player, camera, stager)
    yield from _mending(player, stager)
    yield from _race_only(stager)
    stager.last_cards_face_down()
    yield "reveal", True
    stager.show(stager.whole)
    yield "final", True
    yield from _recap(stager)
    for name, code, wanted in (
        ("sums", "finale.sums", ".by-source"),
        ("share", "share.title", ".poster"),
    ):
        player.press(code)
        player.sees(wanted)
        yield name, True
        player.press("page.close")
    player.press("finale.review")
    player.sees(".verdicts")
    yield "review", False
    player.press("review.show_grades")
    player.press("puzzle.open")
    player.page.locator(".puzzle .answer:enabled").first.click()
    yield "puzzle", False
    player.press("page.close")
    for name, code, wanted in (
        ("history", "history.title", ".log li"),
        ("regulars", "start.title", ".start"),
        ("what-if", "what_if.title", ".moves"),
        ("camera", "camera.title", ".view"),
        ("settings", "host.title", "details"),
    ):
        player.press("menu.title")
        player.press(code)
        player.sees(wanted)
        yield name, False


def walk_television(player, _camera, names):
    table, stager = player.table, Stager(player, names)
    player.sees(".qr")
    yield "idle", True
    set_up(table, names)
    submit(table, commands.Place("red", 2))
    player.sees("[data-camel=red][data-space='2']")
    yield "set-up", True
    end = stager.leg_ends[2]
    stager.after(end - 2, odds="shown")
    stager.odds_are_in()
    for name, action in zip(("turn", "settlement"), stager.whole.actions[end - 2 :], strict=False):
        stager.play(action)
        stager.odds_are_in()
        player.sees(".caption")
        yield name, True
    see(table, rolled("blue", 3))
    player.sees(".offer")
    yield "offer", True
    stager.show(crowded_leg(names), hints_for=names[1])
    stager.play(Roll("green", 1))
    yield "stack-of-five", True
    stager.doubtful_rolls()
    yield "unsure", True
    stager.computers_wait_for_a_roll()
    player.sees(".chores")
    yield "computers", True
    yield from _race_only(stager)
    stager.last_cards_face_down()
    yield "reveal", True
    stager.show(stager.whole)
    player.sees(".tonight")
    yield "final", True
    yield from _recap(stager)
    submit(table, commands.Rematch())
    player.sees(".waiting ~ .tonight")
    yield "between-games", True
    submit(table, commands.ChooseShow("tutorial"))
    player.sees(".lesson")
    for name, wanted in (("tutorial-tickets", ".sample"), ("tutorial-cards", ".sample.sand")):
        player.hurry_until(wanted)
        yield name, True


def walk_phone(player, _camera, names):
    table, stager = player.table, Stager(player, names)
    end = stager.leg_ends[2]
    own = stager.whole.actions[end - 1].player
    yield "arriving", False
    yield from _tutorial(player)
    stager.after(end - 2, cards="phones", odds="shown", hints_for=own)
    yield "seats", False
    player.tap(own)
    player.sees(".controller")
    yield "waiting", True
    stager.play(stager.whole.actions[end - 2])
    player.sees(".hint")
    yield "my-turn", True
    player.page.locator(".tool.hints").click()
    player.sees(".best-three")
    yield "hints", True
    player.press("page.close")
    stager.doubtful_rolls()
    yield "offer", True
    for offer in table.state.offers:
        submit(table, commands.Dismiss(offer.number))
    stager.play(stager.whole.actions[end - 1])
    yield "settlement", True
    for name, control, wanted in (
        ("payouts", ".own .bank", ".payouts"),
        ("help", ".help", ".five-choices"),
        ("menu", "header .tool:last-child", ".menu"),
    ):
        player.page.locator(control).click()
        player.sees(wanted)
        yield name, True
        player.press("page.close")
    stager.show(crowded_leg(names))
    yield "crowded", True
    stager.last_cards_face_down()
    yield "reveal", False
    stager.show(stager.whole)
    player.sees(".award")
    yield "final", False
    for name, code, wanted in (
        ("review", "seat.review", ".accuracy"),
        ("standings", "history.standings", ".standings"),
    ):
        player.press(code)
        player.sees(wanted)
        yield name, False
        player.press("menu.back")


WALKS = {"": walk, "tv": walk_television, "seat": walk_phone}  # by the page's path
