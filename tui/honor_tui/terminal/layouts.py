"""Finds the Latin key under a Cyrillic or Greek letter, so that shortcuts work on those layouts."""

_LAYOUTS = {
    # Russian, then the letters that Ukrainian and Belarusian put on its keys.
    "йцукенгшщзхъфывапролджэячсмитьбю": "qwertyuiop[]asdfghjkl;'zxcvbnm,.",
    "іїєў": "s]'o",
    # The Greek layout has a semicolon on Q, which can't be told from any other semicolon.
    "ςερτυθιοπασδφγηξκλζχψωβνμ": "wertyuiopasdfghjklzxcvbnm",
}
_SMALL = {
    letter: key
    for letters, keys in _LAYOUTS.items()
    for letter, key in zip(letters, keys, strict=True)
}
_KEYS = _SMALL | {letter.upper(): key.upper() for letter, key in _SMALL.items()}


def latin(name: str) -> str:
    """A character or a key's name, as on a US keyboard: "е" is "t", and "ctrl+ψ" is "ctrl+c"."""
    modifiers, plus, key = name.rpartition("+")
    return modifiers + plus + _KEYS.get(key, key)
