from collections import Counter

from playwright.sync_api import expect

from companion.rules.actions import Finish, Partner, Roll, Ticket, Tile
from companion.rules.scoring import in_scoring_order
from tests.games import random_game
from tests.running import Finger, wait_for
from vision.cameras.demo import DemoCamera

TAPS = {Roll: 0, Ticket: 1, Finish: 1, Tile: 2, Partner: 2}
# Counted by the browser, so that no tap of the driver's can go unnoticed.
COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => taps++, true)"


def test_a_whole_game_from_camera_and_button_to_the_final_money(serve, visit):
    script = random_game(14, edition=2, players=6, house_rules=())
    assert set(Counter(map(type, script.actions))) == set(TAPS)
    camera = DemoCamera(seed=1)
    service = serve(camera)
    player, finger, table = visit(service, script=COUNT_TAPS), Finger(), service.table
    page, start = player.page, script.start.position

    player.tap("Shown")
    player.name_players(script.start.names)
    wait_for(table, lambda: table.state.setup)
    spaces = {camel: space for space, stack in start.stacks for camel in stack}
    camera.throw(2, [(camel, spaces[camel]) for camel in start.edition.racers])
    for camel in start.edition.crazy:
        camera.throw(2, [(camel, 17 - spaces[camel])])
    wait_for(table, lambda: not table.state.setup.unplaced)
    assert table.state.setup.spaces == spaces
    player.stack_camels(stack for stack in start.stacks if len(stack[1]) > 1)
    player.changing_the_game(lambda: player.tap("Start the race"))

    for step in script.steps:
        action, taps = step.action, page.evaluate("taps")
        expect(page.locator("h1")).to_have_text(f"{action.player} to play")
        if isinstance(action, Roll):
            camera.throw(2, [(action.camel, action.value)])
            expect(page.locator(".offer strong")).to_have_text(
                f"{action.camel} {action.value}", ignore_case=True
            )
            player.changing_the_game(finger.press)
            expect(page.locator(f"[data-camel={step.after.move.unit[0]}]")).to_have_attribute(
                "data-space", str(step.after.move.end)
            )
        else:
            player.take_turn(action)
        assert page.evaluate("taps") - taps == TAPS[type(action)]
        expect(page.locator(".players.paid")).to_have_count(int(step.ends_leg))

    player.turn_cards(in_scoring_order(script.game.cards))
    expect(page.locator(".victory")).to_contain_text(script.game.winners[0])
    assert player.money() == script.game.money
    player.tap("Rematch")
    expect(page.locator("h1")).to_have_text("The set-up roll")
    assert table.state.setup.names == script.start.names
