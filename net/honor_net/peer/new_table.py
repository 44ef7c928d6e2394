"""Writes the first entries of a new table, from a plan."""

from collections.abc import Iterable
from functools import partial

from msgspec import UNSET

from honor_core.errors import UsageError
from honor_core.house_rules import settle
from honor_core.seats import YOU, read_seats
from honor_core.sketch.languages import ENGLISH
from honor_core.sketch.record import MAX_WORD
from honor_core.text import plain
from honor_net.log.lobby import FIRST_PLACE
from honor_net.log.rolls import commit
from honor_net.log.tree import Log
from honor_net.peer.lobby import joining_players
from honor_net.plan import Plan
from honor_net.status import Player
from honor_net.wire.entries import Body, Open, Sit, Words, sign_entry
from honor_net.wire.messages import Join, sign_message
from honor_net.wire.signing import NOTHING, Identity
from honor_net.wire.versions import features_needed, rules_to_log, supported

_WORDS_AN_ENTRY = 1000
_SEEDS = range(-(2**63), 2**63)
_LONGEST_WAIT = 86_400


def append(log: Log, identity: Identity, body: Body) -> None:
    """Sign the next entry of a log that no peer holds yet."""
    parent = log.tip.entry.hash if log.chain else NOTHING
    log.add(log.check(sign_entry(identity, len(log.chain), parent, body)))


def new_log(
    plan: Plan,
    identity: Identity,
    nonce: bytes,
    *,
    networked: bool = False,
    language: str = ENGLISH,
) -> Log:
    """A log that opens the table and seats the host."""
    seats = read_seats(plan.game, plan.seats)
    if plan.seed is not None and plan.seed not in _SEEDS:
        raise UsageError("That seed is too long. Use a number of up to 18 digits.")
    log = Log()
    write = partial(append, log, identity)
    rules = rules_to_log(plan.game, settle(plan.game.house_rules, plan.rules))
    features = features_needed(plan.game, rules) or UNSET
    away_after = millis(plan.away_after, "--away-after")
    turn_clock = None if plan.turn_clock is None else millis(plan.turn_clock, "--turn-clock")
    write(Open(nonce, plan.game.id, rules, seats, plan.seed, away_after, turn_clock, features))

    words = clean_words(plan.words)
    for start in range(0, len(words), _WORDS_AN_ENTRY):
        write(Words(words[start : start + _WORDS_AN_ENTRY]))

    count = seats.count(YOU)
    players = (*plan.players, *[Player(plan.name)] * count)[:count]
    table_id = log.state.table_id
    commitment = commit(identity, table_id, FIRST_PLACE)
    # A version 1 game on one machine has nobody to tell, and is saved just as release 1.0 saves it.
    supports = supported(plan.game) if networked or features else None
    named = UNSET if language == ENGLISH else language
    join = Join(joining_players(players), log.tip.entry.number, commitment, supports, named)
    write(Sit(sign_message(identity, table_id, join).raw))
    return log


def clean_words(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(filter(None, (plain(word, MAX_WORD) for word in words)))


def millis(seconds: float, flag: str) -> int:
    if not 1 <= seconds <= _LONGEST_WAIT:
        raise UsageError(f"{flag} can't be {seconds:g}. Use 1 to {_LONGEST_WAIT:,} seconds.")
    return round(1000 * seconds)
