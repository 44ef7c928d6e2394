"""Checks flags, and turns them into the values that a table is opened with."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from honor_core.errors import UsageError
from honor_core.game import LEVELS, AnyGame
from honor_core.house_rules import settle, split_pairs
from honor_core.seats import is_bot, read_seats
from honor_core.text import plain
from honor_net.plan import Plan
from honor_net.status import Player
from honor_tui.settings import LONGEST_NAME, load_settings, remember_name

if TYPE_CHECKING:
    from honor_net.address import Address
    from honor_net.invite import Invite

MAX_PACE = 60


def read_plan(
    game: AnyGame,
    seats: str | tuple[str, ...],
    rules: list[str] | None,
    seed: int | None,
    words: Path | None,
    name: str | None,
    *,
    encoding: str | None = None,
    column: str | None = None,
    mix: bool = False,
    language: str | None = None,
    warn: Callable[[str], object] | None = None,
) -> Plan:
    kinds = read_seats(game, seats)
    settled = settle(game.house_rules, split_pairs(rules or ()))
    own_words: tuple[str, ...] = ()
    if words or encoding or column or mix:
        from honor_tui.cli.word_list import read_word_list

        own_words = read_word_list(words, encoding, column, mix, language=language, warn=warn)
    return Plan(game, kinds, (Player(read_name(name)),), settled, seed, own_words)


def read_name(given: str | None) -> str:
    """The name to play under, which is remembered for next time."""
    if given is None:
        return load_settings().name
    name = plain(given, LONGEST_NAME)
    if not name:
        raise UsageError("That name has nothing in it that can be shown. Give --name some letters.")
    remember_name(name)
    return name


def read_autopilot(given: str | None) -> str | None:
    level = given if given is None or ":" in given else given.strip().lower()
    if level is not None and not is_bot(level):
        raise UsageError(
            f"There is no bot {given!r}. Give --autopilot {', '.join(LEVELS)} or module:Class."
        )
    return level


def check_pace(seconds: float | None) -> None:
    if seconds is not None and not 0 <= seconds <= MAX_PACE:
        raise UsageError(f"--pace can't be {seconds:g}. Use 0 to {MAX_PACE} seconds.")


def read_broker(url: str | None, cafile: Path | None) -> "Address | None":
    from honor_net.address import parse_broker

    return None if url is None else _check_cafile(parse_broker(url, cafile))


def read_invite(words: list[str], broker: str | None, cafile: Path | None) -> "Invite":
    from honor_net.invite import parse_invite

    invite = parse_invite(" ".join(words), read_broker(broker, cafile), cafile)
    _check_cafile(invite.address)
    return invite


def read_listen(
    listen: str | None, advertise: str | None, broker: str | None
) -> tuple[str, int] | None:
    """Where the embedded broker is to listen, or None for the default."""
    from honor_net.address import parse_listen
    from honor_net.broker import USUAL_PORT, parse_advertise

    if broker is not None and (listen is not None or advertise is not None):
        flag = "--listen" if listen is not None else "--advertise"
        raise UsageError(f"{flag} is for the embedded broker. Use either it or --broker.")
    if advertise is not None:
        parse_advertise(advertise)
    return None if listen is None else parse_listen(listen, USUAL_PORT)


def _check_cafile(address: "Address") -> "Address":
    if address.cafile and not address.uses_tls:
        # Going on would send in the clear what the caller believes is encrypted.
        raise UsageError(
            f"--cafile is for a broker with TLS, and {address.place} is given without it.",
            advice="Put mqtts:// or wss:// in front of the address.",
        )
    return address
