"""The live ranking: everyone's points, who draws, and who has got it."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache

from honor_core.frozen import frozen
from honor_core.sketch.scoring import places
from honor_net.status import Presence, SeatInfo, Status
from honor_net.steps import Drawing
from honor_tui.kit.lines import glyphs, width_of
from honor_tui.kit.palette import ACCENT, BAD, GOOD, QUIET

_PRESENT = (Presence.HERE, Presence.BOT, Presence.IDLE)


class Doing(Enum):
    """A mark, the word for it, and their ink."""

    NOTHING = ("", "", QUIET)
    DRAWS = ("✎", "draws", ACCENT)
    DREW = ("✎", "drew", ACCENT)
    GOT_IT = ("✓", "got it", GOOD)
    OUT = ("–", "passes", QUIET)
    AWAY = ("!", "away", BAD)
    NEXT_ROUND = ("…", "waits", QUIET)


@frozen
class Rank:
    seat: SeatInfo
    place: int
    score: int | None
    gained: int = 0
    doing: Doing = Doing.NOTHING
    seconds: float | None = None
    """When they got it."""


@frozen
class Ranking:
    title: str
    ranks: tuple[Rank, ...]
    gains_first: bool = False
    """The round is over. Where only one number fits, it is the gain."""

    @staticmethod
    def basis(status: Status) -> object:
        """All that `live` depends on. Most changes in a round leave it as it was."""
        view = status.round
        in_round = view and (view.drawer, view.guessers, view.got, view.out, view.drawer_points)
        return status.seats, status.scores, in_round

    @classmethod
    def live(cls, status: Status) -> "Ranking":
        view = status.round
        got = {each.seat: each.seconds for each in view.got} if view else {}

        def doing(seat: SeatInfo) -> Doing:
            if seat.seat in got:
                return Doing.GOT_IT
            if seat.presence not in _PRESENT:
                return Doing.AWAY
            if view is None:
                return Doing.NOTHING
            if seat.seat == view.drawer:
                return Doing.DRAWS
            if seat.seat not in view.guessers:
                return Doing.NEXT_ROUND
            return Doing.OUT if seat.seat in view.out else Doing.NOTHING

        ranks = tuple(
            Rank(seat, row.place, row.score, row.gained, doing(seat), got.get(row.seat))
            for row in status.ranking
            for seat in [status.seats[row.seat]]
        )
        if not (view and got):
            return cls("Scores", ranks)
        racing = sum(rank.doing in (Doing.NOTHING, Doing.GOT_IT, Doing.OUT) for rank in ranks)
        return cls(f"{len(got)} of {racing} got it", ranks)

    @classmethod
    def after(cls, drawing: Drawing, seats: Sequence[SeatInfo], scores: Sequence[int]) -> "Ranking":
        """With no `scores`, it ranks the points of this round alone."""
        got = dict(drawing.result.times if drawing.result else ())
        marks = dict.fromkeys(got, Doing.GOT_IT) | {drawing.drawer: Doing.DREW}
        ranks = (
            Rank(
                seat,
                place,
                scores[seat.seat] if scores else None,
                gained,
                marks.get(seat.seat, Doing.NOTHING),
                got[seat.seat] / 1000 if seat.seat in got else None,
            )
            for seat, place, gained in zip(
                seats, places(scores or drawing.points), drawing.points, strict=False
            )
        )
        ordered, gains = tuple(sorted(ranks, key=lambda rank: rank.place)), any(drawing.points)
        return cls("Points gained" if gains else "Scores", ordered, gains or not scores)


@lru_cache(maxsize=32)
def short_names(names: tuple[str, ...], width: int) -> tuple[str, ...]:
    """Each cut to the width, and all different.

    A final number stays. Names that begin alike keep their ends, or else get their seat's number.
    """

    def squeeze(name: str, tail: str) -> str:
        if width_of(name) <= width:
            return name
        head = list(glyphs(name.removesuffix(tail).rstrip()))
        room = max(1, width - width_of(tail))
        split = room < len(head) and not head[room]
        return "".join(head[: room - split]) + tail

    short = [squeeze(name, "".join(re.findall(r"\d{1,2}$", name))) for name in names]
    ends = ["…" + "".join(glyphs(name)[-2:]) for name in names]
    numbers = [f"#{number}" for number, _ in enumerate(names, 1)]
    for tails in ends, numbers:
        counts = Counter(short)
        short = [
            squeeze(name, tail) if counts[cut] > 1 else cut
            for name, cut, tail in zip(names, short, tails, strict=True)
        ]
    return tuple(short)
