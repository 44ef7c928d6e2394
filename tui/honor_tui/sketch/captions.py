"""What is said under a finished picture: who got it, and how fast."""

from collections.abc import Sequence

from honor_core.game import Seat
from honor_net.steps import Drawing
from honor_tui.kit.lines import Span, cut, width_of
from honor_tui.kit.palette import BAD
from honor_tui.sketch.wording import outcome, tick

_NAMED = 3
_SHORTEST_NAME = 4


def _got_it(drawing: Drawing) -> list[tuple[Seat, str]]:
    """Each seat that got it, the first first, with its time."""
    record, result = drawing.record, drawing.result
    if result:
        times = [(seat, ms / 1000, seat in result.accepted) for seat, ms in result.times]
    else:
        times = [(drawing.guesser, record.seconds, record.accepted)] * record.guessed
    return [
        (seat, f"{max(1, round(seconds))} s{' (accepted)' * accepted}")
        for seat, seconds, accepted in times
    ]


def tick_of(drawing: Drawing) -> Span:
    """A blank canvas is a win for a single guesser, but for none of several."""
    return ("✗", BAD) if drawing.result and not drawing.result.times else tick(drawing.record)


def full_caption(drawing: Drawing, names: Sequence[str]) -> str:
    got = _got_it(drawing)
    if not got and drawing.result:
        return "Nothing was drawn in time" if drawing.result.skipped else "Nobody got it"
    if not got:
        return outcome(drawing.record, names[drawing.guesser])
    (first, time), *others = got[:_NAMED]
    parts = [f"{names[first]} got it in {time}", *(f"{names[s]} in {t}" for s, t in others)]
    if rest := got[_NAMED:]:
        accepted = sum(seat in drawing.result.accepted for seat, _ in rest if drawing.result)
        parts.append(f"and {len(rest)} more{f' ({accepted} accepted)' * bool(accepted)}")
    return ", ".join(parts)


def short_caption(drawing: Drawing, names: Sequence[str], width: int) -> str:
    """The whole caption if it fits, or else the first to get it and a count of the rest."""
    whole, got = full_caption(drawing, names), _got_it(drawing)
    if width_of(whole) <= width or not got:
        return cut(whole, width)
    (first, time), rest = got[0], len(got) - 1
    tails = [f" in {time}, and {rest} more", f" in {time}, {rest} more"] if rest else []
    tails.append(f" and {rest} more" if rest else f" in {time}")
    tail = next((t for t in tails if width_of(names[first] + t) <= width), tails[-1])
    return cut(cut(names[first], max(_SHORTEST_NAME, width - len(tail))) + tail, width)
