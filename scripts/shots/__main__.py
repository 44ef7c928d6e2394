"""Plays the real program on a pty, and saves what it shows in screenshots/."""

import os
import re
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from harness.namespaces import Namespace, network
from harness.window import HONOR, Window
from honor_core.registry import GAMES
from honor_net.storage.folders import saves_dir
from honor_tui.settings import store_settings
from scripts.shots.camera import Film, photograph, snap

FOLDER = Path(__file__).resolve().parents[2] / "screenshots"
SMALL, LARGE = (80, 24), (120, 40)
HURRY = ("--pace", "0", "--motion", "off")
SEEDS = {"amulet": "11", "sticky-pit": "4", "doodle": "3"}
LONGEST_ROUND = 120
BOAT = (
    "k 1 p 8,14 48,14 41,17 15,17 8,14",
    "k 28,14 28,3",
    "27,3 11,13 27,13",
    "30,5 44,13 30,13 30,5",
    "f 8 28,16",
    "2 24,11",
    "4 34,11",
    "o 3 46,3 53,7",
    "f 4 49,5",
    "p k 6 1,18 5,17 9,19 14,18 19,19 24,18 29,19 34,18 39,19 44,18 49,19 53,17 56,18",
)
"""A line is some keys, then one drag of the mouse through these cells."""


def game(name: str, size: tuple[int, int] = SMALL, *flags: str) -> Window:
    return Window([*HONOR, "play", name, "--seed", SEEDS[name], *flags], size=size)


def play_until(window: Window, turn: int, sign: str) -> None:
    """Take each suggestion and give up each round, until the screen matches on a late turn."""
    for _ in range(2000):
        window.see("Esc")
        window.settle(0.15)
        now = re.search(r"Turn (\d+)", window.rows[0])
        if (not turn or (now and int(now[1]) >= turn)) and re.search(sign, window.text):
            return
        window.press(*("\x07\x07" if "you guess" in window.rows[0] else ["enter"]))
    raise RuntimeError(f"{sign!r} never came up:\n{window.text}")


def home() -> None:
    with Window(HONOR) as window:
        window.see("Esc quit")
        photograph(window, FOLDER / "home.png")


def boards() -> None:
    for name, turn, sign in (("amulet", 16, "←→ pick"), ("sticky-pit", 17, "Tab pawn")):
        with game(name, SMALL, *HURRY) as window:
            play_until(window, turn, sign)
            photograph(window, FOLDER / f"{name}.png")
            window.resize(*LARGE)
            photograph(window, FOLDER / f"{name}-large.png")


def ending() -> None:
    with game("amulet", SMALL, *HURRY) as window:
        play_until(window, 0, "What next")
        photograph(window, FOLDER / "end.png")


def drawing_screen() -> Window:
    window = Window([*HONOR, "sketch", "--role", "draw", "--level", "easy", "--seed", "1"])
    window.see("Choose a word")
    window.press(*"sailboat", "enter")
    window.see("pen down")
    return window


def draw(window: Window, between: Callable[[], object]) -> None:
    for line in BOAT:
        action = "down"
        for word in line.split():
            if "," in word:
                x, y = map(int, word.split(","))
                window.mouse(action, x, y)
                action = "drag"
                between()
            else:
                window.press(word)
        window.mouse("up", x, y)


def pictionary() -> None:
    with drawing_screen() as window:
        draw(window, lambda: None)
        photograph(window, FOLDER / "pictionary.png")


def doodle() -> None:
    """The second round: a bot draws, and the first few have got it."""
    words = Path(os.environ["HONOR_HOME"], "words.txt")
    words.write_text("octopus\nanchor\nseaweed\n", encoding="utf-8")
    seats = "you,easy,medium,hard,easy,easy"
    with game(
        "doodle", SMALL, "--seats", seats, "--rule", "own=on", "--words", str(words)
    ) as window:
        window.see("Choose a word")
        window.press(*"sailboat", "enter")
        window.see("pen down")
        draw(window, lambda: None)
        window.press("enter", "enter")
        window.see("Your guess", LONGEST_ROUND)
        for guess in ("ghost", "spider", "jellyfish"):
            window.see(r"\b8[0-7] s", LONGEST_ROUND)
            window.press(*guess, "enter")
            window.see(f"✗ {guess}")
        window.see("2 of 5 got it", LONGEST_ROUND)
        window.press(*"squ")
        window.see("squ")
        snap(window, FOLDER / "doodle.png")


def podium() -> None:
    seats = ("--seats", "you,easy,medium,easy,medium,easy,medium,easy")
    with game("doodle", SMALL, *seats, "--autopilot", "hard", *HURRY) as window:
        window.wait()
    (save,) = saves_dir().glob("*.honor")
    with Window([*HONOR, "resume", str(save)]) as window:
        window.see("What next")
        photograph(window, FOLDER / "podium.png")


def lobby() -> None:
    """A room has a code only on a network, so this one is in namespaces of its own."""
    with network(2) as (home, other), ExitStack() as stack:

        def window(machine: Namespace, *arguments: str) -> Window:
            return stack.enter_context(Window(machine.command([*HONOR, *arguments])))

        host = window(home, "host", "sticky-pit", "--seats", "you,open,open,open")
        code = host.see(r"honor join (\d{4})\b")[1]
        for command, name in (("watch", "Ox"), ("join", "Hen"), ("join", "Owl")):
            guest = window(other, command, code, "--name", name)
            guest.see("Seats")
            host.see(name)
        guest.press("t", *"Ready when you are!", "enter")
        host.see("Ready when")
        photograph(host, FOLDER / "lobby.png")
        host.resize(*LARGE)
        photograph(host, FOLDER / "lobby-large.png")


def demo() -> None:
    film = Film()
    with Window(HONOR) as window:
        window.see("Esc quit")
        film.roll(window, 1.5)
    for name in ("amulet", "sticky-pit"):
        with game(name, SMALL, *HURRY) as window:
            play_until(window, 9, "Enter (spin|roll) ")
        with Window([*HONOR, "resume"]) as window:
            window.see("Your move")
            for _ in range(2):
                film.roll(window, 0.8)
                if "Enter skip" not in window.text:
                    window.press("enter")
                film.roll(window, 1.4)
            film.roll(window, 2.5)
    with drawing_screen() as window:
        draw(window, lambda: film.roll(window, 0.1))
        window.press("enter", "enter")
        film.roll(window, 3)
    film.save(FOLDER / "demo.gif")


def phones() -> None:
    from scripts.shots.phones import photograph_phones

    photograph_phones(FOLDER / "phones.png")


SCENES: dict[str, Callable[[], None]] = {
    scene.__name__: scene
    for scene in (home, boards, ending, pictionary, doodle, podium, lobby, phones, demo)
}


def main(chosen: list[str]) -> None:
    if not set(chosen) <= set(SCENES):
        sys.exit(f"Choose from: {', '.join(SCENES)}.")
    os.environ["HONOR_NEARBY"] = "off"
    FOLDER.mkdir(exist_ok=True)
    for name in chosen or SCENES:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["HONOR_HOME"] = folder
            store_settings(name="Fox", offered=list(GAMES))
            SCENES[name]()
        print(name, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
