"""The shape of the table of words in ten languages."""

import re
import unicodedata
from collections import Counter, defaultdict
from importlib.resources import files

import pytest

from honor_core.sketch.guessable import first_words
from tests.support import released

LANGUAGES = ["en", "es", "fr", "de", "it", "pt", "pl", "ru", "ja", "zh"]
HAN = "\u4e00-\u9fff\u3005"
KANA = "\u3041-\u3096\u30a1-\u30fc"
LETTERS = {"ru": "\u0410-\u044f\u0401\u0451", "ja": HAN + KANA, "zh": HAN}
LATIN = "A-Za-z\u00c0-\u017f"
HIRAGANA = {code: code - 0x60 for code in range(0x30A1, 0x30F7)}

DATA = files("honor_core.sketch") / "data"
TEXT = (DATA / "words.tsv").read_text(encoding="utf-8")
HEADER, *ROWS = [line.split("\t") for line in TEXT.splitlines()]
KEYS = [row[1].partition("|")[0] for row in ROWS]


def answers(language: str) -> dict[str, list[str]]:
    column = HEADER.index(language)
    return {key: row[column].split("|") for key, row in zip(KEYS, ROWS, strict=True)}


def folded(text: str) -> str:
    """Drops case, accents, kana type, spaces and punctuation. Kana keep their voicing marks."""
    letters = unicodedata.normalize("NFD", text.casefold().translate(HIRAGANA))
    return re.sub("[\u0300-\u036f '-]", "", letters).replace("ł", "l")


def test_a_thousand_sorted_entries_have_ten_cells():
    assert ["level", *LANGUAGES] == HEADER
    assert len(ROWS) >= 1000
    assert [row for row in ROWS if len(row) != len(HEADER)] == []
    assert sorted(KEYS, key=str.lower) == KEYS
    assert unicodedata.is_normalized("NFC", TEXT)


def test_each_level_has_a_fair_share_of_the_table_and_of_the_first_words():
    level = {key: row[0] for key, row in zip(KEYS, ROWS, strict=True)}
    for words in KEYS, first_words():
        counts = Counter(level[word] for word in words)
        assert set(counts) == {"easy", "medium", "hard"}
        assert min(counts.values()) >= len(words) / 5


@pytest.mark.parametrize("language", LANGUAGES)
def test_answers_are_tidy_and_in_the_language_s_script(language):
    letters = LETTERS.get(language, LATIN)
    # Any language may use digits, and Latin capitals for such words as DNA.
    word = f"[{letters}A-Z0-9]+"
    tidy = re.compile(f"{word}(?:(?:[ '-]|'-){word})*")
    for key, cell in answers(language).items():
        assert all(map(tidy.fullmatch, cell)), (key, cell)
        assert any(re.search(f"[{letters}]", answer) for answer in cell), (key, cell)
        assert len(cell[0]) <= 24, key
        assert len({answer.casefold() for answer in cell}) == len(cell), (key, cell)


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_two_entries_share_a_main_word(language):
    owners = defaultdict(list)
    for key, row in zip(KEYS, ROWS, strict=True):
        owners[folded(row[HEADER.index(language)].partition("|")[0])].append(key)
    assert [keys for keys in owners.values() if len(keys) > 1] == []


def test_every_japanese_answer_with_kanji_has_a_reading_that_fits_its_kana():
    for key, cell in answers("ja").items():
        spellings = [answer.translate(HIRAGANA) for answer in cell]
        readings = [answer for answer in spellings if re.fullmatch(f"[{KANA}]+", answer)]
        for answer in spellings:
            if re.search(f"[{HAN}]", answer):
                shape = re.compile(re.sub(f"[^{KANA}]+", ".+", answer))
                assert any(map(shape.fullmatch, readings)), (key, answer)


def test_the_first_152_words_keep_their_spelling_and_alternatives():
    english = answers("en")
    listed = (released.folder() / "core/honor_core/sketch/data/words.txt").read_text("utf-8")
    entries = [re.split("[:,] ", line) for line in listed.splitlines() if not line.startswith("#")]
    assert len(entries) == 152
    for word, *others in entries:
        assert set(others) <= set(english[word]), word
