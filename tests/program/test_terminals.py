"""The real program on a real pty, in each kind of terminal."""

import base64
import re
import signal
import subprocess

import pytest

pytest.importorskip("termios", reason="Windows has no pty")

from harness.window import HONOR, MODERN, Window
from honor_net.storage.folders import saves_dir
from honor_net.storage.saved_game import load_game
from honor_tui.settings import store_settings
from tests.support.windows import play, turn

UTF8 = {"LANG": "C.UTF-8"}
MODES = {
    "true colour": ({"env": MODERN}, {"true"}),
    "256, light": ({"env": UTF8 | {"TERM": "xterm-256color"}, "light": True}, {"256"}),
    "16": ({"env": UTF8 | {"TERM": "xterm"}}, {"16"}),
    "no colour": ({"env": MODERN | {"NO_COLOR": "1"}}, set()),
    "ascii": ({"env": {"TERM": "xterm", "LANG": "C"}}, {"16"}),
}


def game(game_id="amulet", *flags, **window):
    quick = ("--seed", "1", "--pace", "0", "--motion", "off")
    return Window([*HONOR, "play", game_id, "--name", "Fox", *quick, *flags], **window)


def canvas(**window):
    window = Window([*HONOR, "sketch", "--role", "draw", "--rule", "timer=180"], **window)
    window.see("Choose a word")
    window.press("enter")
    window.see("pen down")
    return window


def kinds_of_colour(output):
    kinds = set()
    for codes in re.findall(rb"\x1b\[([\d;]+)m", bytes(output)):
        for code in re.findall(rb"[34]8;2;\d+;\d+;\d+|[34]8;5;\d+|\d+", codes):
            if b";" in code:
                kinds.add("true" if code[3:4] == b"2" else "256")
            elif int(code) >= 30 and int(code) % 10 < 8:
                kinds.add("16")
    return kinds


def check_mode(window, mode):
    assert kinds_of_colour(window.output) == MODES[mode][1]
    assert window.output.isascii() == (mode == "ascii")
    if mode in ("true colour", "256, light"):
        assert (min(bytes.fromhex(window.screen.buffer[0][0].bg)) > 128) == ("light" in mode)


def inked(window, columns, y):
    """Whether all these cells differ from a part of the canvas that no test draws on."""

    def seen(cell):
        return cell.bg if cell.data == " " and not cell.reverse else cell

    paper = seen(window.screen.buffer[18][52])
    return all(seen(window.screen.buffer[y][x]) != paper for x in columns)


@pytest.mark.parametrize("game_id", ["amulet", "sticky-pit"])
@pytest.mark.parametrize("mode", MODES)
def test_each_game_is_played_by_keys_in_each_mode(game_id, mode):
    with game(game_id, **MODES[mode][0]) as window:
        play([window], until=lambda: turn(window) >= 6)
        check_mode(window, mode)
        shapes = "OA#" if mode == "ascii" else "●▲■"
        for shape, name in zip(shapes, ("Fox", "Puddle", "Rivet"), strict=True):
            window.see(f"{shape} {name}")


@pytest.mark.parametrize("mode", MODES)
def test_the_canvas_shows_a_stroke_by_keys_and_by_mouse_in_each_mode(mode):
    with canvas(**MODES[mode][0]) as window:
        assert not inked(window, [32], 11) or not inked(window, [38], 11)
        window.press("space", *["right"] * 4, "space")
        window.until(lambda: inked(window, range(30, 41), 11))
        assert not inked(window, [12], 6)
        for action, x in (("down", 8), ("drag", 24), ("up", 24)):
            window.mouse(action, x, 6)
        window.until(lambda: inked(window, range(8, 21), 6))
        check_mode(window, mode)


def test_keys_and_drags_that_arrive_in_one_burst_keep_their_order():
    rows = range(4, 16, 2)
    with canvas() as window:
        with window.held_up():
            for y in rows:
                window.press("l", "k", "k", "1")
                for action, x in (("down", 8), ("drag", 12), ("drag", 16), ("up", 24)):
                    window.mouse(action, x, y)
                window.press("f")
        window.until(lambda: all(inked(window, range(8, 24), y) for y in rows))
        assert not inked(window, [4], 10)


