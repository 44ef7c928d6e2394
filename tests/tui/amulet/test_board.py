from contextlib import asynccontextmanager
from itertools import combinations, pairwise

import pytest

from honor_core.amulet import GAME
from honor_core.amulet.cards import CARDS
from honor_core.amulet.hard import counsel
from honor_core.amulet.needs import refusal
from honor_core.amulet.track import Track
from honor_core.game import Choice
from honor_tui.amulet import prompts
from honor_tui.amulet.animation import Animation
from honor_tui.amulet.guide import GUIDE
from honor_tui.amulet.layout import lay_out
from honor_tui.amulet.picks import picks_for
from honor_tui.amulet.route import plan_route
from honor_tui.amulet.spinner import value_at
from honor_tui.amulet.sprites import PAINTS, portrait
from honor_tui.kit.lines import text_of, wrap
from honor_tui.kit.look import Depth, Look
from tests.support.amulet import played, position
from tests.support.amulet_board import BoardApp
from tests.support.app import Person

LOOKS = {
    "true": Look(),
    "light 256": Look(Depth.EXTENDED, light=True),
    "16": Look(Depth.BASIC),
    "no colour": Look(Depth.NONE),
    "ascii": Look(ascii=True),
}


@asynccontextmanager
async def showing(match, size=(80, 24), **options):
    app = BoardApp(match, **options)
    async with app.run_test(size=size) as pilot:
        person = Person(app, pilot)
        await person.see("Log")
        yield person


@pytest.mark.parametrize("size", [(80, 19), (97, 25), (108, 27), (120, 35), (184, 51), (200, 55)])
@pytest.mark.parametrize("wavy", [True, False])
def test_every_track_fits_with_room_for_four_on_each_space(size, wavy):
    layout = lay_out(*size)
    tray = (layout.slots[-1], layout.pile, layout.spinner, layout.log)
    assert all(left.right <= right.x for left, right in pairwise(tray))
    assert layout.log.width >= 22 and layout.log.right == size[0]
    for length in range(28, 85, 7):
        route = plan_route(Track(length), layout.scale, layout.farm.size, wavy)
        pictures = [landmark.picture for landmark in route.landmarks]
        signs = [landmark.sign for landmark in route.landmarks]
        assert len(route.spaces) == length + 1
        assert all(space.width >= 2 and space.height >= 2 for space in route.spaces)
        assert all(map(layout.farm.contains_region, (*route.spaces, *pictures, *signs)))
        for one, other in combinations((*route.spaces, *pictures, *signs), 2):
            assert not one.intersection(other).area, (length, one, other)


@pytest.mark.parametrize("size", [8, 12, 24])
def test_every_picture_is_square_and_its_own(size):
    pictures = {portrait(card, size) for card in CARDS}
    assert len(pictures) == len(CARDS)
    for rows in pictures:
        assert [len(row) for row in rows] == [size] * size
        assert set("".join(rows)) <= {".", *PAINTS}


@pytest.mark.parametrize("look", LOOKS)
async def test_four_pieces_on_a_space_four_cards_and_the_longest_track_all_show(look):
    match = position(12, "jenner owl amulet", others=(12,) * 3, used="tractor", length=84)
    async with showing(match.draw("brutus"), look=LOOKS[look]) as person:
        await person.see("Enter")
        farm, tray = "\n".join(person.rows[1:13]), "\n".join(person.rows[14:20])
        assert all(shape in farm for shape in ("OA#X" if look == "ascii" else "●▲■◆"))
        assert all(name in farm for name in ("START", "FINISH", *(c.label for c in CARDS[:-1])))
        for part in ("Jenner", "Owl", "Amulet", "Brutus", "48 ahead", "Draw", " 31 ", "Tractor"):
            assert part in tray
        assert person.text.isascii() == (look == "ascii")


@pytest.mark.parametrize("size", [(120, 40), (200, 60)])
async def test_a_larger_window_gets_a_larger_farm_with_numbered_spaces(size):
    async with showing(position(0, "owl owl owl"), size) as person:
        finish = next(y for y, row in enumerate(person.rows) if "FINISH" in row)
        assert finish > size[1] * 0.4 and person.rows[finish].index("FINISH") > size[0] * 0.7
        assert all(str(space) in person.text for space in range(10, 56))


async def test_a_spectator_sees_only_the_backs_of_cards():
    async with showing(position(0, "amulet owl dragon"), viewer=None) as person:
        tray = "\n".join(person.rows[14:20])
        assert "Fox" in tray and not any(card.label in tray for card in CARDS)


