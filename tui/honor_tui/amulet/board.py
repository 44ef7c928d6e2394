"""Amulet's board: puts the farm and the tray together, and turns keys and clicks into answers."""

from collections.abc import Sequence
from functools import partial

from textual.geometry import Offset

from honor_core.amulet import needs
from honor_core.amulet.actions import Action, Challenge, Discard, Draw, Play, Stop
from honor_core.amulet.cards import Card
from honor_core.amulet.hard import counsel
from honor_core.amulet.state import Phase, View
from honor_core.game import AnyGame, Choice, Event, Roll
from honor_tui.amulet import prompts
from honor_tui.amulet.animation import Animation, Flight, Place
from honor_tui.amulet.cards import paint_discards, paint_flying, paint_pile
from honor_tui.amulet.finale import paint_finale
from honor_tui.amulet.hand import paint_buttons, paint_hand
from honor_tui.amulet.layout import Layout, lay_out
from honor_tui.amulet.manual import LEGEND
from honor_tui.amulet.picks import Pick, picks_for
from honor_tui.amulet.pieces import paint_pieces
from honor_tui.amulet.route import Route, plan_route
from honor_tui.amulet.scenery import painterly, scenery
from honor_tui.amulet.seats import paint_seats
from honor_tui.amulet.spinner import paint_spinner
from honor_tui.kit.board import Board, Offer, Scene
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line, Span
from honor_tui.kit.palette import ACCENT, BAD, PAPER, PLAIN, QUIET, STRONG
from honor_tui.kit.surface import Surface

_ROLLS = {needs.SPIN: "spin", needs.CARD: "draw a card"}
_SHORTCUTS: dict[Action, tuple[str, str, str]] = {
    Play(Card.AMULET): ("a", "Amulet", "Spend an Amulet"),
    Stop(): ("s", "stop", "Stop at the obstacle, and keep the Amulet"),
    Draw(): ("d", "draw", "Draw a card instead of playing Pictionary"),
}


