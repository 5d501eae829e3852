import random
import re

import pytest
from playwright.sync_api import expect

from companion.engine.player import choose
from companion.rules.actions import Finish, Roll, Ticket
from companion.rules.record import Record
from companion.running import computers
from tests.games import any_roll, random_game
from tests.page.player import playing
from tests.running import wait_for
from tests.tapping import act, history, put_on_table, roll


@pytest.fixture
def no_pauses(monkeypatch):
    for name in ("PAUSES", "DEMO_PAUSES"):
        monkeypatch.setattr(computers, name, (0, 0, 0))


def test_a_whole_game_against_two_computers(serve, visit, no_pauses, monkeypatch):
    service, rng = serve(), random.Random(5)
    player, table = visit(service), service.table
    page = player.page
    player.type_name("Ann")
    for seat, taps in enumerate((2, 1)):
        player.press("start.add_computer")
        for _ in range(taps):
            page.locator(".level").nth(seat).click()
    player.press("start.go")
    player.stack_camels(random_game(5, edition=2).start.position.stacks)
    player.changing_the_game(lambda: player.tap("Start the race"))
    assert table.state.live.record.options.computers == {"Scarab": 1, "Ibis": 3}

    while not table.state.game.over:
        wait_for(table, lambda: table.state.computer_is in (None, "rolling"))
        player.caught_up()
        game, action = table.state.game, None
        if game.turn == "Ann":
            expect(page.locator("h1")).to_have_text("Ann to play")
            action = choose(history(table), 2)
        else:
            expect(page.locator(".shake")).to_have_text(f"Shake the pyramid for {game.turn}.")
            expect(page.locator(".ticket").first).to_be_disabled()
        last = history(table).actions[-1:]
        if last and isinstance(last[0], Ticket) and last[0].player != "Ann":
            chore = f"{last[0].player} takes the {last[0].camel}"
            expect(page.locator(".chores li").last).to_contain_text(chore)
        if isinstance(action, Finish):
            player.tap(f"{action.pile} card")
            player.changing_the_game(lambda card=action: player.tap_in_sheet(card.camel))
        else:
            player.take_turn(action or any_roll(rng, game))

    assert {a.player for a in history(table).actions if isinstance(a, Finish)} > {"Ann"}
    monkeypatch.setattr("companion.table.revealing._PAUSE", 0.2)
    turn, colour = page.get_by_role("button", name="Turn the cards"), page.locator(".reveal .die")
    while not page.locator(".victory").count():
        expect(turn.or_(colour).or_(page.locator(".victory")).first).to_be_visible()
        if turn.count():
            turn.click()
            expect(turn).to_have_count(0)
        elif colour.count():
            expect(page.locator(".reveal .move")).to_contain_text("Ann's")
            player.changing_the_game(colour.first.click)
    assert player.money() == table.state.game.money
    player.press("menu.title")
    player.press("history.title")
    expect(page.locator("tr", has_text="Ibis").locator(".computer")).to_have_text("strong")


def test_the_demo_is_one_tap_from_the_first_screen(serve, visit, monkeypatch, no_pauses):
    monkeypatch.setattr("companion.engine.player.choose", lambda *_: None)
    service = serve()
    player, table = visit(service), service.table
    page = player.page
    player.press("start.demo")
    expect(page.locator("h1")).to_have_text("Guest to play")
    expect(page.locator(".welcome")).to_contain_text("You are Guest")
    player.tap("The best three moves")
    expect(page.locator(".best-three li")).to_have_count(3)
    player.press("page.close")
    player.tap("Winner card")
    expect(page.locator("#sheet .worth")).to_have_count(5)
    player.changing_the_game(lambda: player.tap_in_sheet("red"))
    assert table.state.game.cards[0].camel == "red"
    wait_for(table, lambda: table.state.offers)  # Ibis has shaken the pyramid for itself
    if not page.locator(".countdown").count():
        page.locator(".offer .primary").click()
    wait_for(table, lambda: table.state.game.player("Ibis").pyramid_tickets)
    player.press("menu.title")
    player.press("start.title")
    player.name_players("ABC")
    player.sees("main.setup")
    assert (table.state.demo, table.state.setup.options.odds) == (None, "off")


