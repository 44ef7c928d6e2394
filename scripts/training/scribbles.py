"""Scribbles to measure the bot on, made differently from those that it is trained on."""

from honor_core.chance import Stream
from honor_core.sketch.marks import HEIGHT, WIDTH, Mark, Point, Tool


def random_marks(chance: Stream) -> list[Mark]:
    """A few lines, boxes, ellipses and jittery pen strokes, anywhere on the canvas."""

    def anywhere() -> Point:
        return chance.below(WIDTH), chance.below(HEIGHT)

    marks: list[Mark] = []
    for _ in range(2 + chance.below(6)):
        tool = chance.choice((Tool.PEN, Tool.PEN, Tool.PEN, Tool.LINE, Tool.BOX, Tool.ELLIPSE))
        if tool is not Tool.PEN:
            marks.append(Mark(tool, (anywhere(), anywhere())))
            continue
        x, y = anywhere()
        marks.append(Mark(Tool.PEN, ((x, y),)))
        for _ in range(5 + chance.below(25)):
            x = min(max(x + chance.below(13) - 6, 0), WIDTH - 1)
            y = min(max(y + chance.below(13) - 6, 0), HEIGHT - 1)
            marks.append(Mark(Tool.MORE, ((x, y),)))
    return marks
