"""The boards' painters, used with no app."""

import re
from dataclasses import replace
from itertools import combinations

import pytest
from textual.geometry import Region

from honor_core.amulet.cards import Card
from honor_core.amulet.track import Track
from honor_core.chance import Stream
from honor_core.errors import IllegalAnswerError
from honor_core.game import Choice, Over, Roll, Setup, Sketch, SketchResult
from honor_core.house_rules import settle
from honor_tui.amulet import layout as amulet_layout
from honor_tui.amulet.hand import HandView, paint_cards
from honor_tui.amulet.painter import AmuletPainter
from honor_tui.amulet.route import plan_route
from honor_tui.amulet.spinner import angle_of, paint_spinner
from honor_tui.kit.lines import spans
from honor_tui.kit.look import Depth, Look
from honor_tui.kit.scene import Offer
from honor_tui.kit.surface import Surface
from honor_tui.sticky_pit.compact import place_square
from honor_tui.sticky_pit.layout import lay_out
from honor_tui.sticky_pit.painter import StickyPitPainter
from tests.support.amulet import position
from tests.support.amulet_board import offer_of, scene_of

PAINTERS = [AmuletPainter, StickyPitPainter]
KEY_NAMES = re.compile(r"\b(Enter|Tab|Space|Esc|[Pp]ress|key)\b|\b[A-Z]:|[←→↑↓]")


def painted(painter, width=80, height=19):
    surface = Surface(width, height)
    painter.paint(surface)
    return surface


def find(surface, text):
    rows = surface.text().split("\n")
    return next((row.index(text), y) for y, row in enumerate(rows) if text in row)


class Guest:
    """A painter on a game of its own, in which every seat takes the painter's actions."""

    def __init__(self, make, seed, look=None, **rules):
        self.painter = painter = make(look=look)
        self.game, self.chance = painter.game, Stream("guest", seed)
        setup = Setup(settle(self.game.house_rules, rules), (None,) * len(painter.scene.seats))
        self.state, self.events, self.answers = self.game.start(setup), (), []
        painter.on_choose = self.answer
        painter.on_roll = lambda: self.answer(1 + self.chance.below(self.need.sides))
        self.show()

    @property
    def need(self):
        return self.game.need(self.state)

    def answer(self, answer):
        self.answers.append(answer)
        self.state, self.events = self.game.apply(self.state, answer)
        if isinstance(self.need, Sketch):
            self.answer(SketchResult(won=True))
        self.show()

    def show(self):
        need, seat = self.need, getattr(self.need, "seat", 0)
        view = self.game.view(self.state, seat)
        self.painter.show(replace(self.painter.scene, view=view, viewer=seat, need=need))
        if isinstance(need, Choice):
            best = self.game.bot("medium").choose(view, need.options, self.chance)
            self.painter.set_offer(Offer(need, best))
        elif isinstance(need, Roll):
            self.painter.set_offer(Offer(need))

    def take_suggestion(self):
        (action,) = (action for action in self.painter.actions() if action.suggested)
        self.painter.take(action.value)

    def reach_a_choice(self):
        while not (isinstance(self.need, Choice) and len(self.need.options) > 1):
            self.take_suggestion()
        return self


@pytest.mark.parametrize(
    ("make", "rules", "expected"),
    [
        (AmuletPainter, {"sketch": "on"}, {"Spin", "Draw", "Play", "Guess", "Stop", "Spend"}),
        (StickyPitPainter, {}, {"Roll", "Move", "Pass", "Ask", "Put", "Show"}),
    ],
)
def test_a_whole_game_is_played_by_labelled_actions(make, rules, expected):
    guest, labels = Guest(make, 3, **rules), set()
    for _ in range(5000):
        if isinstance(need := guest.need, Over):
            break
        actions = guest.painter.actions()
        values = [action.value for action in actions if action.answers]
        assert values == list(getattr(need, "options", [need]))
        assert len({action.label for action in actions}) == len(actions)
        labels |= {action.label for action in actions}
        guest.take_suggestion()
    assert isinstance(guest.need, Over)
    assert not any(action.answers for action in guest.painter.actions())
    assert {label.split()[0] for label in labels} >= expected
    assert not list(filter(KEY_NAMES.search, labels))


