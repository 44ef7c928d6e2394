"""Animates a step's events, by changing a `Shown` frame by frame.

Everything moves in a fixed number of frames, fewer for bigger art, so that a turn costs a slow link
about the same whatever the size of the terminal or the speed of the game.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import dropwhile, takewhile

from honor_core.game import Event, Seat
from honor_core.sticky_pit import events as ev
from honor_core.sticky_pit.board import FACES, Square
from honor_core.sticky_pit.state import replaced
from honor_core.sticky_pit.traffic import Vehicle
from honor_tui.kit.motion import Motion
from honor_tui.sticky_pit.layout import Scale
from honor_tui.sticky_pit.shown import Die, Flight, Run, Shown

_FRAMES_A_SQUARE = {Scale.SMALL: 3, Scale.MEDIUM: 2, Scale.LARGE: 1, Scale.HUGE: 1}
_FRAMES_A_FLIGHT = {Scale.SMALL: 9, Scale.MEDIUM: 8, Scale.LARGE: 5, Scale.HUGE: 3}
_TUMBLES = {Scale.SMALL: 4, Scale.MEDIUM: 4, Scale.LARGE: 3, Scale.HUGE: 2}


class Animation:
    def __init__(
        self, shown: Shown, motion: Motion, scale: Scale, told: Callable[[], object]
    ) -> None:
        """`told` is called whenever `shown.news` changes."""
        self._on_news = told
        self._shown = shown
        self._motion = motion
        self._scale = scale

    async def act(self, events: Sequence[Event]) -> None:
        shown = self._shown
        for event in events:
            match event:
                case ev.RolledToStart(seat, roll) | ev.Rolled(seat, roll):
                    self._report(None)
                    await self._throw(Die(roll, seat=seat))
                case ev.Moved(seat, origin, target):
                    shown.tidy()
                    shown.trail = event
                    self._report(event)
                    await self._fly(seat, origin, target)
                case ev.Passed():
                    shown.tidy()
                    self._report(event)
                    await self._motion.pause(0.4)
                case ev.Started() | ev.Tied() | ev.ClaimLapsed() | ev.Asked() | ev.Guessed():
                    self._report(event)
                case ev.Placed(seat, square):
                    shown.tidy()
                    self._report(event)
                    await self._fly(seat, None, square)
                case ev.Claimed(seat, diamond):
                    claims = replaced(shown.view.claims, seat, diamond)
                    shown.view = shown.view._replace(claims=claims)
                    self._report(event)
                    await self._motion.pause(0.7)
                case ev.Drove(seat, roll, vehicle):
                    await self._throw(Die(roll, vehicle, seat))
                    self._report(event)
                    await self._drive(event, _hits(takewhile(_before_crash, events)))
                case ev.Crashed(_, square):
                    self._report(event)
                    await self._explode(square)
                    legs = [leg for leg in events if isinstance(leg, ev.BackedUp)]
                    await self._follow({leg.vehicle: (leg.origin, *leg.path) for leg in legs})
                    for hit in _hits(dropwhile(_before_crash, events)):
                        await self._knock(hit)

    async def celebrate(self) -> None:
        await self._frames(2.0, 8, lambda progress: setattr(self._shown, "party", progress))

    def _report(self, event: Event | None) -> None:
        self._shown.news = event
        self._on_news()

    async def _frames(self, seconds: float, count: int, frame: Callable[[float], object]) -> None:
        """Show `count` frames for an equal time each, the last with a progress of 1."""
        await self._motion.play(seconds, lambda t: frame(min(count, int(t * count) + 1) / count))

    async def _throw(self, die: Die) -> None:
        count = _TUMBLES[self._scale]

        def frame(progress: float) -> None:
            left = round((1 - progress) * count)
            self._shown.die = Die(FACES[(die.face + 2 * left) % len(FACES)]) if left else die

        await self._frames(0.4, count, frame)

    async def _fly(self, seat: Seat, origin: Square | None, target: Square | None) -> None:
        def frame(progress: float) -> None:
            self._shown.flight = Flight(seat, origin, target, progress)

        await self._frames(0.55, _FRAMES_A_FLIGHT[self._scale], frame)
        self._shown.flight = None
        self._shown.shift(seat, origin, target)

    async def _drive(self, leg: ev.Drove, hits: Sequence[ev.PawnHit]) -> None:
        """Drive on, stopping at each pawn on the way to knock it into the pit."""
        route = (leg.origin, *leg.path)
        for hit in hits:
            stop = route.index(hit.square)
            await self._follow({leg.vehicle: route[: stop + 1]})
            await self._knock(hit)
            route = route[stop:]
        await self._follow({leg.vehicle: route})

    async def _follow(self, routes: Mapping[Vehicle, Sequence[Square]]) -> None:
        longest = max(map(len, routes.values())) - 1
        count = longest * _FRAMES_A_SQUARE[self._scale]
        if len(routes) > 1:
            count = min(longest, _FRAMES_A_FLIGHT[self._scale])

        def frame(progress: float) -> None:
            for vehicle, route in routes.items():
                whole, part = divmod(round(progress * count) * (len(route) - 1), count)
                ahead = route[min(whole + 1, len(route) - 1)]
                self._shown.runs[vehicle] = Run(route[whole], ahead, part / count)

        if count:
            await self._frames(0.14 * longest, count, frame)

    async def _knock(self, hit: ev.PawnHit) -> None:
        self._report(hit)
        self._shown.splats.append(hit.square)
        await self._fly(hit.seat, hit.square, None)
        self._shown.splash = hit.seat
        await self._motion.pause(0.3)
        self._shown.splash = None

    async def _explode(self, square: Square) -> None:
        self._shown.wreck = square
        await self._frames(0.45, 3, lambda progress: setattr(self._shown, "blast", progress))
        await self._motion.pause(0.6)
        self._shown.blast = 0.0


def _before_crash(event: Event) -> bool:
    return not isinstance(event, ev.Crashed)


def _hits(events: Iterable[Event]) -> list[ev.PawnHit]:
    return [event for event in events if isinstance(event, ev.PawnHit)]
