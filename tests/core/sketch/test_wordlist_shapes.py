"""Lists as people keep them: JSON, spreadsheets and notes."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from honor_core.sketch.wordlist import ListOptions, WordListError, parse_list

WORDS = ("yak", "jet ski", "crêpe", "owl")
LEVELS = ("easy", "hard", "hard", "medium")
PAIRS = list(zip(WORDS, LEVELS, strict=True))


def read(text, column=None):
    return parse_list(text, "The list", ListOptions(column=column))


def rows(form):
    return "".join(
        form.format(word=word, level=level, n=n, letter="abcd"[n - 1], kind="ab"[n % 2] * 4) + "\n"
        for n, (word, level) in enumerate(PAIRS, 1)
    )


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "value",
    [
        WORDS,
        {"easy": WORDS[:2], "hard": WORDS[2:]},
        {"easy": ", ".join(WORDS[:2]), "hard": ", ".join(WORDS[2:])},
        {"name": "Party", "version": 2, "tags": ["fun"], "words": WORDS},
        {"title": "Party", "levels": {"1": WORDS[:1], "2": {"zoo": WORDS[1:]}}},
        [{"id": 7, "word": word, "level": level, "tags": ["fun"]} for word, level in PAIRS],
        [{"name": word, "category": "Zoo"} for word in WORDS],
        [{"name": "Zoo", "items": WORDS[:2]}, {"name": "Home", "items": WORDS[2:]}],
        [WORDS[0], *({"word": word} for word in WORDS[1:])],
        dict(PAIRS),
        dict(enumerate(WORDS)),
        {word: {"level": level} for word, level in PAIRS},
        [["word", "level"], *PAIRS],
        [WORDS[:2], WORDS[2:]],
    ],
)
def test_json(value, indent):
    assert read(json.dumps(value, indent=indent)).words == WORDS


@pytest.mark.parametrize(
    "text",
    [
        rows('{{"word": "{word}"}}'),
        'const words = [\n  // ours\n  "yak", "jet ski",\n  "crêpe", "owl",\n];',
        f"```json\n{json.dumps(WORDS)}\n```",
        "WORDS = ['yak', 'jet ski', \"crêpe\", 'owl']",
        "word\n" + rows("{word}"),
        "Party\n\nWords\n" + rows("{word}"),
        "word,level\n" + rows("{word},{level}"),
        "Party night;;\n;;\nID;Word;Category\n" + rows("{n};{word};Zoo"),
        "Party night\n#\tDifficulty\tTo draw\n" + rows("{n}\t{level}\t{word}"),
        "sep=;\nWort;Hinweis\n" + rows('"{word}";"a hint; on\ntwo lines, {n}"'),
        "# word,level\n" + rows("{word},{level}"),
        "name,category\n" + rows("{word},Zoo") + "Total,4",
        rows("{n},{word}"),
        rows("{word},{kind}"),
        "Party,,\n" + rows("{n},{word},{level}"),
        "Easy,Hard\nyak,jet ski\ncrêpe,owl",
        "yak,jet ski\ncrêpe,owl",
        "Party night,\nyak,jet ski\ncrêpe,owl",
        "# Party\n\n| # | Word | Hint |\n|--:|:--|--|\n" + rows("| {n} | **{word}** | a, b |"),
        "Zoo | Home\n--- | ---\nyak | jet ski\n\nMore\n| a | b |\n|-|-|\n| crêpe | owl |",
        "---\ntitle: Party\n---\nParty\n=====\n" + rows("- [x] *{word}*") + "- ~~emu~~",
        "**Zoo**\n`yak`\n__jet ski__\n\nHome:\n[crêpe](https://example.org)\n[[owl]]",
        "Zoo\n- yak\n- jet ski\nHome\n- crêpe\n- owl",
        "- Zoo\n  - yak\n  - jet ski\n- Home\n  - crêpe\n  - owl",
        "[Zoo]\nyak\njet ski\n== Home ==\ncrêpe\nowl",
        "Easy\nyak\njet ski\nHard\ncrêpe\nowl",
        "Pictionary words\n\n" + rows("{word}"),
        "Zoo: yak, jet ski, crêpe\n**Birds:** owl",
        'Party night,\n"Zoo: yak","jet ski"\n"Home: crêpe","owl"',
        "<b>yak</b>;jet&nbsp;ski;<i>crêpe</i>;owl",
        "1. yak, 2. jet ski, 3. crêpe, 4. owl",
        "1) yak 2) jet ski 3) crêpe 4) owl",
        "yak • jet ski • crêpe • owl",
        "i. yak\nii. jet ski\niii. crêpe\niv. owl",
        "1.\u00a0yak 2.\u00a0jet ski 3.\u00a0crêpe 4.\u00a0owl",
        "1、yak 2、jet ski 3、crêpe 4、owl",
        "- Zoo: a) yak b) jet ski c) crêpe d) owl",
        "10 yak\n11 jet ski\n12 crêpe\n13 owl",
        "module.exports = " + json.dumps(WORDS),
        'easy = ["yak", "jet ski"]\nhard = ["crêpe", "owl"]',
        "easy: [yak, jet ski]\nhard: [crêpe, owl]",
        rows("- word: {word}\n  level: {level}"),
        "Zoo: yak, and jet ski\nHome: crêpe, yak and owl.",
        "Animals - yak, jet ski\nFood - crêpe, owl",
        "Sure, here they are:\n\n"
        + rows("{n}. **{word}** - a thing, quite {level}")
        + "\nHave fun!",
        "ZOO\nyak\njet ski\n\nHOME\ncrêpe\nowl",
        "Animals\nyak\njet ski\n\nFood\ncrêpe\nowl",
        "Easy words\nyak\njet ski\nRound 2\ncrêpe\nowl",
        "Category: Zoo\nyak\njet ski\n【家】\ncrêpe\nowl",
        "Things to draw\n" + rows("{word}"),
        "word     level\n" + rows("{word:9}{level}"),
        "┌──┬──┐\n│ word │ level │\n├──┼──┤\n" + rows("│ {word} │ {level} │") + "└──┴──┘",
        "+--+--+\n| word | level |\n+--+--+\n" + rows("| {word} | {level} |") + "+--+--+",
        *(rows("{word}" + mark) for mark in (" - {level}", " [{level}]", "#e")),
        *(rows(mark + "{word}") for mark in ("🔹 ", "-> ", "#{n} ", "No. {n} ", "{n}º ", "00{n} ")),
        *(rows(mark + "{word}") for mark in ("◦ ", "•", "•\t", "— ", "-", "☐ ", "> ", "o\t")),
        *(rows(mark + "{word}") for mark in ("{n}.", "({n}) ", "{n} ", "{n}: ", "{n} - ", "{n}、")),
        *(rows(mark + "{word}") for mark in ("{letter}. ", "{letter}) ", "1.{n} ", "{n}.\t")),
    ],
)
def test_only_the_words_are_taken(text):
    assert read(text).words == WORDS


@pytest.mark.parametrize("between", ["\n", ", "])
@pytest.mark.parametrize(
    "words",
    [
        ("7 dwarfs", "3 little pigs", "101 Dalmatians", "1984", "1.5 litres"),
        ("A. A. Milne", "B. B. King", "E.T.", "J. Lo"),
        ("Up", "Mission: Impossible", "2001: A Space Odyssey", "3:10 to Yuma", "Jaws"),
        ("M*A*S*H", "snake_case_name", "*NSYNC", "C++", "-40 degrees", "Spider-Man"),
        ("sofa/couch", "bat (animal, small)", "AC/DC", "24/7"),
        ("level", "number", "word", "easy", "title"),
        ("🐱", "🐶", "salt and pepper", "ハリー ポッター", "fish and chips"),
        ("Animals", "kitchen", "Spanish", "hard"),
    ],
)
def test_words_that_look_like_markup_stay(words, between):
    found = read(between.join(words))
    assert (found.words, found.left_out) == (words, ())


def test_spaces_separate_chinese_and_japanese_words():
    assert read("猫 狗 熊猫\nねこ\u3000いぬ\u3000さる").words == (
        "猫",
        "狗",
        "熊猫",
        "ねこ",
        "いぬ",
        "さる",
    )


@pytest.mark.parametrize("text", ["Fruit: fig\nTool: saw", "yak - hairy\nowl - wise", "name\nyak"])
def test_what_could_be_read_two_ways_is_kept_with_a_doubt(text):
    found = read(text)
    assert list(found.words) == text.splitlines() and found.words[0] in found.doubts[0]


def test_a_grid_is_all_words_and_the_doubt_names_the_option():
    grid = "yak,name,emu\nowl,cat,7\nfox,hard,elk"
    found = read(grid)
    assert len(found.words) == 9 and "--column" in found.doubts[0]
    assert read(grid, "1").words == read(grid, "A").words == ("yak", "owl", "fox")


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("English,Spanish\n" + rows("{word},palabra {n}"), "english"),
        (rows("{n},{word},a hint {n}"), "2"),
        ("Mine,Yours,Level\n" + rows("{word},other {n},{level}"), "Mine"),
        (json.dumps([{"en": word, "es": f"el {word}"} for word in WORDS]), "en"),
        (json.dumps({"en": WORDS, "es": ["búho"]}), "en"),
        (json.dumps({word: f"a hint, {word}" for word in WORDS}), "key"),
    ],
)
def test_an_unclear_column_is_asked_for(text, column):
    with pytest.raises(WordListError, match="--column"):
        read(text)
    assert read(text, column).words == WORDS
    with pytest.raises(WordListError, match=r"no column|several languages"):
        read(text, "nonesuch")


def test_column_all_takes_every_cell():
    assert read("word,level\nyak,easy", "all").words == ("word", "level", "yak", "easy")


@pytest.mark.parametrize(
    ("text", "cause"),
    [('[\n"yak"\n"owl"]', "line 3"), ('{"easy": ["yak"', "JSON"), ('["a",' * 9999, "too deeply")],
    ids=range(3),
)
def test_broken_json_is_not_read_as_words(text, cause):
    with pytest.raises(WordListError, match=cause):
        read(text)


PIECES = [*'[]{}",:;|\t\n\n#-*()/ 1.', "word", "easy", "yak", '"word"', "---", "null"]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from([None, "2", "word"]))
def test_any_text_gives_words_or_a_refusal(text, column):
    try:
        words = read(text, column).words
    except WordListError as error:
        assert error.advice
    else:
        assert words and all(0 < len(word) <= 40 for word in words)
