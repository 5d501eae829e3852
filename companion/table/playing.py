"""Taking turns, by hand or by confirming what the camera saw."""

from dataclasses import replace

from companion.messages import message
from companion.rules import notation, words
from companion.rules.actions import Action, Correction, Finish, LateCard, Roll
from companion.rules.entries import RosterEntry
from companion.rules.parsing import one_of
from companion.table import commands, events, roster, rounds, seats, tray
from companion.table.commands import Origin
from companion.table.errors import Forbidden, OfferWaiting, Refused, Stale
from companion.table.offers import AFTER_DISMISSED, MOVE_UNDONE, Offer, answered
from companion.table.state import TableState


def _permitted(state: TableState, action: Action, seat: str | None) -> Action:
    """A turn as it may be stored, from the table or from a seat. A paper card loses its colour."""
    live = state.playing()
    if isinstance(action, Correction | LateCard):
        raise Refused("refused.match_as_turn")
    if action.player in live.record.computers:
        has_asked = state.racing and state.racing.computer_is == "rolling"
        is_due = bool(has_asked) and action.player == live.game.turn
        if not (isinstance(action, Roll) and (is_due or action.player in state.late_rollers)):
            raise Refused("refused.computer_plays", player=action.player)
        return action
    if seat and action.player != seat:
        raise Forbidden("refused.own_seat_only", player=seat)
    if seat and seat not in (live.game.turn, state.picked):
        raise Forbidden("refused.not_your_turn", player=live.game.turn)
    if not isinstance(action, Finish):
        return action
    holds_cards = live.record.options.cards == "phones" and (seat or live.record.lone_player)
    if holds_cards and action.camel and action.player in live.record.on_paper:
        raise Refused("refused.on_paper", player=action.player)
    return replace(action, camel=action.camel if holds_cards else None, paper=False)


def played(state: TableState, action: Action) -> TableState:
    live = state.playing()
    # A computer never chooses to go out of turn, so whoever was due before its move still is.
    keeps_turn = action.player in live.record.computers and action.player != live.game.turn
    history = live.history.then(replace(action, keeps_turn=keeps_turn))
    what = words.told(history.steps[-1])
    changed = state.with_game(live.changed(history, what), what)
    changed = changed.with_race(offers=tuple(one.cleared(MOVE_UNDONE) for one in changed.offers))
    name = str(action.player)
    changed = changed.with_race(bound_to_roll=state.owed_a_roll - {name})
    if name in live.record.computers:
        changed = changed.with_race(offers=answered(changed.offers, name), picked=state.picked)
    return changed.announcing(*events.of_step(history.steps[-1]))


def act(state: TableState, command: commands.Act, origin: Origin) -> TableState:
    game, seat = state.playing().game, seats.seat_of(state, origin)
    if isinstance(command.action, RosterEntry):
        return roster.change(state, command.action, origin)
    action = notation.action_from(command.action, game)
    shaken_for = state.computer if isinstance(action, Roll) else None
    acting = state.picked or game.turn if command.before_roll else state.acting
    player = action.player or shaken_for or seat or acting
    action = _permitted(
        state, replace(action, player=player, by_phone=bool(seat) and seat == player), seat
    )
    if state.offers and not command.before_roll:
        offer, die = state.offers[0], state.offers[0].reading(game.position)
        code = "refused.offer_waiting" if offer.roller else "refused.roll_waiting"
        face = words.face(game.edition, die.camel, die.value)
        raise OfferWaiting(code, player=offer.roller, face=face)
    after = rounds.without_playing_twice(played(state, action))
    if isinstance(action, Roll):
        on_offer = {offer.number for offer in state.offers}  # those are other rolls
        number = tray.die_in_view(after, action, on_offer)
        after = tray.tidied(tray.after_roll(after, action, number, origin.now))
        after = after.with_race(next_doubt=None)
    if after.offers:
        return tray.with_rolls_behind(state, after, action.player).with_offers_questioned()
    return after if isinstance(action, Roll) else after.with_race(may_take_back=action.player)


