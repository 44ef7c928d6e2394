"""Tells the scripts of Chinese and Japanese from the alphabets."""


def is_han(char: str) -> bool:
    """A Chinese character or kanji, which is a word or a part of one by itself."""
    return "\u3400" <= char <= "\u9fff" or "\U00020000" <= char <= "\U0003ffff" or char == "々"


def is_kana(char: str) -> bool:
    return "\u3041" <= char <= "\u30ff"


def is_unspaced(text: str) -> bool:
    """Whether it has characters that are written with no spaces round their words, or emoji."""
    return max(text, default="") >= "\u0e00"
