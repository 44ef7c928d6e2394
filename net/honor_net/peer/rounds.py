"""Runs this machine's part in each round of Pictionary: drawer, guesser, both or neither."""

from honor_core.game import Sketch
from honor_core.house_rules import TIMER
from honor_core.sketch.marks import MAX_POINTS, Mark
from honor_core.sketch.matching import normalise
from honor_core.sketch.record import MAX_WORD, Record
from honor_core.sketch.vocabulary import alternatives, known_as, known_words, offer
from honor_core.text import plain
from honor_net.errors import IllegalEntryError, NotNowError
from honor_net.peer.allowance import Allowance
from honor_net.peer.channel import inbox
from honor_net.peer.crew import Crew
from honor_net.peer.desk import Desk
from honor_net.peer.easel import Easel
from honor_net.peer.guessing import Guessing
from honor_net.peer.presence import Presence
from honor_net.peer.secret import Secret
from honor_net.peer.sheet import Sheet
from honor_net.peer.timeout import GuessesInTime, is_fair_miss
from honor_net.status import RoundView
from honor_net.wire.entries import Afresh, Body, Drawn, Entry, Proof, Word
from honor_net.wire.messages import (
    Concede,
    Ink,
    Message,
    Peek,
    Reply,
    RoundBody,
    TimeUp,
    Try,
    read_enclosed,
)
from honor_net.wire.picture import fit

PEEKS_PER_SECOND = 20
_PEEK_SECONDS = 0.5
_PAUSES_TO_DRAW = 4

Preparation = Record | tuple[Mark, ...]
"""A whole round between two bots on this machine, a bot's picture, or nothing for a person."""


