"""A simulated person, who acts only on what the status shows."""

from contextlib import suppress

from honor_core.game import Choice
from honor_core.sketch.marks import Mark, Tool
from honor_net.errors import NotNowError
from honor_net.peer.peer import Peer
from honor_net.status import Phase


def sit_down(machine, chance):
    def look():
        if machine.peer and machine.peer._context.log.chain and not machine.asleep:
            with suppress(NotNowError):
                _act(machine, machine.status, chance)
        machine.world.after(chance.uniform(0.5, 3), look)

    machine.world.after(0, look)


def _act(machine, status, chance):
    view = status.round
    if status.phase == Phase.WAITING and chance.below(10) == 0:
        machine.do(Peer.go)
    elif status.paused_by:
        return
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
        machine.do(lambda peer: peer.draw(Mark(Tool.BOX, corners)))
    elif view and view.drawing and not view.done:
        machine.do(lambda peer: peer.done_drawing())
    elif view and view.acceptable and view.guessers and chance.below(8) == 0:
        machine.do(lambda peer: peer.accept(chance.choice(view.acceptable)))
    elif view and view.guessing and view.started:
        if view.guessers and chance.below(6) == 0:
            machine.do(lambda peer: peer.chat(f"is it a {_drawers_word(machine.world, view)}"))
        _guess(machine, view, chance)


def _guess(machine, view, chance):
    """In each round they give up, get it early, get it near the end, or run out of time."""
    world, left = machine.world, view.deadline - machine.now
    style = (
        5 if view.key in world.slow_rounds else view.key[view.guesser if view.guessers else 0] % 7
    )
    if len(view.guesses) < 2:
        machine.do(lambda peer: peer.guess(f"thing {chance.below(100)}"))
    elif style < 2:
        machine.do(lambda peer: peer.give_up())
    elif (style < 5 or (style == 5 and left < 4.5)) and (word := _drawers_word(world, view)):
        machine.do(lambda peer: peer.guess(word))
        if left > 1:
            world.right_guesses[view.key] = machine.peer


def _drawers_word(world, view):
    """In the language of whoever has this view."""
    drawers = (
        machine.peer._parts.rounds._drawer
        for machine in world.machines
        if machine.peer and machine.peer.has_log
    )
    secret = next((d.secret for d in drawers if d and d.live.key == view.key), None)
    return secret and secret.translations.get(view.language, (secret.word,))[0]
