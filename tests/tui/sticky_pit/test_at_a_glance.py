"""What the board makes plain while a person chooses. These use the painter, with no app."""

import re
from dataclasses import replace

import pytest
from textual.geometry import Region

from honor_core.sticky_pit import GAME
from honor_core.sticky_pit.actions import Move
from honor_core.sticky_pit.board import FACES, SQUARES, square
from honor_core.sticky_pit.risk import hit_chances
from honor_core.sticky_pit.traffic import drive
from honor_net.status import Presence, SeatInfo
from honor_tui.kit.glyphs import to_ascii
from honor_tui.kit.lines import spans, text_of, width_of
from honor_tui.kit.look import Depth, Look
from honor_tui.kit.palette import PIECES
from honor_tui.kit.scene import Offer, Scene
from honor_tui.kit.surface import Surface
from honor_tui.sticky_pit.figures import paint_pawns
from honor_tui.sticky_pit.layout import lay_out
from honor_tui.sticky_pit.painter import StickyPitPainter
from honor_tui.sticky_pit.targets import band_of
from tests.support.sticky_pit import NAMES, after, play, position

SIZES = [(80, 19), (120, 31), (200, 50)]
"""What windows of 80x24, 120x36 and 200x55 leave for the board."""
LOOKS = {
    "true": Look(),
    "256": Look(Depth.EXTENDED),
    "16": Look(Depth.BASIC),
    "no colour": Look(Depth.NONE),
    "ascii": Look(ascii=True),
    "bare": Look(Depth.NONE, ascii=True),
}
every_look = pytest.mark.parametrize("look", LOOKS.values(), ids=LOOKS)

CROWDED = after(
    position(
        {0: "G7 H8 F4 B3", 1: "G8 E5 D5 A8", 2: "H7 D6 H1 E3", 3: "A4 B1 C2 A2"},
        claims={0: 2, 1: 3, 2: 1},
        bus="F5",
        car="D7",
    ),
    2,
)
"""Fox is to move by 2. Rivals stand on Fox's goal, and where the traffic may stop."""


class Picture:
    def __init__(
        self, state, look=LOOKS["true"], size=SIZES[0], *, move=None, recent=(), names=NAMES
    ):
        seats = tuple(
            SeatInfo(seat, name, "person", seat, None, Presence.HERE, seat == 0)
            for seat, name in enumerate(names)
        )
        need = GAME.need(state)
        scene = Scene(GAME.view(state, 0), 0, seats, {}, need, 1, recent=tuple(recent))
        self.painter, self.size = StickyPitPainter(scene=scene, look=look), size
        if state.seat == 0:
            self.painter.set_offer(Offer(need, move and GAME.parse(move)))
        self.layout = lay_out(*size, look.touch, self.painter.shown.pit_is_empty)
        self.paint()

    def paint(self):
        self.surface = Surface(*self.size)
        self.painter.paint(self.surface)

    def cells(self, region):
        return [self.surface.rows[y][x] for y in region.line_range for x in region.column_range]

    def text(self, region):
        glyphs = (glyph for glyph, _ in self.cells(region))
        return "".join(map(to_ascii, glyphs) if self.painter.look.ascii else glyphs)

    def on(self, place):
        return self.text(self.layout.grid.inside(square(str(place))))

    def squares_with(self, pattern):
        return {str(place) for place in SQUARES if re.search(pattern, self.on(place))}

    @property
    def prompt(self):
        return text_of(self.painter.prompt()[0])


@every_look
@pytest.mark.parametrize("size", SIZES)
def test_the_only_digits_are_the_keys_of_the_chosen_pawns_targets(look, size):
    picture = Picture(CROWDED, look, size)
    painter = picture.painter
    for _ in range(4):
        painter.picker.next_pawn(1)
        picture.paint()
        pawn = painter.picker.pawn
        targets = {str(move.target) for move in CROWDED.options if move.origin == pawn}
        assert picture.squares_with(r"[\d!]") == targets
        assert len(re.findall(r"\d", picture.text(picture.layout.grid.region))) == len(targets)
        for target in targets:
            painter._number(re.search(r"\d", picture.on(target))[0])
            assert painter.picked == Move(pawn, square(target))


def test_the_arrows_reach_every_target_of_the_chosen_pawn_and_no_other():
    picker = Picture(CROWDED).painter.picker
    for pawn in CROWDED.on_board(0):
        picker.take_pawn(pawn)
        reached = [picker.current]
        for start in reached:
            for arrow in ("left", "right", "up", "down"):
                picker.current = start
                picker.steer(arrow)
                if picker.current not in reached:
                    reached.append(picker.current)
        assert set(reached) == {move for move in CROWDED.options if move.origin == pawn}


