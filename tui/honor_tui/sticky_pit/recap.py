"""What has happened since a seat's last go: the rivals' moves, and whatever mattered."""

from collections.abc import Iterator, Sequence

from honor_core.game import Event, Seat
from honor_core.sticky_pit import events as ev
from honor_core.sticky_pit.board import DIAMOND_NAMES
from honor_core.sticky_pit.state import View
from honor_core.sticky_pit.traffic import Vehicle
from honor_tui.kit.lines import Span, shorten, width_of
from honor_tui.kit.palette import BAD, STRONG
from honor_tui.kit.scene import Scene


def since_last_go(events: Sequence[Event], seat: Seat) -> Sequence[Event]:
    """A go ends with a move, a pass or a round in the pit. Its roll for traffic comes after."""
    for index in reversed(range(len(events))):
        event = events[index]
        if isinstance(event, ev.Moved | ev.Passed | ev.Guessed | ev.Placed) and event.seat == seat:
            return events[index + 1 :]
    return events


def rivals_moves(events: Sequence[Event], seat: Seat) -> list[ev.Moved]:
    return [event for event in since_last_go(events, seat) if isinstance(event, ev.Moved)]


def what_mattered(scene: Scene[View], seat: Seat, room: int) -> list[Span]:
    """As many sentences as fit in `room` cells, the gravest first, each with a space after it."""
    told: list[Span] = []
    for sentence in _sentences(scene, seat):
        if width_of([*told, sentence]) < room:
            told += [sentence, (" ", STRONG)]
        elif not told:
            return [*shorten([sentence], room - 1), (" ", STRONG)]
    return told


def _sentences(scene: Scene[View], me: Seat) -> Iterator[Span]:
    events = since_last_go(scene.recent, me)
    hits = [event for event in events if isinstance(event, ev.PawnHit)]
    hits.sort(key=lambda hit: hit.seat != me)
    victims: dict[Vehicle, dict[Seat, str]] = {}
    for hit in hits:
        name = "you" if hit.seat == me else scene.seats[hit.seat].name
        victims.setdefault(hit.vehicle, {})[hit.seat] = name
    for vehicle, names in victims.items():
        *others, last = names.values()
        listed = f"{', '.join(others)} and {last}" if others else last
        yield f"The {vehicle} hit {listed}.", BAD if me in names else STRONG
    for event in events:
        if isinstance(event, ev.Claimed) and event.seat != me:
            name = scene.seats[event.seat].name
            yield f"{name} claimed the {DIAMOND_NAMES[event.diamond]}.", STRONG
    if any(isinstance(event, ev.Crashed) for event in events):
        yield "The traffic crashed.", STRONG
    for event in events:
        if isinstance(event, ev.Placed):
            yield f"{scene.seats[event.seat].name} left the pit.", STRONG
