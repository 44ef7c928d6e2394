"""A table's updates as plain lines, for pipes and screen readers."""

from collections.abc import Iterator, Sequence

from honor_core.sketch.record import Verdict
from honor_net.status import Phase, Presence, RoundView, SeatInfo, Status
from honor_net.steps import Step
from honor_net.updates import Changed, Noticed, Rewound, Said, Stepped, Update


class TextOutput:
    """Prints only what a spectator may see: no hand and no secret word."""

    def __init__(self) -> None:
        self._status: Status | None = None
        self._guesses_printed = 0

    def lines(self, update: Update) -> Iterator[str]:
        match update:
            case Stepped(step=step):
                yield from self._step(step)
            case Rewound(text=text) | Noticed(text=text):
                yield text
            case Said(name=name, text=text):
                yield f"{name} says: {text}"
            case Changed(status=status):
                before, self._status = self._status, status
                yield from _lobby_lines(before, status)
                if status.round:
                    yield from self._round(before.round if before else None, status.round, status)

    def _step(self, step: Step) -> Iterator[str]:
        if step.drawing and step.drawing.result is None:
            for guess in step.drawing.record.guesses[self._guesses_printed :]:
                yield _guessed(step.names[step.drawing.guesser], guess.text, guess.verdict)
            self._guesses_printed = 0
        yield from step.lines(None)
        if step.drawing and step.scores:
            scores = zip(step.names, step.scores, strict=True)
            yield f"Scores: {', '.join(f'{name} {score}' for name, score in scores)}."

    def _round(self, before: RoundView | None, now: RoundView, status: Status) -> Iterator[str]:
        if before is None or before.key != now.key:
            before, self._guesses_printed = None, 0
        if now.guessers:
            yield from self._group_round(before, now, status.names)
            return
        guesser = status.names[now.guesser]
        if now.started and not (before and before.started):
            yield f"{status.names[now.drawer]} is drawing, and {guesser} has {now.seconds} seconds."
        for guess in now.guesses[self._guesses_printed :]:
            yield _guessed(guesser, guess.text, guess.verdict)
            self._guesses_printed += 1

    def _group_round(
        self, before: RoundView | None, now: RoundView, names: tuple[str, ...]
    ) -> Iterator[str]:
        if now.started and not (before and before.started):
            yield f"{names[now.drawer]} is drawing, and everyone has {now.seconds} seconds."
        for guess in now.guesses[self._guesses_printed :]:
            if guess.verdict is Verdict.WRONG and guess.seat is not None:
                yield _guessed(names[guess.seat], guess.text, guess.verdict)
        self._guesses_printed = len(now.guesses)
        told = {each.seat for each in before.got} if before else set()
        yield from (f"{names[each.seat]} has got it." for each in now.got if each.seat not in told)


def _guessed(name: str, text: str, verdict: object) -> str:
    return f'{name} guesses "{text}": {verdict}.'


def lobby_line(seats: Sequence[SeatInfo]) -> str:
    names = ("open" if seat.presence is Presence.OPEN else seat.name for seat in seats)
    return f"In the lobby: {', '.join(names)}."


def _lobby_lines(before: Status | None, now: Status) -> Iterator[str]:
    if now.phase is Phase.LOBBY and (before is None or before.names != now.names):
        yield lobby_line(now.seats)
    if now.phase is Phase.WAITING and (before is None or before.phase is not now.phase):
        yield "Waiting for the other players to come back."
