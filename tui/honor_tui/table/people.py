"""Everyone in a room, and what its host can do about each of them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from textual import events
from textual.geometry import Region
from textual.widget import Widget

from honor_core.errors import HonorError
from honor_net.room import Room
from honor_net.room_status import LateRequest, PersonInfo, Role, RoomStatus, RoomUpdate, Stage
from honor_net.updates import Noticed
from honor_tui.kit.dialog import Dialog
from honor_tui.kit.form import Form, Row
from honor_tui.kit.journal import piece_of
from honor_tui.kit.keys import Key
from honor_tui.kit.landscape import paint_landscape, panel
from honor_tui.kit.lines import Line, Span, cut, width_of, wrap
from honor_tui.kit.page import Section
from honor_tui.kit.palette import ACCENT, BAD, GOOD, PLAIN, QUIET, SELECTED, STRONG
from honor_tui.kit.surface import Surface
from honor_tui.shell import AppPage
from honor_tui.table.late_seats import answer_dialog

HANDING_OVER = "They get all of the host's powers, and only they can hand them back."
_WIDEST = 96
_NAME_WIDTH = 22
_GROUPS = ("Playing", "Waiting for a seat", "Watching", "Gone")
_ABOUT: Section = (
    "People",
    "Each win is a point. A number with a plus is side points, from drawing and guessing along, "
    "which break ties. The host can mute someone's chat, remove them for good, or hand the "
    "room over to another player. Whoever has left stays listed while they have points.",
)


class PeoplePage(AppPage):
    def __init__(self, room: Room) -> None:
        super().__init__()
        self.room = room
        self.form = Form(lambda: self._rows)
        self._people: list[PersonInfo] = []
        self._rows: list[Row] = []
        self._notice = ""
        self._unsubscribe: Callable[[], object] = lambda: None
        self._list_people()

    def widgets(self) -> Iterable[Widget]:
        return [self.form]

    def on_mount(self) -> None:
        def listen(update: RoomUpdate) -> None:
            self.call_later(self._hear, update)

        self._unsubscribe = self.room.subscribe(listen)
        self._list_people()

    def on_unmount(self) -> None:
        self._unsubscribe()

    def _hear(self, update: RoomUpdate) -> None:
        if isinstance(update, Noticed):
            self._notice = update.text
        self._list_people()
        self.repaint()

    @property
    def person(self) -> PersonInfo:
        """Whoever is under the cursor."""
        return self._people[self.form.index]

    def _list_people(self) -> None:
        status = self.room.status
        people = sorted(status.people, key=lambda person: (_group(person), person.seats))
        asking = (person.key for person in people if self._is_asking(person))
        held = self.person.key if self._people else next(asking, None)
        self._people, self._rows = people, list(self._make_rows(status, people))
        if held in (keys := [person.key for person in people]):
            self.form.point_at(keys.index(held))

    def _make_rows(self, status: RoomStatus, people: Sequence[PersonInfo]) -> Iterator[Row]:
        groups = [_group(person) for person in people]
        for index, (person, group) in enumerate(zip(people, groups, strict=True)):
            first = not index or groups[index - 1] != group
            yield Row(
                _label(status, person),
                _points(person),
                run=partial(self._open_choices, person.key),
                verb="answer" if self._is_asking(person) else "choose",
                section=f"{_GROUPS[group]} ({groups.count(group)})" if first else None,
            )

    def _is_asking(self, person: PersonInfo) -> bool:
        return self.room.status.hosting and person.late is LateRequest.ASKING

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except HonorError as error:
            self._notice = self.honor.user.explain(error.problem).line

    def _commands(self, person: PersonInfo) -> list[Key]:
        """What we can do about that person."""
        room, key = self.room, person.key
        if not room.status.hosting or person.me or person.removal_waits:
            return []
        mute = partial(self._attempt, partial(room.mute, key, not person.muted))
        commands = [
            Key("m", "unmute", mute, "Let their chat be heard again")
            if person.muted
            else Key("m", "mute", mute, "Stop their chat. They can still play"),
            Key("r", "remove", partial(self._ask_to_remove, person), "Put them out for good"),
        ]
        if person.role is Role.PLAYER and person.here:
            hand_over = partial(self._ask_to_hand_over, person)
            commands.append(Key("h", "hand over", hand_over, "Make them the host"))
        return commands

    def _open_choices(self, key: bytes) -> None:
        person = next((person for person in self._people if person.key == key), None)
        if person and self._is_asking(person):
            self.app.push_screen(answer_dialog(self.room, person, self._attempt))
        elif person and (commands := self._commands(person)):
            rows = [Row(c.label.capitalize(), help=f"{c.help}.", run=c.run) for c in commands]
            self.app.push_screen(Dialog(cut(person.name, 40), rows=lambda: rows))

    def _ask_to_remove(self, person: PersonInfo) -> None:
        remove = partial(self._attempt, partial(self.room.remove, person.key))
        title, text = f"Remove {person.name}?", removal_text(self.room, person)
        self.app.push_screen(Dialog.confirm(title, text, "Remove them", remove))

    def _ask_to_hand_over(self, person: PersonInfo) -> None:
        hand_over = partial(self._attempt, partial(self.room.hand_over, person.key))
        title = f"Make {person.name} the host?"
        self.app.push_screen(Dialog.confirm(title, HANDING_OVER, "Hand over", hand_over))

    def press(self, event: events.Key) -> None:
        self._notice = ""
        super().press(event)

    def keys(self) -> Sequence[Key]:
        commands = self._commands(self.person)
        form_keys = self.form.keys()
        moves = [key for key in form_keys if commands or key.names != "enter"]
        last = len(self._people) - 1
        return [
            *moves,
            *commands,
            Key("home", "the first", partial(self.form.point_at, 0), footer=False),
            Key("end", "the last", partial(self.form.point_at, last), footer=False),
        ]

    def help(self) -> Sequence[Section]:
        return [_ABOUT]

    def heading(self) -> Line:
        here = sum(len(person.players) for person in self._people if not person.gone)
        return ["PEOPLE   ", (f"{here} in the room", PLAIN)]

    def corner(self) -> Line:
        games, bots = self.room.status.games_played, self.room.status.bot_points
        played = f"{games} game{'s' * (games != 1)} played" if games else ""
        return played + (f", {bots} won by bots" if bots else "")

    def paint(self, surface: Surface) -> None:
        paint_landscape(surface, self.look)
        trouble = self.room.status.trouble
        text = self._notice or (self.honor.user.explain(trouble).line if trouble else "")
        notice = wrap(text, surface.width - 2, SELECTED)[:2] if text else []
        space = surface.window(Region(0, 0, surface.width, surface.height - max(1, len(notice))))
        height = self.form.height(space.height - 2) + 2
        self.form.paint(panel(space, space.middle(min(_WIDEST, space.width - 2), height)))
        for y, row in enumerate(notice, surface.height - len(notice)):
            surface.fill(Region(0, y, surface.width, 1), " ", SELECTED)
            surface.put(1, y, row)


def removal_text(room: Room, person: PersonInfo) -> str:
    """What follows if the host removes that person now."""
    status = room.status
    playing = status.stage is Stage.PLAYING
    older = [
        each.name
        for each in status.people
        if each.role is Role.TABLE_ONLY and each.seats and (playing or each.key != person.key)
    ]
    parts = []
    if older:
        have = "has" if len(older) == 1 else "have"
        parts.append(
            f"{', '.join(older)} {have} an older release, so this waits for the game's end. "
            "Until then they are only muted."
        )
    elif playing and person.seats:
        parts.append(
            "Their seat stays empty." if status.game.drop_in else "A bot takes their seat."
        )
    if room.invite.public:
        parts.append(
            "This room is public, so only their key is barred. They could come back with a new one."
        )
    else:
        parts.append(
            "The room moves to a new invite, code, password and link, which they don't get. "
            "Everyone else stays in, and the old ones stop working."
        )
    return "\n".join(parts)


def _group(person: PersonInfo) -> int:
    """An index into `_GROUPS`."""
    if person.seats:
        return 0
    return 3 if person.gone else 1 if person.wants_seat else 2


def _label(status: RoomStatus, person: PersonInfo) -> Line:
    pieces = [piece_of(status.seats[seat]) for seat in person.seats]
    shapes = "".join(piece.shape for piece in pieces) or " "
    name = cut(f"{shapes} {person.name}", _NAME_WIDTH)
    ink = pieces[0].ink if pieces else QUIET if person.gone else STRONG
    marks: list[Span] = [
        ("you" * person.me, QUIET),
        ("host" * person.is_host, ACCENT),
        ("asks to play" * (person.late is LateRequest.ASKING), GOOD),
        ("let in" * (person.late is LateRequest.ADMITTED), GOOD),
        ("out after this game" * person.removal_waits, BAD),
        ("muted" * person.muted, BAD),
        ("reconnecting" * (not person.here and not person.gone), BAD),
        ("away" * (person.gone and bool(person.seats)), BAD),
        ("older release" * (person.role is Role.TABLE_ONLY), QUIET),
    ]
    gap = " " * (_NAME_WIDTH - width_of(name))
    return [(name, ink), gap, *((f"  {text}", own) for text, own in marks if text)]


def _points(person: PersonInfo) -> Line:
    side = [(f"+{person.side_points}  ", QUIET)] if person.side_points else []
    if person.role is Role.WATCHER and not any(person.points):
        return side
    word = "point " if person.points == (1,) else "points"
    ink = STRONG if any(person.points) else QUIET
    return [*side, (" + ".join(map(str, person.points)), ink), (f" {word}", QUIET)]
