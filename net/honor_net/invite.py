"""The one line that brings someone to a table: a broker's address, and a code or a name.

The topic and the secret-box key both derive from the code, so the broker learns neither the code
nor anything that is said under the topic.
"""

import os
import re
import unicodedata
from contextlib import suppress
from dataclasses import field, replace

from honor_core.frozen import frozen
from honor_net.address import MAX_LENGTH, Address, parse_escaped
from honor_net.errors import InviteError

__all__ = ["CODE_BYTES", "MAX_NAME", "Invite", "parse_invite", "read_public_name"]

CODE_BYTES = 10
MAX_NAME = 24
"""Shorter than a private table's topic, so that no public table can take one."""

# Crockford's base 32, which leaves out the letters that are misread as digits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_CODE_LENGTH = 16
_MISREAD = str.maketrans("OIL", "011", "-_")
_NAME = re.compile(rf"[a-z0-9][a-z0-9_-]{{0,{MAX_NAME - 1}}}")
_WRAPPING = " \"'`<>()“”‘’«»„*"
_LEAD_IN = re.compile(r"^(?:\$ )?(?:invite: |(?:\S*honor|scripts/play) (?:join|watch) )", re.I)
_BEFORE = r"(?<!\S)(?P<before>\S+) ?/ ?"
_DASHED = r"(?P<last>(?:[A-Za-z0-9]{4}- ?){3}[A-Za-z0-9]{4})(?![A-Za-z0-9])"
_IN_A_SENTENCE = (
    _BEFORE + _DASHED,
    _BEFORE + rf"(?P<last>(?i:public)/[\w-]+)(?=[{_WRAPPING}\].,;:!?。/]*(?: |$))",
    # With no dashes, only a digit tells a code from four short words.
    _BEFORE + r"(?=.{0,18}\d)(?P<last>(?:[A-Za-z0-9][ -]?){15}[A-Za-z0-9])(?![A-Za-z0-9])",
    # A mistyped code, so that the error is about that.
    _BEFORE + r"(?P<last>(?:\w+-){2,}\w+)",
    r"(?P<before>)(?<![\w/-])" + _DASHED,
)
"""What to look for among other words, the most reliable first."""
_GLUED_ON = re.compile(r"^.*[(<\"“‘«„`]|^[^\W\d]+[:,!?](?=[\w-]+\.|\w+://)")
_PIECE_OF_ADDRESS = re.compile(r"\w[.@:-]\w|://|\w[@-]$|\d[.:]$")
_FORM = "Paste the host's whole line, which looks like 192.168.1.20/7KQ2-M9XD-4TRB-H3WE."


@frozen
class Invite:
    address: Address
    code: bytes | None = field(repr=False)
    public: str | None

    @classmethod
    def new(cls, address: Address, public: str | None = None) -> "Invite":
        if public is not None:
            return cls(address, None, read_public_name(public))
        return cls(address, os.urandom(CODE_BYTES), None)

    @property
    def topic(self) -> str:
        return f"honor/{self.public or self._derive(b'honor topic', 16).hex()}"

    @property
    def box_key(self) -> bytes | None:
        return None if self.code is None else self._derive(b"honor box key", 32)

    @property
    def reach(self) -> str | None:
        """A warning, if the invite does not work from everywhere."""
        if self.address.is_loopback:
            return "This invite works on the host's machine only, or through an SSH tunnel to it."
        if self.address.is_private:
            return "This invite works on this network only: the host's own, or a VPN into it."
        return None

    @property
    def name(self) -> bytes | str:
        """Its code, or its public name."""
        return self.code or self.public or ""

    def named(self, name: bytes | str) -> "Invite":
        """The invite for that code or public name on the same broker."""
        code, public = (name, None) if isinstance(name, bytes) else (None, name)
        return replace(self, code=code, public=public)

    def following(self, salt: bytes) -> "Invite":
        """The invite of a rematch, which each peer of this table can work out for itself."""
        if self.public is None:
            return replace(self, code=self._derive(b"honor rematch", CODE_BYTES, salt))
        stem = re.sub(r"_[0-9a-f]{4}$", "", self.public)[: MAX_NAME - 5]
        return replace(self, public=f"{stem}_{self._derive(b'honor rematch', 2, salt).hex()}")

    def __str__(self) -> str:
        # Capitals in a user name or a path are escaped, so that they survive a change of case.
        address = re.sub(r"%..|[A-Z]", _escape_capital, self.address.escaped)
        if self.code is None:
            return f"{address}/public/{self.public}"
        number = int.from_bytes(self.code, "big")
        letters = "".join(_ALPHABET[number >> 5 * n & 31] for n in reversed(range(_CODE_LENGTH)))
        return f"{address}/{'-'.join(re.findall('....', letters))}"

    def _derive(self, purpose: bytes, size: int, salt: bytes = b"") -> bytes:
        from nacl.hashlib import blake2b

        return blake2b(salt, digest_size=size, key=self.code or b"", person=purpose).digest()


