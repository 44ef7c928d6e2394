"""Runs this machine's part in each round with one guesser: drawer, guesser, both or neither.

Every table loads this module as it opens, so the code of a round waits until one begins.
"""

from collections.abc import Collection
from contextlib import suppress
from typing import TYPE_CHECKING

from honor_core.game import Sketch
from honor_core.sketch.record import Record
from honor_net.errors import IllegalEntryError, NotNowError
from honor_net.log.state import OpenRound
from honor_net.log.upgrades import lacking
from honor_net.peer.context import PeerContext
from honor_net.peer.heartbeats import Heartbeats
from honor_net.peer.seat_control import SeatControl
from honor_net.peer.sketch.base_rounds import PEEKS_PER_SECOND as PEEKS_PER_SECOND
from honor_net.peer.sketch.base_rounds import BaseRounds, Preparation, dropped, typed
from honor_net.status import RoundView
from honor_net.updates import Noticed
from honor_net.wire.entries import Afresh, Body, Drawn, Entry, Proof, Word
from honor_net.wire.messages import (
    Concede,
    Message,
    Reply,
    RoundBody,
    Sealed,
    TimeUp,
    Try,
    Verdicts,
    read_enclosed,
)
from honor_net.wire.versions import ACCEPT

if TYPE_CHECKING:
    from honor_core.sketch.offers import Bots
    from honor_net.peer.sketch.drawer import Drawer  # noqa: F401
    from honor_net.peer.sketch.guesser import GuessSender
    from honor_net.peer.sketch.guessing_along import GuessingAlong
    from honor_net.peer.sketch.live_round import LiveRound  # noqa: F401
    from honor_net.peer.sketch.secret_word import SecretWord
    from honor_net.peer.sketch.timeout import GuessesInTime
_MOST_WHOLE_ENTRIES = 3


