"""Tells how a person's editor or spreadsheet encoded a text file."""

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_WESTERN = ("cp1252", "mac-roman")
_BY_LANGUAGE = {
    **dict.fromkeys(("en", "es", "fr", "de", "it", "pt"), _WESTERN),
    "pl": ("cp1250",),
    "ru": ("cp1251",),
    "ja": ("cp932",),
    "zh": ("gb18030", "big5"),
}
_ANY_LANGUAGE = (
    *(f"cp{page}" for page in (*range(1250, 1259), 874, 932, 949)),
    *("gb18030", "big5", "mac-roman"),
)


def likely_encoding(data: bytes, language: str | None = None) -> str:
    """A codec's name: a form of Unicode, or a code page in which the language is written."""
    import chardet

    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=("ascii", *_UNICODE, *_BY_LANGUAGE.get(language or "", _ANY_LANGUAGE)),
        no_match_encoding="utf-8",
        prefer_superset=True,
        compat_names=False,
    )
    # It has no answer for what starts like another kind of file, as "BMW" does like a bitmap.
    return found["encoding"] or "utf-8"


def wide_encoding(start: bytes) -> str | None:
    """UTF-16 or UTF-32, if the file's first bytes show it to be one of them."""
    encoding = likely_encoding(start)
    return encoding if encoding.startswith(("utf-16", "utf-32")) else None
