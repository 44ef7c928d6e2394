"""House rules: the settings of a game that a table may change with `--rule KEY=VALUE`."""

from collections.abc import Iterable, Mapping, Sequence

from honor_core import unicode14
from honor_core.errors import UsageError
from honor_core.frozen import frozen

__all__ = [
    "HINTS",
    "OWN_WORDS",
    "SKETCH_RULES",
    "TIMER",
    "HouseRule",
    "RuleValue",
    "Rules",
    "in_play",
    "settle",
    "split_pairs",
]

RuleValue = int | str
Rules = Mapping[str, RuleValue]


@frozen
class HouseRule:
    key: str
    title: str
    help: str
    values: Sequence[RuleValue]
    default: RuleValue
    step: int = 1
    """How many values one key press moves by on a set-up screen."""

    @property
    def allowed(self) -> str:
        """The values, in words."""
        values = self.values
        if isinstance(values, range):
            steps = f" in steps of {values.step}" if values.step > 1 else ""
            return f"{values[0]} to {values[-1]}{steps}"
        numbers = [value for value in values if isinstance(value, int)]
        if len(numbers) > 4 and numbers == list(range(numbers[0], numbers[-1] + 1)):
            words = [value for value in values if isinstance(value, str)]
            return " or ".join((*words, f"{numbers[0]} to {numbers[-1]}"))
        return " or ".join(map(str, values))

    def read(self, given: RuleValue) -> RuleValue:
        """The allowed value that was typed, in any case, or `UsageError`."""
        spelling = unicode14.lower(unicode14.strip(str(given)))
        for value in self.values:
            if str(value) == spelling:
                return value
        raise UsageError(f"The rule {self.key} can't be {given!r}. Use {self.allowed}.")


TIMER = HouseRule("timer", "Drawing time", "Seconds to draw and guess.", range(30, 181), 90, 15)
HINTS = HouseRule(
    "hints", "Hints", "Show the word's length, and then two of its letters.", ("on", "off"), "on"
)
OWN_WORDS = HouseRule(
    "own", "Typed words", "Let the drawer type a word that was not offered.", ("off", "on"), "off"
)
SKETCH_RULES = (TIMER, HINTS)
"""The rules of Pictionary, for every game that can ask for a round."""


def in_play(house_rules: Sequence[HouseRule], rules: Rules) -> list[HouseRule]:
    """The rules that matter to a game with these values: Pictionary's only if it is played."""
    sketching = rules.get("sketch") != "off"
    return [rule for rule in house_rules if sketching or rule not in SKETCH_RULES]


def settle(house_rules: Sequence[HouseRule], given: Rules) -> dict[str, RuleValue]:
    """A value for every rule: the one given, checked, or else the default."""
    known = {rule.key: rule for rule in house_rules}
    for key in given:
        if key not in known:
            raise UsageError(f"This game has no rule {key!r}. Its rules: {', '.join(known)}.")
    return {
        key: rule.read(given[key]) if key in given else rule.default for key, rule in known.items()
    }


def split_pairs(pairs: Iterable[str]) -> dict[str, RuleValue]:
    """Read `KEY=VALUE` arguments."""
    given: dict[str, RuleValue] = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise UsageError(f"{pair!r} is not a rule. Write KEY=VALUE, such as timer=60.")
        given[unicode14.lower(unicode14.strip(key))] = value
    return given