class Rounds(BaseRounds["Drawer", "LiveRound"]):
    def __init__(
        self, context: PeerContext, heartbeats: Heartbeats, control: SeatControl, name: str = ""
    ) -> None:
        super().__init__(context, heartbeats, control)
        self._name = name
        self._explained = False
        self._along: GuessingAlong | None = None
        self._guessing: GuessSender | None = None
        self._in_time: GuessesInTime | None = None
        self._receipts: tuple[bytes, dict[str, bytes]] = (b"", {})

    def _forget(self) -> None:
        if self._along:
            self._along.finish()
        self._guessing = self._in_time = self._along = None

    @property
    def _knowing(self) -> Collection[bytes | None]:
        along = self._live.along if self._live else ()
        return (*super()._knowing, *(each.key for each in along))

    @property
    def _may_guess_along(self) -> bool:
        need, control = self._context.state.need, self._control
        if self._along is None or control.automatic or not isinstance(need, Sketch):
            return False
        return not (control.at_keyboard(need.drawer) or control.at_keyboard(need.guesser))

    def _begin(self, current: OpenRound, chosen: "tuple[SecretWord, Preparation] | None") -> None:
        from honor_net.peer.sketch.drawer import Drawer
        from honor_net.peer.sketch.guesser import GuessSender
        from honor_net.peer.sketch.guessing_along import GuessingAlong
        from honor_net.peer.sketch.live_round import LiveRound
        from honor_net.peer.sketch.timeout import GuessesInTime

        context = self._context
        self._live = LiveRound(current.key, context.clock.now, self._seconds)
        self._receipts = (current.key, self._live.receipts)
        if current.guesser == context.me:
            self._guessing = GuessSender(context, self._live)
            self._in_time = (
                GuessesInTime(context, self._live) if current.drawer != context.me else None
            )
        if not isinstance(context.state.need, Sketch):
            # The game was ended in the middle of the round.
            return
        if chosen:
            secret, prepared = chosen
            if isinstance(prepared, Record):
                self._bot_round = secret.disclose_whole(current.key, prepared, context.sign)
            else:
                self._drawer = Drawer(context, self._live, secret, prepared)
        if context.channel and not self._bot_round and self._takes_sealed(current):
            self._along = GuessingAlong(context, current, self._live, self._drawer, self._name)

    def tick(self, ready: bool) -> Body | None:
        self.follow()
        context, control, need = self._context, self._control, self._context.state.need
        if not isinstance(need, Sketch):
            return None
        self._explain_english()
        current, live, drawer = context.state.round, self._live, self._drawer
        if context.state.pause:
            self._share()
            return None
        if current is None or live is None:
            bots_turn = context.state.author == context.me and control.bot_kind(need.drawer)
            return self._bot_word(need) if ready and bots_turn and control.may_act() else None
        if self._bot_round:
            return self._bot_round
        if drawer:
            if drawer.script:
                self._draw_script(drawer, control.played_by_bot(need.guesser))
            drawer.spoiled |= not ready or self._heartbeats.is_unresponsive(current.guesser)
        self._share()
        if self._along:
            self._along.tick()
        if self._guessing and ready and (drawer.open if drawer else current.drawer != context.me):
            self._guess(self._guessing, need)
        if current.drawer != context.me or (drawer and drawer.open):
            return None
        if drawer is None:
            # The word was lost with the process that chose it.
            return Afresh()
        if drawer.accepted is not None and ACCEPT not in (context.state.features or ()):
            # The upgrade comes first.
            return None
        from honor_net.peer.sketch.timeout import is_fair_miss

        fair = not drawer.timed_out or is_fair_miss(
            context, self._heartbeats, drawer, current.guesser
        )
        if fair:
            return drawer.entry()
        return (
            None if fair is None or self._heartbeats.is_unresponsive(current.guesser) else Afresh()
        )

    def _explain_english(self) -> None:
        """Once, at the first round that an older release keeps in English."""
        if not self._explained and (names := self._context.english_because):
            self._explained = True
            has = "has" if len(names) == 1 else "have"
            text = f"Words are in English: {' and '.join(names)} {has} an older release."
            self._context.updates.append(Noticed(text, urgent=True))

    def _guess(self, guessing: "GuessSender", need: Sketch) -> None:
        if self._control.bot_kind(need.guesser):
            guessing.think(
                self._control.level(need.guesser), self._control.pace, self._words.bot_words
            )
        for message in guessing.due():
            if self._in_time and isinstance(message.body, Try):
                self._in_time.add(message.body.text)
            if self._drawer:
                assert isinstance(message.body, Try | Concede)
                self.hear(message, message.body)
                self._context.clock.wake(self._context.clock.now)
            else:
                self._context.post(message)
        if self._in_time:
            self._in_time.tick()

    def _hear_guessing(self, message: Message, body: RoundBody, current: OpenRound) -> None:
        live, drawer, state = self._live, self._drawer, self._context.state
        assert isinstance(state.need, Sketch)
        match body:
            case Sealed() if message.sender == state.person_at(state.need.guesser):
                dropped(message, "the guesser can't also guess along")
            case Reply() if message.sender != current.drawer:
                dropped(message, "its sender is not the drawer")
            case Try() | Concede() | TimeUp() if message.sender != current.guesser:
                dropped(message, "its sender is not the guesser")
            case Try() | Concede() | Sealed() if state.pause:
                # The guesser sends it again when the game goes on.
                dropped(message, "the game is paused")
            case Sealed() if self._along:
                self._along.hear_sealed(message, body)
            case Verdicts() if self._along:
                self._along.hear_verdicts(body)
            case Reply() if live:
                live.hear_reply(message, body)
            case Try() if drawer:
                drawer.hear_try(message.raw, body)
            case Concede() if drawer:
                drawer.hear_concede(message.raw)
            case TimeUp() if drawer:
                drawer.hear_time_up(body.unanswered)

    def objection(self, entry: Entry) -> Proof | None:
        key, receipts = self._receipts
        if not isinstance(entry.body, Drawn) or entry.body.round != key:
            return None
        table_id = self._context.state.table_id
        try:
            texts = {read_enclosed(h.guess, Try, table_id)[1].text for h in entry.body.guesses}
        except IllegalEntryError:
            return None
        missing = (receipt for text, receipt in receipts.items() if text not in texts)
        return next((Proof((entry.raw,), receipt) for receipt in missing), None)

    def _bots(self, need: Sketch) -> "Bots":
        from honor_core.sketch.offers import Bots

        return Bots.ALL if self._control.played_by_bot(need.guesser) else Bots.NONE

    def _bot_word(self, need: Sketch) -> Word:
        from honor_core.sketch.artist import draw
        from honor_core.sketch.bot_round import play_round
        from honor_core.sketch.round import RoundRules

        context, control, state = self._context, self._control, self._context.state
        chance = context.chance()
        secret = self._words.for_bot(chance, self._bots(need))
        if state.controller(need.guesser) == context.me and control.bot_kind(need.guesser):
            rules, level = RoundRules.of(state.terms.rules), control.level(need.guesser)
            words = self._words.bot_words
            record = play_round(secret.word, level, rules.seconds, rules.hints, chance, words=words)
            return self._commit(secret, record)
        return self._commit(secret, draw(secret.word, chance))

    def _offer(self, need: Sketch) -> tuple[str, ...]:
        state = self._context.state
        for_bot = self._control.played_by_bot(need.guesser)
        moment = (state.answers, state.restarts, state.epoch, for_bot)
        return self._words.offer(moment, self._bots(need), own_words=not for_bot)

    def pick_word(self, word: str) -> Word:
        self._require_picking()
        need = self._context.state.need
        assert isinstance(need, Sketch)
        word = typed(word, "word")
        self._offer(need)
        return self._commit(self._words.pick(word, self._bots(need)), ())

    def they_got_it(self) -> None:
        self.guessing()
        self.drawer().they_got_it()

    def guessing(self) -> "GuessSender":
        """The guesser's side of the round, if a person at this keyboard is guessing."""
        self.follow()
        need = self._context.state.need
        if self._guessing and isinstance(need, Sketch) and self._control.at_keyboard(need.guesser):
            return self._guessing
        raise NotNowError("You are not guessing now.")

    def give_up(self) -> None:
        self.guessing().give_up()

    def guess(self, text: str) -> None:
        self.follow()
        if self._along and self._may_guess_along:
            self._along.own.guess(typed(text, "guess"))
            return
        guessing, text = self.guessing(), typed(text, "guess")
        guessing.guess(text)
        if self._in_time:
            self._in_time.add(text)
        with suppress(NotNowError):
            for entry in self._whole_entries(text):
                guessing.guess(entry)

    def _whole_entries(self, guess: str) -> list[str]:
        """A drawer with release 1.0 takes "sofa/couch" as one word, so "sofa" is sent as that."""
        from honor_core.sketch.own_words import entries_answered_by

        state, current = self._context.state, self._context.state.round
        if not current or current.drawer == self._context.me:
            return []
        older = state.members[current.drawer].supports is None
        return entries_answered_by(guess, state.words)[:_MOST_WHOLE_ENTRIES] if older else []

    def view(self) -> RoundView | None:
        self.follow()
        state, control, need = self._context.state, self._control, self._context.state.need
        if not isinstance(need, Sketch):
            return None
        bot_guesses = control.played_by_bot(need.guesser)
        together = state.controller(need.drawer) == state.controller(need.guesser)
        live, drawer = self._live, self._drawer
        if (
            together
            and bot_guesses
            and control.played_by_bot(need.drawer)
            and not (live and live.marks)
        ):
            # Such a round arrives whole, and is played back.
            return None
        drawing = control.at_keyboard(need.drawer) and not (drawer and drawer.script)
        roles = (
            need.drawer,
            need.guesser,
            need.attempt,
            drawing,
            control.at_keyboard(need.guesser),
        )
        if live is None:
            key = f"{state.answers} {state.restarts}".encode()
            offers = self._offer(need) if drawing else ()
            return RoundView(
                key,
                *roles,
                bot_guesses,
                self._seconds,
                offers=offers,
                language=self._context.language,
                first_words_only=self._words.first_only,
            )
        clock, along = self._context.clock, self._along
        return RoundView(
            live.key,
            *roles,
            bot_guesses,
            live.seconds,
            started=True,
            word=self._word(drawer) if drawer and drawing else None,
            note=drawer.secret.note if drawer and drawing else "",
            marks=live.marks,
            guesses=self._aloud(live.guesses, need.guesser),
            hint=self._hint(live),
            language=self._context.language,
            deadline=None if clock.stopped else clock.real(live.deadline),
            paused_left=max(0.0, live.deadline - clock.now) if clock.stopped else None,
            done=live.done,
            guessing_along=self._may_guess_along,
            side_guesses=along.own.guesses if along else (),
            unanswered=along.own.unanswered if along else (),
            got_along=along.got if along else (),
            acceptable=self._aloud(drawer.acceptable, need.guesser)
            if drawer and drawing and not lacking(state, [ACCEPT])
            else (),
        )
