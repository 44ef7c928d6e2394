"""Tables at which each player has their words in their own language."""

import pytest
from msgspec.structs import replace

from harness.simulation.moves import BOX, drawings, forge, play_until
from harness.simulation.world import NAMES
from honor_core.chance import Stream
from honor_core.game import Sketch
from honor_core.sketch import word_table
from honor_core.sketch.artist import draw
from honor_core.sketch.guessable import guessable_words
from honor_core.sketch.record import Verdict
from honor_core.sketch.word_table import LEVELS, all_words, level_of, name_in
from honor_net.errors import IllegalEntryError
from honor_net.log.referee import admit
from honor_net.peer.peer import Peer
from honor_net.plan import Pilot
from honor_net.status import Player
from honor_net.storage.saved_game import read_log
from honor_net.wire.entries import Scored
from honor_net.wire.versions import LANGUAGES

ENTRIES = ("airplane", "cat", "door")


@pytest.fixture
def offering(monkeypatch):
    monkeypatch.setattr("honor_net.peer.sketch.word_choice.offer_for_person", lambda *_: ENTRIES)


def seat(world, languages, game="doodle", bots=(), **terms):
    machines = [world.add(n, Pilot(language=c)) for n, c in zip(NAMES, languages, strict=False)]
    world.host(machines[0], game, ("you", *["open"] * (len(machines) - 1), *bots), **terms)
    return world.seat(machines)


def begin(world, drawer, word):
    world.expect(lambda: drawer.status.round and drawer.status.round.offers)
    drawer.do(lambda peer: peer.pick_word(word))
    drawer.do(lambda peer: peer.draw(BOX))
    world.run(1)


def guess(world, machine, text):
    machine.do(lambda peer: peer.guess(text))
    world.run(0.8)


def told(machine, turn=0):
    """A finished round, as that machine's screens get it."""
    return machine.peer.in_language([step for step in machine.steps if step.drawing][turn])


def test_a_german_draws_and_a_japanese_and_a_spanish_guesser_win_in_their_own_words(
    world, offering
):
    ann, ben, cat = machines = seat(world, ("de", "ja", "es"))
    world.expect(lambda: ann.status.round)
    assert ann.status.round.offers == ("Flugzeug", "Katze", "Tür")
    begin(world, ann, "Flugzeug")
    assert (ann.status.round.word, ben.status.round.word) == ("Flugzeug", None)
    assert [m.status.round.hint for m in machines] == ["________", "____", "_____"]
    guess(world, cat, "avion rojo")
    assert cat.status.round.guesses[0].verdict is Verdict.CLOSE and not ben.status.round.guesses
    guess(world, ben, "ヒコウキ")
    guess(world, cat, "los aviones")
    world.expect(lambda: all(map(drawings, machines)))
    assert [each.seat for each in drawings(ann)[0].record.guesses] == [1, 2]
    assert all(drawings(ann)[0].points) and len({m.state.state_hash for m in machines}) == 1
    assert [told(m).drawing.record.word for m in machines] == ["Flugzeug", "飛行機", "avión"]
    assert 'Ann drew "飛行機", and 2 of 2 got it' in " ".join(told(ben).lines(1))
    assert ann.status.languages == ("de", "es", "ja") and LANGUAGES in ann.status.features


def test_a_guess_is_right_in_anyone_s_language_and_in_no_other(world, offering, monkeypatch):
    ann, ben, _ = seat(world, ("de", "ja", "es"))
    begin(world, ann, "Katze")
    guess(world, ben, "кошка")
    assert ben.status.round.guesses[-1].verdict is Verdict.WRONG
    guess(world, ben, "gatos")
    world.expect(lambda: drawings(ben), 40)
    assert drawings(ben)[0].points[1]
    # A later release's table of words has no say in the replay.
    monkeypatch.setattr(word_table, "_rows", dict)
    steps = read_log("save", ben.disk.entries).steps
    replayed = next(step for step in steps if step.drawing).in_language("ru")
    assert (replayed.drawing.record.word, replayed.drawing.points[1] > 0) == ("кошка", True)


def test_the_drawer_is_held_to_the_translations(world, offering):
    ann, ben = seat(world, ("de", "es"))
    begin(world, ann, "Katze")
    parent = ben.peer._context.log.tip
    guess(world, ben, "gato")
    world.expect(lambda: drawings(ben))
    scored = next(n.entry.body for n in ben.peer._context.log.chain if n.parent is parent)
    assert isinstance(scored, Scored) and admit(parent, forge(ann, scored, parent.entry))
    changed = replace(scored, translations=scored.translations | {"es": ("perro", "gato")})
    with pytest.raises(IllegalEntryError, match="not the one chosen"):
        admit(parent, forge(ann, changed, parent.entry))


def test_chat_is_held_back_for_the_word_in_any_language_at_the_table(world, offering):
    ann, ben, cat = seat(world, ("de", "ja", "es"))
    eve = world.spectator(language="fr")
    begin(world, ann, "Tür")
    world.expect(lambda: eve.status.round and eve.status.round.hint == "_____")
    for line in "これはドアですね", "dos puertas", "c'est la porte", "hola":
        ben.do(lambda peer, line=line: peer.chat(line))
        world.run(1.2)
    assert [text for _, text in cat.chat] == ["hola"]
    world.expect(lambda: len(cat.chat) == 4, 100)


