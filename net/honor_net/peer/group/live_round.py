"""What this machine knows of a live round with several guessers. It never holds the word."""

from collections.abc import Callable

from honor_core.game import Seat
from honor_core.sketch.record import MAX_GUESSES, Guess, Verdict
from honor_core.text import plain
from honor_net.log.state import OpenRound
from honor_net.peer.sketch.live_round import LiveRound
from honor_net.wire.messages import Message, RightGuess, Verdicts


class GroupLiveRound(LiveRound):
    """`guesses` has everyone's wrong guesses, which are public."""

    def __init__(
        self, current: OpenRound, began: float, seconds: int, is_shown: Callable[[Guess], bool]
    ) -> None:
        super().__init__(current.key, began, seconds, len(current.guessers))
        self.guessers = current.guessers
        self._is_shown = is_shown
        self.right: tuple[RightGuess, ...] = ()
        self.out: tuple[Seat, ...] = ()
        self.receipt: bytes | None = None
        """The drawer's signed list of who has got it."""
        self._private: list[tuple[int, Guess]] = []
        """Close guesses, each with how many wrong ones came before it."""
        self._seen: tuple[tuple[int, int], tuple[Guess, ...]] = ((0, 0), ())

    @property
    def seen(self) -> tuple[Guess, ...]:
        """The wrong guesses and those for this keyboard's eyes only, in order. It only grows."""
        (public, private), seen = self._seen
        if (public, private) != (len(self.guesses), len(self._private)):
            new: list[Guess] = []
            for place, guess in self._private[private:]:
                new += (*self.guesses[public:place], guess)
                public = max(public, place)
            seen += tuple(filter(self._is_shown, (*new, *self.guesses[public:])))
            self._seen = ((len(self.guesses), len(self._private)), seen)
        return self._seen[1]

    def has_got_it(self, seat: Seat) -> bool:
        return any(each.seat == seat for each in self.right)

    def add_private(self, guess: Guess) -> None:
        self._private.append((len(self.guesses), guess))

    def hear_verdicts(self, message: Message, verdicts: Verdicts) -> None:
        """Messages may come late, twice or out of order, so an old one must undo nothing."""
        held, most = len(self.guesses), len(self.guessers) * MAX_GUESSES
        seats = {
            *verdicts.out,
            *(g.seat for g in verdicts.wrong),
            *(g.seat for g in verdicts.right),
        }
        if not seats <= self.guessers.keys():
            return
        if verdicts.start <= held < most:
            self.guesses += tuple(
                Guess(plain(each.text), Verdict.WRONG, each.marks, each.seat, each.millis)
                for each in verdicts.wrong[held - verdicts.start :]
            )
        self._note_sent(0, verdicts.start + len(verdicts.wrong))
        if verdicts.serial > self.serial:
            self.serial, self.right, self.out = verdicts.serial, verdicts.right, verdicts.out
            self.receipt = message.raw
