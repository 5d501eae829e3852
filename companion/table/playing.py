"""Taking turns, by hand or by confirming what the camera saw."""

from collections.abc import Container
from dataclasses import replace

from companion.messages import message
from companion.rules import notation, words
from companion.rules.actions import Action, Correction, Finish, LateCard, Roll
from companion.rules.entries import RosterEntry
from companion.rules.parsing import one_of
from companion.table import commands, events, roster, seats
from companion.table.commands import Origin
from companion.table.errors import Forbidden, OfferWaiting, Refused, Stale
from companion.table.offers import Offer, picked_for, with_rollers, with_same_rollers
from companion.table.state import TableState, TappedIn

_MOST_IN_VIEW = 6  # dice


def _permitted(state: TableState, action: Action, seat: str | None) -> Action:
    """A turn as it may be stored, from the table or from a seat. A paper card loses its colour."""
    live = state.playing()
    if isinstance(action, Correction | LateCard):
        raise Refused("refused.match_as_turn")
    if action.player in live.record.computers:
        rolls = isinstance(action, Roll) and state.computer_is == "rolling"
        if not rolls or action.player != state.computer:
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
    history = live.history.then(action)
    what = words.told(history.steps[-1])
    changed = state.with_game(live.changed(history, what), what)
    return changed.announcing(*events.of_step(history.steps[-1]))


def die_in_view(state: TableState, roll: Roll, others: Container[int] = ()) -> int | None:
    """The number of the die of a roll that was entered by hand, if the camera has seen it."""
    die = state.playing().game.edition.die_of(roll.camel)
    lying = (n for n, seen in state.lying.items() if seen.body == die and n not in others)
    return max(lying, default=None)


def _misread_die(state: TableState) -> int | None:
    """The newest die in view, if it has been dismissed: a roll that is tapped next may be its."""
    newest = max((n for n, die in state.lying.items() if not die.faint), default=None)
    counted = dict(state.racing.counted) if state.racing else {}
    return None if newest in {*counted, *(offer.number for offer in state.offers)} else newest


def after_roll(state: TableState, roll: Roll, number: int | None, now: float) -> TableState:
    """`number` is the die's, if the camera has seen it. Tidying up looks like rolling."""
    live = state.playing()
    die, ended_leg = live.game.edition.die_of(roll.camel), live.history.leg_just_ended
    unseen = TappedIn(die, (roll.camel, roll.value), now, ended_leg) if number is None else None
    last_die = (_misread_die(state) if number is None else number) if ended_leg else None
    counted = state.racing.counted[-_MOST_IN_VIEW:] if state.racing else ()
    counted += ((number, len(live.history.steps) - 1),) if number is not None else ()
    return state.with_race(last_die=last_die, tapped_in=unseen, counted=counted)


def _tidied(state: TableState) -> TableState:
    """Dice that came while the leg's last one lay there were on their way back to the pyramid.

    So may any other have been that was seen before the leg was settled.
    """
    if state.playing().history.leg_just_ended:
        state = state.with_race(offers=tuple(o.doubted("doubt.last_leg") for o in state.offers))
    last_die = state.racing and state.racing.last_die
    if not (stray := [one for one in state.offers if last_die in one.beside]):
        return state
    edition = state.playing().game.edition
    faces = [words.face(edition, one.die.camel, one.die.value) for one in stray]
    tidy = without_offers(state, {one.number for one in stray})
    return tidy.saying(message("notice.tidied", faces=faces))


def without_offers(state: TableState, numbers: Container[int]) -> TableState:
    """They were no rolls, so whoever was named for one has still to play, and the rest move up."""
    live, kept, owed = state.playing(), list[Offer](), None
    for offer in state.offers:
        if offer.number in numbers:
            owed = owed or picked_for([offer], live.record.computers)
        elif owed and not offer.named:
            kept, owed = [*kept, replace(offer, roller=owed, named=True)], None
        else:
            kept.append(offer)
    offers = with_rollers(kept, live.game)
    state = state.with_race(offers=offers, picked=state.picked or owed)
    asked_for = offers[0] if offers and state.computer_is == "rolling" else None
    return state.with_race(
        offers=tuple(o.unasked(() if o is asked_for else live.record.computers) for o in offers)
    )


def _with_rolls_behind(before: TableState, state: TableState, mover: str | None) -> TableState:
    """If they were taken for the mover's they pass on, perhaps to a computer that has not asked."""
    live = state.playing()
    if mover != before.picked:
        state = state.with_race(picked=before.picked)
    if before.racing and live.game.turn == before.playing().game.turn != mover:
        state = state.with_race(computer_is=before.racing.computer_is)  # it chooses only once
    if state.offers[0].roller != mover:
        return state.with_race(offers=with_same_rollers(state.offers, live.game))
    offers = with_rollers([replace(state.offers[0], named=False), *state.offers[1:]], live.game)
    return state.with_race(offers=tuple(one.unasked(live.record.computers) for one in offers))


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
    after = played(state, action)
    if isinstance(action, Roll):
        on_offer = {offer.number for offer in state.offers}  # those are other rolls
        number = die_in_view(after, action, on_offer)
        after = _tidied(after_roll(after, action, number, origin.now))
    if after.offers:
        return _with_rolls_behind(state, after, action.player).with_offers_questioned()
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
    picked = state.picked
    live = state.playing().with_picture(offer.number, offer.picture)
    taken = replace(state, live=live.as_demo() if offer.rendered else live)
    after = played(taken.with_race(offers=state.offers[1:]), roll)
    after = after.with_race(picked=picked if picked != roller else None)
    is_last = game.position.rolls_left == 1  # and so may be the next leg's first too
    is_changed = (roll.camel, roll.value) != (die.camel, die.value)
    if game.edition.die_of(camel) != die.body or (is_last and is_changed):
        seen = words.face(game.edition, die.camel, die.value)
        after = after.saying(message("notice.replaced", face=seen))
    if offer.missed:
        after = after.saying(message("notice.moved_first", chores=offer.missed))
    return _tidied(after_roll(after, roll, offer.number, origin.now))


def _amended(state: TableState, offer: Offer) -> TableState:
    return state.with_race(offers=(offer, *state.offers[1:]))


def name_roller(state: TableState, command: commands.NameRoller, _: Origin) -> TableState:
    offer = _first_offer(state, command.offer)
    player = notation.player_from(command.player, '"player"', state.playing().game.names)
    named = _amended(state, replace(offer, roller=player, named=True, questioned=True))
    # Whoever was picked in the hope of claiming this roll has now got it.
    return named.with_race(picked=None) if state.acting == player else named


def question(state: TableState, command: commands.Question, origin: Origin) -> TableState:
    seats.seat_of(state, origin)
    return _amended(state, replace(_first_offer(state, command.offer), questioned=True))


def dismiss(state: TableState, command: commands.Dismiss, _: Origin) -> TableState:
    offer = _first_offer(state, command.offer)
    die = offer.reading(state.playing().game.position)
    dismissed = without_offers(state, {offer.number})
    return dismissed.saying(message("notice.dismissed", camel=die.camel, value=die.value))