def test_resizing_in_mid_stroke_loses_nothing():
    with canvas() as window:
        window.mouse("down", 8, 6)
        window.mouse("drag", 20, 6)
        window.until(lambda: inked(window, range(8, 17), 6))
        window.resize(60, 20)
        window.see("needs 80x24")
        window.resize(160, 50)
        window.until(lambda: "Esc" in window.rows[49])
        window.resize(80, 24)
        window.until(lambda: "Esc" in window.rows[23])
        window.mouse("drag", 40, 6)
        window.mouse("up", 40, 6)
        window.until(lambda: inked(window, range(8, 37), 6))


def test_a_window_that_is_too_small_is_told_the_size_and_the_game_then_goes_on():
    with game(size=(79, 24)) as window:
        window.see("needs 80x24. This window is 79x24")
        window.resize(1, 1)
        window.resize(120, 40)
        play([window], until=lambda: turn(window) >= 1)
        window.until(lambda: "Esc" in window.rows[39])


def test_wide_names_leave_the_grid_as_it_was():
    def edges(name):
        with game("sticky-pit", "--name", name) as window:
            window.see("(?s)Your move.*Esc menu")
            cells = window.screen.buffer
            return {(x, y) for y in range(24) for x in range(80) if cells[y][x].data in {*"│╮╯"}}

    assert edges("狐🦊e\u0301👩\u200d🚀") == edges("Fox") != set()


def test_joined_emoji_in_a_name_reach_the_terminal_whole():
    with game("sticky-pit", "--name", "👩🏽\u200d🚀🇯🇵❤\ufe0f") as window:
        window.see("(?s)Your move.*Esc menu")
        for cluster in ("👩🏽\u200d🚀", "🇯🇵", "❤\ufe0f"):
            assert f"H{cluster}\x1b".encode() in window.output


def test_a_phrase_from_an_input_method_is_typed_and_ctrl_c_quits_on_a_cyrillic_layout():
    with Window([*HONOR, "sketch", "--role", "guess", "--rule", "timer=180"]) as window:
        window.see("(?i)enter guess")
        window.type(b"\x1b[32;;12495:12531:12496:12540:12464u")
        window.see("ハンバーグ", seconds=20)
        window.type(b"\x1b[1089;5u")
        assert window.wait() == 0
        assert window.restored


def test_options_before_the_command_take_effect():
    with Window([*HONOR, "--ascii", "--name", "Vixen", "play", "amulet"]) as window:
        window.see("O Vixen", seconds=30)
        assert window.output.isascii()


@pytest.mark.parametrize("how", ["menu", "ctrl+c", signal.SIGTERM, signal.SIGHUP, "closed"])
def test_every_way_out_keeps_the_game_and_restores_the_terminal(how):
    with game() as window:
        play([window], until=lambda: turn(window) >= 2)
        if how == "menu":
            window.press("escape")
            window.see("Leave the table")
            window.press("up", "enter")
        elif how == "ctrl+c":
            window.press("ctrl+c")
        elif how == "closed":
            window.hang_up()
        else:
            window.process.send_signal(how)
        assert window.wait() == 0
        assert how == "closed" or window.restored
        assert b"Traceback" not in window.output
    (save,) = saves_dir().iterdir()
    assert load_game(save).steps[-1].turn >= 2


@pytest.mark.parametrize("wanted", [True, False])
def test_the_bell_and_the_title_call_the_player_unless_turned_off(wanted):
    store_settings(bell=wanted, window_title=wanted)
    with game() as window:
        play([window], until=lambda: turn(window) >= 4)
        titles = re.findall(rb"\x1b\]2;(.*?)\x07", window.output)
        assert any(b"Your move" in title for title in titles) == bool(titles) == wanted
        assert (b"\x07" in re.sub(rb"\x1b\]2+;.*?\x07", b"", window.output)) == wanted


def test_one_key_copies_the_invite_that_stands_alone_on_its_row():
    with Window([*HONOR, "host", "amulet", "--listen", "127.0.0.1:0"]) as window:
        invite = window.see(r"(?m)^ *(honor join \S+) *$")[1]
        window.press("c")
        request = b"\x1b]52;c;" + base64.b64encode(invite.encode()) + b"\x07"
        window.until(lambda: request in window.output)


def test_with_no_terminal_the_message_points_to_the_ways_that_need_none():
    done = subprocess.run(HONOR, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert "--autopilot" in done.stderr
    assert "watch --text" in done.stderr
