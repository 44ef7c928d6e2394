import pytest

from honor_core.amulet import GAME
from honor_core.amulet.cards import full_deck
from honor_core.amulet.expected_turns import ExpectedTurns
from honor_core.amulet.hard import counsel
from honor_core.amulet.track import Track
from honor_core.chance import Stream
from honor_core.game import LEVELS, Over
from tests.support.amulet import cards, played, position


def choice(level, match):
    return str(GAME.bot(level).choose(match.view, match.need.options, Stream(1)))


def choices(match):
    return [choice(level, match) for level in LEVELS]


def test_the_levels_differ_over_when_to_keep_a_lone_amulet():
    early = position(14, "amulet mr-ages mr-ages").spin(3)
    late = position(46, "amulet owl owl").spin(3)
    assert choices(early) == ["play amulet", "play amulet", "stop"]
    assert choices(late) == ["play amulet", "stop", "stop"]


def test_every_level_spends_a_spare_amulet_and_prefers_the_obstacles_own_card():
    assert choices(position(46, "amulet amulet owl").spin(5)) == ["play amulet"] * 3
    assert choices(position(46, "amulet jenner owl").spin(5)) == ["play jenner"] * 3


def test_every_level_discards_a_dead_card_first():
    match = position(24, "brutus tractor jenner").draw("dragon")
    assert choices(match) == ["discard tractor"] * 3


def test_hard_spends_its_amulet_when_the_discards_show_that_waiting_is_hopeless():
    fresh = position(38, "amulet mr-ages mr-ages").spin(5)
    counted = position(38, "amulet mr-ages mr-ages", used="brutus " * 6).spin(5)
    assert (choice("hard", fresh), choice("hard", counted)) == ("stop", "play amulet")


def test_hards_reason_says_what_its_choice_is_worth():
    match = position(46, "amulet owl owl").spin(3)
    assert "Keeping the Amulet for later saves 1." in counsel(match.view, match.need.options).reason


@pytest.mark.parametrize(
    "rules",
    [{"length": 84, "spinner": 3, "amulets": 3}, {"length": 28, "spinner": 8, "sketch": "on"}],
)
def test_hard_finishes_under_the_most_unusual_rules(rules):
    assert isinstance(played(["hard", "easy"], 1, **rules).need, Over)


def test_the_outlook_agrees_with_sums_done_by_hand():
    expected = ExpectedTurns(Track(56), 6, full_deck(9), None)
    # One card in five is an Amulet; from 54, a spin of 1 costs one turn more.
    assert expected.after_stop(56, cards("owl owl owl")) == pytest.approx(5)
    assert expected.after_stop(54, cards("amulet owl owl")) == pytest.approx(1 + 1 / 6)
    assert expected.after_stop(54, cards("owl owl owl")) == pytest.approx(6 + 1 / 6)
