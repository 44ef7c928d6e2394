"""A simulated person, who acts only on what the status shows."""

from contextlib import suppress

from honor_core.game import Choice
from honor_core.sketch.marks import Mark, Tool
from honor_net.errors import NotNowError
from honor_net.peer.peer import Peer
from honor_net.status import Phase


def sit_down(machine, chance):
    def look():
        if machine.peer and machine.peer.desk.log.chain and not machine.asleep:
            with suppress(NotNowError):
                _act(machine, machine.status, chance)
        machine.world.after(chance.uniform(0.5, 3), look)

    machine.world.after(0, look)


def _act(machine, status, chance):
    view = status.round
    if status.phase == Phase.WAITING and chance.below(10) == 0:
        machine.do(Peer.go)
    elif status.my_move and isinstance(status.need, Choice):
        state = machine.state
        seen = state.game.view(state.play, status.need.seat)
        action = state.game.bot("easy").choose(seen, status.need.options, chance)
        machine.do(lambda peer: peer.choose(action))
    elif status.my_move:
        machine.do(Peer.roll)
    elif view and view.drawing and not view.started:
        machine.do(lambda peer: peer.pick_word(chance.choice(view.offers)))
    elif view and view.drawing and len(view.marks) < 3:
        corners = tuple((chance.below(56), chance.below(36)) for _ in range(2))
        machine.do(lambda peer: peer.rounds.draw(Mark(Tool.BOX, corners)))
    elif view and view.drawing and not view.done:
        machine.do(lambda peer: peer.rounds.easel().finish_drawing())
    elif view and view.guessing and view.started and len(view.guesses) < 3:
        machine.do(lambda peer: peer.rounds.guess(f"thing {chance.below(100)}"))
    elif view and view.guessing and view.started and chance.below(2):
        machine.do(lambda peer: peer.rounds.guessing().give_up())
