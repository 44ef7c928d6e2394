"""The word or its blanks, above the paper: as large as the room allows."""

from textual.geometry import Region

from honor_core.sketch.hints import HIDDEN, capitals
from honor_tui.kit.lettering import fitting_scale, paint_lettering
from honor_tui.kit.lines import Line, Span, glyphs, shorten, width_of
from honor_tui.kit.look import Look
from honor_tui.kit.palette import ACCENT, GOLD, QUIET, RED, STRONG
from honor_tui.kit.surface import Surface

_TILE = 5


def spelt(word: str, width: int) -> str:
    """In capitals, with the letters spaced out if that fits."""
    spaced = " ".join(filter(None, glyphs(capitals(word))))
    return spaced if width_of(spaced) <= width else capitals(word)


def paint_line(surface: Surface, line: Line) -> None:
    surface.centre(surface.height // 2, line)


def paint_title(surface: Surface, text: str, look: Look, small: Line) -> None:
    """In large letters if they fit, or else as the line `small`."""
    if scale := fitting_scale(capitals(text), surface.width, surface.height):
        paint_lettering(surface, 0, capitals(text), scale, look, GOLD, GOLD.towards(RED, 0.45))
    else:
        paint_line(surface, small)


def paint_frame_title(surface: Surface, frame: Region, title: Line, avoid: int | None) -> None:
    """On the frame's top edge: at the left, or at the right to keep off the column `avoid`."""
    line: list[str | Span] = [" ", *shorten(title, frame.width - 4), " "]
    left, right = frame.x + 1, frame.right - 1 - width_of(line)
    covers = avoid is not None and avoid < min(left + width_of(line), right)
    surface.put(right if covers else left, frame.y, line)


def paint_word(
    surface: Surface, label: str, word: str, look: Look, note: str = "", meaning: str = ""
) -> None:
    """The `note` is shown only if there is room, and the `meaning` always."""
    after = f"  ({meaning})" if meaning else ""
    room = surface.width - width_of(f"{label}  {after}")
    line: list[Span] = [(f"{label}  ", QUIET), (spelt(word, room), ACCENT), (after, STRONG)]
    if note and width_of([*line, note]) + 3 <= surface.width:
        line.append((f"   {note}", QUIET))
    if meaning:
        paint_line(surface, line)
    else:
        paint_title(surface, word, look, line)


def paint_hint(surface: Surface, hint: str) -> None:
    """The blanks, with the length of each word after them."""
    if not hint:
        paint_line(surface, [("Hints are off", QUIET)])
        return
    letters = [letter for letter in glyphs(capitals(hint)) if letter]
    counts = (sum(map(bool, glyphs(part))) for part in hint.split())
    lengths = f"  ({', '.join(map(str, counts))})"
    room = surface.width - len(lengths)
    if surface.height < 3 or _TILE * len(letters) > room:
        blanks = glyphs(spelt(hint, room))
        inked = [(glyph, STRONG if glyph == HIDDEN else ACCENT) for glyph in blanks]
        paint_line(surface, [*inked, (lengths, QUIET)])
        return
    x, y = (room - _TILE * len(letters)) // 2, surface.height // 2
    for letter in letters:
        if letter == HIDDEN:
            surface.box(Region(x, y - 1, _TILE, 3), ink=QUIET)
        elif letter.isalnum():
            surface.box(Region(x, y - 1, _TILE, 3), ink=ACCENT).centre(0, letter, ACCENT)
        else:
            surface.put(x + 2, y, letter, ACCENT)
        x += _TILE
    surface.put(x, y, lengths, QUIET)