@every_look
@pytest.mark.parametrize("size", SIZES)
def test_three_bands_of_risk_differ_in_their_glyphs(look, size):
    state = after(position({0: "A3 A1 B1 B2"}, bus="H5", car="D8"), 2)
    picture, chances = Picture(state, look, size, move="A3-C3"), hit_chances(state, 0)
    assert 0.15 < chances[square("A5")] < 0.5 < chances[square("C5")]
    assert "! 1 !" in picture.on("A5")
    assert "!!2!!" in picture.on("C5")
    assert "( 3 )" in picture.on("C3")
    assert re.search(r"\( \) low +! m\w+ +!! high", picture.text(picture.layout.risk_key))


def test_the_bands_begin_where_the_help_says():
    names = [band_of(chance).name for chance in (0, 0.149, 0.15, 0.499, 0.5, 1)]
    assert names == ["low", "low", "medium", "medium", "high", "high"]


def test_the_prompt_names_the_riskiest_target_only_if_another_shares_its_band():
    alike = after(position({0: "C3 A1 B1 A2"}, bus="F5", car="D7"), 2)
    picture, chances = Picture(alike, move="C3-C1"), hit_chances(alike, 0)
    assert picture.squares_with("!!") == {"A5", "C5", "E5"}
    assert chances[square("E5")] > chances[square("C5")] > chances[square("A5")]
    assert picture.prompt.endswith("Riskiest: E5.")
    assert dict(spans(picture.painter.prompt()[0]))["Riskiest: E5."].reverse
    plain = after(position({0: "A3 A1 B1 B2"}, bus="H5", car="D8"), 2)
    assert "Riskiest" not in Picture(plain, move="A3-C3").prompt


@pytest.mark.parametrize("name", ["true", "16", "no colour", "ascii"])
@pytest.mark.parametrize("size", SIZES)
def test_a_small_die_shows_where_each_roll_for_traffic_would_stop(name, size):
    state = after(position(bus="H5", car="E6"), 2)
    picture = Picture(state, LOOKS[name], size)

    def pips(place):
        text = picture.on(place)
        braille = sum((ord(glyph) - 0x2800).bit_count() for glyph in re.findall("[⠀-⣿]", text))
        return braille + sum(
            die.count(".") + 2 * die.count(":") for die in re.findall(r"\[[.:]+\]", text)
        )

    stops = {str(drive(state.traffic, roll).forward.path[-1]): roll for roll in FACES}
    assert {str(place): pips(place) for place in SQUARES if pips(place)} == stops


@every_look
@pytest.mark.parametrize("size", SIZES)
def test_nothing_is_painted_over_a_pawn(look, size):
    _, recent = play(position({1: "C5 H1 G2 H2"}, seat=1), 3, "C5-F5")
    picture = Picture(CROWDED, look, size, recent=recent)
    painter, alone = picture.painter, Surface(*size)
    alone.fill(alone.region, "?")
    paint_pawns(alone, picture.layout.grid, painter.shown, painter.scene, look, 0)
    pawns = {
        (x, y): (glyph, ink.fg)
        for y, row in enumerate(alone.rows)
        for x, (glyph, ink) in enumerate(row)
        if glyph != "?"
    }
    assert len(pawns) >= 16 * 4
    for painter.risk in (False, True):
        for option in painter.picker.options[::3]:
            painter.picker.current = option
            picture.paint()
            cells = ((at, picture.surface.rows[at[1]][at[0]]) for at in pawns)
            assert {at: (glyph, ink.fg) for at, (glyph, ink) in cells} == pawns


@every_look
@pytest.mark.parametrize("size", SIZES)
def test_ones_own_pawns_say_so_and_a_tick_marks_any_pawn_on_its_own_goal(look, size):
    picture = Picture(CROWDED, look, size, move="B3-B5")
    assert picture.squares_with("YOU") == {"G7", "H8", "F4", "B3"}
    assert picture.squares_with("[✓+]") == {"G7", "H8", "A8", "H1"}


@every_look
def test_an_empty_square_of_a_goal_is_a_star_and_never_a_pawns_shape(look):
    picture = Picture(position({0: "G7 A1 B1 A2", 2: "F8 F7 F6 G6"}, claims={0: 2}), look)
    assert picture.squares_with("[★*]") == {"G8", "H8", "H7"}
    shapes = "".join(piece.shape + to_ascii(piece.shape) for piece in PIECES)
    assert not picture.squares_with(f"[{shapes}]") & {"G8", "H8", "H7"}


