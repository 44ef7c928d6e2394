"""Runs this machine's part in each round with several guessers: drawer, guesser or neither."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import partial
from itertools import islice

from honor_core.game import GroupResult, GroupSketch, Seat, Skip
from honor_core.house_rules import OWN_WORDS
from honor_core.sketch.artist import draw
from honor_core.sketch.bot_race import play_race
from honor_core.sketch.offers import Bots
from honor_core.sketch.record import Guess, Record
from honor_core.sketch.round import PICK_SECONDS, RoundRules
from honor_core.sketch.scoring import points_of
from honor_net.errors import NotNowError
from honor_net.log.state import OpenRound
from honor_net.peer.context import PeerContext
from honor_net.peer.group.drawer import GroupDrawer
from honor_net.peer.group.guesser import GroupGuesser
from honor_net.peer.group.live_round import GroupLiveRound
from honor_net.peer.group.skip_votes import SkipVotes
from honor_net.peer.heartbeats import Heartbeats
from honor_net.peer.seat_control import LONGEST_HOLD, SeatControl
from honor_net.peer.sketch.base_rounds import BaseRounds, Preparation, dropped, typed
from honor_net.peer.sketch.secret_word import SecretWord
from honor_net.status import GotIt, RoundView
from honor_net.updates import Noticed
from honor_net.wire.entries import Body, Entry, Proof, Scored, Skipped, Word
from honor_net.wire.messages import Concede, Message, RoundBody, Sealed, SkipVote, Verdicts

_PAUSES_TO_PLAY_OUT = 5
"""When only bots are left guessing, the round ends after this many pauses between moves."""


class GroupRounds(BaseRounds[GroupDrawer, GroupLiveRound]):
    def __init__(self, context: PeerContext, heartbeats: Heartbeats, control: SeatControl) -> None:
        super().__init__(context, heartbeats, control)
        self._guessing: GroupGuesser | None = None
        self._skips = SkipVotes(context, heartbeats)
        self._turn: object = None
        self._since = context.clock.now
        """Since when the drawer has been able to get on with this turn."""
        self._held_up = False

    # Who is here

    def _is_here(self, seat: Seat) -> bool:
        state = self._context.state
        key = state.occupants[seat].key
        return state.is_attended(seat) and not (key and self._heartbeats.is_unresponsive(key))

    def _bots_among(self, seats: Iterable[Seat]) -> list[Seat]:
        """Bots' own seats, and those whose machines are on autopilot."""
        attended = filter(self._context.state.is_attended, seats)
        return list(filter(self._control.played_by_bot, attended))

    def _only_bots_among(self, seats: Iterable[Seat]) -> bool:
        return all(map(self._control.played_by_bot, filter(self._is_here, seats)))

    def _local_bots(self, seats: Iterable[Seat]) -> dict[Seat, str]:
        occupants, ours = self._context.state.occupants, (None, self._context.me)
        bots = (seat for seat in self._bots_among(seats) if occupants[seat].key in ours)
        return {seat: self._control.level(seat) for seat in bots}

    @property
    def short_of_players(self) -> bool:
        state = self._context.state
        here = filter(self._is_here, range(len(state.occupants)))
        return state.playing and not state.round and len(list(islice(here, 2))) < 2

    @property
    def _knowing(self) -> Collection[bytes | None]:
        occupants, right = self._context.state.occupants, self._live.right if self._live else ()
        return (*super()._knowing, *(occupants[each.seat].key for each in right))

    def _is_shown(self, guess: Guess) -> bool:
        """Guesses would be a way round a mute, so only their sender sees a muted player's."""
        context = self._context
        key = context.state.occupants[guess.seat or 0].key
        return not (context.room and key and key != context.me and context.room.is_muted(key))

    # From round to round

    def _begin(self, current: OpenRound, chosen: tuple[SecretWord, Preparation] | None) -> None:
        context = self._context
        self._live = live = GroupLiveRound(
            current, context.clock.now, self._seconds, self._is_shown
        )
        bots = self._local_bots(current.guessers) if chosen else {}
        if chosen:
            secret, prepared = chosen
            if isinstance(prepared, Record):
                self._bot_round = secret.disclose_scores(current.key, prepared)
            else:
                self._drawer = GroupDrawer(context, live, secret, prepared, bots)
        for seat in context.state.seats_of(context.me):
            if seat in current.guessers and seat not in bots:
                self._guessing = GroupGuesser(context, live, seat, current.drawer, self._drawer)

    def _forget(self) -> None:
        context, guessing, self._guessing = self._context, self._guessing, None
        if not (guessing and self._live and guessing.uncounted) or self._control.automatic:
            return
        # The log settles it, whatever became of the drawer's answer.
        for node in reversed(context.log.chain):
            body = node.entry.body
            if isinstance(body, Scored) and body.round == self._live.key:
                if all(each.seat != guessing.seat for each in body.guesses):
                    text = f'Your guess "{guessing.uncounted[-1]}" did not arrive in time.'
                    context.updates.append(Noticed(text, urgent=True))
                return

    def tick(self, ready: bool) -> Body | None:
        self.follow()
        context, state, need = self._context, self._context.state, self._context.state.need
        if not isinstance(need, GroupSketch):
            return None
        if state.pause:
            self._share()
            return None
        turn, waiting = (state.answers, state.restarts), self.short_of_players
        # The time to pick begins once the screen has shown the last round.
        showing = not (state.round or self._control.may_act(pause=False))
        # Nothing ticks while a table on one machine waits, so the tick that ends the wait counts.
        was_held_up, self._held_up = self._held_up, waiting or showing or not ready
        if turn != self._turn or self._held_up or was_held_up:
            self._turn, self._since = turn, context.clock.now
        if self._live:
            self._play(self._live)
        if waiting or not ready:
            return None
        why = Skip.SILENT if state.is_attended(need.drawer) else Skip.AWAY
        if state.author != context.me:
            end = self._live.deadline if self._live else self._since + PICK_SECONDS + LONGEST_HOLD
            return self._skips.tick(max(end, self._since), why)
        if not state.round:
            return self._open(need)
        if self._drawer:
            return None if self._drawer.open else self._drawer.entry()
        # With neither, the word was lost with the process that chose it.
        return self._bot_round or Skipped(why)

    def _play(self, live: GroupLiveRound) -> None:
        control, drawer, guessing = self._control, self._drawer, self._guessing
        if drawer:
            state, silent = self._context.state, self._heartbeats.unresponsive()
            attended = filter(state.is_attended, live.guessers)
            here = [seat for seat in attended if state.occupants[seat].key not in silent]
            drawer.expect(here, self._bots_among(here))
            if drawer.script:
                self._draw_script(drawer, self._only_bots_among(here))
            drawer.run_bots(_PAUSES_TO_PLAY_OUT * control.pace)
        if guessing:
            if control.automatic:
                racing = (s for s in live.guessers if not (live.has_got_it(s) or s in live.out))
                guessing.think(
                    control.level(guessing.seat), control.pace, self._only_bots_among(racing)
                )
            guessing.tick()
        self._share()

    def _open(self, need: GroupSketch) -> Body | None:
        context, control, state = self._context, self._control, self._context.state
        if control.at_keyboard(need.drawer):
            if not context.clock.due(self._since + PICK_SECONDS):
                return None
            return self._commit(self._words.pick(self._offer(need)[0], self._bots(need)), ())
        if not control.may_act():
            return None
        if not state.is_attended(need.drawer):
            return Skipped(Skip.AWAY)
        chance = context.chance()
        secret = self._words.for_bot(chance, self._bots(need), own_words=True)
        bots = self._local_bots(need.guessers)
        if all(seat in bots or not state.is_attended(seat) for seat in need.guessers):
            rules = RoundRules.of(state.terms.rules)
            return self._commit(secret, play_race(secret.word, bots, rules, chance))
        return self._commit(secret, draw(secret.word, chance))

    def _bots(self, need: GroupSketch) -> Bots:
        if not self._bots_among(need.guessers):
            return Bots.NONE
        return Bots.ALL if self._only_bots_among(need.guessers) else Bots.SOME

    def _offer(self, need: GroupSketch) -> tuple[str, ...]:
        state = self._context.state
        return self._words.offer((state.answers, state.restarts), self._bots(need))

    # Messages

    def _hear_guessing(self, message: Message, body: RoundBody, current: OpenRound) -> None:
        live, drawer, state = self._live, self._drawer, self._context.state
        seat = next((s for s in state.seats_of(message.sender) if s in current.guessers), None)
        match body:
            case Verdicts() if live:
                live.hear_verdicts(message, body)
                if self._guessing:
                    self._guessing.hear(body.tags)
            case _ if seat is None:
                dropped(message, "its sender is not guessing")
            case _ if state.pause:
                # The guesser sends it again when the game goes on.
                dropped(message, "the game is paused")
            case Sealed() if drawer and seat is not None:
                drawer.inbox.hear(message, body, partial(drawer.hear_guess, seat))
            case Concede() if drawer and seat is not None:
                drawer.give_up(seat)

    def hear_skip(self, message: Message, vote: SkipVote) -> None:
        self._skips.hear(message, vote)

    def objection(self, entry: Entry) -> Proof | None:
        live, body = self._live, entry.body
        if not (live and live.receipt and isinstance(body, Scored) and body.round == live.key):
            return None
        missing = {each.seat for each in live.right} - {each.seat for each in body.guesses}
        return Proof((entry.raw,), live.receipt) if missing else None

    # The person at this keyboard

    def pick_word(self, word: str) -> Word:
        self._require_picking()
        need = self._context.state.need
        assert isinstance(need, GroupSketch)
        if self.short_of_players:
            raise NotNowError("Nobody is here to guess. The game goes on when someone comes.")
        word, offered = typed(word, "word"), self._offer(need)
        if word not in offered and not self._may_type_word:
            raise NotNowError(
                "Pick one of the offered words. Typing your own needs the rule own=on."
            )
        return self._commit(self._words.pick(word, self._bots(need)), ())

    @property
    def _may_type_word(self) -> bool:
        return self._context.state.terms.rules.get(OWN_WORDS.key) == "on"

    def guess(self, text: str) -> None:
        self._person_guessing().guess(typed(text, "guess"))

    def give_up(self) -> None:
        self._person_guessing().give_up()

    def they_got_it(self) -> None:
        raise NotNowError("In this game, guesses are typed.")

    def _person_guessing(self) -> GroupGuesser:
        self.follow()
        if self._guessing is None or self._control.automatic:
            seated = self._live and self._context.state.seats_of(self._context.me)
            late = seated and not self._drawer and not self._control.automatic
            raise NotNowError(
                "You guess from the next round." if late else "You are not guessing now."
            )
        return self._guessing

    def view(self) -> RoundView | None:
        self.follow()
        state, control, need = self._context.state, self._control, self._context.state.need
        live, drawer, clock = self._live, self._drawer, self._context.clock
        if not isinstance(need, GroupSketch) or self._bot_round or self.short_of_players:
            return None
        if not (live or state.is_attended(need.drawer)):
            return None
        seated = (seat for seat in need.guessers if not state.occupants[seat].vacated)
        guessers = tuple(live.guessers if live else seated)
        mine = [seat for seat in state.seats_of(self._context.me) if seat in guessers]
        drawing = control.at_keyboard(need.drawer)
        view = RoundView(
            f"{state.answers} {state.restarts}".encode(),
            need.drawer,
            (mine or need.guessers)[0],
            1,
            drawing,
            bool(mine) and not control.automatic,
            self._only_bots_among(guessers),
            self._seconds,
            guessers=guessers,
            may_type_word=self._may_type_word,
            language=self._context.language,
        )
        if live is None:
            since = self._since if self._turn == (state.answers, state.restarts) else clock.now
            deadline = None if clock.stopped else clock.real(since + PICK_SECONDS)
            return replace(
                view, offers=self._offer(need) if drawing else (), pick_deadline=deadline
            )
        times = {each.seat: each.millis for each in live.right}
        # Until someone has it, nobody scores, and a table of 24 is spared asking who is here.
        others = guessers if times else ()
        missed = (seat for seat in others if seat not in times and self._is_counted(seat, live))
        points = points_of(
            GroupResult("", tuple(times.items()), tuple(missed)), need.drawer, live.seconds
        )
        return replace(
            view,
            key=live.key,
            started=True,
            word=self._word(drawer) if drawer and drawing else None,
            note=drawer.secret.note if drawer and drawing else "",
            marks=live.marks,
            guesses=self._aloud(live.seen),
            hint=self._hint(live),
            deadline=None if clock.stopped else clock.real(live.deadline),
            paused_left=max(0.0, live.deadline - clock.now) if clock.stopped else None,
            done=live.done,
            got=tuple(
                GotIt(r.seat, r.millis / 1000, points[r.seat], r.accepted) for r in live.right
            ),
            drawer_points=points[need.drawer],
            out=live.out,
            unanswered=self._guessing.unanswered if self._guessing else (),
            acceptable=self._aloud(drawer.acceptable) if drawer and drawing else (),
        )

    def _is_counted(self, seat: Seat, live: GroupLiveRound) -> bool:
        return self._is_here(seat) and not (seat in live.out and self._control.played_by_bot(seat))