class AmuletBoard(Board[View, Action]):
    secrets = True

    def __init__(self, game: AnyGame, scene: Scene[View]) -> None:
        super().__init__(game, scene)
        self._animation = Animation(scene.view, self.motion)
        self._picks: list[Pick] = []
        self._cursor = 0

    def show(self, scene: Scene[View]) -> None:
        self._animation = Animation(scene.view, self.motion)
        super().show(scene)

    async def animate_step(self, events: Sequence[Event], after: Scene[View]) -> None:
        await self._animation.act(events)

    def set_offer(self, offer: Offer[Action] | None) -> None:
        self._picks = []
        if offer and isinstance(offer.need, Choice):
            self._picks = picks_for(self.scene.view, offer.need.options)
            actions = [pick.action for pick in self._picks]
            self._cursor = actions.index(offer.suggestion) if offer.suggestion in actions else 0
        super().set_offer(offer)

    @property
    def _due(self) -> str | None:
        """The kind of roll that the person is to make."""
        return self.offer.need.kind if self.offer and isinstance(self.offer.need, Roll) else None

    @property
    def _options(self) -> tuple[Action, ...]:
        return self.offer.need.options if self.offer and isinstance(self.offer.need, Choice) else ()

    def _deed(self, action: Action) -> str:
        return prompts.deed(self.scene.view, action, [seat.name for seat in self.scene.seats])

    def prompt(self) -> tuple[Line, Line]:
        view = self.scene.view
        if self.offer is None:
            return prompts.doing(view, self.scene.seats[view.to_move].name), ""
        if self._due:
            return prompts.situation(view), [("Enter", ACCENT), (f": {_ROLLS[self._due]}.", STRONG)]
        pick = self._picks[self._cursor]
        if not pick.legal:
            return prompts.situation(view), [(needs.refusal(view, pick.action), QUIET)]
        line: list[Span] = [("Enter", ACCENT), (f": {self._deed(pick.action)}.", STRONG)]
        others = [action for action in _SHORTCUTS if action in self._options]
        if other := next((action for action in others if action != pick.action), None):
            line += [(f"   {_SHORTCUTS[other][0].upper()}", ACCENT)]
            line += [(f": {self._deed(other)}.", PLAIN)]
        elif view.phase is Phase.DISCARD:
            line += [("   ←→", ACCENT), (": pick a card to discard.", PLAIN)]
        elif view.phase is Phase.OFFER:
            line += [("   P", ACCENT), (": play Pictionary.", PLAIN)]
        return prompts.situation(view), line

    def keys(self) -> Sequence[Key]:
        if kind := self._due:
            verb = _ROLLS[kind]
            return [Key("enter space", verb.split()[0], self.roll, verb.capitalize(), "Enter")]
        if not self._picks:
            return ()
        pick, view = self._picks[self._cursor], self.scene.view
        verb = "guess" if isinstance(pick.action, Challenge) else str(pick.action).split()[0]
        cards = [str(slot + 1) for slot in range(len(view.hand))]
        keys = [
            Key("enter space", verb, self._confirm, "Do what is picked", "Enter"),
            Key("left right", "pick", self._move, "Pick another card or button", named=True),
            Key("up down tab shift+tab", "pick", self._move, "The same", "↑↓/Tab", False, True),
            Key(" ".join(cards), "card", self._jump, "Pick that card", "1-4", False, True),
        ]
        for action, (name, label, told) in _SHORTCUTS.items():
            offered = action in self._options
            if offered or not isinstance(action, Draw):
                keys.append(Key(name, label, partial(self._try, action), told, footer=offered))
        if view.phase is Phase.OFFER:
            keys.append(Key("p", "Pictionary", self._next_drawer, "Pick who draws for you"))
        elif pick.slot is not None:
            discard = partial(self._try, Discard(view.hand[pick.slot]))
            keys.append(Key("d", "discard", discard, "Discard the picked card", footer=False))
        return keys

    def hint(self) -> Line:
        view = self.scene.view
        if not self._options:
            return prompts.odds(view)
        advice = counsel(view, self._options)
        self._cursor = [pick.action for pick in self._picks].index(advice.action)
        self.repaint()
        return [(f"{prompts.brief(advice.action)}: ", ACCENT), advice.reason]

    def legend(self) -> Sequence[tuple[str, str]]:
        return LEGEND

    def _move(self, key: str) -> None:
        step = -1 if key in ("left", "up", "shift+tab") else 1
        self._cursor = (self._cursor + step) % len(self._picks)

    def _jump(self, key: str) -> None:
        self._cursor = int(key) - 1

    def _next_drawer(self) -> None:
        drawers = [i for i, pick in enumerate(self._picks) if isinstance(pick.action, Challenge)]
        self._cursor = next((index for index in drawers if index > self._cursor), drawers[0])

    def _confirm(self) -> None:
        self._try(self._picks[self._cursor].action)

    def _try(self, action: Action) -> None:
        if action in self._options:
            self.choose(action)
        else:
            self.say([(needs.refusal(self.scene.view, action), BAD)])

    def _click_pick(self, index: int) -> None:
        """A card is picked by one click and used by the next, since a discard is for good."""
        if index >= len(self._picks):
            self._click_roll(None)
            return
        again, self._cursor = index == self._cursor, index
        self.say("")
        if again or self._picks[index].slot is None or not self._picks[index].legal:
            self._confirm()

    def _click_roll(self, kind: str | None) -> None:
        if self._due:
            if kind == self._due:
                self.roll()
            else:
                where = "spinner" if self._due == needs.SPIN else "draw pile"
                self.say(f"First {_ROLLS[self._due]}: click the {where}, or press Enter.")
        elif kind == needs.CARD and Draw() in self._options:
            self.choose(Draw())
        elif self._picks:
            self.say("There is a choice to make first: click a card, or press Enter.")

    def _click_discards(self) -> None:
        slot = self._picks[self._cursor].slot if self._picks else None
        if slot is None:
            self._click_roll(None)
        else:
            self._try(Discard(self.scene.view.hand[slot]))

    def paint(self, surface: Surface) -> None:
        if surface.width < 80 or surface.height < 19:
            return
        layout = lay_out(surface.width, surface.height)
        view, look, animation = self.scene.view, self.look, self._animation
        route = plan_route(view.track, layout.scale, layout.farm.size, painterly(look))
        self._paint_farm(surface.window(layout.farm), route)
        paint_seats(surface, layout, self.scene, tuple(animation.positions))
        self._paint_tray(surface, layout)
        if flight := animation.flight:
            start, end = (
                self._locate(flight, p, layout, route) for p in (flight.start, flight.end)
            )
            paint_flying(surface, *start.blend(end, flight.progress), flight.card, look)

    def _paint_farm(self, farm: Surface, route: Route) -> None:
        scene, animation = self.scene, self._animation
        farm.paste(0, 0, scenery(route, self.look))
        for space in dict.fromkeys(animation.positions):
            here = [scene.piece(seat) for seat, at in enumerate(animation.positions) if at == space]
            paint_pieces(farm, route.spaces[space], here, self.look)
        if bubble := animation.bubble:
            area, text = route.spaces[animation.positions[bubble.seat]], f" {bubble.text} "
            x = max(0, min(farm.width - len(text), area.x + (area.width - len(text)) // 2))
            farm.put(x, area.bottom, text, bubble.ink._replace(bg=PAPER, reverse=True))
        if animation.blaze is not None and self.look.motion:
            paint_finale(farm, route, scene.seats[scene.view.to_move], animation.blaze, self.look)

    def _paint_tray(self, surface: Surface, layout: Layout) -> None:
        view, look = self.scene.view, self.look
        chosen = self._picks[self._cursor].slot if self._picks else None
        paint_hand(surface, layout, self.scene, look, chosen)
        for slot in range(len(view.hand)):
            surface.spot(layout.slots[slot], partial(self._click_pick, slot))
        paint_buttons(
            surface, layout.slots[-1], self.scene, self._picks, self._cursor, self._click_pick
        )
        paint_pile(surface, layout.pile, view.pile, look, self._due == needs.CARD)
        surface.spot(layout.pile, partial(self._click_roll, needs.CARD))
        paint_discards(surface, layout.discards, view.discards, look)
        surface.spot(layout.discards, self._click_discards)
        dial = surface.window(layout.spinner)
        paint_spinner(dial, view.settings.spinner, self._animation.needle, look)
        surface.spot(layout.spinner, partial(self._click_roll, needs.SPIN))
        self.paint_log(surface, layout.log)

    def _locate(self, flight: Flight, place: Place, layout: Layout, route: Route) -> Offset:
        view = self.scene.view
        if place is Place.HAND and flight.seat == view.seat:
            slot = view.hand.index(flight.card) if flight.card in view.hand else len(view.hand)
            region = layout.slots[min(slot, len(layout.slots) - 1)]
        elif place is Place.HAND:
            region = layout.seat(flight.seat, len(view.positions))._replace(width=8)
        elif place is Place.PIECE:
            region = route.spaces[self._animation.positions[flight.seat]]
        else:
            region = layout.pile if place is Place.PILE else layout.discards
        return Offset(*map(int, region.center))


BOARD = AmuletBoard
