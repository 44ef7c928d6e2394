"""The languages in which a player can have their words. The interface is always English."""

from collections.abc import Iterable, Mapping

from honor_core.errors import UsageError
from honor_core.text import ENGLISH

__all__ = ["ENGLISH", "LANGUAGES", "first_known", "locale_language", "read_language"]

LANGUAGES = {
    "en": "English",
    "es": "Spanish",
    "fr": "French",
    "de": "German",
    "it": "Italian",
    "pt": "Portuguese",
    "pl": "Polish",
    "ru": "Russian",
    "ja": "Japanese",
    "zh": "Chinese",
}
FEATURE = "languages-1"
"""Names the frozen rules of matching, in a table's log and in `data/`."""
LOCALE_VARIABLES = ("LC_ALL", "LC_MESSAGES", "LANG")


def first_known(tags: Iterable[str]) -> str | None:
    """The first of our languages among tags such as "pt-BR" and "de_AT.UTF-8"."""
    for tag in tags:
        code = tag[:2].lower()
        if code in LANGUAGES and not tag[2:3].isalnum():
            return code
    return None


def locale_language(environment: Mapping[str, str]) -> str | None:
    """The language that these variables ask for, read as gettext does. None if they name none."""
    locale = next(filter(None, map(environment.get, LOCALE_VARIABLES)), None)
    preferred = environment.get("LANGUAGE", "")
    if locale is None and not preferred:
        return None
    if locale and locale.partition(".")[0] in ("C", "POSIX"):
        return ENGLISH
    return first_known([*preferred.split(":"), locale or ""]) or ENGLISH


def read_language(text: str) -> str:
    """The code for a code, a tag or a language's English name, or `UsageError`."""
    named = (code for code, name in LANGUAGES.items() if name.lower() == text.strip().lower())
    if code := next(named, None) or first_known([text.strip()]):
        return code
    raise UsageError(f"There are no words in {text[:40]!r}. Use one of {', '.join(LANGUAGES)}.")
