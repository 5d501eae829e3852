"""An evening of five players, with two phones, a late guest and a leaver, counted as it goes."""

import random
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from companion.rules.actions import Finish, Partner, Roll, Ticket, Tile
from companion.rules.game import apply, choices
from companion.rules.scoring import in_scoring_order
from companion.table.commands import Press, Sender, TurnCards
from tests.dice import rolled
from tests.games import START, any_roll
from tests.page.test_whole_game import COUNT_TAPS
from tests.running import wait_for
from tests.tapping import see, submit
from vision.watcher import Gone

HANDOVER = re.compile(r"\b(takes|pays|gets) £|\bGive\b")
# A move that repeats another device's within seconds is asked about, at the cost of a tap.
THINK = """import('/static/js/core/live.js')
  .then(({ live }) => live.heard.forEach((one) => { one.at -= 10000 }))"""
# docs/playing.md gives these.
TURNS, TAPS, PRESSES, HANDOVERS = 41, 25, 24, 33


class Evening:
    def __init__(self, serve, visit):
        self.service = serve()
        self.table, self.rng = self.service.table, random.Random(4)
        self.host = visit(self.service, script=COUNT_TAPS)
        self.phones = {name: visit(self.service, "seat", (390, 844), COUNT_TAPS) for name in "AB"}
        self.paper, self.count = [], Counter()  # the colours that only the cardboard knows

    def taps(self):
        return sum(one.page.evaluate("taps") for one in (self.host, *self.phones.values()))

    def begin(self, with_cardboard):
        host = self.host
        for name, phone in self.phones.items():
            phone.type_name(name)
            expect(phone.page.locator("h1")).to_have_text(f"Welcome, {name}")
        expect(host.chairs()).to_have_text(["A", "B"])
        if with_cardboard:
            host.press("start.more")
            host.page.get_by_label("We use the real coins and tickets").check()
            host.press("help.done")
        host.name_players("CDE")
        host.stack_camels((space, [camel]) for camel, space in START.items())
        host.changing_the_game(lambda: host.press("setup.start"))

    def next_move(self):
        game = self.table.state.game
        kind = self.rng.choices([Roll, Ticket, Finish, Tile, Partner], [10, 8, 3, 2, 1])[0]
        played = [card.camel for card in self.paper if card.player == game.turn]
        moves = [m for m in choices(game, game.turn) if type(m) is kind]
        moves = [m for m in moves if kind is not Finish or m.camel not in played]
        return self.rng.choice(moves) if moves else any_roll(self.rng, game)

    def turn(self):
        game, move, before = self.table.state.game, self.next_move(), self.taps()
        device, on_phone = self.phones.get(game.turn, self.host), game.turn in self.phones
        device.caught_up()
        device.page.evaluate(THINK)
        if isinstance(move, Roll):
            die = rolled(move.camel, move.value)
            see(self.table, die)
            self.host.page.wait_for_timeout(450)  # or it would be the last press's bounce
            submit(self.table, Press(None))
            see(self.table, Gone(die.number))
        elif isinstance(move, Finish) and on_phone:
            device.tap(f"{move.pile} card")
            device.changing_the_game(lambda: device.tap_in_sheet(move.camel))
        else:
            device.take_turn(move)
            self.paper += [move] * isinstance(move, Finish)
        assert self.table.state.game.position == apply(game, move).position
        cost = {Roll: 0, Ticket: 1, Finish: 1 + on_phone}.get(type(move), 2)
        assert self.taps() - before == cost
        self.count.update(turns=1, taps=cost, presses=isinstance(move, Roll))
        self.host.caught_up()
        self.read_the_screen(".stage .fee, .player .bank")

    def read_the_screen(self, selector):
        said = self.host.page.locator(selector).all_inner_texts()
        self.count["handovers"] += sum(bool(HANDOVER.search(words)) for words in said)
        self.count["tickets back"] += self.host.page.get_by_text("all tickets").count()

    def in_the_menu(self, *names):
        before = self.taps()
        self.host.changing_the_game(lambda: [self.host.tap(name, exact=True) for name in names])
        return self.taps() - before

    def late_guest(self):
        host, before = self.host, self.taps()
        host.press("menu.title")
        host.press("players.title")
        host.page.get_by_label("A new name").fill("F")
        host.press("people.add")
        host.changing_the_game(lambda: host.tap_in_sheet("C", exact=True))
        return self.taps() - before

    def ceremony(self):
        host, table = self.host, self.table
        named = iter(in_scoring_order(self.paper))
        for card in in_scoring_order(table.state.game.cards):
            if card.camel:
                table.submit(TurnCards(), Sender.HOST)
                wait_for(
                    table,
                    lambda seen=self.count["cards"]: table.state.live.record.cards_turned > seen,
                )
            else:
                before = self.taps()
                host.turn_cards([next(named)])
                self.count["taps"] += self.taps() - before
            self.count["cards"] += 1
            expect(host.page.locator(".card:not(.down)")).to_have_count(self.count["cards"])
            self.read_the_screen(".outcome")


@pytest.mark.parametrize("with_cardboard", [False, True], ids=["in the box", "with coins"])
def test_an_evening(serve, visit, with_cardboard):
    evening = Evening(serve, visit)
    host, table = evening.host, evening.table
    evening.begin(with_cardboard)
    while not table.state.game.over:
        evening.turn()
        if evening.count["turns"] == 12:
            assert evening.late_guest() == 4
        if evening.count["turns"] == 30:
            assert evening.in_the_menu("Menu", "Players", "D", "Is away, or has left") == 4
            left_in = table.state.game.leg
    evening.ceremony()
    host.sees(".victory")
    assert host.money() == table.state.game.money
    host.page.get_by_role("button", name="The sums").click()
    expect(host.page.locator(".by-source tr", has_text="left in")).to_contain_text(
        f"Dleft in leg {left_in}"
    )
    count = evening.count
    assert (count["turns"], count["taps"], count["presses"]) == (TURNS, TAPS, PRESSES), count
    assert (count["handovers"], bool(count["tickets back"])) == (
        HANDOVERS * with_cardboard,
        with_cardboard,
    )

    # Next week, the same people are at the set-up roll, playing in the same way.
    host.page.goto(evening.service.address() + "#new")
    expect(host.chairs()).to_have_text(list("ABCFE"))
    expect(host.page.locator(".regulars button")).to_have_text(["D"])
    host.press("start.go")
    host.sees("main.setup")
    assert table.state.setup.options.way == ("cardboard" if with_cardboard else "pieces")
