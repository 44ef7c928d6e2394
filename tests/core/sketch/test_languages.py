"""Matching, hints and offers in each language."""

from hashlib import sha256
from importlib.resources import files

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from honor_core.chance import Stream
from honor_core.sketch.answers import answers_for
from honor_core.sketch.bot_race import RacingBots
from honor_core.sketch.guessable import first_words, guessable_words
from honor_core.sketch.guesser import Guesser
from honor_core.sketch.hints import hint, letter_follows
from honor_core.sketch.languages import FEATURE, LANGUAGES, first_known, locale_language
from honor_core.sketch.matching import gives_away, is_repeat, is_right, judge, normalise
from honor_core.sketch.offers import Bots, offer_for_person, word_for_bot
from honor_core.sketch.record import MAX_ALTERNATIVES, MAX_WORD, Verdict
from honor_core.sketch.round import Round, RoundRules
from honor_core.sketch.vocabulary import alternatives, known_as, said_in
from honor_core.sketch.word_table import LEVELS, all_words, answers_in, level_of, name_in

RIGHT = {
    "en": """salt and pepper=salt & pepper; salt pepper=salt&pepper; the oxen=ox; aframe=A-frame;
        pinata=piñata; mothers in law=mother-in-law; rubiks cube=Rubik’s cube; knives=knife""",
    "es": """los peces=pez; arbol=el árbol; camiones=camión; AÑO=año; pinguino=pingüino;
        estrellas de mar=estrella de mar; sal y pimienta=sal & pimienta""",
    "fr": """chat=le chat; chevaux=cheval; l'arbre=arbre; l’œuf=oeufs; the vert=thé vert; yeux=œil;
        pommes de terre=une pomme de terre; genoux=genou; arcs-en-ciel=arc-en-ciel""",
    "de": """Tuer=Tür; Tur=die Tür; Hund=der Hund; Hunde=Hund; Haeuser=Haus; Eier=Ei; Autos=Auto;
        STRASSE=Straße; Füße=Fuß; Bären=Bär; Hexen=Hexe; Museen=Museum; Äpfel=ein Apfel;
        Zwergenhäuser=Zwergenhaus; Kakteen=Kaktus; Königinnen=Königin; Vögel=Vogel""",
    "it": "le uova=uovo; l'ape=api; caffe=il caffè; funghi=fungo; un'arancia=arance; mani=mano",
    "pt": "caes=o cão; leões=leão; nuvens=nuvem; maca=a maçã; animais=animal; flores=flor",
    "pl": "zolwie=żółw; psy=pies; koty=kot; jabłka=jabłko; zęby=ząb; zamki=zamek; konie=koń",
    "ru": "ежи=ёж; кошки=КОШКА; дома=дом; деревья=дерево; уши=ухо; львы=лев; котята=котёнок",
    "ja": """ねこ=ネコ; ﾈｺ=ねこ; ﾊﾟﾝﾀﾞ=ぱんだ; けえき=ケーキ; コンピュータ=コンピューター;
        ヴァイオリン=バイオリン; Ｔシャツ=tしゃつ; 猫。=猫""",
    "zh": "飛機=飞机; 貓=猫; 頭髮=头发; 麵條=面条; 蘋果！=苹果; 鑰匙=钥匙",
}
NOT_RIGHT = {
    "en": "vert=thé vert; the=the moon; cares=car",
    "es": "ano=año; una=uña; pena=peña",
    "fr": "vert=thé vert; le=le chat; che=le chat",
    "de": "Eis=Ei; Reise=Reis; Kuchen=Küche; Hund=the Hund",
    "it": "pesce=pesca",
    "pt": "mães=mão",
    "pl": "lody=lód",
    "ru": "маика=майка",
    "ja": "かき=かぎ; びよういん=びょういん; ビル=ビール",
    "zh": "猫=熊猫; 汽车=火车",
}
CLOSE = {
    "de": "Schmeterling=Schmetterling; Schnee=Schneemann; Tuerr=Tür",
    "es": "ano=año; mar=estrella de mar",
    "ru": "маика=майка; бобочка=бабочка",
    "ja": "かき=かぎ; ひこうぎ=ひこうき; 飛行=飛行機; ビル=ビール",
    "zh": "猫=熊猫; 自行=自行车; 大熊猫=熊猫",
}
WRONG = {"ja": "きりん=き; いぬ=ねこ; 犬=猫", "zh": "桌子=猴子; 狗=猫", "de": "Eis=Ei; die=die Tür"}


