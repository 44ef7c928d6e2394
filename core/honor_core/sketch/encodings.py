"""Tells how a person's editor or spreadsheet encoded a text file."""

import codecs

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def wide_encoding(start: bytes) -> str | None:
    """UTF-16 or UTF-32, if the file's first bytes show it to be one of them."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    # With no mark, the zero halves of line ends and Latin letters give the byte order away.
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > 4 * min(even, odd) and max(even, odd) * 32 > len(start):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None
