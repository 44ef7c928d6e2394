import sys

import pytest

from honor_tui.terminal.capabilities import NO_COLOUR, TRUE_COLOUR, judge
from honor_tui.terminal.query import Answer, read_answer


@pytest.mark.parametrize(
    ("environ", "colours"),
    [
        ({"TERM": "xterm"}, 16),
        ({"TERM": "linux"}, 16),
        ({"TERM": "xterm-256color"}, 256),
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor"}, TRUE_COLOUR),
        ({"TERM": "xterm-kitty"}, TRUE_COLOUR),
        ({"TERM": "xterm-256color", "WT_SESSION": "1"}, TRUE_COLOUR),
        ({"TERM": "screen.xterm-256color", "COLORTERM": "truecolor"}, 256),
        ({"TERM": "screen-256color", "TMUX": "x", "COLORTERM": "truecolor"}, TRUE_COLOUR),
        ({"TERM": "screen-256color", "TMUX": "x", "STY": "1", "COLORTERM": "truecolor"}, 256),
        ({"TERM": "vt100"}, NO_COLOUR),
        ({"TERM": "xterm-kitty", "NO_COLOR": "1"}, NO_COLOUR),
        ({"TERM": "xterm", "NO_COLOR": ""}, 16),
    ],
)
def test_colour_depth(environ, colours, monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    assert judge(environ, Answer()).colours == colours


@pytest.mark.parametrize(
    ("environ", "terminal_says", "unicode"),
    [
        ({"LANG": "en_GB.UTF-8"}, False, True),
        ({"LC_CTYPE": "UTF-8"}, False, True),
        ({"LANG": "de_DE.utf8", "LC_ALL": "C"}, True, False),
        ({"LANG": "de_DE.ISO-8859-1"}, True, False),
        ({"LANG": "C", "WT_SESSION": "1"}, False, True),
        ({}, True, True),
        ({}, False, False),
    ],
)
def test_the_locale_decides_unicode_and_the_terminal_if_it_does_not(
    environ, terminal_says, unicode, monkeypatch
):
    monkeypatch.setattr(sys, "platform", "linux")
    assert judge(environ, Answer(unicode=terminal_says)).unicode is unicode


def test_the_terminals_own_word_on_its_background_beats_the_environments():
    assert judge({"COLORFGBG": "0;15"}, Answer()).light
    assert not judge({"COLORFGBG": "0;15"}, Answer(light=False)).light
    assert not judge({"COLORFGBG": "15;default;0"}, Answer()).light


def test_keys_typed_around_the_replies_are_kept():
    reply = b"a\x1b]11;rgb:fd/f6/e3\x07b\x1b[5;2R\r"
    assert read_answer(reply) == Answer(light=True, unicode=True, typed_ahead=b"ab\r")
    assert read_answer(b"\x1b]11;rgb:0000/2b2b/3636\x1b\\\x1b[5;3R") == Answer(light=False)
