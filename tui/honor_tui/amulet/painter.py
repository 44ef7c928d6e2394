"""Amulet's painter: puts the farm and the tray together, and turns input into answers."""

from collections.abc import Sequence
from functools import partial

from textual.geometry import NULL_OFFSET, Offset, Region

from honor_core.amulet import GAME, needs
from honor_core.amulet.actions import Action, Challenge, Discard, Draw, Play, Stop
from honor_core.amulet.cards import Card
from honor_core.amulet.hard import counsel
from honor_core.amulet.state import Phase, View
from honor_core.game import AnyGame, Choice, Event, Roll, Seat
from honor_tui.amulet import compact, prompts
from honor_tui.amulet.animation import Animation, Flight, Place
from honor_tui.amulet.cards import paint_discards, paint_flying, paint_pile
from honor_tui.amulet.hand import HandView, hand_of, paint_cards
from honor_tui.amulet.layout import SLOTS, SMALLEST, Layout, lay_out, place_cards
from honor_tui.amulet.manual import LEGEND, TOUCH_LEGEND
from honor_tui.amulet.picks import Pick, picks_for
from honor_tui.amulet.pieces import paint_pieces, paint_tag
from honor_tui.amulet.route import Route, plan_route
from honor_tui.amulet.scenery import painterly, scenery
from honor_tui.amulet.seats import paint_seats
from honor_tui.amulet.spinner import paint_spinner
from honor_tui.kit.board_painter import BoardPainter, paint_too_small
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line, Span
from honor_tui.kit.look import Look
from honor_tui.kit.palette import ACCENT, BAD, PAPER, PLAIN, QUIET, STRONG
from honor_tui.kit.scene import Forced, Offer, Scene
from honor_tui.kit.surface import Layer, Surface

__all__ = ["AmuletPainter"]

_ROLLS = {needs.SPIN: "spin", needs.CARD: "draw a card"}
_SHORTCUTS: dict[Action, tuple[str, str, str]] = {
    Play(Card.AMULET): ("a", "Amulet", "Spend an Amulet"),
    Stop(): ("s", "stop", "Stop at the obstacle, and keep the Amulet"),
    Draw(): ("d", "draw", "Draw a card instead of playing Pictionary"),
}


