"""The bots' names, faces and levels on the screens, and the record against each."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from honor_core.game import LEVELS, Over, Ranking
from honor_net.log.lobby import seat_names
from honor_net.log.state import SeatState
from honor_net.opponents import CAST, named_seats, opponent_at, planned_names, screen_names
from honor_net.status import Presence, SeatInfo
from honor_net.storage.folders import progress_path
from honor_net.storage.saved_game import load_game
from honor_tui.kit.journal import as_named, badge, seat_label
from honor_tui.progress.opponents import Tally
from honor_tui.progress.record import count_game, outcomes, record_text
from honor_tui.progress.store import ProgressStore
from tests.support.app import playing, running
from tests.support.party import party


def logged(*sitters):
    """The seats as the log names them. A level is a bot, and anything else a person."""
    occupants = [SeatState(s) if s in LEVELS else SeatState("person", name=s) for s in sitters]
    return [
        SeatInfo(seat, name, each.kind, seat, None, presence, seat == 0)
        for seat, (name, each) in enumerate(zip(seat_names(occupants), occupants, strict=True))
        for presence in [Presence.HERE if each.name else Presence.BOT]
    ]


def shown(*sitters):
    return named_seats(logged(*sitters))


def test_every_bot_of_the_largest_table_has_its_own_name_and_face():
    everyone = [opponent_at(seat) for level in LEVELS for seat in shown(*[level] * 24)]
    assert everyone == [opponent for level in LEVELS for opponent in CAST[level]]
    assert len({each.name for each in everyone}) == len({each.face for each in everyone}) == 72
    assert all(each.face.isascii() and len(each.face) == 5 for each in everyone)


@pytest.mark.parametrize(
    ("sitters", "names"),
    [
        (("Fox", "medium", "easy", "medium"), ("Fox", "Rivet", "Puddle", "Cog")),
        (("rivet", "medium", "medium"), ("rivet", "Rivet Bot", "Cog")),
        (("Rivet (medium)", "medium"), ("Rivet (medium)", "Rivet Bot")),
        (("Rivet", "Rivet Bot", "medium"), ("Rivet", "Rivet Bot", "Rivet Bot 2")),
        (("Medium", "medium"), ("Medium", "Cog")),
    ],
)
def test_a_person_keeps_their_name_and_no_bot_shares_it(sitters, names):
    seats = shown(*sitters)
    assert tuple(seat.name for seat in seats) == names
    assert [bool(opponent_at(seat)) for seat in seats] == [s in LEVELS for s in sitters]
    people = {seat: name for seat, name in enumerate(sitters) if name not in LEVELS}
    assert planned_names(sitters, people) == names


def test_a_seat_that_has_changed_hands_is_shown_as_whose_it_was():
    was_a_bot = screen_names(("Fox", "Medium"), frozenset({1}))
    assert badge(as_named(shown("Fox", "Rivet"), was_a_bot)[1])[0] == "▲ Rivet (medium)"
    was_a_person = screen_names(("Fox", "Rivet"), frozenset())
    assert badge(as_named(shown("Fox", "medium"), was_a_person)[1])[0] == "▲ Rivet"


def test_the_level_is_shown_at_every_width():
    widget = shown(*["medium"] * 4)[3]
    labels = {width: seat_label(widget, width) for width in range(3, 30)}
    assert all(len(label) <= width for width, label in labels.items())
    wanted = ["Wi·m", "Widget·m", "Widget·medium", "Widget (medium)", "[=~=] Widget (medium)"]
    assert [labels[width] for width in (4, 12, 13, 15, 21)] == wanted


def test_a_narrow_badge_loses_its_shape_before_any_of_the_name():
    puddle = shown("Fox", "easy")[1]
    assert [badge(puddle, width)[0] for width in (8, 9, 10)] == ["Puddle·e"] * 2 + ["▲ Puddle·e"]


def test_what_a_game_counts_as():
    seats = shown("Fox", "easy", "medium", "hard")

    def after(need, seats=seats, mine=(0,)):
        return outcomes(SimpleNamespace(need=need, seats=seats, my_seats=mine))

    assert after(Over(0)) == {"Puddle": "won", "Rivet": "won", "Anvil": "won"}
    assert after(Over(2)) == {"Rivet": "lost"}
    assert after(Ranking(3, (5, 1, 5, 9))) == {"Puddle": "won", "Rivet": "drawn", "Anvil": "lost"}
    assert after(None) == after(Over(0), mine=()) == after(Over(0), mine=(0, 1)) == {}
    removed = replace(seats[1], name="Rivet", kind="medium", presence=Presence.REMOVED)
    assert after(Over(0), (seats[0], removed)) == {}


async def test_a_game_is_named_on_every_screen_but_not_in_its_save_and_counts_once():
    options = {"rules": {"length": 28}, "settings": {"auto_roll": True}}
    async with playing("amulet", "you,medium", **options) as person:
        await person.see("Rivet (medium)")
        await person.play_to_the_end()
        table = person.table
        assert "Rivet" in person.text and "Medium" not in person.text
        assert {step.names for step in load_game(table.save).steps} == {("Fox", "Medium")}
        won = table.status.need.winner == 0
        count_game(ProgressStore(), table)
        person.app.go_home()
        await person.reach("HomePage")
        await person.press("g")
        await person.see("Fox, Rivet (medium).")
        await person.press("enter")
        await person.reach("ReplayScreen")
        await person.see("Rivet (medium)")
        await person.press("escape", "o")
        await person.see(f"won {int(won)}, lost {int(not won)}")
        assert ProgressStore().read().opponents.tallies == {"Rivet": Tally(won, not won)}


async def test_every_machine_in_a_room_shows_the_same_characters():
    async with party() as room:
        host = await room.open_room("Fox", "amulet", "you,open,hard,hard")
        guest = await room.enter("Anvil", host)
        for person in (host, guest):
            await person.see("{>_<} Anvil Bot (hard)")
            await person.see("Kraken (hard)")


async def test_the_record_against_a_whole_doodle_table_can_be_read_to_its_end():
    beaten = {opponent.name: "won" for opponent in CAST["easy"]}
    ProgressStore().change_opponents(lambda record: record.with_game("a game", beaten))
    async with running() as person:
        await person.press("g", "o")
        await person.see("your two scores decide")
        await person.press("up")
        await person.see("Quasar (hard)")
        await person.press("escape", "escape")
        await person.click("Doodle")
        await person.pick("Easy bots")
        await person.see("won 1")


def test_a_record_that_cannot_be_read_is_not_called_empty():
    progress_path().parent.mkdir(parents=True, exist_ok=True)
    progress_path().write_text("{")
    assert "damaged" in record_text(ProgressStore(), CAST["easy"][0])