@pytest.mark.parametrize(
    ("state", "above", "below"),
    [
        (position(), ["★ open to you"] * 2, ["Your home", "★ open to you"]),
        (CROWDED, ["▲ Hen's goal", "★ YOUR GOAL ★"], ["Your home", "■ Ox's goal"]),
    ],
)
def test_each_corner_has_one_label(state, above, below):
    picture = Picture(state)
    x, y, width, height = picture.layout.grid.region
    for row, labels in ((y - 1, above), (y + height, below)):
        assert re.split(r"\s{2,}", picture.text(Region(x, row, width, 1)).strip()) == labels


@pytest.mark.parametrize("size", SIZES)
def test_the_pit_is_small_until_someone_is_in_it(size):
    empty = Picture(position(), size=size)
    full = Picture(position({1: "pit G1 G2 H1"}), size=size)
    assert empty.layout.pit.height == 2
    assert "empty pit" in empty.text(empty.layout.pit)
    assert full.layout.pit.height >= 4
    assert "▲" in full.text(full.layout.pit)
    assert empty.layout.grid == full.layout.grid


def lap():
    """Fox's go, and then the rivals'. Ox's roll drives the car over Hen and into the bus."""
    start = position({0: "A1 B1 A2 A3"})
    return play(start, 1, "A2-B2", 2, 4, "H2-D6", 2, 1, "G7-F7", 3, 1, "B7-C7", 2)


def test_rivals_moves_stay_marked_until_ones_own():
    state, events = lap()
    assert Picture(state, recent=events).squares_with("∘") == {"H2", "G7", "B7"}
    state, rolled = play(state, 1)
    choosing = Picture(state, recent=[*events, *rolled], move="A1-A2")
    assert choosing.squares_with("∘") == {"H2", "G7", "B7"}
    state, moved = play(state, "A1-A2")
    assert not Picture(state, recent=[*events, *rolled, *moved]).squares_with("∘")


@every_look
@pytest.mark.parametrize("size", SIZES)
def test_the_dice_and_the_dotted_lines_are_explained_and_the_kerbs_stay_whole(look, size):
    state, events = lap()
    state, rolled = play(state, 1)
    state = state._replace(pawns=position({0: "A1 B1 A2 A3"}).pawns)
    marked = Picture(state, look, size, recent=[*events, *rolled], move="A1-A2")
    plain = Picture(state, look, size, move="A1-A2")
    assert "stops" in marked.text(marked.layout.traffic)
    assert "last moves" in marked.text(marked.layout.log)
    assert "last moves" not in plain.surface.text()
    board = marked.layout.grid.region
    pairs = zip(plain.cells(board), marked.cells(board), strict=True)
    covered = {old[0] for old, new in pairs if old != new and new[0] == "·"}
    assert covered and covered.isdisjoint("▂▁_=▌▐│┃")


def test_the_prompt_says_what_mattered_since_ones_last_go():
    state, events = lap()
    assert Picture(state, recent=events).prompt.startswith("The car hit Hen. ")
    state, rolled = play(state, 1)
    prompt = Picture(state, recent=[*events, *rolled]).prompt
    assert prompt.startswith("The car hit Hen. The traffic crashed. You rolled 1.")
    state, moved = play(state, "A1-A2")
    again = state._replace(phase=position().phase)
    assert "hit" not in Picture(again, recent=[*events, *rolled, *moved]).prompt


def test_a_hit_on_oneself_comes_first_and_long_names_leave_room_for_the_roll():
    crowd = position({0: "D5 A1 B1 A2", 1: "D7 G1 G2 H1", 2: "D6 G7 G8 H7"}, seat=3)
    _, events = play(crowd, 1, "B7-C7", 3)
    assert Picture(CROWDED, recent=events).prompt.startswith("The car hit you, Hen and Ox. ")
    prompt = Picture(CROWDED, recent=events, names=("Fox", "狐" * 20, "x" * 40, "Io")).prompt
    assert "You rolled 2." in prompt
    assert width_of(prompt) <= 78


def test_a_spectator_has_no_pawns_or_goal_of_their_own():
    picture = Picture(CROWDED._replace(seat=1))
    scene = picture.painter.scene
    picture.painter.show(replace(scene, seats=tuple(replace(s, mine=False) for s in scene.seats)))
    picture.paint()
    assert "YOU" not in picture.surface.text()
    assert "● Fox's goal" in picture.surface.text()
