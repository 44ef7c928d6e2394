"""The rows for a game's house rules, its words and the turn clock, and for a room's options."""

from collections.abc import Callable, Iterator
from functools import partial

from honor_core.game import AnyGame
from honor_core.house_rules import TIMER, HouseRule, Rules, in_play, settle
from honor_core.sketch.own_words import sample, unmix
from honor_net.room_status import Late
from honor_tui.kit.form import Row, cycle
from honor_tui.shell import Shell

TURN_CLOCKS = (30, 60, 120, 300)
_LATE = {
    Late.ASK: ("ask me", "You are asked before a late arrival gets a seat."),
    Late.WELCOME: (
        "welcome",
        "A late arrival gets a seat at once: a bot's, or in Doodle a new one.",
    ),
    Late.WATCH: ("watch", "A late arrival watches, in line for the next game."),
}


class TermsDraft:
    def __init__(self, game: AnyGame, rules: Rules, clock: float | None = None) -> None:
        self.words: tuple[str, ...] = ()
        self.clock = clock
        self._clocks = (None, *sorted({*TURN_CLOCKS, *([clock] if clock else [])}))
        self.choose(game, rules)

    def choose(self, game: AnyGame, rules: Rules) -> None:
        self.game = game
        self.rules = dict(settle(game.house_rules, rules))

    @property
    def sketches(self) -> bool:
        """The game has Pictionary, and no house rule has turned it off."""
        return TIMER in in_play(self.game.house_rules, self.rules)

    def rule_rows(self) -> Iterator[Row]:
        for index, rule in enumerate(in_play(self.game.house_rules, self.rules)):
            value, change = str(self.rules[rule.key]), partial(self._change_rule, rule)
            section = None if index else "House rules"
            yield Row(rule.title, value, rule.help, change=change, section=section)

    def words_row(self, app: Shell, then: Callable[[], object]) -> Row:
        """`then` is called once a list has been chosen."""
        ways = "Type or paste your own" + ", or name a file" * app.user.can_read_files
        help = f"{ways}. They can be mixed with the built-in words."
        choose = partial(self._open_words, app, then)
        return Row("Word list", words_summary(self.words) or "built in", help, choose, "words")

    def clock_row(self) -> Row:
        clock = f"{self.clock:g} s" if self.clock else "off"
        help = "When it runs out, a bot plays for that person until they press a key."
        return Row("Turn clock", clock, help, change=self._change_clock)

    @property
    def words_in_play(self) -> tuple[str, ...]:
        return self.words if self.sketches else ()

    def _open_words(self, app: Shell, then: Callable[[], object]) -> None:
        from honor_tui.setup.words import WordsPage

        def use(words: tuple[str, ...]) -> None:
            self.words = words
            then()

        app.push_screen(WordsPage(self.words, use))

    def _change_rule(self, rule: HouseRule, by: int) -> None:
        # A value from the command line may lie between two steps.
        value, steps = self.rules[rule.key], rule.values[:: rule.step]
        values = [each for each in rule.values if each == value or each in steps]
        self.rules[rule.key] = cycle(values, value, by)

    def _change_clock(self, by: int) -> None:
        self.clock = cycle(self._clocks, self.clock, by)


def words_summary(words: tuple[str, ...]) -> str:
    """The count and a sample: "12 + built in: otter, teapot, walrus…"."""
    own, mixed = unmix(words)
    return f"{len(own):,}{' + built in' * mixed}: {words_sample(own)}" if own else ""


def words_sample(own: tuple[str, ...]) -> str:
    shown = sample(own)
    return ", ".join(shown) + "…" * (len(shown) < len(own))


def late_row(late: Late, set_to: Callable[[Late], object]) -> Row:
    value, help = _LATE[late]
    return Row("Late arrivals", value, help, change=lambda by: set_to(cycle(list(Late), late, by)))


def nearby_row(nearby: bool, set_to: Callable[[bool], object]) -> Row:
    shown = "People on this network see the room, and come in with a four-digit code."
    hidden = "The room is not announced. Only the invite leads to it."
    value, help = ("listed", shown) if nearby else ("hidden", hidden)
    return Row("Nearby", value, help, change=lambda _: set_to(not nearby))
