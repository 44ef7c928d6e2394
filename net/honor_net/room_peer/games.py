"""At the host: keeps a table that matches the room's state, and scores each game when it ends."""

from collections.abc import Collection
from contextlib import suppress

from msgspec.structs import replace

from honor_core.errors import HonorError
from honor_core.house_rules import settle
from honor_core.registry import find_game
from honor_core.seats import OPEN, YOU, is_own_bot
from honor_core.sketch.own_words import own_count
from honor_net.errors import NotNowError
from honor_net.log.state import TableState
from honor_net.peer.new_table import new_log
from honor_net.peer.peer import Peer
from honor_net.plan import STAND_IN, Plan
from honor_net.room_peer import late_seats, people, score, seating
from honor_net.room_peer.context import RoomContext
from honor_net.room_peer.forwarding import Forwarding
from honor_net.room_peer.table_lobby import arrange, is_arranged, take_guests
from honor_net.room_peer.tables import Tables, players_of
from honor_net.room_status import Stage
from honor_net.wire.room import State

START_SECONDS = 7.0
SETTLE_SECONDS = 4.0
"""The longest wait, after a game's last entry, for the others to have it."""
_QUIET_SECONDS = 0.3
_POLL_SECONDS = 0.05
_LONGEST_LOBBY = 500
"""Entries. A lobby that has seen more changes of seat is begun again."""