class AmuletPainter(BoardPainter[View, Action]):
    """With no scene, it shows a sample opening and offers the first spin."""

    def __init__(
        self, game: AnyGame = GAME, scene: Scene[View] | None = None, look: Look | None = None
    ) -> None:
        super().__init__(game, scene or Scene.opening(game), look)
        self.animation = Animation(self.scene.view, self.motion)
        self._picks: list[Pick] = []
        self._cursor = 0
        self._background = Layer()
        if scene is None and isinstance(self.scene.need, Roll):
            self.set_offer(Offer(self.scene.need))

    @property
    def hand(self) -> HandView:
        return hand_of(self.scene, self._picks, self._cursor if self._picks else None)

    def show(self, scene: Scene[View]) -> None:
        self.animation = Animation(scene.view, self.motion)
        super().show(scene)

    async def animate_step(self, events: Sequence[Event], after: Scene[View]) -> None:
        await self.animation.act(events)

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

    @property
    def picked(self) -> Action | None:
        return self._picks[self._cursor].action if self._picks else None

    def label(self, value: Action | Roll) -> str:
        if isinstance(value, Roll):
            return _ROLLS[value.kind].capitalize()
        text = "stop here and keep the Amulet" if isinstance(value, Stop) else self._describe(value)
        return text[0].upper() + text[1:]

    def _describe(self, action: Action) -> str:
        return prompts.deed(self.scene.view, action, [seat.name for seat in self.scene.seats])

    def prompt(self) -> tuple[Line, Line]:
        view = self.scene.view
        if self.offer is None:
            return prompts.doing(view, self.scene.seats[view.to_move].name), ""
        if self._due and not self.look.touch:
            return prompts.situation(view), [("Enter", ACCENT), (f": {_ROLLS[self._due]}.", STRONG)]
        if not self._picks:
            return prompts.situation(view), ""
        pick = self._picks[self._cursor]
        if not pick.legal:
            return prompts.situation(view), [(needs.refusal(view, pick.action), QUIET)]
        if self.look.touch:
            again = f"Tap the lit card to {self._describe(pick.action)}."
            return prompts.situation(view), "" if pick.slot is None else again
        line: list[Span] = [("Enter", ACCENT), (f": {self._describe(pick.action)}.", STRONG)]
        others = [action for action in _SHORTCUTS if action in self._options]
        if other := next((action for action in others if action != pick.action), None):
            line += [(f"   {_SHORTCUTS[other][0].upper()}", ACCENT)]
            line += [(f": {self._describe(other)}.", PLAIN)]
        elif view.phase is Phase.DISCARD:
            line += [("   ←→", ACCENT), (": pick a card to discard.", PLAIN)]
        elif view.phase is Phase.OFFER:
            line += [("   P", ACCENT), (": play Pictionary.", PLAIN)]
        return prompts.situation(view), line

    def forced(self, action: Action) -> Forced:
        view = self.scene.view
        if view.seat == view.to_move:
            first = prompts.situation(view)
        else:
            first = prompts.doing(view, self.scene.seats[view.to_move].name)
        return Forced((first, [("Nothing to choose: ", QUIET), f"{self._describe(action)}."]))

    def keys(self) -> Sequence[Key]:
        if kind := self._due:
            verb = _ROLLS[kind]
            return [Key("enter space", verb.split()[0], self.on_roll, verb.capitalize(), "Enter")]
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
        for action, (name, label, help_text) in _SHORTCUTS.items():
            offered = action in self._options
            if offered or not isinstance(action, Draw):
                keys.append(Key(name, label, partial(self._try, action), help_text, footer=offered))
        if view.phase is Phase.OFFER:
            keys.append(Key("p", "Pictionary", self._next_drawer, "Pick who draws for you"))
        elif pick.slot is not None:
            discard = partial(self._try, Discard(view.hand[pick.slot]))
            keys.append(Key("d", "discard", discard, "Discard the picked card", footer=False))
        return keys

    def hint(self) -> Line:
        view = self.scene.view
        if not self._options:
            nothing = "There is nothing to decide here." + " Press Enter." * (not self.look.touch)
            return prompts.odds(view) or nothing
        advice = counsel(view, self._options)
        self._cursor = [pick.action for pick in self._picks].index(advice.action)
        self.repaint()
        return [(f"{prompts.brief(advice.action)}: ", ACCENT), advice.reason]

    def legend(self) -> Sequence[tuple[str, str]]:
        return TOUCH_LEGEND if self.look.touch else LEGEND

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
            self.on_choose(action)
        else:
            self.on_remark([(needs.refusal(self.scene.view, action), BAD)])

    def click_spinner(self) -> None:
        self._click_roll(needs.SPIN)

    def click_hand(self, index: int) -> None:
        """One click highlights a card and the next uses it, since a discard can't be undone."""
        if index >= len(self._picks):
            self._click_roll(None)
            return
        again, self._cursor = index == self._cursor, index
        self.on_remark("")
        if again or self._picks[index].slot is None or not self._picks[index].legal:
            self._confirm()

    def _click_roll(self, kind: str | None) -> None:
        if self._due:
            if kind == self._due:
                self.on_roll()
            else:
                where = "spinner" if self._due == needs.SPIN else "draw pile"
                self.on_remark(f"First {_ROLLS[self._due]}: {self._use(f'the {where}')}.")
        elif kind == needs.CARD and Draw() in self._options:
            self.on_choose(Draw())
        elif self._picks:
            self.on_remark(f"There is a choice to make first: {self._use('a card')}.")

    def _use(self, thing: str) -> str:
        return f"tap {thing}" if self.look.touch else f"click {thing}, or press Enter"

    def _click_discards(self) -> None:
        slot = self._picks[self._cursor].slot if self._picks else None
        if slot is None:
            self._click_roll(None)
        else:
            self._try(Discard(self.scene.view.hand[slot]))

    def paint(self, surface: Surface) -> None:
        layout = lay_out(surface.width, surface.height)
        self.paint_background(surface)
        paint_cards(surface.window(layout.hand), self.hand, self.look, self.click_hand)
        dial, sides = surface.window(layout.spinner), self.scene.view.settings.spinner
        paint_spinner(dial, sides, self.animation.needle, self.look, self.click_spinner)
        self.paint_flight(surface, layout)

    def paint_background(self, surface: Surface) -> None:
        """Paint all but the hand, the spinner and a flying card."""
        # While a card is being picked, only the hand changes.
        still = self._picks and not self.animation.started
        state = (self.scene, self.offer, self.look, tuple(self.journal)) if still else None
        self._background.lay(surface, state, self._paint_background)

    def _paint_background(self, surface: Surface) -> None:
        layout = lay_out(surface.width, surface.height)
        if not layout.farm:
            paint_too_small(surface, *SMALLEST)
            return
        if layout.compact:
            compact.paint_bars(surface.window(layout.farm), self.scene, self.animation.positions)
        else:
            self._paint_farm(surface.window(layout.farm), self._route(layout))
            paint_seats(surface, layout, self.scene, tuple(self.animation.positions))
        self._paint_piles(surface, layout)
        if layout.log:
            self.paint_log(surface, layout.log)

    def paint_flight(self, surface: Surface, layout: Layout, origin: Offset = NULL_OFFSET) -> None:
        """Paint the card in the air, on a surface whose corner is at `origin` on the board."""
        if (flight := self.animation.flight) and layout.farm:
            start, end = (self._locate(flight, p, layout) for p in (flight.start, flight.end))
            x, y = start.blend(end, flight.progress) - origin
            paint_flying(surface, x, y, flight.card, self.look)

    def _route(self, layout: Layout) -> Route:
        track = self.scene.view.track
        return plan_route(track, layout.scale, layout.farm.size, painterly(self.look))

    def _paint_farm(self, farm: Surface, route: Route) -> None:
        scene, animation = self.scene, self.animation
        farm.paste(0, 0, scenery(route, self.look))
        me = scene.me
        mine = None if me is None else scene.piece(me)
        for space in dict.fromkeys(animation.positions):
            here = [scene.piece(seat) for seat, at in enumerate(animation.positions) if at == space]
            paint_pieces(farm, route.spaces[space], here, self.look, mine)
        if me is not None and mine:
            paint_tag(farm, route, animation.positions[me], mine, animation.positions, self.look)
        if bubble := animation.bubble:
            area, text = route.spaces[animation.positions[bubble.seat]], f" {bubble.text} "
            x = max(0, min(farm.width - len(text), area.x + (area.width - len(text)) // 2))
            farm.put(x, area.bottom, text, bubble.ink._replace(bg=PAPER, reverse=True))
        if animation.blaze is not None and self.look.motion:
            from honor_tui.amulet.finale import paint_finale

            paint_finale(farm, route, scene.seats[scene.view.to_move], animation.blaze, self.look)

    def _paint_piles(self, surface: Surface, layout: Layout) -> None:
        view, due = self.scene.view, self._due == needs.CARD
        if layout.pile.height == 1:
            compact.paint_pile_counts(surface, layout.pile, layout.discards, view, due)
        else:
            paint_pile(surface, layout.pile, view.pile, self.look, due)
            paint_discards(surface, layout.discards, view.discards, self.look)
        surface.spot(layout.pile, partial(self._click_roll, needs.CARD))
        surface.spot(layout.discards, self._click_discards)

    def _locate(self, flight: Flight, place: Place, layout: Layout) -> Offset:
        if place in (Place.PILE, Place.DISCARDS):
            region = layout.pile if place is Place.PILE else layout.discards
        elif place is Place.HAND and flight.seat == self.scene.view.seat:
            region = self._slot_of(flight, layout)
        else:
            region = self._seat_or_piece(flight.seat, place, layout)
        return Offset(*map(int, region.center))

    def _slot_of(self, flight: Flight, layout: Layout) -> Region:
        held, slots = self.scene.view.hand, place_cards(layout.hand.size, SLOTS)
        index = held.index(flight.card) if flight.card in held else len(held)
        return slots[min(index, SLOTS - 1)].translate(layout.hand.offset) if slots else layout.hand

    def _seat_or_piece(self, seat: Seat, place: Place, layout: Layout) -> Region:
        seats, space = len(self.scene.seats), self.animation.positions[seat]
        if layout.compact:
            name, bar = compact.place_seat(layout.farm, seat, seats)
            piece = compact.place_space(bar, self.scene.view, space)
        else:
            name, piece = layout.seat(seat, seats), self._route(layout).spaces[space]
        return piece if place is Place.PIECE else name._replace(width=8)


PAINTER = AmuletPainter
