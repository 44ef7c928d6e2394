"""Fitting the log and the chat into rows, and counting what has been read."""

import pytest

from honor_net.updates import Said
from honor_tui.kit.chat_log import ChatLine, ChatLog
from honor_tui.kit.chat_painter import chat_rows, one_row
from honor_tui.kit.journal import paint_journal
from honor_tui.kit.lines import text_of, width_of
from honor_tui.kit.palette import PLAIN
from honor_tui.kit.surface import Surface
from tests.support.chat import LONG, NAME, WIDE, WIDE_NAME, squeezed


def line(name, text):
    return ChatLine(text, (name, PLAIN), seated=True)


OK = line("Hen", "ok")


@pytest.mark.parametrize("text", [LONG, WIDE, "x" * 200], ids=["words", "wide", "unbroken"])
@pytest.mark.parametrize("after", [[], ["ok"]])
def test_a_log_entry_that_does_not_fit_keeps_its_start_and_leaves_no_blank_row(text, after):
    surface = Surface(20, 4)
    paint_journal(surface, ["older", f"Fox: {text}", *after])
    rows = [row.rstrip() for row in surface.text().splitlines()]
    assert all(rows) and rows[0].startswith(f"Fox: {text[:3]}")
    assert rows[3 - len(after)].endswith("…") and rows[4 - len(after) :] == after


@pytest.mark.parametrize(("name", "text"), [(NAME, LONG), (WIDE_NAME, WIDE)], ids=["words", "wide"])
@pytest.mark.parametrize("width", [20, 26, 42, 78, 198])
def test_a_long_line_and_its_answer_share_any_box(name, text, width):
    for height in range(2, 30):
        rows = chat_rows([line(name, text), OK], width, height)
        shown = "".join(map(text_of, rows))
        assert all(0 < width_of(row) <= width for row in rows)
        assert shown.startswith(name[:3]) and text[:3] in shown and shown.endswith("Hen: ok")
        whole = squeezed(text) in squeezed(shown)
        assert len(rows) <= height if whole else len(rows) == height and "…" in shown


def test_one_row_holds_a_long_line_beside_its_answers_and_says_where_the_rest_is():
    row = text_of(one_row([line(NAME, LONG), OK, OK], 78, "T: all"))
    assert row.startswith("Maximiliana…: First") and width_of(row) <= 78
    assert row.endswith("…   Hen: ok   Hen: ok   T: all")
    assert text_of(one_row([OK, OK], 78, "T: all")) == "Hen: ok   Hen: ok"


def test_a_spectator_keeps_their_label_when_their_line_is_cut():
    watcher = ChatLine.of(Said(f"{NAME} (watching)", None, LONG), ())
    assert "(watching): First" in text_of(one_row([watcher], 78))


def test_lines_are_read_in_turn_and_only_while_they_are_on_show():
    now = 0
    log, long = ChatLog(lambda: now), line(NAME, LONG)
    for heard in (long, ChatLine("A notice."), OK):
        log.add(heard)
    now += 600
    log.set_shown(True)
    now += 15
    log.set_shown(False)
    now += 600
    assert log.unread() == [long, OK]
    log.set_shown(True)
    now += 6
    assert log.unread() == [OK]
    now += 600
    log.add(long)
    assert log.unread() == [long]