@pytest.mark.parametrize(
    ("make", "rules"), [(AmuletPainter, {"sketch": "on"}), (StickyPitPainter, {})]
)
def test_nothing_that_a_touch_screen_is_told_names_a_key(make, rules):
    guest = Guest(make, 3, Look(touch=True), **rules)
    painter, told = guest.painter, []
    painter.on_remark = told.append
    told += [text for _, text in painter.legend()]
    for _ in range(60):
        told += [*painter.prompt(), painter.hint()]
        surface = painted(painter, 52, 33)
        assert not re.search(r"Enter|L: all|\b[1-4] (at|here|past|wins)", surface.text())
        count = len(guest.answers)
        surface.spots[count % len(surface.spots)][1]()
        if len(guest.answers) == count:
            guest.take_suggestion()
    texts = {"".join(text for text, _ in spans(line)) for line in told}
    assert len(texts) > 20
    assert not [text for text in texts if KEY_NAMES.search(text) or "click" in text.lower()]


@pytest.mark.parametrize("size", [(51, 29), (52, 33), (56, 37), (79, 50)])
def test_in_portrait_every_space_picture_and_sign_of_any_track_is_clear_of_the_others(size):
    layout = amulet_layout.lay_out(*size)
    assert not layout.compact and min(layout.pile.height, layout.spinner.height) >= 3
    for length in range(28, 85, 7):
        route = plan_route(Track(length), layout.scale, layout.farm.size, wavy=True)
        marks = [part for mark in route.landmarks for part in (mark.picture, mark.sign)]
        parts = [*route.spaces, *marks, Region(route.spaces[0].x, route.spaces[0].y - 1, 7, 1)]
        assert len(route.spaces) == length + 1
        assert min(space.area for space in route.spaces) >= 4, "four pieces fit on each"
        assert all(map(layout.farm.contains_region, parts)), length
        assert not [pair for pair in combinations(parts, 2) if Region.intersection(*pair)], length


def test_a_finger_gets_sticky_pits_squares_three_rows_high_and_the_pit_stays_in_view():
    guest = Guest(StickyPitPainter, 1, Look(touch=True)).reach_a_choice()
    move, surface = guest.painter.picker.current, painted(guest.painter, 52, 33)
    assert "empty pit" in surface.text()
    assert "empty pit" in painted(guest.painter, 52, 25).text()
    square = place_square(lay_out(52, 33, touch=True).grid, move.target)
    assert square.height == 3 and square.width >= 6
    surface.click(*square.bottom_right_inclusive)
    assert guest.answers[-1] == move
    guest.painter.shown.shift(1, guest.painter.shown.view.pawns[1][0], None)
    guest.painter.set_offer(None)
    for height in (33, 25):
        assert "THE STICKY PIT" in painted(guest.painter, 52, height).text()


@pytest.mark.parametrize("make", PAINTERS)
def test_guests_in_one_process_do_not_disturb_each_other(make):
    def frames(guest, size):
        for _ in range(25):
            guest.take_suggestion()
            yield painted(guest.painter, *size).rows

    def guests():
        yield frames(Guest(make, 1), (80, 19))
        yield frames(Guest(make, 2), (80, 19))
        yield frames(Guest(make, 1, Look(ascii=True)), (52, 33))

    together = list(zip(*guests(), strict=True))
    alone = [list(guest) for guest in guests()]
    assert together == list(zip(*alone, strict=True))
    assert alone[0] != alone[1] and alone[0][0] != alone[0][-1]


@pytest.mark.parametrize("make", PAINTERS)
def test_an_action_that_is_no_longer_on_offer_is_refused(make):
    guest = Guest(make, 1)
    stale = guest.painter.actions()[0].value
    count = len(guest.reach_a_choice().answers)
    for value in (stale, "nonsense", None):
        with pytest.raises(IllegalAnswerError, match="is not on offer now"):
            guest.painter.take(value)
    assert len(guest.answers) == count


def test_the_risk_is_an_action_that_answers_nothing():
    guest = Guest(StickyPitPainter, 1).reach_a_choice()
    painter, count = guest.painter, len(guest.answers)
    for label, shown in (("Show the risk on each road", True), ("Hide the risk", False)):
        (action,) = (action for action in painter.actions() if not action.answers)
        painter.take(action.value)
        assert (action.label, "%" in painted(painter).text()) == (label, shown)
    assert len(guest.answers) == count