async def test_odd_names_stay_text_and_keep_the_grid():
    names = ("[/x]", "狐狸狐狸狐狸狐狸狐狸狐狸", "x" * 40, "🦊")
    async with showing(position(8, "owl owl owl", others=(0,) * 3, sketch="on"), names=names) as p:
        assert "[/x]" in p.text and p.rows[13].count(" on ") == 4
        assert {len(row) for row in p.app.board.surface.rows} == {80}


@pytest.mark.parametrize(
    ("keys", "answer"),
    [
        ("enter", "discard tractor"),
        ("right enter", "discard jenner"),
        ("left enter", "discard brutus"),
        ("4 space", "discard brutus"),
        ("a", "play amulet"),
        ("3 enter", "play amulet"),
        ("3 d", "discard amulet"),
    ],
)
async def test_keys_reach_every_choice_of_a_hand_of_four(keys, answer):
    async with showing(position(32, "tractor jenner amulet").draw("brutus")) as person:
        await person.see("Enter: discard Tractor and wait.   A: spend an Amulet and spin.")
        await person.press(*keys.split())
        assert person.page.answers == [answer]


@pytest.mark.parametrize(
    ("keys", "why"),
    [("2 enter", "Only the Tractor card"), ("s", "can't be kept"), ("a", "has no Amulet")],
)
async def test_an_illegal_pick_says_why_and_answers_nothing(keys, why):
    async with showing(position(14, "tractor owl owl").spin(4)) as person:
        await person.press(*keys.split())
        assert why in text_of(person.board.remark)
        assert person.page.answers == []


async def test_the_hint_picks_the_best_choice_and_gives_its_reason():
    async with showing(position(14, "amulet mr-ages mr-ages").spin(3)) as person:
        await person.see("Enter: spend an Amulet")
        assert text_of(person.board.hint()).startswith("Stop: Keeping the Amulet for later saves")
        await person.press("enter")
        assert person.page.answers == ["stop"]


async def test_the_hint_for_a_draw_counts_the_unseen_cards():
    async with showing(position(24, "amulet jenner jenner", used="owl owl")) as person:
        assert "4 of the 40 unseen cards" in text_of(person.board.hint())


@pytest.mark.parametrize(
    ("keys", "answer"), [("enter", "sketch 1"), ("p enter", "sketch 2"), ("d", "draw")]
)
async def test_keys_reach_every_choice_of_the_crossover(keys, answer):
    async with showing(position(8, "owl owl owl", others=(0, 0), sketch="on")) as person:
        await person.press(*keys.split())
        assert person.page.answers == [answer]


async def test_one_click_picks_a_card_and_a_second_discards_it():
    async with showing(position(32, "tractor jenner amulet").draw("brutus")) as person:
        await person.click("16 ahead")
        await person.settle()
        assert person.page.answers == []
        await person.click("16 ahead")
        await person.until(lambda: person.page.answers)
        assert person.page.answers == ["discard jenner"]


def test_every_prompt_hint_refusal_and_lesson_fits_its_rows():
    lines = set()
    for seed, rules in enumerate(({}, {"sketch": "on"}, {"amulets": 3})):
        for step in played(["medium", "easy", "medium"], seed, **rules).transitions:
            view, need = GAME.view(step.state, step.state.seat), GAME.need(step.state)
            lines |= {prompts.situation(view), prompts.odds(view), prompts.doing(view, "x" * 40)}
            if isinstance(need, Choice):
                advice = counsel(view, need.options)
                lines.add(f"{prompts.brief(advice.action)}: {advice.reason}")
                picks = picks_for(view, need.options)
                lines |= {refusal(view, pick.action) for pick in picks if not pick.legal}
    assert len(lines) > 100
    assert [line for line in lines if len(line) > 78] == []
    assert all(len(wrap(lesson.text, 76)) <= 2 for lesson in GUIDE.lessons)


class Film:
    """Stands in for the clock: every animation runs in 40 frames, and each is kept."""

    def __init__(self, match):
        self.animation = Animation(match.view, self)
        self.frames = []

    async def play(self, seconds, frame):
        for step in range(41):
            frame(step / 40)
            self.frames.append((self.animation.needle, self.animation.positions[0]))

    async def pause(self, seconds):
        pass


@pytest.mark.parametrize("spin", [1, 4, 8])
async def test_the_needle_slows_to_the_number_and_the_piece_treads_every_space(spin):
    match = position(0, "owl owl owl", spinner=8, length=84)
    film = Film(match)
    await film.animation.act(match.spin(spin).events)
    angles = [needle for needle, _ in film.frames]
    moves = [(after - before) % 1 for before, after in pairwise(angles) if after != before]
    assert moves == sorted(moves, reverse=True) and sum(moves) > 0.99
    assert value_at(angles[-1], 8) == spin
    assert list(dict.fromkeys(space for _, space in film.frames)) == list(range(spin + 1))