def let_act(state: TableState, command: commands.LetAct, _: Origin) -> TableState:
    """The next action that has not been made yet is this player's."""
    player = notation.player_from(command.player, '"player"', state.playing().game.names)
    if player not in state.playing().game.present:
        raise Refused("illegal.away", player=player)
    if player in state.playing().record.computers:
        if player != state.playing().game.turn:
            raise Refused("refused.computer_plays", player=player)
        return state.with_race(picked=None)
    rolled_already = bool(state.offers) and state.offers[-1].roller == player
    # The roll that waits may be theirs, if the die was quicker than this.
    return state.with_race(picked=None if rolled_already else player).with_offers_questioned()


def _first_offer(state: TableState, number: int) -> Offer:
    if not state.offers or state.offers[0].number != number:
        raise Stale("refused.offer_gone")
    return state.offers[0]


def confirm(state: TableState, command: commands.Confirm, origin: Origin) -> TableState:
    game, seat = state.playing().game, seats.seat_of(state, origin)
    offer = _first_offer(state, command.offer)
    die, roller = offer.reading(game.position), offer.roller
    if roller == state.computer and command.player is None:
        seat = None  # anyone may answer for a computer's roll
    if seat and roller != seat:
        raise Forbidden("refused.not_your_roll", player=roller)
    if command.player is not None:
        roller = notation.player_from(command.player, '"player"', game.names)
    if seat and roller != seat:
        raise Forbidden("refused.own_seat_only", player=seat)
    camel = one_of(command.camel or die.camel, '"camel"', game.edition.camels)
    picture = offer.number if command.misread else None
    roll = Roll(
        camel, command.value or die.value, player=roller, picture=picture, by_phone=bool(seat)
    )
    live = state.playing().with_picture(offer.number, offer.picture)
    taken = replace(state, live=live.as_demo() if offer.rendered else live)
    after = played(taken.with_race(offers=state.offers[1:]), roll)
    picked = state.picked if state.picked != roller else None
    after = rounds.without_playing_twice(after.with_race(picked=picked, next_doubt=None))
    if is_more := bool(after.offers or after.computer or not after.racing):
        after = replace(after, pressed_at=origin.now)  # a press for this roll may be on its way
    after = replace(after, is_more_to_press=is_more)
    is_last = game.position.rolls_left <= len(state.offers)  # so its die may have come again
    is_changed = (roll.camel, roll.value) != (die.camel, die.value)
    after = replace(after, mended_at=origin.now) if is_changed else after
    said = offer.chores(live.record)
    if game.edition.die_of(camel) != die.body or (is_last and is_changed):
        replaced = message("notice.replaced", face=words.face(game.edition, die.camel, die.value))
        said = message("chore.both", first=replaced, second=said) if said else replaced
    after = after.saying(said) if said else after
    return tray.tidied(tray.after_roll(after, roll, offer.number, origin.now))


def _amended(state: TableState, offer: Offer) -> TableState:
    return state.with_race(offers=(offer, *state.offers[1:]))


def name_roller(state: TableState, command: commands.NameRoller, _: Origin) -> TableState:
    offer = _first_offer(state, command.offer)
    player = notation.player_from(command.player, '"player"', state.playing().game.names)
    named = _amended(state, replace(offer, roller=player, named=True, questioned=True))
    live = state.playing()
    people = set(live.game.present) - live.record.computers.keys()
    if player in live.record.computers and offer.took_pick in people & {offer.roller}:
        return named.with_race(picked=state.picked or offer.took_pick)  # they have still to play
    # Whoever was picked in the hope of claiming this roll has now got it.
    return named.with_race(picked=None) if state.acting == player else named


def question(state: TableState, command: commands.Question, origin: Origin) -> TableState:
    seats.seat_of(state, origin)
    return _amended(state, replace(_first_offer(state, command.offer), questioned=True))


def dismissed(state: TableState, number: int) -> TableState:
    die = _first_offer(state, number).reading(state.playing().game.position)
    after = tray.without_offers(state, {number}).with_race(dismissed=number)
    after = after.with_race(offers=tuple(one.doubted(AFTER_DISMISSED) for one in after.offers))
    said = message("notice.dismissed", camel=die.camel, value=die.value)
    return after.with_offers_questioned().saying(said)


def dismiss(state: TableState, command: commands.Dismiss, origin: Origin) -> TableState:
    return replace(dismissed(state, command.offer), dismissed_at=origin.now)
