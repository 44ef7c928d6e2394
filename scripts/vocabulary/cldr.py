"""Compares the table of words with the names and keywords that Unicode CLDR gives their emoji.

An answer agrees when it is the emoji's name or one of its keywords, apart from case, spaces,
hyphens, kana type and Russian's ё. A difference is something to read, not always a fault: CLDR
names a picture ("money bag") where an entry may name an idea ("rich").
"""

import argparse
import csv
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

HERE = Path(__file__).resolve().parent
TABLE = HERE.parents[1] / "core/honor_core/sketch/data/words.tsv"
DEBIAN_FOLDER = Path("/usr/share/unicode/cldr/common/annotations")
HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
EMOJI_STYLE = "\N{VARIATION SELECTOR-16}"


@dataclass(frozen=True)
class Comparison:
    word: str
    answers: list[str]
    labels: list[str]  # CLDR's name, then its keywords.

    @property
    def main_agrees(self) -> bool:
        return plain(self.answers[0]) in map(plain, self.labels)

    @property
    def any_agrees(self) -> bool:
        return not set(map(plain, self.answers)).isdisjoint(map(plain, self.labels))


def plain(text: str) -> str:
    folded = unicodedata.normalize("NFKC", text).casefold().translate(HIRAGANA)
    return "".join(filter(str.isalnum, folded.replace("ё", "\N{CYRILLIC SMALL LETTER IE}")))


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def read_labels(path: Path) -> dict[str, list[str]]:
    """Each emoji's name, then its keywords."""
    labels: dict[str, list[str]] = {}
    for element in ElementTree.parse(path).iter("annotation"):
        known = labels.setdefault(element.attrib["cp"], [])
        place = 0 if element.get("type") == "tts" else len(known)
        known[place:place] = [label.strip() for label in (element.text or "").split("|")]
    return labels


def compare(table: list[dict[str, str]], language: str, folder: Path) -> list[Comparison]:
    labels = read_labels(folder / f"{language}.xml")
    emoji = {
        row["word"]: row["emoji"].replace(EMOJI_STYLE, "") for row in read_rows(HERE / "emoji.tsv")
    }
    return [
        Comparison(word, row[language].split("|"), list(dict.fromkeys(labels[emoji[word]])))
        for row in table
        if emoji.get(word := row["en"].partition("|")[0]) in labels
    ]


def main() -> None:
    table = read_rows(TABLE)
    languages = [column for column in table[0] if column != "level"]
    parser = argparse.ArgumentParser(prog="scripts/check-words", description=__doc__)
    parser.add_argument(
        "--cldr", type=Path, default=DEBIAN_FOLDER, metavar="FOLDER", help="CLDR's annotations"
    )
    parser.add_argument(
        "--show", choices=languages, help="list the main words that differ in this language"
    )
    options = parser.parse_args()
    for language in languages:
        if not (options.cldr / f"{language}.xml").is_file():
            parser.error(
                f"{options.cldr} has no {language}.xml. Install Debian's unicode-cldr-core, "
                "or give CLDR's common/annotations folder with --cldr."
            )

    if options.show:
        for entry in compare(table, options.show, options.cldr):
            if not entry.main_agrees:
                kind = "main" if entry.any_agrees else "all"
                print(kind, entry.word, "|".join(entry.answers), "|".join(entry.labels), sep="\t")
        return
    print("language  compared  main word  any answer")
    for language in languages:
        entries = compare(table, language, options.cldr)
        mains = sum(entry.main_agrees for entry in entries) / len(entries)
        answers = sum(entry.any_agrees for entry in entries) / len(entries)
        print(f"{language:8}  {len(entries):8}  {mains:9.1%}  {answers:10.1%}")


if __name__ == "__main__":
    main()
