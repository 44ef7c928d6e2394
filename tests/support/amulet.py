"""Small positions of Amulet, and whole games, for tests."""

from dataclasses import replace

from honor_core.amulet import GAME
from honor_core.amulet.cards import CARDS, Card, heap_of
from honor_core.amulet.state import Phase
from honor_core.game import Setup, SketchResult, Transition
from honor_core.house_rules import settle
from honor_core.simulation import play_game


def cards(names):
    return tuple(Card(name) for name in names.split())


def new_game(seats=2, **rules):
    return GAME.start(Setup(settle(GAME.house_rules, rules), (None,) * seats))


class Match:
    """A game in progress. Each move returns the match, and leaves its events in `events`."""

    def __init__(self, state):
        self.start = self.state = state
        self.events = ()
        self.transitions = []

    def answer(self, answer):
        need = self.need
        self.state, self.events = GAME.apply(self.state, answer)
        self.transitions.append(Transition(need, answer, self.state, self.events))
        return self

    def spin(self, value):
        assert self.need.kind == "spin"
        return self.answer(value)

    def draw(self, name):
        assert self.need.kind == "card"
        index = CARDS.index(Card(name))
        assert self.state.pile[index], f"no {name} left in the pile"
        return self.answer(sum(self.state.pile[:index]) + 1)

    def choose(self, notation):
        return self.answer(GAME.parse(notation))

    def sketch(self, won):
        return self.answer(SketchResult(won, "cat"))

    def others_wait(self):
        """The other seats take a turn each without moving or drawing."""
        while self.state.seat != 0:
            positions = self.state.positions
            self.spin(1)
            self.state = replace(self.state, positions=positions)
        return self

    @property
    def need(self):
        return GAME.need(self.state)

    @property
    def options(self):
        return {str(option) for option in self.need.options}

    @property
    def space(self):
        return self.state.positions[0]

    @property
    def hand(self):
        return " ".join(self.state.hands[0])

    @property
    def view(self):
        return GAME.view(self.state, 0)


def position(space, hand, *, others=(0,), used="", pile=None, **rules):
    """Seat 0 begins its turn. Given a pile, all the cards left over are among the discards."""
    seats = 1 + len(others)
    state = new_game(seats, **rules)
    hands = (cards(hand), *(cards("mr-ages tractor jenner"),) * len(others))
    discards = cards(used)
    out = heap_of([*discards, *cards(pile or ""), *(card for held in hands for card in held)])
    left = tuple(whole - gone for whole, gone in zip(state.pile, out, strict=True))
    assert min(left) >= 0
    if pile is not None:
        discards += tuple(card for card, n in zip(CARDS, left, strict=True) for _ in range(n))
        left = heap_of(cards(pile))
    # The rules begin seat 0's turn themselves, when the last seat steps off START.
    state = replace(
        state,
        positions=(space, *others[:-1], 0),
        hands=hands,
        pile=left,
        discards=discards,
        opening=(6, *(1,) * len(others)),
        phase=Phase.SPIN,
        seat=seats - 1,
    )
    state, _ = GAME.apply(state, 1)
    return Match(replace(state, positions=(space, *others)))


def played(seats, seed, guess_rate=0.5, **rules):
    """A whole game between bots."""
    match = Match(new_game(len(seats), **rules))
    for answer in play_game(GAME, settle(GAME.house_rules, rules), seats, seed, guess_rate).answers:
        match.answer(answer)
    return match
