"""Words in other languages, on the screen and on the command line."""

import pytest

from honor_core.sketch.hints import hint
from honor_core.sketch.languages import LANGUAGES
from honor_core.sketch.pictures import drawable_words
from honor_core.sketch.vocabulary import known_words
from honor_core.sketch.word_table import all_words, answers_in
from honor_tui.cli import main
from honor_tui.kit.lines import width_of
from honor_tui.kit.look import Look
from honor_tui.kit.surface import Surface
from honor_tui.pages.settings import SettingsPage
from honor_tui.serve.process import environment
from honor_tui.settings import load_settings, store_settings
from honor_tui.sketch import banner
from honor_tui.sketch.layout import arrange
from honor_tui.sketch.practice_screen import PracticeScreen
from honor_tui.start import ShowPage
from tests.support.app import running
from tests.support.sketching import Clock
from tests.support.web import web_party


def painted(paint):
    """The banner of an 80x24 screen, which has a header and a footer, without its spaces."""
    surface = Surface(*arrange(80, 22).banner.size)
    paint(surface)
    return "".join(surface.text().split())


@pytest.mark.parametrize("language", LANGUAGES)
def test_hints_and_words_fit_the_screen_in_every_script(language):
    def width(answers):
        return width_of(answers[0]) + width_of(hint(answers[0], 1, b"", answers[1:], language))

    entries = sorted((answers_in(word, language) for word in all_words()), key=width)
    for word, *others in (*entries[-40:], *entries[::40]):
        shown = hint(word, 1, word.encode(), others, language)
        lengths = ",".join(str(len(part)) for part in shown.split())
        letters = "".join(c if c == "ß" else c.upper() for c in shown if c != " ")
        assert painted(lambda s, h=shown: banner.paint_hint(s, h)) == f"{letters}({lengths})"
        told = painted(lambda s, w=word: banner.paint_word(s, "It was", w, Look()))
        assert told.casefold() == f"Itwas{word}".replace(" ", "").casefold()


def test_a_note_is_shown_as_it_was_written_after_the_word():
    shown = painted(lambda s: banner.paint_word(s, "Draw", "bat", Look(), meaning="animal"))
    assert shown == "DrawBAT(animal)"


async def test_practice_is_searched_drawn_and_guessed_in_japanese():
    clock = Clock()

    def page():
        return PracticeScreen("Fox", role="draw", seed=1, clock=clock, language="ja")

    async with running(ShowPage(page)) as person:
        await person.reach("PracticeScreen")
        await person.press("tab", *"イエ", "enter")
        await person.see("Draw  家")
        assert person.page.round.view.hint == "__"


async def test_the_setting_starts_from_the_locale_and_a_flag_lasts_one_run(monkeypatch):
    monkeypatch.setenv("LC_ALL", "pt_BR.UTF-8")
    monkeypatch.delenv("LANGUAGE")
    async with running(language="ru") as person:
        assert person.app.pilot().language == "ru"
        person.app.change_settings(bell=False)
    async with running() as person:
        assert person.app.pilot().language == "pt"
        person.app.push_screen(SettingsPage())
        await person.see("auto (Portuguese)")
        await person.press("down", "down", "left")
        assert load_settings().word_language == person.app.pilot().language == "zh"
    store_settings(language="from a later release")
    assert (load_settings().bell, load_settings().word_language) == (False, "pt")


def test_an_ssh_guest_has_their_own_locale_and_not_the_server_s(tmp_path):
    sent = {"LANG": "ca_ES.UTF-8", "LANGUAGE": "ca:es"}
    assert environment(tmp_path, sent).items() >= sent.items()
    assert "LANGUAGE" not in environment(tmp_path, {})


async def test_a_phone_starts_from_its_browser_and_keeps_its_choice(tmp_path):
    async with web_party(tmp_path) as party:
        phone = await party.client().connect(languages=["nl", "fr-CA", "en"])
        await phone.send("join", name="Bea", watch=False)
        await phone.until(lambda: "screen" in phone.state)
        await phone.press("menu")
        assert (await phone.until(lambda: phone.control("language")))["value"] == "fr"
        await phone.press("language", "pl")
        await phone.until(lambda: phone.control("language")["value"] == "pl")
        await party.start()
        again = await party.client(token=phone.token).connect(languages=["fr"])
        await again.until(lambda: "screen" in again.state)
        await again.press("menu")
        assert (await again.until(lambda: again.control("language")))["value"] == "pl"


def test_honor_words_prints_each_list_in_any_language(capsys, monkeypatch):
    def printed(*flags):
        assert main(["words", *flags]) == 0
        return capsys.readouterr().out.splitlines()

    monkeypatch.setenv("LANGUAGE", "de")
    assert printed() == list(known_words())
    assert printed("--all") == list(all_words())
    assert set(printed("--drawable")) == set(drawable_words())
    for flags in (), ("--all",), ("--drawable",):
        german = printed(*flags, "--language", "de")
        assert german[printed(*flags).index("door")] == "Tür"
    assert main(["words", "--language", "xx"]) == main(["words", "--all", "--drawable"]) == 2
    assert "no words in 'xx'. Use one of en, es" in capsys.readouterr().err