def read_public_name(text: str) -> str:
    name = "-".join(text.lower().split())
    if not _NAME.fullmatch(name):
        raise InviteError(
            f"{text[:40]!r} can't be a public table's name.",
            advice=f"Use up to {MAX_NAME} letters (a to z), digits and dashes, such as "
            "friday-night.",
        )
    return name


def parse_invite(
    text: str, broker: Address | None = None, cafile: str | os.PathLike[str] | None = None
) -> Invite:
    """Read an invite, alone or in a sentence.

    A `broker` replaces its address, and then a topic or a name will do.
    """
    if len(text) > MAX_LENGTH:
        raise InviteError("That is too long to be an invite.", advice=_FORM)
    text = _unwrap(text)
    whole = text.replace("—", "-").replace(" ", "")
    if " " not in text and "—" not in text:
        with suppress(InviteError):
            return _read(whole, broker, cafile)
    errors = []
    for pattern in _IN_A_SENTENCE:
        found = set()
        for match in re.finditer(pattern, text.replace("—", " ")):
            for reading in _readings(match):
                try:
                    found.add(_read(reading, broker, cafile))
                    break
                except InviteError as error:
                    errors.append(error)
        if len(found) > 1:
            raise InviteError(
                "That has more than one invite in it.", advice="Paste only the one you want."
            )
        if found:
            return found.pop()
        if errors:
            raise errors[-1]
    return _read(whole, broker, cafile)


def _readings(match: re.Match[str]) -> list[str]:
    """The ways to read a match, the likeliest first."""
    last, earlier = match["last"].replace(" ", ""), match.string[: match.start()].split()
    if not match["before"]:
        return [last]
    alone = f"{_GLUED_ON.sub('', match['before']).lstrip(_WRAPPING)}/{last}"
    # A line that was wrapped in the middle of its address is not a sentence.
    broken = earlier and all(map(_PIECE_OF_ADDRESS.search, earlier))
    return ["".join([*earlier, alone]), alone] if broken else [alone]


def _read(text: str, broker: Address | None, cafile: str | os.PathLike[str] | None) -> Invite:
    if not text:
        raise InviteError("The invite is empty.", advice=_FORM)
    before, _, last = text.removesuffix("/#").rstrip("/").rpartition("/")
    place, _, marker = before.rpartition("/")
    bare = before.lower() in ("honor", "public") or (broker and not before)
    spelled_out = place and marker.lower() == "public" and not place.endswith(":/")
    if spelled_out or (bare and not _looks_like_code(last)):
        code, public = None, read_public_name(last)
    elif before or _looks_like_code(last):
        place, code, public = before, _read_code(last), None
    else:
        raise InviteError(
            "That is not an invite: it needs an address, a / and a code.", advice=_FORM
        )
    if broker is None and not place:
        raise InviteError(
            "That names a table, but not the broker that it is on.",
            advice="Paste the whole invite, or add --broker URL.",
        )
    return Invite(broker or parse_escaped(_fold_case(place), cafile), code, public)


def _unwrap(text: str) -> str:
    """Take off what chat programs and people put around and inside an invite."""
    kept = []
    for char in unicodedata.normalize("NFKC", text):
        category = unicodedata.category(char)
        # An em dash may join two parts of a code, or part an invite from the words around it.
        if (category == "Pd" and char != "—") or char == "−":
            kept.append("-")
        elif category != "Cf":
            kept.append(char)
    text = " ".join("".join(kept).split())
    while (shorter := _LEAD_IN.sub("", text).lstrip(_WRAPPING).rstrip(_WRAPPING + ".,;!")) != text:
        text = shorter
    return text


def _fold_case(place: str) -> str:
    """A user name or a password that was typed in by hand keeps its capitals."""
    return place.lower() if place.isupper() else place


def _looks_like_code(text: str) -> bool:
    return re.fullmatch(r"(\w{4}-){3}\w{4}|(?=.*\d)\w{16}", text) is not None


def _read_code(text: str) -> bytes:
    letters = text.upper().translate(_MISREAD)
    if strange := next((char for char in letters if char not in _ALPHABET), None):
        raise InviteError(f"An invite's code never has {strange!r} in it.", advice=_FORM)
    if len(letters) != _CODE_LENGTH:
        raise InviteError(
            f"An invite's code has {_CODE_LENGTH} letters and digits, "
            f"and this one has {len(letters)}.",
            advice=_FORM,
        )
    number = sum(_ALPHABET.index(char) << 5 * n for n, char in enumerate(reversed(letters)))
    return number.to_bytes(CODE_BYTES, "big")


def _escape_capital(match: re.Match[str]) -> str:
    return match[0] if match[0].startswith("%") else f"%{ord(match[0]):02X}"
