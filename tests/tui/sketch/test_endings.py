"""How rounds end at simulated tables, and how that is told."""

from harness.simulation.moves import drawings
from harness.simulation.person import sit_down
from harness.simulation.world import World
from honor_core.chance import Stream
from honor_core.game import Sketch
from honor_core.sketch.marks import Mark, Tool
from honor_core.sketch.record import Ending


def drawing_for_a_bot(word):
    world = World(1)
    (ann,) = world.start("sticky-pit", 1, ["easy"] * 3, seed=1)
    sit_down(ann, Stream("Ann"))
    world.expect(lambda: isinstance(ann.state.need, Sketch) and ann.state.need.drawer == 0, 3000)
    ann.do(lambda peer: peer.pick_word(word))
    return world, ann


def finish(world, ann):
    before = len(drawings(ann))
    ann.do(lambda peer: peer.done_drawing())
    world.expect(lambda: len(drawings(ann)) > before)
    return next(step for step in reversed(ann.steps) if step.drawing)


def test_a_bot_told_done_makes_three_last_guesses_before_it_gives_up():
    world, ann = drawing_for_a_bot("bicycle")
    ann.do(lambda peer: peer.draw(Mark(Tool.ELLIPSE, ((5, 5), (30, 30)))))
    record = finish(world, ann).drawing.record
    assert (record.ending, len(record.guesses)) == (Ending.GAVE_UP, 3)


def test_a_bare_canvas_frees_a_pawn_and_is_not_logged_as_a_guess():
    step = finish(*drawing_for_a_bot("cat"))
    guesser = step.names[step.drawing.guesser]
    assert step.lines(None) == (f"{guesser} won the round, as Ann drew too little of 'cat'.",)
    assert step.transition.events[0].frees
