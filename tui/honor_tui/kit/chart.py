"""A chart of values from 0 to 1, in plain text. Its shape alone carries it, with no colour."""

from collections.abc import Sequence

_BLOCKS = "▁▂▃▄▅▆▇█"
_ASCII_BLOCKS = ".:#"


def area_chart(values: Sequence[float], width: int, height: int, ascii_only: bool) -> list[str]:
    """Its rows, the top one first. Only a value of 1 fills a column, and 0 leaves a floor."""
    blocks = _ASCII_BLOCKS if ascii_only else _BLOCKS
    full = height * len(blocks)
    levels = [
        full if value >= 1 else min(full - 1, round(value * full))
        for value in resampled(values, width)
    ]

    def glyph(level: int, row: int) -> str:
        part = min(len(blocks), level - row * len(blocks))
        return blocks[part - 1] if part > 0 else " " if row else "_"

    return ["".join(glyph(level, row) for level in levels) for row in reversed(range(height))]


def resampled(values: Sequence[float], width: int) -> list[float]:
    """A value for each column. The first and the last are kept as they are."""
    count = len(values)
    if count <= width:
        return [values[x * count // width] for x in range(width)]
    inner, columns = values[1:-1], width - 2
    shares = (
        inner[x * len(inner) // columns : (x + 1) * len(inner) // columns] for x in range(columns)
    )
    return [values[0], *(sum(share) / len(share) for share in shares), values[-1]][:width]


def column_of(index: int, count: int, width: int) -> int:
    """Where a chart of `count` values shows the one at `index`."""
    if count <= width:
        return -(-index * width // count)
    if index in (0, count - 1):
        return (width - 1) * bool(index)
    return 1 + (index * (width - 2) - 1) // (count - 2)