class Games:
    def __init__(self, context: RoomContext, tables: Tables, forwarding: Forwarding) -> None:
        self._context = context
        self._tables = tables
        self._forwarding = forwarding
        self.words: tuple[str, ...] = ()
        self.own_bots: Collection[str] = ()
        """The `module:Class` bots that this machine's owner has agreed to run."""
        self.start_by: float | None = None
        """The host has said start, and the table has until then to be ready."""
        self._ended_at: float | None = None
        self._open_since: tuple[object, float] | None = None
        """The table at which a seat is open, and since when."""
        self._orders: set[object] = set()
        """What we have already asked of the current table."""

    def tick(self, hosting_since: float) -> None:
        context, table = self._context, self._tables.table
        if table and table.state.table_id != context.state.table:
            table = None
        if context.state.stage is Stage.OVER:
            self._open_lobby_if_wanted()
        elif table and table.state.started:
            self._follow_game(table)
        elif context.state.stage is Stage.PLAYING:
            # Whoever held the game's log may all have gone.
            if context.due(hosting_since + 2 * context.away_after):
                self.finish(None)
        elif table or context.state.table is None:
            self._keep_lobby(table)
        elif context.due(hosting_since + 1.25 * context.beat_seconds):
            self._keep_lobby(None)

    def note_words(self) -> None:
        """Remember the table's words, in case we come to be its host."""
        table = self._tables.table
        if table and not self._context.hosting and table.state.host in table.state.pledges:
            self.words = table.state.words

    def _keep_lobby(self, table: Peer | None) -> None:
        context = self._context
        for seat, kind in enumerate(context.state.terms.kinds):
            # A `module:Class` from someone else is never imported here.
            if is_own_bot(kind) and kind not in self.own_bots:
                context.state = seating.with_kind(context.state, seat, STAND_IN)
        if table is None or not self._matches(table.state) or table.tip.number > _LONGEST_LOBBY:
            try:
                self.open_table()
            except HonorError as error:
                context.close(error.problem)
            return
        if table.hindrance:
            context.wake(context.now + _POLL_SECONDS)
            return
        me = context.person
        if me and not me.attended and context.state.planned:
            self.start_by = None if self._waits_for_players() else context.now + 1
        with suppress(NotNowError):
            context.state = take_guests(context.state, table)
            arrange(context.state, table)
            if self.start_by is not None:
                self._start(table, self.start_by)

    def _waits_for_players(self) -> bool:
        """The first game waits until its seats are full, and a later one for `away_after`."""
        context, state = self._context, self._context.state
        if not (state.games and seating.open_seats(state)):
            self._open_since = None
            return bool(seating.open_seats(state))
        if self._open_since is None or self._open_since[0] != state.table:
            self._open_since = state.table, context.now
            context.notify(f"A bot takes any seat that is still open in {context.away_after:g} s.")
        return not context.due(self._open_since[1] + context.away_after)

    def _start(self, table: Peer, start_by: float) -> None:
        context, state = self._context, self._context.state
        if is_arranged(state, table):
            for seat in seating.open_seats(state):
                table.fill(seat, STAND_IN)
            table.start()
            self.start_by = None
            context.state = replace(state, stage=Stage.PLAYING)
        elif context.due(start_by):
            self.start_by = None
            late = (p for p in state.people if p.key in state.sitters)
            names = [people.name_of(p) for p in late if p.key not in table.state.members]
            context.notify(f"The game did not start: {' and '.join(names)} did not answer.")

    def _plan(self) -> Plan:
        context, terms = self._context, self._context.state.terms
        assert context.person
        seats = tuple(
            YOU if key == context.me else OPEN if key else kind
            for key, kind in zip(context.state.sitters, terms.kinds, strict=True)
        )
        turn_clock = terms.turn_clock and terms.turn_clock / 1000
        game, players = find_game(terms.game), players_of(context.person)
        return Plan(
            game,
            seats,
            players,
            terms.rules,
            terms.seed,
            self.words,
            context.away_after,
            turn_clock,
        )

    def _matches(self, table: TableState) -> bool:
        context, wanted, terms = self._context, self._context.state.terms, table.terms
        ours = [key == context.me for key in context.state.sitters]
        hosts = [kind == YOU for kind in terms.seats]
        if table.game.drop_in:
            # Its lobby can add seats, and so need not be opened again for each arrival.
            hosts += [False] * (max(len(ours), len(table.occupants)) - len(hosts))
        return (
            (table.host, terms.game, terms.rules) == (context.me, wanted.game, wanted.rules)
            and (terms.seed, terms.turn_clock) == (wanted.seed, wanted.turn_clock)
            and hosts == ours
            and table.words == self.words
        )

    def open_table(self) -> None:
        context, state = self._context, self._context.state
        for guest in seating.table_only_sitters(state):
            state = people.depart(state, guest.key)
        context.state = state
        unique = b"%d %d" % context.stamp()
        nonce = context.identity.secret(b"table", context.room_id, unique)
        log = new_log(
            self._plan(),
            context.identity,
            nonce,
            networked=True,
            language=self._tables.pilot.language,
        )
        self._tables.open(log, self.own_bots)
        self.words = log.state.words
        terms = replace(state.terms, words=own_count(self.words))
        context.state = replace(state, table=log.state.table_id, terms=terms)

    def _follow_game(self, table: Peer) -> None:
        context = self._context
        self.start_by = None
        context.state = late_seats.mirror(replace(context.state, stage=Stage.PLAYING), table)
        if table.state.playing:
            self._ended_at = None
            context.state = late_seats.decide(context.state, table)
            late_seats.give_orders(context.state, table, self._orders)
        elif self._has_settled(table):
            self.finish(table)

    def _has_settled(self, table: Peer) -> bool:
        context = self._context
        if self._ended_at is None:
            self._ended_at = context.now
        if context.now >= self._ended_at + SETTLE_SECONDS:
            return True
        context.wake(context.now + _POLL_SECONDS)
        # A spectator of release 1.0 can get the end only until the table is retired.
        if table.watchers and context.now < max(self._ended_at, table.served_at) + _QUIET_SECONDS:
            return False
        others = table.others
        expected = (key for key in table.state.present if key != context.me)
        return all(
            (key in others and others[key].has_our_tip) or table.is_gone(key) for key in expected
        )

    def finish(self, table: Peer | None) -> None:
        """Score the game. With no table, it is given up, and counts for nothing."""
        context, state = self._context, self._context.state
        self._ended_at = None
        self._orders.clear()
        guests = table and self._tables.guests
        aliases = self._forwarding.aliases_after(table.state.table_id) if table and guests else ()
        state = score.after_game(state, table.state if table else None)
        context.state = replace(state, stage=Stage.OVER, aliases=aliases, last_table=state.table)
        self._open_lobby_if_wanted()

    def _open_lobby_if_wanted(self) -> None:
        context, state = self._context, self._context.state
        if context.person and people.can_carry_on(state, context.person) and not context.leaving:
            context.state = seating.rotate(self._next_terms(state))

    def _next_terms(self, state: State) -> State:
        terms = replace(state.terms, seed=None)
        state = replace(state, stage=Stage.LOBBY, table=None, planned=bool(state.then))
        if not state.then:
            return replace(state, terms=terms)
        game, seed = find_game(state.then[0]), self._context.state.terms.seed
        # With the same seed, two games of one kind would be the same game.
        seed = None if seed is None else seed + 1 if seed < 2**63 - 1 else 0
        terms = replace(terms, game=game.id, rules=settle(game.house_rules, {}), seed=seed)
        return seating.fitted(replace(state, terms=terms, then=state.then[1:]), game)
