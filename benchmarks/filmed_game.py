"""python -m benchmarks.filmed_game [RIG]: play a filmed game on the page, as its players would.

RIG holds game.mp4, game.jsonl and game.json. The film is the camera, with no teach-in. Rolls are
confirmed on the mock button, and the film is paused for every other action.
"""

import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from companion.rules.actions import Roll
from companion.rules.record import parse_record
from companion.rules.scoring import in_scoring_order
from tests import browser
from tests.page.player import Player
from tests.running import Finger, running
from vision.cameras.film import Film


def confirm(player: Player, finger: Finger, roll: Roll) -> str:
    """Deal with the next offer, and say what that took."""
    offer = player.page.locator(".offer")
    expect(offer).to_be_visible()
    if offer.locator("strong").inner_text().lower() != f"{roll.camel} {roll.value}":
        player.take_turn(roll)
        return "corrected"
    if offer.locator(".trouble").count():
        player.changing_the_game(lambda: player.tap("Yes, that's it"))
        return "right but unsure"
    player.changing_the_game(finger.press)
    return "confirmed by the button"


def main(rig: Path) -> None:
    script = parse_record((rig / "game.jsonl").read_text()).history
    film, rolls = Film(rig / "game.mp4", real_time=True), Counter[str]()
    film.paused = True
    with (
        tempfile.TemporaryDirectory() as data,
        running(Path(data), film) as service,
        sync_playwright() as playwright,
    ):
        page = browser.launch(playwright).new_page(viewport={"width": 1024, "height": 768})
        page.goto(service.address())
        player, finger = Player(page, service.table), Finger()
        player.tap(("First:", "Second:")[script.start.edition.number - 1])
        player.name_players(script.start.names)
        player.stack_camels(script.start.position.stacks)
        player.changing_the_game(lambda: player.tap("Start the race"))
        for action in script.actions:
            if film.paused == isinstance(action, Roll):
                with page.expect_response("**/api/camera/pause"):
                    player.tap("Play the film" if film.paused else "Pause the film")
            if isinstance(action, Roll):
                rolls[confirm(player, finger, action)] += 1
            else:
                player.take_turn(action)
        player.turn_cards(in_scoring_order(script.game.cards))
        money = player.money()
    wanted = json.loads((rig / "game.json").read_text())["money"]
    print(f"{rolls.total()} rolls: {dict(rolls)}; {rolls['corrected']} corrections")
    print(f"The page ends on {money}; the record's result is {wanted}.")
    sys.exit(money != wanted)


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "../shared/dice/oak-day"))