def pairs(cases):
    return [
        (language, *case.strip().split("="))
        for language, text in cases.items()
        for case in text.split(";")
    ]


def test_each_language_forgives_its_articles_plurals_and_spellings():
    for language, guess, word in pairs(RIGHT):
        assert judge(guess, word, (), language=language) is Verdict.RIGHT, guess
        assert is_right(word, guess, language=language), guess


def test_another_word_is_not_right():
    for language, guess, word in pairs(NOT_RIGHT):
        assert not is_right(guess, word, language=language), guess
        assert not is_right(word, guess, language=language), guess


@pytest.mark.parametrize(("cases", "verdict"), [(CLOSE, Verdict.CLOSE), (WRONG, Verdict.WRONG)])
def test_a_near_miss_is_close_in_every_script(cases, verdict):
    assert [c for c in pairs(cases) if judge(c[1], c[2], language=c[0]) is not verdict] == []


def test_with_no_language_the_rules_are_those_of_1_0():
    for guess, word in ("Eis", "Ei"), ("vert", "thé vert"), ("ano", "año"):
        assert is_right(guess, word)
    for guess, word in ("Tuer", "Tür"), ("ねこ", "ネコ"), ("salt and pepper", "salt & pepper"):
        assert not is_right(guess, word)
    with pytest.raises(ValueError, match="no language 'xx'"):
        judge("a", "a", language="xx")


def test_at_an_english_table_the_further_spellings_are_alternatives():
    for guess, word in ("salt and pepper", "salt & pepper"), ("oxen", "ox"), ("R&B", "R and B"):
        assert is_right(guess, word, alternatives(word))
    assert alternatives("&".join("abcdefghijklmnop")) == ()


def test_the_tables_are_frozen():
    """Logs are checked by them. To change one, add a feature and leave these as they are."""
    folder = files("honor_core.sketch.languages") / "data" / FEATURE
    digest = sha256(b"".join((folder / f"{code}.json").read_bytes() for code in LANGUAGES))
    assert (FEATURE, digest.hexdigest()) == (
        "languages-1",
        "9943fd4de742b07ba67be664763e7c7eb3e0ca5c8bb65fcb6d046be00f6f69a6",
    )


@settings(max_examples=60)
@given(st.text(max_size=MAX_WORD), st.text(max_size=MAX_WORD), st.sampled_from(list(LANGUAGES)))
def test_any_text_can_be_judged_and_any_word_guessed(word, other, language):
    assert is_right(word, word, language=language) or not normalise(word)
    assert is_right(other, word, language=language) == is_right(word, other, language=language)
    assert gives_away(other, word, language=language) or not is_right(other, word, (), language)


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_entry_has_a_word_of_its_own_and_a_hint_that_hides_half(language):
    assert len({normalise(name_in(w, language), language) for w in all_words()}) == len(all_words())
    for word in all_words():
        name, *others = answers_in(word, language)
        assert len(others) < MAX_ALTERNATIVES and max(map(len, (name, *others))) <= MAX_WORD
        last = hint(name, 1, word.encode(), others, language)
        assert last.count("_") >= max(1, sum(map(str.isalnum, last))), name
    assert [w for w in guessable_words() if known_as(name_in(w, language), language) != w] == []


@pytest.mark.parametrize(
    ("language", "word", "singular"),
    [
        ("de", "handcuffs", "Handschelle"),
        ("es", "roller skates", "patín"),
        ("fr", "glasses", "lunette"),
        ("it", "chopsticks", "bacchetta"),
        ("pt", "roller skates", "patim"),
        ("pl", "slippers", "kapeć"),
        ("ru", "skis", "лыжа"),
    ],
)
def test_a_plural_main_word_accepts_its_singular(language, word, singular):
    assert answers_for(word, [language], built_in=True).is_right(singular)


def test_japanese_is_hinted_in_kana_and_chinese_shows_one_character_at_most():
    plane, bicycle = (answers_for(w, ("ja", "zh"), built_in=True) for w in ("airplane", "bicycle"))
    times = (0, 0.5, 0.75)
    assert [plane.hint("ja", gone, b"").count("_") for gone in times] == [4, 3, 2]
    assert set(plane.hint("ja", 1, b"")) <= set("ひこうき_")
    assert [plane.hint("zh", gone, b"") for gone in times] == ["__"] * 3
    assert [bicycle.hint("zh", gone, b"").count("_") for gone in times] == [3, 3, 2]
    assert [letter_follows("___", gone, "zh") for gone in (0.2, 0.6)] == [False, True]
    assert not letter_follows("__", 0.6, "zh") and letter_follows("__", 0.2, "de")


