"""Sticky Pit's painter: paints the parts in order, and turns input into answers."""

from collections.abc import Sequence
from functools import partial

from honor_core.chance import Stream
from honor_core.frozen import frozen
from honor_core.game import AnyGame, Choice, Event, Roll, Seat
from honor_core.sticky_pit import GAME, hints
from honor_core.sticky_pit.actions import PASS, Action, Ask, Move, Place
from honor_core.sticky_pit.board import SQUARES, Square
from honor_core.sticky_pit.refusals import why_illegal, why_stuck
from honor_core.sticky_pit.risk import hit_chances
from honor_core.sticky_pit.state import Phase, View
from honor_tui.kit.board_painter import BoardPainter, paint_too_small
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line, spans
from honor_tui.kit.look import Look
from honor_tui.kit.palette import BAD, QUIET
from honor_tui.kit.scene import Forced, LabelledAction, Offer, Scene
from honor_tui.kit.surface import Layer, Surface
from honor_tui.sticky_pit import prompts
from honor_tui.sticky_pit.animation import Animation
from honor_tui.sticky_pit.compact import paint_compact_town, place_square
from honor_tui.sticky_pit.dice import paint_die, paint_stops_key, paint_traffic_key
from honor_tui.sticky_pit.figures import paint_flight
from honor_tui.sticky_pit.forced import for_only_option
from honor_tui.sticky_pit.layout import SMALLEST, Layout, Scale, lay_out
from honor_tui.sticky_pit.manual import LEGEND, TOUCH_LEGEND
from honor_tui.sticky_pit.overlays import paint_cursor, paint_path_key
from honor_tui.sticky_pit.picker import Picker, target_of
from honor_tui.sticky_pit.pit import paint_pit
from honor_tui.sticky_pit.seats import paint_seats
from honor_tui.sticky_pit.shown import Die, Shown
from honor_tui.sticky_pit.targets import paint_risk_key
from honor_tui.sticky_pit.town import (
    Guidance,
    last_moves,
    paint_ground,
    paint_town,
    paint_under_cursor,
)

__all__ = ["ShowRisk", "StickyPitPainter"]

_ROLLS = {Phase.OPENING: "Roll for who starts", Phase.TRAFFIC: "Roll for traffic"}
_PICKING = {Phase.MOVE: "move", Phase.ASK: "ask", Phase.PLACE: "place"}


@frozen
class ShowRisk:
    """The action that turns the shading of the roads on or off."""

    on: bool


