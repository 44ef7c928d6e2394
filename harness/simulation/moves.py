"""Steers simulated tables to the position that a test is about."""

from honor_core.game import Choice, Sketch
from honor_core.sketch.marks import Mark, Tool
from honor_net.peer.peer import Peer
from honor_net.wire.entries import sign_entry
from honor_net.wire.messages import Logged, sign_message

BOX = Mark(Tool.BOX, ((5, 5), (30, 25)))


def on_turn(machines):
    return next(m for m in machines if m.key == machines[0].state.author)


def settle(world, machines):
    def same():
        return len({m.peer.tip.hash for m in machines}) == 1

    world.expect(same)


def step(world, machines, action=None):
    """The person on turn makes one move, and everyone hears of it."""
    mover = on_turn(machines)
    need, answers = mover.state.need, mover.state.answers
    world.expect(lambda: mover.status.my_move)
    if isinstance(need, Choice):
        mover.do(lambda peer: peer.choose(action or need.options[-1]))
    else:
        mover.do(Peer.roll)
    world.expect(lambda: mover.state.answers > answers)
    settle(world, machines)


def play_until(world, machines, condition, prefer=lambda options: options[-1]):
    for _ in range(400):
        state = machines[0].state
        if condition(state):
            return on_turn(machines)
        step(
            world, machines, prefer(state.need.options) if isinstance(state.need, Choice) else None
        )
    raise AssertionError("the position never came")


def begin_round(world, machines, word="lighthouse"):
    """Dash, up to a round with a box on its canvas. Returns the drawer and the guesser."""
    drawer = play_until(world, machines, lambda state: isinstance(state.need, Sketch))
    guesser = next(m for m in machines if m.key == drawer.state.controller(m.state.need.guesser))
    drawer.do(lambda peer: peer.pick_word(word))
    drawer.do(lambda peer: peer.draw(BOX))
    world.expect(lambda: all(m.status.round.marks for m in machines))
    return drawer, guesser


def forge(machine, body, parent=None):
    """An entry signed with this machine's key, which its own peer knows nothing of."""
    parent = parent or machine.peer.tip
    return sign_entry(machine.identity, parent.number + 1, parent.hash, body)


def wire(machine, body, identity=None):
    message = sign_message(identity or machine.identity, machine.state.table_id, body)
    return machine.world.channel.seal(message.raw)


def logged(machine, entry):
    return wire(machine, Logged(entry.raw))


def drawings(machine):
    return [step.drawing for step in machine.steps if step.drawing]
