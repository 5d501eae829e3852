"""What players and the camera do to a table, whether it is a running one or only its state."""

from companion.messages import sentence
from companion.rules.notation import parse_entry
from companion.rules.parsing import parse
from companion.running.camera import sighting
from companion.table import commands
from companion.table.button import SECOND_THOUGHT
from companion.table.commands import Origin, Sender
from companion.table.filing import Filing
from companion.table.rights import SENDERS
from companion.table.state import TableState
from companion.table.step import step
from companion.table.watching import SHAKING
from tests.games import START


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


class PureTable:
    """The state alone, with no disk or thread."""

    def __init__(self):
        self.state, self.clock, self.events = TableState(), Clock(), ()

    def submit(self, command, sender, phone=None):
        origin = Origin(
            sender, self.clock(), "2026-01-01T20:00", f"game-{self.state.version}", phone
        )
        self.state, self.events, *_ = step(self.state, command, origin)


def submit(table, command, phone=None):
    """From this phone, or else from the first who may send it: the host, for most."""
    sender = Sender.SEAT if phone else next(iter(SENDERS[type(command)]))
    return table.submit(command, sender, phone)


def ask_for_a_roll(table):
    """As the computer in turn. Someone then shakes the pyramid."""
    submit(table, commands.ComputerMoves(table.state.version, None))
    table.clock.now += SHAKING


def send(table, kind, phone=None, **body):
    """A command as a page would send it, having seen the latest version."""
    submit(table, parse({"version": table.state.version, **body}, kind, "it"), phone)


def set_up(table, players="ABC", edition=2, **more):
    send(table, commands.SetUp, edition=edition, players=list(players), **more)


def start_game(table, players="ABC", house_rules=(), **options):
    set_up(table, players, house_rules=list(house_rules), options=options)
    for camel, space in START.items():
        submit(table, commands.Place(camel, space))
    submit(table, commands.Start())


def add_games(table, *records):
    submit(table, commands.Import(tuple(Filing(None, record) for record in records)))


def delete(table, game):
    submit(table, commands.Delete(game, table.snapshots.latest.record(game)))


def put_on_table(table, record):
    add_games(table, record)
    number = table.state.next_game - 1
    submit(table, commands.Resume(number, table.snapshots.latest.record(number)))


def act(table, action, phone=None, before_roll=False, **fields):
    entry = parse_entry({"action": action, **fields})
    submit(table, commands.Act(table.state.version, entry, before_roll), phone)


def roll(table, *faces):
    for face in faces:
        camel, value = face.split()
        act(table, "roll", camel=camel, value=int(value))


def finish_race(table):
    while not table.state.game.over:
        roll(table, f"{min(table.state.game.position.pyramid - {'grey'})} 3")


def see(table, *events):
    for event in events:
        submit(table, sighting(event))


def confirm(table, phone=None, **changes):
    send(table, commands.Confirm, phone, offer=table.state.offers[0].number, **changes)


def wait(table, seconds):
    table.clock.now += seconds
    submit(table, commands.Tick())


def press(table):
    """Never on the heels of another."""
    table.clock.now += SECOND_THOUGHT + 0.1
    submit(table, commands.Press(None))


def hold(table):
    submit(table, commands.Hold(None))


def undo(table):
    send(table, commands.Undo)


def redo(table):
    send(table, commands.Redo)


def edit(table, op, index, shift=False, **action):
    send(table, commands.Edit, op=op, index=index, shift=shift, action=action or None)


def last_serial(table):
    return next((action.serial for action in reversed(history(table).actions)), None)


def repair(table, *changes, turn=None):
    meant = {"game": table.state.live.id, "turn": turn, "changes": list(changes)}
    send(table, commands.Repair, intention=meant)


def choose(table, **options):
    send(table, commands.ChooseOptions, **options)


def history(table):
    return table.state.live.history


def notice(table):
    return table.state.notice and sentence(table.state.notice.message)
