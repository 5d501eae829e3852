"""The table as a repair in the making would leave it."""

from msgspec import Struct

from companion.rules.knowledge import known_if
from companion.table import repairs
from companion.table.changes import Intention, LegState, SetLegState
from companion.table.draft import Draft
from companion.table.earnings import typed_in
from companion.table.live_game import LiveGame
from companion.table.moments import fingerprint, moments


class DealView(Struct, frozen=True):
    leg: int
    settled: bool
    tickets: dict[str, list[str | None]]  # their holders, by camel, from the top
    pyramid: list[str | None]
    partners: dict[str, str]


class LyingCard(Struct, frozen=True):
    player: str
    pile: str


class DraftView(Struct, frozen=True):
    after: int | None  # for the next change, as are `count` and `basis`
    count: int
    basis: int
    stacks: dict[int, list[str]]
    tiles: dict[int, int]
    tile_owners: dict[int, str]
    pyramid: list[str]
    deals: list[DealView]  # the likeliest first
    cards: list[LyingCard]
    money: dict[str, int]  # while it is hidden, only that which was typed in
    leg: int
    leg_state: LegState
    of_leg: int  # the one that is said to go on or to be over
    turn: str | None
    marker: str | None
    vouched: bool


def draft_view(live: LiveGame, intention: Intention) -> DraftView:
    record, _, rest, _ = repairs.so_far(live, intention)
    known = known_if(live.record, record.history)
    game, steps = known.history.game, live.history.steps
    draft = Draft.of(game, rest)
    deals = [
        DealView(
            leg,
            leg <= len(game.legs),
            deal.tickets,
            [deal.pyramid.get(place) for place in range(draft.dice_out(leg))],
            deal.partners,
        )
        for leg, deal in draft.deals.items()
    ]
    money = game.money if live.record.money_shown else typed_in(live.history, known.history)
    placed = (change for _, made in moments(live.history, intention.changes) for change in made)
    leg_state: LegState = next((one.state for one in placed if isinstance(one, SetLegState)), "on")
    turn = draft.roles.get("turn") or repairs.next_player(record, rest)
    marker = turn if draft.leg_state == "paid" else game.turn and game.names[game.starting_seat]
    return DraftView(
        after=steps[-1].action.serial if steps else None,
        count=len(steps),
        basis=fingerprint(live.history.actions),
        stacks=draft.stacks,
        tiles=draft.tiles,
        tile_owners=draft.owners,
        pyramid=[die for die in game.edition.dice if die in draft.pyramid],
        deals=deals[::-1] if live.history.leg_just_ended else deals,
        cards=[LyingCard(player, pile) for player, pile, _ in draft.cards],
        money=money | draft.money,
        leg=draft.leg,
        leg_state=leg_state,
        of_leg=draft.leg - (leg_state != "on" and draft.leg_state != "pay"),
        turn=turn,
        marker=draft.roles.get("marker", marker),
        vouched=repairs.is_vouched(live, intention),
    )
