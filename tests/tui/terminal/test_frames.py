import pyte
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.segment import Segment
from rich.style import Style

from honor_tui.terminal.backpressure import PATIENCE, WINDOW, Backpressure
from honor_tui.terminal.frames import Frames
from honor_tui.terminal.keyboard import MAX_PASTE, Keyboard

WIDTH, HEIGHT = 12, 3
STYLES = ["none", "bold", "red on blue", "reverse #102030", "underline on #fefefe", "red on red"]
paintings = st.tuples(
    st.integers(0, WIDTH - 1),
    st.integers(0, HEIGHT - 1),
    st.text("ab ▀", max_size=6),
    st.sampled_from(STYLES).map(Style.parse),
    st.booleans(),
)


def new_frames():
    frames = Frames()
    frames.resize(WIDTH, HEIGHT)
    return frames


def seen(output):
    """What an eye could tell of each cell."""
    screen = pyte.Screen(WIDTH, HEIGHT)
    pyte.Stream(screen).feed("\x1b[?7l" + output)
    cells = [screen.buffer[y][x] for y in range(HEIGHT) for x in range(WIDTH)]
    return [
        cell.bg
        if (cell.data == " " or cell.fg == cell.bg != "default")
        and not (cell.reverse or cell.underscore)
        else cell
        for cell in cells
    ]


@settings(max_examples=150)
@given(st.lists(paintings, max_size=12))
def test_the_differences_add_up_to_what_painting_everything_would_show(paintings):
    frames, brief, in_full = new_frames(), "", ""
    for x, y, text, style, send in paintings:
        frames.paint(x, y, [Segment(text, style)])
        in_full += f"\x1b[{y + 1};{x + 1}H{style.render(text[: WIDTH - x])}"
        brief += frames.changes() if send else ""
    assert seen(brief + frames.changes()) == seen(in_full)


def test_only_the_last_of_many_frames_is_sent_and_only_where_it_differs():
    frames = new_frames()
    frames.paint(0, 1, [Segment("score 10")])
    frames.changes()
    for score in range(11, 20):
        frames.paint(0, 1, [Segment(f"score {score}")])
    assert frames.changes() == "\x1b[2;8H9"
    frames.paint(0, 1, [Segment("score 19")])
    assert frames.changes() == ""


def test_what_follows_a_wide_character_is_placed_by_its_own_column():
    frames = new_frames()
    frames.changes()
    frames.paint(0, 0, [Segment("a🎲|")])
    assert "🎲\x1b[1;4H|" in frames.changes()


def test_painting_over_half_of_a_wide_character_clears_the_other_half():
    frames = new_frames()
    frames.paint(0, 0, [Segment("日本語")])
    output = frames.changes()
    frames.paint(1, 0, [Segment("xy")])
    cells = seen(output + frames.changes())
    assert [getattr(cell, "data", " ") for cell in cells[:5]] == [" ", "x", "y", " ", "語"]


def test_an_escape_code_in_painted_text_never_reaches_the_terminal():
    frames = new_frames()
    frames.changes()
    frames.paint(0, 0, [Segment("a\x1b]2\x07\x9bb")])
    assert frames.changes() == "\x1b[1;1Ha]2b"


def test_a_link_is_behind_until_the_terminal_replies_or_the_reply_is_given_up():
    backpressure = Backpressure()
    backpressure.replied()
    assert backpressure.sent(WINDOW + 1, now=0)
    assert backpressure.behind(now=1)
    backpressure.replied()
    assert not backpressure.behind(now=1)
    backpressure.sent(WINDOW + 1, now=2)
    assert backpressure.behind(now=2 + PATIENCE)
    assert not backpressure.behind(now=3 + PATIENCE)


def test_a_terminal_that_never_replies_is_asked_once_and_never_waited_for():
    backpressure = Backpressure()
    assert [backpressure.sent(WINDOW + 1, now) for now in range(3)] == [True, False, False]
    assert not backpressure.behind(now=3)
    assert not backpressure.owed


def test_junk_from_the_keyboard_does_not_stop_the_next_key():
    keyboard = Keyboard()
    for junk in (b"\xff\xfe\xc3", b"\x1b[99999999u", b"\x1b[48;9999;9999;0;0t"):
        assert all(hasattr(message, "key") for message in keyboard.read(junk))
        assert keyboard.read(b"x")[-1].key == "x"


def test_a_character_may_arrive_in_two_reads():
    keyboard = Keyboard()
    assert keyboard.read(b"\xc3") == []
    assert [event.character for event in keyboard.read(b"\xa9")] == ["é"]


def test_a_huge_paste_is_cut_short_and_none_of_it_is_taken_for_keys():
    keyboard = Keyboard()
    reads = [b"\x1b[200~", *[b"q" * 4096] * 100, b"q\x1b[20", b"1~x"]
    paste, key = (message for data in reads for message in keyboard.read(data))
    assert MAX_PASTE <= len(paste.text) + 6 <= MAX_PASTE + 4096
    assert key.key == "x"