@pytest.mark.parametrize(
    ("language", "word", "telling", "harmless"),
    [
        ("de", "Tür", "sind das zwei Tueren?", "das ist schwer"),
        ("de", "Tür", "T u e r", "t u b a"),
        ("es", "estrella de mar", "son estrellas de mar", "de verdad"),
        ("fr", "arbre", "c'est l'arbre, non", "c'est dur"),
        ("ja", "ネコ", "これはねこですね", "むずかしいですね"),
        ("ja", "き", "き かな", "すてきですね"),
        ("zh", "飞机", "這是飛機嗎", "这个好难"),
        ("ru", "кошка", "это же кошки", "это сложно"),
    ],
)
def test_a_line_of_chat_is_read_in_the_word_s_language(language, word, telling, harmless):
    assert gives_away(telling, word, language=language)
    assert not gives_away(harmless, word, language=language)


def test_an_untranslated_word_follows_the_players_languages():
    assert not answers_for("año", ("es",), built_in=False).is_right("ano")
    assert answers_for("die Tür", ("de", "en"), built_in=False).is_right("Tueren")
    own = answers_for("猫", ("es", "ja"), built_in=False)
    assert own.is_right("ねこ") and not own.is_right("gato") and own.name_in("es") == "猫"
    assert is_repeat("ano", "año") and not is_repeat("ano", "año", "es")
    assert (said_in("bike", "de"), said_in("zeitgeist", "de")) == ("Fahrrad", "zeitgeist")


def test_a_bot_s_wrong_guess_is_private_if_it_would_read_as_the_answer(monkeypatch):
    monkeypatch.setattr(Guesser, "look", lambda *_: "pear")
    for languages, verdict in (("es",), Verdict.WRONG), (("de", "es"), Verdict.CLOSE):
        bulb = answers_for("light bulb", languages, built_in=True)
        words = {"languages": languages, "translations": bulb.translations}
        round_ = Round(bulb.word, (), b"", RoundRules(90, False), guessers=[1], **words)
        round_.advance(30)
        assert RacingBots(round_, {1: "hard"}, Stream(1)).look()[0].verdict is verdict


def test_an_offer_has_one_word_of_each_level_and_none_twice_until_the_list_runs_out():
    used, pool = [], first_words()
    fewest = min(sum(level_of(word) == level for word in pool) for level in LEVELS)
    for turn in range(len(pool) // 3):
        offered = offer_for_person((), used, Stream(turn), Bots.ALL, first_only=True)
        assert turn >= fewest or tuple(map(level_of, offered)) == LEVELS
        used += offered
    assert len(set(used)) == len(used) == 150
    last = offer_for_person((), used, Stream(0), Bots.ALL, first_only=True)
    assert len(set(last)) == 3 and set(last) >= set(pool) - set(used)
    again = offer_for_person((), pool, Stream(0), Bots.ALL, first_only=True)
    assert tuple(map(level_of, again)) == LEVELS


def test_bots_know_one_of_the_offers_if_they_guess_too():
    for turn in range(30):
        offered = offer_for_person((), (), Stream(turn), Bots.SOME)
        assert tuple(map(level_of, offered)) == LEVELS and set(offered) & set(guessable_words())
        assert word_for_bot((), Stream(turn), Bots.NONE, first_only=True) in first_words()
    people = {w for turn in range(30) for w in offer_for_person((), (), Stream(turn), Bots.NONE)}
    assert len(people - set(guessable_words())) > 30


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({}, None),
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "de_DE.UTF-8", "LC_ALL": "pt_BR"}, "pt"),
        ({"LANG": "en_US.UTF-8", "LC_MESSAGES": "ja_JP.UTF-8"}, "ja"),
        ({"LANG": "ca_ES.UTF-8", "LANGUAGE": "ca:es"}, "es"),
        ({"LANG": "C.UTF-8", "LANGUAGE": "fr"}, "en"),
        ({"LANG": "POSIX"}, "en"),
        ({"LANG": "fry_NL"}, "en"),
    ],
)
def test_the_locale_is_read_as_gettext_reads_it(environment, language):
    assert locale_language(environment) == language
    assert first_known(["nl", "zh-Hant-TW", "de"]) == "zh"
