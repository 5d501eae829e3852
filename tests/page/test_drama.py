"""The camels' journeys, the payouts and the ceremony."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from companion.rules.actions import Ticket
from companion.table import commands
from tests.dice import rolled
from tests.page.player import playing
from tests.tapping import act, finish_race, roll, see, start_game, submit

# Holds every journey still, so that a test can look at any moment of it.
FREEZE = """
const animate = Element.prototype.animate;
Element.prototype.animate = function (...given) {
  const animation = animate.apply(this, given);
  animation.pause();
  return animation;
};
"""
# Where a camel is at each of these times, in spaces and in camels above the ground.
PATH = """([name, times]) => times.map((time) => {
  const journeys = [...document.querySelectorAll(".runner")].flatMap((e) => e.getAnimations());
  for (const journey of journeys) journey.currentTime = time;
  const box = (selector) => document.querySelector(selector).getBoundingClientRect();
  const [camel, first, lane] = [box(`[data-camel=${name}]`), box(".stone"), box(".lane")];
  const tall = document.querySelector(".runner").offsetHeight * 0.57;
  const place = [1 + (camel.left - first.left) / first.width, (lane.bottom - camel.bottom) / tall];
  return place.map((value) => Math.round(value * 4) / 4 + 0);
})"""
JOURNEYS = """() =>
  [...document.querySelectorAll(".runner, .stone")].flatMap((e) => e.getAnimations()).length"""


@pytest.fixture
def player(serve, visit):
    service = serve()
    start_game(service.table)
    return visit(service, script=FREEZE)


def path(player, camel, *times):
    player.caught_up()
    return [tuple(place) for place in player.page.evaluate(PATH, [camel, times])]


def test_a_camel_hops_space_by_space_over_stacks_with_its_rider(player):
    roll(player.table, "blue 3")
    landings = (0, 300, 600, 899)
    assert path(player, "blue", *landings) == [(1, 0), (2, 1), (3, 2), (4, 0)]
    assert path(player, "red", *landings) == [(1, 1), (2, 2), (3, 3), (4, 1)]
    heights = [height for _, height in path(player, "blue", 0, 150, 300, 450, 600)]
    assert [b > a for a, b in pairwise(heights)] == [True, False, True, False]


def test_a_camel_bounces_off_a_tile_and_slides_under_the_stack(player):
    act(player.table, "tile", space=4, effect=-1)
    roll(player.table, "green 2")
    assert path(player, "yellow", 300, 749) == [(3, 0), (3, 1)]
    assert path(player, "green", 0, 300, 600, 750, 899) == [
        *((2, 0), (3, 2), (4, 0)),
        *((3.5, 0), (3, 0)),
    ]
    assert player.page.locator(".stone.boo").evaluate("(e) => e.getAnimations().length") == 1


def test_a_tap_does_not_wait_for_a_journey_and_the_next_roll_cuts_it_short(player):
    roll(player.table, "blue 3")
    player.take_turn(Ticket("red"))
    assert player.page.evaluate(JOURNEYS) == 2
    roll(player.table, "green 1")
    assert path(player, "blue", 0) == [(4, 0)]


def test_nothing_moves_where_reduced_motion_is_asked_for(serve, visit):
    service = serve()
    start_game(service.table)
    player = visit(service, script=FREEZE, reduced_motion="reduce")
    roll(player.table, "blue 3")
    assert path(player, "blue", 0) == [(4, 0)]
    assert player.page.evaluate("document.getAnimations().length") == 0


def test_each_player_has_a_colour_and_a_mark_of_their_own(serve, visit):
    _, page, _ = playing(serve, visit, "ABCDEFGH")
    looks = page.locator(".player .token").evaluate_all(
        "(all) => all.map((e) => [getComputedStyle(e).backgroundColor, e.innerHTML])"
    )
    assert [len(set(part)) for part in zip(*looks, strict=True)] == [8, 8]
    expect(page.locator("h1")).to_have_css("background-color", looks[0][0])


def test_payouts_can_be_reopened_and_stay_open_while_play_goes_on(serve, visit):
    player, page, _ = playing(serve, visit)
    table = player.table
    act(table, "ticket", camel="green")
    act(table, "ticket", camel="blue")
    roll(table, "green 3", "red 1", "blue 1", "purple 1", "black 1")
    expect(page.locator("[data-player=A] .bank")).to_have_text("takes £7")
    player.take_turn(Ticket("red"))
    player.tap("Payouts")
    rows = page.locator(".payouts tbody tr")
    first_leg = [r"A\s*5\+£5\+£2takes £7", r"B\s*5\u2212£1\+£1gets nothing", r"C\s*\+£2takes £2"]
    expect(rows).to_have_text([re.compile(row) for row in first_leg])
    roll(table, "green 1", "red 1", "blue 1", "purple 1", "black 1")
    player.sees("#sheet .pick")
    expect(rows.first).to_contain_text("takes £7")
    see(table, rolled("red", 2))
    expect(page.locator("#sheet .offer")).to_contain_text("Red 2")
    player.tap("Leg 2")
    expect(rows.nth(1)).to_contain_text("gets nothing")


def test_the_cards_are_turned_one_by_one_and_then_the_podium_shows_each_source(serve, visit):
    player, page, service = playing(serve, visit, cards="phones")
    table = player.table
    for name, camel in (("A", "red"), ("B", "green")):
        submit(table, commands.TakeSeat(name), name)
        act(table, "finish", name, pile="winner", camel=camel)
    player.caught_up()
    page.evaluate(
        """() => {
          window.seen = [];
          new MutationObserver(() => {
            const count = (selector) => document.querySelectorAll(selector).length;
            const now = `${count(".card:not(.down)")} ${count(".podium")} `
              + (document.querySelector(".players h2")?.textContent ?? "");
            if (count(".finish") && seen[seen.length - 1] !== now) seen.push(now);
          }).observe(document.body, { childList: true, subtree: true });
        }"""
    )
    finish_race(table)
    latecomer = visit(service, "tv")
    expect(latecomer.page.locator(".card.down")).to_have_count(2)
    player.tap("Turn the cards")
    for screen in (player, latecomer):
        screen.sees(".podium")
    game = table.state.game
    assert page.evaluate("seen") == [
        f"0 0 Leg {game.leg} pays",
        "1 0 Money, with the cards so far",
        "2 0 Money, with the cards so far",
        "0 1 ",
    ]
    player.tap("The sums")
    expect(page.locator(".by-source thead th")).to_have_text(
        ["Player", "Start", "Rolls", "Cards", "Total"]
    )
    player.press("page.close")
    assert list(player.money().items()) == sorted(game.money.items(), key=lambda one: -one[1])
    player.tap("Finish cards")
    expect(page.locator("#sheet .card")).to_have_count(2)


@pytest.mark.parametrize("players", ["ABC", ""], ids=["no cards", "race only"])
def test_an_end_without_cards_still_states_the_last_move_and_the_places(serve, visit, players):
    player, page, _ = playing(serve, visit, players)
    finish_race(player.table)
    first, second, *_, last = player.table.state.game.position.ranking
    expect(page.locator(".finish .move")).to_contain_text("over the line")
    expect(page.locator(".placings .badge")).to_have_text(
        [f"1st {first}", f"2nd {second}", f"last {last}"]
    )
    expect(page.locator(".podium :is(.token, .camel)")).to_have_count(3)
    assert "pays" not in page.locator("main").inner_text()
