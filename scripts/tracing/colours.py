"""Reads colours.txt, whose header explains it."""

from functools import cache
from pathlib import Path

_INKS = ("paper", "black", "red", "orange", "yellow", "green", "blue", "purple", "brown")
_INSTRUCTIONS = ("fill", "swap", "fine", "one-way", "icon")


@cache
def instructions() -> dict[str, list[list[str]]]:
    """By word."""
    found: dict[str, list[list[str]]] = {}
    for line in Path(__file__).with_name("colours.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            instruction, words = line.split(": ")
            if instruction.split()[0] not in _INSTRUCTIONS:
                raise SystemExit(f"colours.txt has an unknown instruction: {instruction}.")
            for word in words.split(", "):
                found.setdefault(word, []).append(instruction.split())
    return found


def told(word: str, instruction: str) -> list[list[str]]:
    """The arguments of each such instruction for the word."""
    return [rest for name, *rest in instructions().get(word, ()) if name == instruction]


def ink_pairs(word: str, instruction: str) -> list[tuple[int, int]]:
    return [(_INKS.index(one), _INKS.index(other)) for one, other in told(word, instruction)]