class StickyPitPainter(BoardPainter[View, Action]):
    """With no scene, it shows a sample opening and offers the first roll."""

    def __init__(
        self, game: AnyGame = GAME, scene: Scene[View] | None = None, look: Look | None = None
    ) -> None:
        super().__init__(game, scene or Scene.opening(game), look)
        self.shown = _at_rest(self.scene.view)
        self.picker: Picker | None = None
        self.risk = False
        """Each road is shaded by its chance of being hit."""
        self._background = Layer()
        self._scale = Scale.SMALL
        """The size of the art when it was last painted."""
        self._animating_to: View | None = None
        """The view that the animation in progress leads to."""
        if scene is None and isinstance(self.scene.need, Roll):
            self.set_offer(Offer(self.scene.need))

    @property
    def me(self) -> Seat | None:
        """Who "you" is. At a shared keyboard, that is whichever of its seats is in turn."""
        mine = [info.seat for info in self.scene.seats if info.mine]
        if len(mine) == 1:
            return mine[0]
        return self.scene.view.seat if self.scene.view.seat in mine else None

    def show(self, scene: Scene[View]) -> None:
        follows = scene.view == (self._animating_to or self.scene.view)
        self.shown = self.shown.settled(scene.view) if follows else _at_rest(scene.view)
        self._animating_to = None
        super().show(scene)

    async def animate_step(self, events: Sequence[Event], after: Scene[View]) -> None:
        # `show` may replace `self.shown` meanwhile, and the new one must be left alone.
        self._animating_to, shown = after.view, self.shown
        animation = Animation(shown, self.motion, self._scale, self.on_prompt)
        await animation.act(events)
        if events and after.view.winner is not None:
            shown.view = after.view
            await animation.celebrate()

    def set_offer(self, offer: Offer[Action] | None) -> None:
        if offer is None or not isinstance(offer.need, Choice):
            self.picker = None
        elif offer != self.offer:
            self.picker = Picker(offer.need.options, offer.suggestion, self._best_of)
        super().set_offer(offer)

    def paint(self, surface: Surface) -> None:
        if surface.width < SMALLEST.width or surface.height < SMALLEST.height:
            paint_too_small(surface, *SMALLEST)
            return
        shown, scene, look = self.shown, self.scene, self.look
        layout = lay_out(surface.width, surface.height, look.touch, shown.pit_is_empty)
        self._scale = layout.grid.scale
        my_go = scene.seats[shown.view.seat].mine and self._animating_to is None
        guidance = Guidance(self.me, my_go, self.picker, self._chances())
        picking = self.picker and scene.view.phase is not Phase.ASK and self._animating_to is None
        # While a move is being picked, only the cursor changes.
        state = (scene, look, self.risk, tuple(self.journal), shown.wreck, tuple(shown.splats))
        if self.picker and picking and not layout.compact:
            self._background.lay(surface, state, partial(self._paint_still, layout, guidance))
            piece = scene.piece(shown.view.seat)
            paint_cursor(surface, layout.grid, self.picker, piece, look, shown.view)
            return
        background = partial(self._paint_background, layout, guidance)
        self._background.lay(surface, state if picking else None, background)
        if layout.compact:
            paint_compact_town(surface, layout.grid, shown, scene, guidance, look)
        else:
            paint_town(surface, layout.grid, shown, scene, guidance, look)
        if shown.flight:
            paint_flight(surface, layout, shown.flight, scene, look)

    def _paint_still(self, layout: Layout, guidance: Guidance, surface: Surface) -> None:
        """The background, with the parts of the town that the cursor does not change."""
        self._paint_background(layout, guidance, surface)
        paint_under_cursor(surface, layout.grid, self.shown, self.scene, guidance, self.look)

    def _paint_background(self, layout: Layout, guidance: Guidance, surface: Surface) -> None:
        shown, scene, look = self.shown, self.scene, self.look
        if not layout.compact:
            paint_ground(surface, layout.grid, shown.view, scene, guidance, look)
        if layout.seats:
            paint_seats(surface.window(layout.seats), scene, shown.view, self.picker, self._ask)
        paint_die(surface.window(layout.die), shown.die, scene, look)
        if layout.traffic:
            paint_traffic_key(surface.window(layout.traffic), shown.view.traffic, look)
            if self.picker and guidance.previews(shown.view):
                paint_stops_key(surface.window(layout.traffic))
        if layout.risk_key and self.picker and any(map(target_of, self.picker.options)):
            paint_risk_key(surface.window(layout.risk_key), look)
        paint_pit(surface.window(layout.pit), shown, scene, look)
        if layout.log:
            self.paint_log(surface, layout.log)
            if self.picker and not layout.compact and last_moves(shown, scene, guidance.me):
                paint_path_key(surface.window(layout.log))
        if self.offer and not self.picker:
            surface.spot(layout.die, self.on_roll)
        for square in SQUARES:
            surface.spot(place_square(layout.grid, square), partial(self._pick, square))

    def actions(self) -> list[LabelledAction]:
        label = "Hide the risk" if self.risk else "Show the risk on each road"
        return [*super().actions(), LabelledAction(label, ShowRisk(not self.risk), answers=False)]

    @property
    def picked(self) -> Action | None:
        return self.picker.current if self.picker else None

    def label(self, value: Action | Roll) -> str:
        match value:
            case Move(origin, target):
                return f"Move {origin} to {target}"
            case Place(target):
                return f"Put the pawn on {target}"
            case Ask(drawer):
                return f"Ask {self.scene.seats[drawer].name} to draw"
            case Roll():
                return _ROLLS.get(self.scene.view.phase, "Roll the die")
        return "Pass"

    def take(self, value: object) -> None:
        if not isinstance(value, ShowRisk):
            super().take(value)
        elif value.on != self.risk:
            self._toggle_risk()

    def _chances(self) -> dict[Square, float]:
        view = self.scene.view
        if not self.risk or view.winner is not None:
            return {}
        chances = hit_chances(view, view.seat if self.me is None else self.me)
        return {road: chance for road, chance in chances.items() if road not in view.traffic}

    def prompt(self) -> tuple[Line, Line]:
        if self.picker:
            return prompts.for_choice(self.scene, self.picker, self.look.touch)
        if self.offer:
            return prompts.for_roll(self.scene.view, self.look.touch, self.scene)
        return prompts.for_watcher(self.scene, self.shown.news)

    def forced(self, action: Action) -> Forced:
        return for_only_option(self.scene, action)

    def keys(self) -> Sequence[Key]:
        risk = Key("r", "risk", self._toggle_risk, "Shade each road by its chance of being hit")
        if not self.offer:
            return [risk]
        if not (picker := self.picker):
            return [Key("enter space", "roll", self.on_roll, "Roll the die", cap="Enter"), risk]
        phase = self.scene.view.phase
        moving, what = phase is Phase.MOVE, "drawer" if phase is Phase.ASK else "square"
        keys = [
            Key(
                "enter space",
                _PICKING[phase] if picker.current != PASS else "pass",
                self._confirm,
                "Do what the prompt says",
                cap="Enter",
            ),
            Key("tab", "pawn", partial(picker.next_pawn, 1), "Next pawn", footer=moving),
            Key("shift+tab", "", partial(picker.next_pawn, -1), "Previous pawn", footer=False),
            Key("left right up down", what, picker.steer, f"Another {what}", cap="←→", named=True),
            Key(
                "1 2 3 4 5 6 7 8 9",
                what,
                self._number,
                f"The {what} with that number",
                cap="1-9",
                footer=False,
                named=True,
            ),
            risk,
        ]
        if moving:
            allowed = PASS in picker.options and picker.current != PASS
            keys.insert(
                4,
                Key(
                    "p",
                    "pass",
                    partial(self._attempt, PASS),
                    "Pass, if the rules allow it",
                    footer=allowed,
                ),
            )
        return keys

    def hint(self) -> Line:
        if not self.picker:
            risk = "" if self.look.touch else " R shows where the traffic may strike."
            return f"Nothing to decide yet: roll first.{risk}"
        best = self.picker.current = self.picker.suggestion
        why = hints.reason(self.scene.view, best, [info.name for info in self.scene.seats])
        lead = prompts.PICKED if self.look.touch else prompts.ENTER
        return [lead, *prompts.name_action(self.scene, best), f". {why}"]

    def legend(self) -> Sequence[tuple[str, str]]:
        return TOUCH_LEGEND if self.look.touch else LEGEND

    def _best_of(self, options: Sequence[Action]) -> Action:
        best: Action = self.game.bot("medium").choose(self.scene.view, options, Stream("cursor"))
        return best

    def _toggle_risk(self) -> None:
        self.risk = not self.risk
        self.repaint()
        if self.risk:
            whose = "your" if self.me is not None else "this player's"
            key = f"% is the chance of a hit before {whose} next turn."
            self.on_remark([*spans(self.prompt()[1]), " ", (key, QUIET)] if self.offer else key)

    def _confirm(self) -> None:
        if self.picker:
            self.on_choose(self.picker.current)

    def _number(self, digit: str) -> None:
        if self.picker:
            numbered = self.picker.numbered
            if int(digit) <= len(numbered):
                self.picker.current = numbered[int(digit) - 1]
            else:
                self._refuse(f"Nothing is marked {digit}. Tab shows your other choices.")

    def _ask(self, seat: Seat) -> None:
        if self.picker and self.scene.view.phase is Phase.ASK:
            self._attempt(Ask(seat))

    def _pick(self, square: Square) -> None:
        """A click: on a pawn it picks that up, and on one of its squares it moves there."""
        view, picker = self.scene.view, self.picker
        if not self.offer:
            return
        if picker and view.phase is Phase.PLACE:
            self._attempt(Place(square))
        elif picker and (option := picker.onto(square)) and option not in picker.numbered:
            picker.current = option
        elif picker and picker.pawn is not None and view.owner(square) is None:
            self._attempt(Move(picker.pawn, square))
        elif refusal := why_stuck(view, square):
            self._refuse(refusal)
        elif picker:
            picker.take_pawn(square)
            self.on_remark("")

    def _attempt(self, action: Action) -> None:
        if refusal := why_illegal(self.scene.view, action):
            self._refuse(refusal)
        else:
            self.on_choose(action)

    def _refuse(self, reason: str) -> None:
        self.on_remark([(reason, BAD)])


def _at_rest(view: View) -> Shown:
    return Shown(view, Die(view.roll, seat=view.seat if view.roll else None))


PAINTER = StickyPitPainter