@pytest.mark.parametrize("size", [(80, 19), (52, 33), (70, 12), (30, 20), (24, 7)])
def test_a_card_is_discarded_by_clicks_at_any_size(size):
    match, chosen = position(32, "tractor owl amulet").draw("brutus"), []
    painter = AmuletPainter(scene=scene_of(match))
    painter.set_offer(offer_of(match))
    painter.on_choose = chosen.append
    for expected in ([], ["discard brutus"]):
        surface = painted(painter, *size)
        rows = surface.text().split("\n")
        y = max(y for y, row in enumerate(rows) if "Brutus" in row)
        assert surface.click(rows[y].index("Brutus"), y)
        assert list(map(str, chosen)) == expected
    assert all(shape in surface.text() for shape in "●▲")


@pytest.mark.parametrize("size", [(80, 19), (52, 33), (70, 12), (30, 20), (18, 10)])
def test_the_die_is_rolled_and_a_pawn_is_moved_by_clicks_at_any_size(size):
    guest, layout = Guest(StickyPitPainter, 1), lay_out(*size)
    assert painted(guest.painter, *size).click(*layout.die.offset) and len(guest.answers) == 1
    move = guest.reach_a_choice().painter.picker.current
    surface = painted(guest.painter, *size)
    assert all(surface.text().count(shape) >= 4 for shape in "●▲■◆")
    surface.click(*place_square(layout.grid, move.target).offset)
    assert guest.answers[-1] == move


@pytest.mark.parametrize("look", [Look(), Look(Depth.NONE, ascii=True)], ids=["colour", "ascii"])
@pytest.mark.parametrize("make", PAINTERS)
def test_a_board_paints_at_every_size_and_says_when_it_is_too_small(make, look):
    painter = Guest(make, 1, look).reach_a_choice().painter
    painter.journal = ["Something happened."]
    widths = (0, 1, 2, 9, 17, 18, 23, 24, 36, 37, 41, 50, 51, 61, 79, 80)
    sizes = [(w, h) for w in widths for h in (0, 1, 5, 6, 7, 10, 12, 18, 19, 25, 32)]
    for width, height in [*sizes, (400, 3), (400, 19), (3, 150), (80, 150), (300, 90)]:
        surface = painted(painter, width, height)
        assert [len(row) for row in surface.rows] == [width] * height
        if width >= 24 and height >= 10:
            assert "●" in surface.text() and surface.spots, (width, height)
        elif width >= 9 and 3 <= height <= 6:
            assert surface.text().split()[:2] == ["Too", "small:"], (width, height)


@pytest.mark.parametrize("size", [(0, 0), (26, 11), (52, 33), (80, 19)])
@pytest.mark.parametrize("make", PAINTERS)
async def test_every_animation_runs_with_no_app(make, size):
    guest, painter, frames = Guest(make, 3), make(), set()

    async def play(seconds, frame):
        for progress in (0.5, 1.0):
            frame(progress)
            frames.add(painted(painter, *size).text())

    painter.motion.play = play
    for _ in range(50):
        painter.show(guest.painter.scene)
        guest.take_suggestion()
        await painter.animate_step(guest.events, guest.painter.scene)
    assert len(frames) > 20 or size == (0, 0)


@pytest.mark.parametrize("make", PAINTERS)
def test_a_board_painted_on_a_window_keeps_to_it(make):
    painter, page, place = Guest(make, 1).reach_a_choice().painter, Surface(90, 25), (4, 3)
    painter.paint(page.window(Region(*place, 80, 19)))
    alone, expected = painted(painter), Surface(90, 25)
    expected.paste(*place, alone)
    assert page.rows == expected.rows
    assert [spot for spot, _ in page.spots] == [spot.translate(place) for spot, _ in alone.spots]


def test_a_hand_and_a_spinner_paint_at_every_size():
    hand = HandView((Card.OWL, None, Card.AMULET), 0, buttons=("Stop",))
    for width in (*range(14), 36, 37, 53, 101, 300):
        for height in (*range(9), 14, 100):
            cards, dial, clicks = Surface(width, height), Surface(width, height), []
            paint_cards(cards, hand, Look(), clicks.append)
            paint_spinner(dial, 8, angle_of(7, 8), Look(ascii=width % 2))
            assert "7" in dial.text() or not width * height, (width, height)
            if width >= 9 and height >= 4:
                for text in ("Owl", "Amulet", "Stop"):
                    cards.click(*find(cards, text))
                assert clicks == [0, 2, 3], (width, height)