def test_a_player_may_have_the_name_of_something_in_javascript(serve, visit):
    _, page, _ = playing(serve, visit, ["constructor", "__proto__", "C"], hide_money=True)
    expect(page.locator(".player .money")).to_have_text(["£?"] * 3)


def test_an_undone_computer_waits_and_one_gives_time_to_tidy_up(serve, visit, monkeypatch):
    monkeypatch.setattr(computers, "PAUSES", (0, 0, 600))
    player, page, service = playing(serve, visit, "ABCDEF", computers={"F": 2})
    table = service.table
    roll(table, "blue 1", "red 1", "green 1", "yellow 1", "purple 1")
    expect(page.locator("h1")).to_have_text("F to play")
    player.sees(".settled")
    player.changing_the_game(lambda: player.tap("Let F play"))
    expect(page.locator(".chores")).to_contain_text("F")
    player.changing_the_game(lambda: player.press("table.undo"))
    player.tap("Let F play")
    expect(page.locator("h1")).to_have_text("A to play")


def test_a_phone_cannot_sit_in_its_seat_but_can_roll_for_it(serve, visit, monkeypatch, no_pauses):
    monkeypatch.setattr("companion.engine.player.choose", lambda *_: None)
    _, _, service = playing(serve, visit, computers={"B": 1})
    phone = visit(service, "seat", (390, 844))
    expect(phone.page.locator(".seat")).to_have_text(["A", "C"])
    phone.tap("C", exact=True)
    act(service.table, "ticket", camel="red")
    expect(phone.page.locator("h1")).to_have_text("Roll for B")
    phone.take_turn(Roll("blue", 2))
    assert service.table.state.game.player("B").pyramid_tickets == 1


def test_a_past_game_names_its_winner_and_sets_puzzles_with_the_board_in_view(serve, visit):
    service, played = serve(), random_game(4, edition=1, players=3)
    put_on_table(service.table, Record(played))
    player = visit(service)
    page, game = player.page, played.game
    player.press("finale.review")
    expect(page.locator("h1")).to_contain_text(f"{game.winners[0]} wins")
    paid = page.locator(".paid-cards li > b")
    assert game.cards
    expect(paid).to_have_text([re.compile(f"£{abs(one.change)}$") for one in game.card_results])
    player.press("review.show_grades")
    expect(page.locator(".accuracy")).to_have_count(1)

    player.tap("Costliest move")
    expect(page.locator("main > .track")).to_be_in_viewport(ratio=1)
    expect(page.locator(".graded")).to_contain_text("Better by")
    player.press("puzzle.open")
    number = service.table.state.live.id
    review = page.request.get(f"{service.address()}api/games/{number}/review").json()
    for puzzle in review["players"][game.winners[0]]["puzzles"]:
        then = played.steps[puzzle["step"] - 1].before.position
        leader = page.locator(f"#sheet [data-camel={then.ranking[0]}]")
        expect(leader).to_have_attribute("data-space", str(then.unit(then.ranking[0])[0]))
        expect(leader).to_be_in_viewport()
        best = min(puzzle["choices"], key=lambda move: move["behind"])
        player.tap_in_sheet(best["advice"])
        expect(page.locator(".question")).to_have_text("Yes, that is the best move!")
        expect(page.locator(".answer.right").first).to_contain_text(re.compile(r"\.$"))
        page.locator(".question + button").click()
    expect(page.locator(".puzzle")).to_have_count(0)


@pytest.mark.parametrize("is_repair", [False, True])
def test_a_die_can_be_given_to_a_computer_that_lacks_its_roll(
    serve, visit, monkeypatch, no_pauses, is_repair
):
    monkeypatch.setattr("companion.engine.player.choose", lambda *_: None)
    player, _, service = playing(serve, visit, computers={"A": 1})
    table = service.table
    wait_for(table, lambda: table.state.computer_is == "rolling")
    act(table, "ticket", camel="red", player="B")
    player.caught_up()
    first = ("Something's wrong", "We missed a turn", re.compile("Just now.+A")) * is_repair
    for name in (*first, "blue die", "blue 2"):
        player.tap(name)
    player.changing_the_game(lambda: player.tap_in_sheet("Apply" if is_repair else "A", exact=True))
    assert (table.state.game.player("A").pyramid_tickets, table.state.acting) == (1, "C")