def test_own_and_typed_words_are_not_translated(world):
    ann, ben = seat(world, ("de", "es"), words=("cat", "dog", "die Tür"), rules={"own": "on"})
    world.expect(lambda: ann.status.round)
    assert set(ann.status.round.offers) == {"cat", "dog", "die Tür"}
    begin(world, ann, "cat")
    guess(world, ben, "gato")
    assert ben.status.round.hint == "___" and not ben.status.round.got
    guess(world, ben, "cat")
    begin(world, ben, "casa")
    guess(world, ann, "Haus")
    assert not ann.status.round.got
    guess(world, ann, "la casa")
    world.expect(lambda: len(drawings(ann)) == 2)
    assert [told(ann, turn).drawing.record.word for turn in (0, 1)] == ["cat", "casa"]


def test_bots_guess_aloud_in_each_player_s_language(world):
    ann, ben = seat(world, ("de", "ru"), bots=("hard",), rules={"hints": "off"})
    world.expect(lambda: ann.status.round)
    entries = {name_in(word, "de"): word for word in all_words()}
    offers = ann.status.round.offers
    assert tuple(level_of(entries[each]) for each in offers) == LEVELS
    word = next(entries[each] for each in offers if entries[each] in guessable_words())
    ann.do(lambda peer: peer.pick_word(name_in(word, "de")))
    for mark in draw("star" if word == "house" else "house", Stream(1)):
        ann.do(lambda peer, mark=mark: peer.draw(mark))
    world.expect(lambda: ben.status.round.guesses, 60)
    made = ann.status.round.acceptable[0]
    assert ben.status.round.guesses[0].text == name_in(entries[made.text], "ru")
    ann.do(lambda peer: peer.accept(made))
    world.expect(lambda: ben.status.round.got)


def test_a_late_arrival_s_language_counts_from_the_next_round(world, offering):
    ann, ben = seat(world, ("en", "en"))
    begin(world, ann, "cat")
    cat = world.add("Cat", Pilot(language="pl"))
    cat.boot()
    world.expect(lambda: cat.peer.search.caught_up)
    cat.do(lambda peer: peer.ask_for_late_seat(2, Player("Cat")))
    ann.do(lambda peer: peer.admit(cat.key, 2))
    world.expect(lambda: cat.peer.seated)
    guess(world, ben, "kot")
    assert not ben.status.round.got and LANGUAGES not in ben.status.features
    guess(world, ben, "cat")
    begin(world, ben, "door")
    guess(world, cat, "drzwi")
    guess(world, ann, "drzwi")
    world.expect(lambda: len(drawings(cat)) == 2)
    assert all(drawings(cat)[1].points) and told(cat, 1).drawing.record.word == "drzwi"


def test_a_change_in_the_lobby_is_logged_and_one_in_a_game_waits(world):
    ann, ben = world.add("Ann"), world.add("Ben")
    world.host(ann, "doodle", ("you", "open"))
    world.join(ben)
    for machine, language in (ann, "it"), (ben, "zh"):
        machine.do(lambda peer, language=language: peer.set_language(language))
    world.expect(lambda: ann.status.languages == ben.status.languages == ("it", "zh"))
    ann.do(Peer.start)
    world.run(1)
    for wanted, given in ("fr", "zh"), ("it", "it"):
        ben.do(lambda peer, wanted=wanted: peer.set_language(wanted))
        assert ben.status.language == given


@pytest.mark.parametrize(("languages", "version"), [(("en", "en"), 1), (("en", "pt"), 2)])
def test_a_spectator_guesses_along_in_their_own_language(world, offering, languages, version):
    machines = seat(world, languages, "dash")
    eve = world.spectator(language="it")
    drawer = play_until(world, machines, lambda state: isinstance(state.need, Sketch))
    guesser = next(machine for machine in machines if machine is not drawer)
    world.run(1)
    begin(world, drawer, drawer.status.round.offers[2])
    world.expect(lambda: eve.status.round.hint == "_____")
    guess(world, eve, "le porte")
    assert eve.status.round.side_guesses[0].verdict is Verdict.RIGHT
    guess(world, guesser, "Tür")
    guess(world, guesser, name_in("door", guesser.status.language))
    world.expect(lambda: drawings(eve))
    verdicts = [each.verdict for each in drawings(eve)[0].record.guesses]
    assert verdicts == [Verdict.WRONG, Verdict.RIGHT]
    assert (told(eve).drawing.record.word, eve.state.version) == ("porta", version)


def test_a_game_with_no_drawing_stays_at_version_1(world):
    machines = [world.add(n, Pilot("easy", 0, language="de")) for n in NAMES[:2]]
    world.host(machines[0], "amulet", ("you", "open"), rules={"length": 28})
    world.seat(machines)
    world.expect(world.agreed, 600)
    assert machines[0].state.version == 1
