"""A host's alternatives, notes and mixed words, between peers."""

import pytest

from harness.simulation.moves import BOX, drawings, play_until
from honor_core.game import GroupSketch, Sketch
from honor_core.sketch.own_words import mix
from honor_core.sketch.word_table import is_listed

ENTRIES = ("quahog/hard clam", "gnu (animal)", "AC/DC")


def to_the_offer(world, game, words):
    machines = world.start(game, words=words)
    drawer = play_until(world, machines, lambda s: isinstance(s.need, Sketch | GroupSketch))
    return machines, drawer


@pytest.mark.parametrize("game", ["dash", "doodle"])
@pytest.mark.parametrize(
    ("entry", "word", "hint", "wrong", "right"),
    [
        ("quahog/hard clam", "quahog", "______", "quahog clam", "hard clams"),
        ("gnu (animal)", "gnu", "___", "animal", "gnu"),
        ("AC/DC", "AC/DC", "__/__", "AC", "acdc"),
    ],
)
def test_any_alternative_wins_and_only_the_drawer_sees_a_note(
    world, game, entry, word, hint, wrong, right
):
    machines, drawer = to_the_offer(world, game, ENTRIES)
    assert sorted(drawer.status.round.offers) == sorted(ENTRIES)
    drawer.do(lambda peer: peer.pick_word(entry))
    drawer.do(lambda peer: peer.draw(BOX))
    world.run(1)
    assert drawer.status.round.to_draw == entry.removesuffix("/hard clam")
    others = [machine for machine in machines if machine is not drawer]
    assert {(m.status.round.hint, m.status.round.to_draw) for m in others} == {(hint, "")}
    for text in wrong, right:
        assert not drawings(drawer)
        for guesser in [machine for machine in others if machine.status.round.guessing]:
            guesser.do(lambda peer, text=text: peer.guess(text))
        world.run(1)
    world.expect(lambda: all(map(drawings, machines)))
    (record,) = {drawings(machine)[0].record for machine in machines}
    assert record.guessed and record.word == word


@pytest.mark.parametrize("game", ["dash", "doodle"])
def test_mixed_words_put_one_of_the_hosts_beside_two_built_in(world, game):
    _, drawer = to_the_offer(world, game, mix(ENTRIES))
    first, *rest = drawer.status.round.offers
    assert first in ENTRIES and len(rest) == 2 and all(map(is_listed, rest))
    assert drawer.status.own_words == len(ENTRIES)
