"""Cards, face up and face down, and the two piles."""

from functools import lru_cache

from textual.geometry import Region, Size

from honor_core.amulet.cards import CARDS, Card
from honor_core.frozen import frozen
from honor_tui.amulet.portraits import HUES, paint_portrait
from honor_tui.amulet.scenery import painterly
from honor_tui.amulet.sprites import PAINTS
from honor_tui.kit.look import Look
from honor_tui.kit.palette import (
    BLUE,
    FRAME,
    PAPER,
    QUIET,
    RAISED,
    SELECTED,
    STRONG,
    Colour,
    Ink,
)
from honor_tui.kit.surface import HEAVY, ROUND, Surface

_FACES = dict(
    zip(
        CARDS,
        (
            Colour("#4f9a9a", "#6db5b3"),
            Colour("#e5cf8f", "#ecd690"),
            Colour("#4d68ad", "#8aa3dd"),
            Colour("#4f8a55", "#94c78f"),
            Colour("#a85a44", "#e8b592"),
            Colour("#cdbfe0", "#cbbbe0"),
            Colour("#521c66", "#5b2878"),
        ),
        strict=True,
    )
)
_SPENT = Colour("#4c4e59", "#bdb8ac")
_BACK = Colour("#2b3f7a", "#3c56a0")
_LATTICE = Colour("#5670bd", "#7f97d9")


@frozen
class Face:
    card: Card
    key: str
    use: str
    """A word or two at its foot, such as "9 ahead"."""
    spent: bool
    """Its obstacle is behind, so it is greyed."""
    chosen: bool


def _blank_card(surface: Surface, region: Region, colour: Colour | None) -> Surface:
    """A blank card, half a cell in from each side. Returns its face."""
    surface.fill(region, "▐", Ink(colour, PAPER))
    surface.fill(region._replace(x=region.right - 1, width=1), "▌", Ink(colour, PAPER))
    face = region.shrink((0, 1, 0, 1))
    surface.fill(face, " ", Ink(bg=colour))
    return surface.window(face)


def _band(colour: Colour, lit: bool) -> Ink:
    """The ink of the strip at the head or foot of a card."""
    if lit:
        return Ink(PAINTS["k"], PAINTS["y"], bold=True)
    return Ink(PAINTS["w"], colour.towards(PAINTS["k"], 0.5))


def paint_card(surface: Surface, region: Region, face: Face, look: Look) -> None:
    surface.paste(*region.offset, _card(region.size, face, look))


@lru_cache(maxsize=32)
def _card(cells: Size, face: Face, look: Look) -> Surface:
    surface, region = Surface(*cells), cells.region
    size, card = region.width - 2, face.card
    if painterly(look):
        colour = _SPENT if face.spent else _FACES[card]
        head = foot = _band(colour, face.chosen)
        key = Ink(PAINTS["y"], PAINTS["k"], bold=True)
        _blank_card(surface, region, colour)
        for y in (region.y, region.bottom - 1):
            _blank_card(surface, Region(region.x, y, region.width, 1), head.bg)
    else:
        head, foot, key = (SELECTED,) * 3 if face.chosen else (STRONG, QUIET, SELECTED)
        edges = HEAVY if face.chosen else ROUND
        surface.box(region, ink=FRAME if face.spent else Ink(HUES[card]), edges=edges)
    surface.centre(0, card.label, head)
    surface.centre(region.height - 1, face.use, foot)
    paint_portrait(surface, 1, (region.height - size // 2 + 1) // 2, card, size, look)
    surface.put(1, 1, face.key, key)
    return surface


def paint_back(surface: Surface, region: Region, look: Look) -> None:
    if painterly(look):
        _lattice(_blank_card(surface, region, _BACK), Ink(_LATTICE))
    else:
        surface.fill(region)
        _lattice(surface.box(region, ink=Ink(BLUE)), FRAME)


def _lattice(face: Surface, ink: Ink) -> None:
    for y in range(face.height):
        face.put(0, y, ("╲╱" if y % 2 else "╱╲") * face.width, ink)


def paint_outline(surface: Surface, region: Region) -> None:
    """A place where a card may go."""
    surface.box(region, ink=Ink(RAISED._replace(ansi=8)), edges="╭╮╰╯╌╎")


def paint_pile(surface: Surface, region: Region, cards: int, look: Look, due: bool) -> None:
    """`due` lights it up: a person is to draw."""
    pile = surface.window(region)
    title, count = SELECTED if due else QUIET, STRONG
    if not cards:
        paint_outline(surface, region)
    elif painterly(look):
        title, count = _band(_BACK, due), Ink(PAINTS["w"], bold=True)
        pile.fill(pile.region, " ", Ink(bg=_BACK))
        _lattice(pile, Ink(_LATTICE))
        pile.put(0, 0, " " * pile.width, title)
    else:
        paint_back(surface, region, look)
    pile.centre(0, "Draw", title)
    pile.centre(pile.height // 2, f" {cards} ", count)


def paint_discards(surface: Surface, region: Region, cards: tuple[Card, ...], look: Look) -> None:
    pile, title = surface.window(region), QUIET
    if not cards:
        paint_outline(surface, region)
        pile.centre(0, "Used", title)
        return
    top, name = cards[-1], STRONG
    if painterly(look):
        title = _band(_FACES[top], False)
        name = Ink(PAINTS["y" if top is Card.AMULET else "k"], bold=True)
        pile.fill(pile.region, " ", Ink(bg=_FACES[top]))
        pile.put(0, 0, " " * pile.width, title)
    else:
        surface.box(region, ink=Ink(HUES[top]))
    pictured = pile.height >= 6
    if pictured:
        paint_portrait(pile, (pile.width - 8) // 2, 1, top, 8, look)
    label = top.label if pile.width >= len(top.label) else top.label.replace(" ", "")
    pile.centre(pile.height - 2 if pictured else pile.height // 2, label, name)
    pile.centre(0, f"Used {len(cards)}", title)


def paint_flying(surface: Surface, x: int, y: int, card: Card | None, look: Look) -> None:
    """A small card in the air."""
    colour = _BACK if card is None else _FACES[card]
    ink = Ink(PAINTS["c"], colour) if painterly(look) else Ink(reverse=True)
    for down, row in enumerate(("╭─╮", "╰─╯")):
        surface.put(x - 1, y - 1 + down, row, ink)
