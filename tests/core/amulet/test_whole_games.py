import json
from dataclasses import replace
from pathlib import Path
from statistics import median

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from honor_core.amulet import GAME
from honor_core.amulet.cards import full_deck, heap_of
from honor_core.amulet.events import Drew
from honor_core.game import Over
from honor_core.house_rules import settle
from honor_core.simulation import play_game
from tests.support.amulet import cards, played, position

RECORDED = Path(__file__).with_name("playthrough.jsonl")

games = st.builds(
    played,
    st.lists(st.sampled_from(["easy", "medium"]), min_size=2, max_size=4),
    st.integers(0, 10**6),
    length=st.sampled_from(range(28, 85, 7)),
    spinner=st.integers(3, 8),
    amulets=st.sampled_from([9, 3]),
    sketch=st.sampled_from(["off", "on"]),
)


def lines(match, upto=None):
    return list(GAME.transcript(match.start, match.transitions[:upto]))


@given(games)
@settings(max_examples=40)
def test_all_45_cards_are_always_somewhere_and_no_piece_goes_back(match):
    before = match.start
    for state in (transition.state for transition in match.transitions):
        out = heap_of([*state.discards, *(card for hand in state.hands for card in hand)])
        whole = tuple(a + b for a, b in zip(out, state.pile, strict=True))
        assert whole == full_deck(state.settings.amulets)
        assert all(a <= b for a, b in zip(before.positions, state.positions, strict=True))
        if state.turn > before.turn:
            assert {len(hand) for hand in state.hands} == {3}
        before = state
    assert match.need == Over(match.state.seat)
    assert match.state.positions[match.state.seat] == match.state.settings.track.finish
    assert match.state.discards[-1] == "amulet"


@given(games)
@settings(max_examples=25)
def test_the_transcript_accounts_for_every_card_and_step(match):
    header, *turns = json.loads(json.dumps(lines(match)))
    hands, positions = header["hands"], [0] * len(header["hands"])
    track = match.state.settings.track
    for number, turn in enumerate(turns, 1):
        seat = turn["seat"]
        assert (turn["turn"], seat) == (number, (header["first"] + number - 1) % len(hands))
        gone = turn["played"] + ([turn["discarded"]] if turn["discarded"] else [])
        assert sorted(hands[seat] + turn["drew"]) == sorted(turn["hands"][seat] + gone)
        start, end = positions[seat], turn["positions"][seat]
        assert end - start <= (turn["spin"] or 0)
        passed = sum(bool(track.obstacle_at(space)) for space in range(start, end))
        by_picture = bool(turn.get("sketch") and turn["spin"])
        assert passed - by_picture + (turn["winner"] is not None) == len(turn["played"])
        hands, positions = turn["hands"], turn["positions"]
    assert [turn["winner"] for turn in turns] == [None] * (len(turns) - 1) + [match.state.seat]


def test_the_transcript_has_the_documented_fields_and_only_whole_turns():
    match = played(["easy", "easy"], 1)
    header, first, *_ = lines(match)
    assert list(header) == ["first", "hands"]
    assert " ".join(first) == "turn seat spin drew played discarded positions hands winner"
    assert lines(match, 0) == [{"first": None, "hands": [[], []]}]
    assert lines(match, -1) == lines(match)[:-1]


def test_a_seed_gives_the_recorded_game():
    match = played(["easy", "medium", "hard"], 7, length=35)
    assert lines(match) == [json.loads(line) for line in RECORDED.read_text().splitlines()]


def test_the_same_seed_gives_the_same_game_and_another_does_not():
    first, again, other = (played(["easy", "medium"], seed).transitions for seed in (3, 3, 4))
    assert first == again != other


def test_a_view_is_the_same_whatever_the_other_hands_and_the_pile_hold():
    state = position(8, "owl owl amulet").state
    swapped = replace(
        state, hands=(state.hands[0], cards("amulet amulet dragon")), pile=state.pile[::-1]
    )
    assert GAME.view(state, 0) == GAME.view(swapped, 0)
    assert GAME.view(state, 1) != GAME.view(swapped, 1)
    assert GAME.view(state, None).hand == ()


def test_only_its_owner_learns_which_card_was_drawn():
    events = [e for t in played(["easy"] * 3, 2).transitions for e in t.events]
    draws = [event for event in events if isinstance(event, Drew)]
    assert len(draws) > 9
    for event in draws:
        seen = {seat: GAME.mask(event, seat).card for seat in (0, 1, 2, None)}
        assert {seat for seat, card in seen.items() if card} == {event.seat}
    assert GAME.describe(GAME.mask(draws[-1], None), "AAA") == "A drew a card."


@pytest.mark.parametrize(("seats", "turns"), [(2, 38), (4, 69)])
def test_easy_bots_take_the_expected_number_of_turns(seats, turns):
    rules = settle(GAME.house_rules, {})
    lengths = [play_game(GAME, rules, ["easy"] * seats, seed).turns for seed in range(120)]
    assert median(lengths) == pytest.approx(turns, rel=0.1)
