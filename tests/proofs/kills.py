"""python -m tests.proofs.kills [TIMES]: SIGKILL at random moments of play loses no action.

A killed process leaves its writes with the system, so this does not prove the card itself.
"""

import http.client
import random
import sys
import tempfile
import threading
from pathlib import Path

from companion.rules.notation import action_json, stacks_json
from tests.games import random_game
from tests.process import ask, serving


def public(action):
    data = action_json(action)
    return {key: data[key] for key in data if not (data["action"] == "finish" and key == "camel")}


def main(times):
    rng, script, acknowledged, total, unanswered = random.Random(1), None, 0, 0, 0
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(times + 1):
            with serving(Path(folder), "--camera", "none") as (process, address):
                state = ask(address, "api/state")
                assert not state["warnings"], state["warnings"]
                if script:
                    stored = [entry["action"] for entry in ask(address, "api/log")["log"]]
                    played = enumerate(script.actions[: len(stored)], 1)
                    assert stored == [public(action) | {"serial": n} for n, action in played]
                    assert len(stored) in (acknowledged, acknowledged + 1)  # one may be unanswered
                    unanswered += len(stored) - acknowledged
                    acknowledged = len(stored)
                if not script or acknowledged == len(script.actions):
                    script, acknowledged = random_game(rng.random()), 0
                    start = script.start
                    header = {"edition": start.edition.number, "players": start.names}
                    header |= {"stacks": stacks_json(start.position.stacks)}
                    header |= {"house_rules": list(start.position.house_rules)}
                    game = ask(address, "api/games", header)["id"]
                    state = ask(address, f"api/games/{game}/resume", {})
                killer = threading.Timer(rng.uniform(0, 0.25), process.kill)
                killer.start()
                try:
                    for action in script.actions[acknowledged:]:
                        state = ask(
                            address, "api/actions", public(action) | {"version": state["version"]}
                        )
                        acknowledged, total = acknowledged + 1, total + 1
                except (OSError, http.client.HTTPException) as error:
                    assert not hasattr(error, "code"), error
                killer.join()
    print(
        f"{times} kills: all {total} acknowledged actions kept; "
        f"{unanswered} more were stored whole but unanswered"
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
