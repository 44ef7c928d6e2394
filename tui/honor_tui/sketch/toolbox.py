"""The drawing tools: their keys, and the box that shows them and takes clicks."""

from collections.abc import Callable
from functools import partial

from textual.geometry import Region

from honor_core.sketch.marks import COLOURS, Tool
from honor_tui.kit.keys import Key
from honor_tui.kit.look import Look
from honor_tui.kit.palette import ACCENT, FRAME, PLAIN, QUIET, SELECTED, Ink
from honor_tui.kit.surface import Surface
from honor_tui.sketch.inks import PAINTS
from honor_tui.sketch.pen import DrawingPen

_TOOLS = {
    "p": Tool.PEN,
    "l": Tool.LINE,
    "b": Tool.BOX,
    "o": Tool.ELLIPSE,
    "f": Tool.FILL,
    "x": Tool.ERASER,
}
_COMMANDS = {"u": Tool.UNDO, "r": Tool.REDO, "n": Tool.CLEAR}
_CONTROLS = {"ctrl+z": Tool.UNDO, "ctrl+y": Tool.REDO}
_STRAIGHT = {"left a": (-1, 0), "up w": (0, -1), "down s": (0, 1), "right d": (1, 0)}
_DIAGONAL = {"home q": (-1, -1), "pageup e": (1, -1), "end z": (-1, 1), "pagedown c": (1, 1)}
_SPACE_LABELS = {Tool.PEN: "pen down", Tool.ERASER: "rub out", Tool.FILL: "fill"}
_PALE = ("orange", "yellow")
_SHORT_NAMES = ("blk", "red", "org", "yel", "grn", "blu", "pur", "brn")
_COMPASS = ("Q↖ W↑ E↗", "A←    D→", "Z↙ S↓ C↘")


def _movement(
    hand: DrawingPen, ways: dict[str, tuple[int, int]]
) -> tuple[str, Callable[[str], None]]:
    """The names of these keys with and without Shift, and what they run."""
    moves: dict[str, Callable[[], None]] = {}
    for names, way in ways.items():
        key, letter = names.split()
        moves |= dict.fromkeys((key, letter), partial(hand.walk, *way))
        shifted = (f"shift+{key}", letter.upper())
        moves |= dict.fromkeys(shifted, partial(hand.walk, *way, fine=True))
    return " ".join(moves), lambda name: moves[name]()


def marking_keys(pen: DrawingPen) -> list[Key]:
    """Space, and then the keys that finish or cancel a shape, if one is being placed."""
    label = "finish" if pen.anchor else "lift" if pen.down else _SPACE_LABELS.get(pen.tool, "start")
    keys = [
        Key("space", label, pen.tap, "Put the pen down or lift it; start or finish a shape; fill")
    ]
    if pen.anchor:
        keys.append(Key("enter", "finish the shape", pen.release, footer=False))
        keys.append(Key("escape", "cancel", pen.lift))
    return keys


def move_keys(hand: DrawingPen) -> list[Key]:
    straight, go_straight = _movement(hand, _STRAIGHT)
    diagonal, go_diagonally = _movement(hand, _DIAGONAL)
    moving = "Move a step; so do W A S D. With Shift, move one pixel"
    return [
        Key(straight, "move", go_straight, moving, "←↑↓→", named=True),
        Key(diagonal, "slant", go_diagonally, "Move diagonally: ↖ ↗ ↙ ↘", "QEZC", named=True),
    ]


def tool_keys(hand: DrawingPen) -> list[Key]:
    commands = _COMMANDS | _CONTROLS
    listed = partial(Key, footer=False)
    return [
        listed(
            " ".join(_TOOLS),
            "pen, line, box, ellipse, fill, eraser",
            lambda name: hand.take(_TOOLS[name]),
            cap="P L B O F X",
            named=True,
        ),
        listed(
            " ".join(str(ink + 1) for ink in range(COLOURS)),
            ", ".join(paint.name for paint in PAINTS[1:]),
            lambda name: hand.dip(int(name)),
            cap=f"1-{COLOURS}",
            named=True,
        ),
        listed("k", "thin or thick", hand.change_width),
        listed("g", "change the step: 1, 2, 4 or 8 pixels", hand.change_step),
        listed(
            " ".join(commands),
            "undo, redo, clear (which undo takes back)",
            lambda name: hand.command(commands[name]),
            cap="U R N",
            named=True,
        ),
    ]


def toolbox_height(side: Region) -> int:
    return 18 if _is_roomy(side) else 10


def _is_roomy(side: Region) -> bool:
    return side.height >= 30 and side.width >= 28


def paint_toolbox(surface: Surface, side: Region, hand: DrawingPen, look: Look) -> None:
    """Fill the top of the side column."""
    roomy = _is_roomy(side)
    title = "Tools" if hand.tool is Tool.ERASER else f"Tools: {PAINTS[hand.colour].name}"
    box = surface.box(Region(side.x, side.y, side.width, toolbox_height(side)), title)
    box = box.window(box.region.shrink((0, int(roomy), 0, int(roomy))))
    half = box.width // 2 - (not roomy)
    buttons: list[tuple[str, str, Callable[[], object]]] = [
        *((key, tool, partial(hand.take, tool)) for key, tool in _TOOLS.items()),
        ("k", "thick" if hand.width > 1 else "thin", hand.change_width),
        ("g", f"step {hand.step}", hand.change_step),
        *((key, tool, partial(hand.command, tool)) for key, tool in _COMMANDS.items()),
    ]
    for place, (key, label, run) in enumerate(buttons):
        x, y = place % 2 * half, place // 2 + (roomy and place >= len(_TOOLS))
        cap, text = (SELECTED, SELECTED) if label == hand.tool else (ACCENT, PLAIN)
        box.put(x, y, [(f" {key.upper()}", cap), (f" {label} ", text)])
        box.spot(Region(x, y, box.width - half if x else half, 1), run)
    _paint_inks(box.window(Region(0, 6 + 2 * roomy, box.width, 3)), hand, look, roomy)
    if roomy:
        box.put(1, 12, "─" * (box.width - 2), FRAME)
        notes = ("or arrows", "Shift: 1 px", "Space: mark")
        for down, (row, note) in enumerate(zip(_COMPASS, notes, strict=True), 13):
            box.put(1, down, [(glyph, ACCENT if glyph.isalpha() else QUIET) for glyph in row])
            box.put(half + 1, down, note, QUIET)


def _paint_inks(surface: Surface, hand: DrawingPen, look: Look, roomy: bool) -> None:
    room = (surface.width - roomy) // 4
    for ink, paint in enumerate(PAINTS[1:], 1):
        x, y = (ink - 1) % 4 * room + roomy, (ink - 1) // 4 * (1 + roomy)
        chosen = ink == hand.colour
        if look.colour:
            digit = PAINTS[1 if paint.name in _PALE else 0].colour
            label = (f"[{ink}]" if chosen else str(ink)).center(room - roomy)
            surface.put(x, y, label, Ink(digit, paint.colour, bold=True))
        else:
            surface.put(x, y, f"{ink}{_SHORT_NAMES[ink - 1]}", SELECTED if chosen else QUIET)
        surface.spot(Region(x, y, room, 1), partial(hand.dip, ink))
