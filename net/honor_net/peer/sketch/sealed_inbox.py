"""At the drawer: opens sealed guesses and lines of chat, within each sender's own limits."""

import logging
from collections import Counter
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from honor_core.sketch.record import MAX_GUESSES
from honor_net.peer.context import PeerContext
from honor_net.rate_limit import RateLimit
from honor_net.wire.messages import MAX_BOXES, Message, Sealed
from honor_net.wire.sealed import Answer, answer_tag, open_text

_logger = logging.getLogger(__name__)

GUESSES_PER_SECOND = 3
BURST_GUESSES = 10
_LONGEST_GUESSES = 3000
"""Bytes. One such message for every seat must fit in the round's last entry."""
_MOST_WATCHERS = 200
_MOST_TAGS = 2000
_MOST_REPEATS = MAX_BOXES
"""For each sender, in one batch of answers."""


class Opened(NamedTuple):
    message: Message
    salt: bytes
    text: str


class SealedInbox:
    def __init__(self, context: PeerContext, round_key: bytes) -> None:
        self._context = context
        self._round_key = round_key
        self._answered: dict[bytes, dict[bytes, bytes]] = {}
        """By sender, the tag that answers each commitment."""
        self._tags: dict[bytes, None] = {}
        self._repeats: Counter[bytes] = Counter()
        # Twice a guesser's own limit, so that guesses bunched up by the network all count.
        self._each = RateLimit(2 * GUESSES_PER_SECOND, 2 * BURST_GUESSES)
        # Keys are free, so those with no seat also share a limit, which no one of them can use up.
        self._watchers = RateLimit(30 * GUESSES_PER_SECOND, 30 * BURST_GUESSES)

    @property
    def has_tags(self) -> bool:
        return bool(self._tags)

    def take_tags(self) -> bytes:
        tags = list(islice(self._tags, _MOST_TAGS))
        self._tags = dict.fromkeys(islice(self._tags, _MOST_TAGS, None))
        self._repeats.clear()
        return b"".join(tags)

    def hear(self, message: Message, body: Sealed, judge: Callable[[Opened], Answer]) -> None:
        """`judge` is called once for each text. A repeat gets the same answer again."""
        context, sender = self._context, message.sender
        member = context.is_member(sender)
        crowded = (
            not member and sender not in self._answered and len(self._answered) > _MOST_WATCHERS
        )
        if crowded or (not body.chat and len(message.raw) > _LONGEST_GUESSES):
            _logger.info("Dropped a sealed message: it is too large, or from one sender too many")
            return
        answered = self._answered.setdefault(sender, {})
        for box in body.boxes:
            # Repeats are counted apart, or anyone could use up a guesser's limit by replaying them.
            if box.commitment in answered:
                self._repeats[sender] += 1
                if self._repeats[sender] > _MOST_REPEATS:
                    continue
            else:
                allowed = self._each.spend((sender, body.chat), context.now) and (
                    member or self._watchers.spend(None, context.now)
                )
                if not allowed or len(answered) >= 3 * MAX_GUESSES:
                    _logger.info("Dropped a sealed text: its sender is over the rate limit")
                    continue
                salt, text = open_text(context.identity, self._round_key, sender, box, body.chat)
                answered[box.commitment] = answer_tag(salt, judge(Opened(message, salt, text)))
            self._tags[answered[box.commitment]] = None
