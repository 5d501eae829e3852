import pytest

from companion.engine import fortunes
from companion.engine.recap import recap
from companion.engine.review import review
from companion.messages import english
from companion.rules.actions import Finish, Roll, Ticket
from companion.rules.history import History
from companion.solver.report import leg_chances
from tests.games import game_at, random_game


def told(history):
    return {
        n: (english(a.title_message), english(a.message)) for n, a in recap(history).awards.items()
    }


def test_each_award_has_the_figure_that_earned_it():
    history = History(
        game_at({15: "blue", 14: "red", 2: "green"}, names="ABCD", pyramid="blue red")
    )
    for action in (Finish("winner", "red"), Ticket("blue"), Ticket("green"), Roll("red", 3)):
        history = history.then(action)
    assert told(history) == {
        "A": ("Called it first", "Named red as the winner in leg 1"),
        "B": ("Robbed", "Bad luck with the dice cost about £2"),
        "C": ("Good company", "Played one turn"),
        "D": ("Good company", "Played one turn"),
    }


def paid(history, name, kind=None):
    """The lines of each leg, by its number."""
    accounts = ((n, a) for n, leg in enumerate(history.game.legs, 1) for a in leg.accounts)
    own = ((n, account) for n, account in accounts if account.player == name)
    return [(n, one) for n, account in own for one in account.lines if kind in (None, one.kind)]


def best_leg(history, name):
    legs = range(1, history.game.leg + 1)
    return max(sum(one.amount for n, one in paid(history, name) if n == leg) for leg in legs)


# For a title: the parameter that holds its figure, and that figure for any player.
SUPERLATIVES = {
    "award.luckiest": ("amount", lambda h, n: fortunes.luck(h)[n]),
    "award.robbed": ("amount", lambda h, n: -fortunes.luck(h)[n]),
    "award.jackpot": ("amount", best_leg),
    "award.sharp_eye": ("count", lambda h, n: sum(t.amount > 1 for _, t in paid(h, n, "ticket"))),
    "award.partner": ("amount", lambda h, n: sum(t.amount for _, t in paid(h, n, "partner"))),
    "award.shaker": (
        "count",
        lambda h, n: sum(type(a) is Roll and a.player == n for a in h.actions),
    ),
}


@pytest.mark.parametrize("seed", range(16))
def test_everyone_gets_an_award_and_it_is_true(seed):
    history = random_game(seed)
    game, awards = history.game, recap(history).awards
    assert awards.keys() == set(game.names)
    for name, award in awards.items():
        title, facts = award.title_message.code, award.message.params
        assert english(award.title_message) and english(award.message)
        if title in SUPERLATIVES:
            key, figure = SUPERLATIVES[title]
            assert round(own := figure(history, name)) == facts[key]
            assert all(figure(history, other) < own for other in game.names if other != name)
        if title == "award.called_it":
            right = (c for c in game.cards if (c.pile, c.camel) == ("winner", facts["camel"]))
            assert (next(right).player, facts["camel"]) == (name, game.position.ranking[0])
        if title == "award.long_shot":
            camel, leg = facts["camel"], facts["leg"]
            took = (s for s in history.steps if s.action == Ticket(camel, player=name, leg=leg))
            chances = [round(100 * leg_chances(s.before.position).first[camel]) for s in took]
            assert facts["chance"] in chances and game.legs[leg - 1].position.ranking[0] == camel
        if title == "award.comeback":
            assert name in game.winners


def test_the_recap_and_the_review_agree():
    history = random_game(2, edition=1, players=3)
    found = review(history)
    assert recap(history).turning_point == found.turning_point
    assert fortunes.luck(history) == pytest.approx({n: p.luck for n, p in found.players.items()})
