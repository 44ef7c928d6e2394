"""Takes off what copying and pasting put round a list, before its shape is looked at."""

import html
import re
from collections.abc import Sequence

from honor_core.sketch.wordlist.reading import COLOUR_CODES, Reading

_WRAPPER = re.compile(r'"?sep=.?"?[,;]*|\s*```\w*\s*|\s*<!--.*-->\s*')
"""Excel's first line, the fence round a list that was pasted from a chat, or Markdown's comment."""
_FRONT_MATTER = re.compile(r"\A---\n(?:\w+:.*\n(?:[ -].+\n){0,20}?){1,20}---\n")
_HTML = re.compile(r"</?(?:[biu]|em|strong|li|[ou]l|p)>|(&(?:amp|nbsp|apos|\#39);)")
"""What copying from a web page leaves behind."""
_BOX_LINES = str.maketrans(
    dict.fromkeys("│┃║┌┬┐├┼┤└┴┘╭╮╰╯┏┳┓┡╇┩╔╦╗╠╬╣╚╩╝", "|") | dict.fromkeys("─━═", "-")
)
_BOX_RULE = re.compile(r"\s*\+[-=][-=+]*\+\s*")
_WIDE_GAP = re.compile(r"(?<=\w) {3,}+(?=\w)")
_GAP = re.compile(r"(?<=\w) {2,}+(?=\w)")
_SPACED_CJK = re.compile(r"(?:[々ぁ-ヿ㐀-鿿]++[ \u3000]++){2,}[々ぁ-ヿ㐀-鿿]++")
"""These scripts put no spaces inside a phrase, so spaces are between entries."""


def unwrapped(text: str, reading: Reading) -> str:
    """Every line keeps its number."""
    text = COLOUR_CODES.sub("", text.replace("\ufeff", "").replace("\x1a", ""))
    lines = _HTML.sub(lambda found: html.unescape(found[1] or ""), text).splitlines()
    text = "".join("\n" if _WRAPPER.fullmatch(line) else f"{line}\n" for line in lines)
    if front := _FRONT_MATTER.match(text):
        reading.leave_out("front matter", *front[0].splitlines()[1:-1])
        text = "\n" * front[0].count("\n") + text[front.end() :]
    return text


def with_plain_columns(lines: Sequence[str]) -> list[str]:
    """A drawn table becomes Markdown's, and columns that spaces line up get tabs."""
    filled = [line for line in lines if line.strip()]
    gaps = [len(_WIDE_GAP.findall(line)) for line in filled]
    aligned = sum(gaps) > 1 and sum(map(bool, gaps)) * 2 > len(filled)
    return [_with_separators(_GAP.sub("\t", line) if aligned else line) for line in lines]


def _with_separators(line: str) -> str:
    if _BOX_RULE.fullmatch(line):
        return line.replace("+", "|").replace("=", "-")
    if _SPACED_CJK.fullmatch(line.strip()):
        return "、".join(line.split())
    return line.translate(_BOX_LINES)
