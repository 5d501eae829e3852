from playwright.sync_api import expect

from companion.rules.actions import Ticket
from tests.page.player import playing
from tests.tapping import act, finish_race, history, roll, set_up, start_game
from tests.web.test_people import begin


def test_the_host_orders_the_seats_and_a_starter_moves_none(serve, visit):
    player, page, service = playing(serve, visit)
    finish_race(player.table)
    page.goto(service.address() + "#new")
    phone = visit(service, "seat", (360, 640))
    phone.type_name("Dee")
    for name in ("Remove B", "Move Dee up", "C starts"):
        player.tap(name)
    player.tap("B", exact=True)
    expect(player.chairs()).to_have_text(["A", "Dee", "C", "B"])
    for code in ("start.go", "setup.change"):
        player.press(code)
    expect(player.chairs()).to_have_text(["A", "Dee", "C", "B"])
    assert player.table.state.setup.names == ("C", "B", "A", "Dee")
    player.tap("Remove Dee")
    player.press("start.go")
    expect(phone.page.locator("h1")).to_have_text("Who are you?")


def test_a_phone_asks_to_join_the_race_and_takes_its_own_move_back(serve, visit):
    player, _, service = playing(serve, visit, cards="phones")
    phone = visit(service, "seat", (360, 640))
    phone.type_name("Dee")
    player.tap("Let in")
    player.changing_the_game(lambda: player.tap_in_sheet("A", exact=True))
    expect(phone.page.locator(".now")).to_have_text("A begins.")
    roll(player.table, "red 1")
    phone.take_turn(Ticket("red"))
    phone.changing_the_game(lambda: phone.press("seat.undo"))
    expect(phone.page.locator("h1")).to_have_text("Your turn")
    assert len(history(player.table).steps) == 2


def test_a_seat_goes_to_the_computer_and_a_name_is_mended_in_four_taps_each(serve, visit):
    player, page, _ = playing(serve, visit)
    for name in ("Menu", "Players", "C", "strong"):
        player.tap(name, exact=True)
    expect(page.locator("[data-player=C] .computer")).to_have_text("strong")
    for name in ("Menu", "Players", "A"):
        player.tap(name, exact=True)
    page.get_by_label("Name, in every game").fill("Ana")
    player.press("people.save")
    expect(page.locator("h1")).to_have_text("Ana to play")


def test_the_page_asks_before_two_spellings_become_one_person(serve, visit):
    player, page, service = playing(serve, visit, ["Jon", "B", "C"])
    finish_race(player.table)
    start_game(player.table, ["John", "B", "C"])
    finish_race(player.table)
    page.goto(service.address() + "#history")
    rows = page.locator(".scroll").first.locator("tbody tr")
    player.tap("Names", exact=True)
    player.tap_in_sheet("Jon", exact=True)
    page.get_by_label("Name, in every game").fill("john")
    player.press("people.save")
    expect(page.locator("#sheet-title")).to_have_text("Are Jon and John one person?")
    expect(rows).to_have_count(4)
    player.press("people.merge")
    expect(rows).to_have_count(3)
    for name in ("John", "Jon is someone else: part them"):
        player.tap_in_sheet(name, exact=True)
    expect(rows).to_have_count(4)


def test_a_game_under_way_is_joined_from_the_lobby(serve, visit):
    player = visit(serve())
    for name in "ABC":
        player.type_name(name)
    for code in ("start.more", "start.under_way"):
        player.press(code)
    expect(player.page.locator("[role=dialog]")).to_have_count(0)
    order = ("blue", "green", "red", "yellow", "purple", "black", "white")
    player.stack_camels((4 + n, [camel]) for n, camel in enumerate(order))
    player.press("setup.carry_on")
    player.press("stage.catch_up")
    player.sees(".compare")
    assert player.table.state.game.position.ranking[0] == "purple"


def test_the_house_rules_and_the_tickets_left_are_on_every_screen(serve, visit):
    service = serve()
    set_up(service.table, house_rules=["tile_on_camels"])
    begin(service.table)
    act(service.table, "ticket", camel="red")
    table, television, phone = (visit(service, path) for path in ("", "tv", "seat"))
    phone.tap("B", exact=True)
    for device in (table, television, phone):
        device.sees(".leg.house")
    for device in (table, phone):
        expect(device.page.locator(".ticket.red .coin, .ticket.red .beneath i")).to_have_text(
            ["3", "2", "2"]
        )
    expect(television.page.locator(".left.red b")).to_have_text(["3", "2", "2"])
    expect(television.page.locator("[data-player=A] .chip")).to_have_text("5")
    table.press("help.title")
    expect(table.page.locator(".five-choices")).to_contain_text(
        "House rule: A tile may go under camels."
    )


def test_a_phone_knows_when_its_player_is_away_or_a_computer_has_the_seat(serve, visit):
    player, _, service = playing(serve, visit)
    phone = visit(service, "seat", (360, 640))
    phone.tap("A", exact=True)
    phone.sees(".controller")
    act(player.table, "hand_over", player="A", level=1)
    expect(phone.page.locator("h1")).not_to_have_text("Your turn")
    act(player.table, "leave", player="A")
    roll(player.table, "red 1")
    expect(phone.page.locator(".now")).to_contain_text("You are marked as away")


def test_the_rule_for_partners_is_offered_before_a_sixth_player_has_come(serve, visit):
    player = visit(serve())
    player.tap("More choices")
    rule = player.page.get_by_label(player.words["term.house_rule"]["partner_bets_only"])
    expect(rule).to_be_visible()
    player.tap("Race and odds only")
    expect(rule).to_have_count(0)
