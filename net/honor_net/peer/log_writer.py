"""Keeps the save and the listeners in step with the log, and is the only signer of entries."""

import logging
from typing import Protocol

from honor_core.errors import Problem
from honor_net.errors import NotNowError, SaveError
from honor_net.log.state import Node
from honor_net.peer.context import PeerContext
from honor_net.updates import Rewound, Stepped
from honor_net.wire.entries import Body, Chose, Drawn, Rolled, Scored, sign_entry
from honor_net.wire.messages import Logged
from honor_net.wire.signing import NOTHING
from honor_net.wire.versions import FIRST

_logger = logging.getLogger(__name__)

RETRY_SECONDS = 2.0


class Store(Protocol):
    def append(self, entry: bytes, sync: bool) -> None:
        """Add an entry, or raise `SaveError` and stay whole."""

    def raise_version(self, version: int) -> None:
        """Mark the save as needing at least this version, or raise `SaveError`."""


class LogWriter:
    def __init__(self, context: PeerContext, store: Store | None) -> None:
        """Whatever the log holds now is taken to be saved and reported already."""
        self._context = context
        self._store = store
        self._saved = set(context.log.nodes)
        self._reported = list(context.log.steps)
        self._retry_at = context.now
        self.problem: Problem | None = None
        """Why the save can't be written."""
        context.log.undone.clear()

    def attach(self, store: Store) -> None:
        """Start saving, from the first entry, or raise `SaveError`."""
        self._store, self._saved = store, set()
        try:
            self._save(self._unsaved(), sync=True)
        except SaveError:
            self._store = self.problem = None
            raise

    @property
    def may_try(self) -> bool:
        return self.problem is None or self._context.due(self._retry_at)

    def write(self, body: Body) -> None:
        """Sign the next entry, or raise and change nothing."""
        context, log = self._context, self._context.log
        parent = log.tip.entry.hash if log.chain else NOTHING
        if log.child(parent, context.me):
            raise NotNowError("The table is sorting out its log. Try again in a moment.")
        node = log.check(sign_entry(context.identity, len(log.chain), parent, body))
        # Saved before it is sent: after a crash we must never sign a second entry with this parent.
        self._save([*self._unsaved(), node], sync=True)
        log.add(node)
        context.send(Logged(node.entry.raw))
        context.wake(context.now)
        self.flush()

    def flush(self) -> None:
        """Report whatever has changed in the log to the listeners, and save it."""
        log, updates = self._context.log, self._context.updates
        if log.undone:
            self._report_rewind()
        for index in range(len(self._reported), len(log.steps)):
            updates.append(Stepped(index, log.steps[index]))
            self._reported.append(log.steps[index])
        if (unsaved := self._unsaved()) and self.may_try:
            try:
                self._save(unsaved, sync=False)
            except SaveError:
                # The other peers hold these entries, and `problem` now says what is wrong.
                return

    def _report_rewind(self) -> None:
        log = self._context.log
        undone = [node for node in log.undone if not log.holds(node)]
        log.undone.clear()
        pairs = list(zip(self._reported, log.steps, strict=False))
        kept = next((i for i, (old, new) in enumerate(pairs) if old is not new), len(pairs))
        if kept == len(self._reported):
            return
        moves = sum(step.transition is not None for step in self._reported[kept:])
        ours = any(
            node.entry.author == self._context.me
            and isinstance(node.entry.body, Chose | Rolled | Drawn | Scored)
            for node in undone
        )
        text = "The other players saw the game go differently, and their version stands."
        if moves:
            count = "The last move was" if moves == 1 else f"The last {moves} moves were"
            text += f" {count} taken back{', yours included' if ours else ''}."
        _logger.info("A better log took back %d entries", len(undone))
        del self._reported[kept:]
        self._context.updates.append(Rewound(kept, text))

    def _unsaved(self) -> list[Node]:
        unsaved = []
        for node in reversed(self._context.log.chain):
            if node.entry.hash in self._saved:
                break
            unsaved.append(node)
        return unsaved[::-1]

    def _save(self, nodes: list[Node], sync: bool) -> None:
        for node in nodes:
            try:
                if self._store and node.state.version > FIRST:
                    self._store.raise_version(node.state.version)
                if self._store:
                    self._store.append(node.entry.raw, sync and node is nodes[-1])
            except SaveError as error:
                _logger.info("Could not save entry %d: %s", node.entry.number, error.cause)
                self.problem = error.problem
                self._retry_at = self._context.now + RETRY_SECONDS
                self._context.wake(self._retry_at)
                raise
            self._saved.add(node.entry.hash)
        self.problem = None
