"""Tells what a heading, a label or a cell is, from the names that people give such things."""

import re
from enum import Enum, auto


class Heading(Enum):
    WORDS = auto()
    """The words are under it."""
    PERHAPS_WORDS = auto()
    """They are, if no other heading says so."""
    GROUP = auto()
    """A level or a category, with its words under it."""
    ABOUT = auto()
    """Something about each word."""
    LANGUAGE = auto()


_LEVELS = """easy medium hard difficult normal moderate expert beginner intermediate advanced
    veryeasy veryhard reallyhard fácil facil medio media médio difícil dificil facile moyen
    difficile leicht einfach mittel schwer łatwy łatwe średni średnie trudny trudne легко легкий
    лёгкий средне средний сложно сложный 簡単 かんたん 普通 ふつう 難しい むずかしい
    简单 中等 困难"""
_NAMES = {
    Heading.WORDS: """word words wordlist term terms phrase phrases prompt prompts palabra palabras
        mot mots wort wörter begriff begriffe parola parole palavra palavras słowo słowa hasło hasła
        слово слова 単語 言葉 お題 词 词语 单词 詞語""",
    Heading.PERHAPS_WORDS: """name text answer answers item items entry entries title thing value
        label noun nouns card cards""",
    Heading.GROUP: f"""{_LEVELS} animals food foods places objects things actions people movies
        films sports jobs verbs nature kitchen songs books idioms vehicles misc other""",
    Heading.ABOUT: """id ids no nr num number index row level levels difficulty category categories
        type kind theme topic group tag tags hint hints clue note notes comment comments definition
        description meaning points score count frequency length language lang date added addedby
        author used source alternatives synonyms translation unnamed nivel dificultad categoría
        categoria niveau difficulté catégorie stufe schwierigkeit kategorie livello difficoltà nível
        dificuldade lp poziom trudność kategoria номер уровень сложность категория 番号 難易度
        レベル カテゴリ 序号 难度 类别 分类""",
    Heading.LANGUAGE: """en es fr de it pt pl ru ja zh english spanish french german italian
        portuguese polish russian japanese chinese español français deutsch italiano polski""",
}
_KINDS = {name: kind for kind, names in _NAMES.items() for name in names.split()}
_LEVEL_NAMES = frozenset(_LEVELS.split())
_FIGURE = re.compile(
    r"[-+#(]?\d[\d.,:/ TZ+-]*[%)]?|\d[.\d]*e[-+]?\d+|[a-z]{1,3}[-_]?\d+|[\da-f-]{32,36}"
    r"|true|false|yes|no|[a-z]|[*★☆⭐]+|(?:level|round) ?\d+",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r"\b(?:words|word ?list|pictionary|charades|vocabulary|to draw)\b", re.IGNORECASE
)


def _key(text: str) -> str:
    return "".join(filter(str.isalpha, text[:80].partition("(")[0].casefold()))


def heading_of(text: str) -> Heading | None:
    if text.strip() in ("#", "№"):
        return Heading.ABOUT
    kind = _KINDS.get(_key(text))
    parts = re.split(r"[\s_-]+", text[:80].strip())
    if kind is None and len(parts) == 2:
        # "Easy words", "word_id" and "Difficulty level".
        first, last = (_KINDS.get(_key(part)) for part in parts)
        if first and last:
            return first if first is Heading.GROUP else last
    return kind


def is_level(text: str) -> bool:
    return _key(text) in _LEVEL_NAMES and "(" not in text


def names_a_level(text: str) -> bool:
    """As a line above its words does: "Easy", "Easy words" or "Round 2"."""
    first, _, rest = text.partition(" ")
    numbered = first.casefold() in ("round", "level") and rest.isdecimal()
    return is_level(text) or numbered or (is_level(first) and heading_of(rest) is not None)


def is_figure(text: str) -> bool:
    """A number, a date, a code, a tick or a rating."""
    return len(text) <= 40 and bool(_FIGURE.fullmatch(text))


def is_title(text: str) -> bool:
    return bool(_TITLE.search(text))