class Rounds:
    def __init__(self, desk: Desk, presence: Presence, crew: Crew) -> None:
        self._desk = desk
        self._presence = presence
        self._crew = crew
        self._sheet: Sheet | None = None
        self._easel: Easel | None = None
        self._guessing: Guessing | None = None
        self._in_time: GuessesInTime | None = None
        self._chosen: tuple[Secret, Preparation] | None = None
        self._whole: Drawn | None = None
        self._offers: tuple[object, tuple[str, ...]] = (None, ())
        self._shown: set[str] = set()
        self._peeks = Allowance(PEEKS_PER_SECOND, 10 * PEEKS_PER_SECOND)
        self._peek_at = desk.now
        self._receipts: tuple[bytes, dict[str, bytes]] = (b"", {})

    @property
    def _seconds(self) -> int:
        return int(self._desk.state.terms.rules.get(TIMER.key, TIMER.default))

    def follow(self) -> None:
        """Keep to the round that the log has open. No timer or word outlives its round."""
        desk, current = self._desk, self._desk.state.round
        if (current and current.key) == (self._sheet and self._sheet.key):
            return
        self._sheet = self._easel = self._guessing = self._in_time = self._whole = None
        chosen, self._chosen = self._chosen, None
        if current is None:
            return
        self._sheet = Sheet(current.key, desk.now, self._seconds)
        self._receipts = (current.key, self._sheet.receipts)
        if current.guesser == desk.me:
            self._guessing = Guessing(desk, self._sheet)
            self._in_time = GuessesInTime(desk, self._sheet) if current.drawer != desk.me else None
        if chosen and chosen[0].commitment(desk.state.table_id) == current.commitment:
            secret, prepared = chosen
            if isinstance(prepared, Record):
                self._whole = secret.disclose_whole(current.key, prepared, desk.sign)
            else:
                self._easel = Easel(desk, self._sheet, secret, prepared)

    def tick(self, ready: bool) -> Body | None:
        self.follow()
        desk, crew, need = self._desk, self._crew, self._desk.state.need
        if not isinstance(need, Sketch):
            return None
        current, sheet, easel = desk.state.round, self._sheet, self._easel
        if current is None or sheet is None:
            bots_turn = desk.state.author == desk.me and crew.bot_kind(need.drawer)
            return self._bot_word(need) if ready and bots_turn and crew.may_act() else None
        if self._whole:
            return self._whole
        if easel:
            if easel.script:
                easel.draw_on(self._drawing_time(need))
            easel.spoiled |= not ready or self._presence.is_flickering(current.guesser)
            easel.tick()
        elif sheet.lacking and desk.due(self._peek_at):
            desk.send(Peek(sheet.key, len(sheet.marks), len(sheet.guesses)), inbox(current.drawer))
            self._peek_at = desk.now + _PEEK_SECONDS
        if self._guessing and ready and (easel.open if easel else current.drawer != desk.me):
            self._guess(self._guessing, need)
        if current.drawer != desk.me or (easel and easel.open):
            return None
        if easel is None:
            # The word was lost with the process that chose it.
            return Afresh()
        fair = not easel.timed_out or is_fair_miss(desk, self._presence, easel, current.guesser)
        if fair:
            return easel.entry()
        return None if fair is None or self._presence.is_flickering(current.guesser) else Afresh()

    def _guess(self, guessing: Guessing, need: Sketch) -> None:
        if self._crew.bot_kind(need.guesser):
            guessing.think(self._crew.level(need.guesser), self._crew.pace)
        for message in guessing.due():
            if self._in_time and isinstance(message.body, Try):
                self._in_time.add(message.body.text)
            if self._easel:
                assert isinstance(message.body, Try | Concede)
                self.hear(message, message.body)
                self._desk.wake(self._desk.now)
            else:
                self._desk.post(message)
        if self._in_time:
            self._in_time.tick()

    def hear(self, message: Message, body: RoundBody) -> None:
        self.follow()
        desk, current, sheet, easel = self._desk, self._desk.state.round, self._sheet, self._easel
        if current is None or sheet is None or body.round != current.key:
            return
        match body:
            case Ink() if message.sender == current.drawer:
                sheet.hear_ink(body, desk.now)
            case Reply() if message.sender == current.drawer:
                sheet.hear_reply(message, body)
            case Try() if easel and message.sender == current.guesser:
                easel.hear_try(message.raw, body)
            case Concede() if easel and message.sender == current.guesser:
                easel.hear_concede(message.raw)
            case TimeUp() if easel and message.sender == current.guesser:
                easel.hear_time_up(body.unanswered)
            case Peek() if easel and self._peeks.spend(desk.payer(message.sender), desk.now):
                easel.resend(body.marks, body.replies, inbox(message.sender))

    def objection(self, entry: Entry) -> Proof | None:
        """A proof that a final entry leaves out a guess whose answer we hold."""
        key, receipts = self._receipts
        if not isinstance(entry.body, Drawn) or entry.body.round != key:
            return None
        table_id = self._desk.state.table_id
        try:
            texts = {read_enclosed(h.guess, Try, table_id)[1].text for h in entry.body.guesses}
        except IllegalEntryError:
            return None
        missing = (receipt for text, receipt in receipts.items() if text not in texts)
        return next((Proof((entry.raw,), receipt) for receipt in missing), None)

    def _drawing_time(self, need: Sketch) -> float:
        from honor_core.sketch.bot_round import drawing_seconds

        assert self._easel
        leisurely = drawing_seconds(self._easel.script, self._seconds)
        if self._crew.played_by_bot(need.guesser):
            return min(leisurely, _PAUSES_TO_DRAW * self._crew.pace)
        return leisurely

    def _bot_word(self, need: Sketch) -> Word:
        from honor_core.sketch.artist import draw
        from honor_core.sketch.bot_round import play_round

        desk, crew, state = self._desk, self._crew, self._desk.state
        chance = desk.chance()
        word = offer(known_words(), state.offered | self._shown, chance)[0]
        if state.controller(need.guesser) == desk.me and crew.bot_kind(need.guesser):
            hints = state.terms.rules.get("hints") != "off"
            record = play_round(word, crew.level(need.guesser), self._seconds, hints, chance)
            return self._commit(word, (word,), record)
        return self._commit(word, (word,), draw(word, chance))

    def _commit(self, word: str, offered: tuple[str, ...], prepared: Preparation) -> Word:
        desk = self._desk
        salt = desk.identity.secret(b"word", desk.log.tip.entry.hash)
        secret = Secret(word, alternatives(word), salt, offered)
        self._chosen = (secret, prepared)
        self._shown.add(word)
        return Word(secret.commitment(desk.state.table_id))

    def _offer(self, need: Sketch) -> tuple[str, ...]:
        state = self._desk.state
        for_bot = self._crew.played_by_bot(need.guesser)
        moment = (state.answers, state.restarts, state.epoch, for_bot)
        if self._offers[0] != moment:
            own = [] if for_bot else [word for word in map(plain, state.words) if word]
            words = offer(own or known_words(), state.offered | self._shown, self._desk.chance())
            self._offers = (moment, words)
            self._shown.update(words)
        return self._offers[1]

    def pick_word(self, word: str) -> Word:
        need = self._desk.state.need
        if not (isinstance(need, Sketch) and self._crew.at_keyboard(need.drawer)):
            raise NotNowError("It is not your turn to draw.")
        if self._desk.state.round:
            raise NotNowError("The word is already chosen.")
        word = _typed(word, "word")
        if self._crew.played_by_bot(need.guesser):
            if (known := known_as(word)) is None:
                raise NotNowError(f"Bots don't know {word!r}. Pick one from their list.")
            word = known
        return self._commit(word, self._offer(need), ())

    def easel(self) -> Easel:
        """The easel at which a person at this keyboard draws."""
        self.follow()
        if self._easel is None or self._easel.script or not self._easel.open:
            raise NotNowError("You are not drawing now.")
        return self._easel

    def draw(self, mark: Mark) -> None:
        sheet = self.easel().sheet
        if sheet.done:
            raise NotNowError("You have said that you are done.")
        if not sheet.add([fit(mark)]):
            raise NotNowError(f"The picture is full: it holds {MAX_POINTS:,} points at most.")

    def they_got_it(self) -> None:
        self.guessing()
        self.easel().they_got_it()

    def guessing(self) -> Guessing:
        """The guesses of a person at this keyboard."""
        self.follow()
        need = self._desk.state.need
        if self._guessing and isinstance(need, Sketch) and self._crew.at_keyboard(need.guesser):
            return self._guessing
        raise NotNowError("You are not guessing now.")

    def guess(self, text: str) -> None:
        guessing, text = self.guessing(), _typed(text, "guess")
        guessing.guess(text)
        if self._in_time:
            self._in_time.add(text)

    def view(self) -> RoundView | None:
        self.follow()
        state, crew, need = self._desk.state, self._crew, self._desk.state.need
        if not isinstance(need, Sketch):
            return None
        bot_guesses = crew.played_by_bot(need.guesser)
        together = state.controller(need.drawer) == state.controller(need.guesser)
        sheet, easel = self._sheet, self._easel
        if (
            together
            and bot_guesses
            and crew.played_by_bot(need.drawer)
            and not (sheet and sheet.marks)
        ):
            # Such a round arrives whole, and is played back.
            return None
        drawing = crew.at_keyboard(need.drawer) and not (easel and easel.script)
        roles = (need.drawer, need.guesser, need.attempt, drawing, crew.at_keyboard(need.guesser))
        if sheet is None:
            key = f"{state.answers} {state.restarts}".encode()
            offers = self._offer(need) if drawing else ()
            return RoundView(key, *roles, bot_guesses, self._seconds, offers=offers)
        return RoundView(
            sheet.key,
            *roles,
            bot_guesses,
            sheet.seconds,
            started=True,
            word=easel.secret.word if easel and drawing else None,
            marks=sheet.marks,
            guesses=sheet.guesses,
            hint=sheet.hint,
            deadline=sheet.deadline,
            done=sheet.done,
        )


def _typed(text: str, what: str) -> str:
    text = plain(text)
    if not text or (what == "word" and not normalise(text)):
        raise NotNowError(f"A {what} needs at least one letter or digit.")
    if len(text) > MAX_WORD:
        raise NotNowError(f"A {what} can have {MAX_WORD} characters at most.")
    return text
