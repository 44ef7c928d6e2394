"""`@frozen` is checked against the standard decorator that it stands in for."""

import copy
import dataclasses
import inspect
import pickle
import typing
from dataclasses import KW_ONLY, FrozenInstanceError, InitVar, dataclass, field
from typing import ClassVar, Generic, TypeVar

import pytest

from honor_core.frozen import frozen

T = TypeVar("T")
standard = dataclass(frozen=True, slots=True)


def classes(decorator):
    """Each shape of class, with arguments for an instance."""

    @decorator
    class Empty:
        pass

    @decorator
    class Single(Generic[T]):
        value: T

    @decorator
    class Defaults:
        kind: ClassVar[str] = "not a field"
        seat: int
        name: "T" = "Fox"
        tags: tuple = field(default_factory=tuple)

    @decorator
    class Options:
        password: str = field(repr=False)
        rules: int = field(hash=False)
        note: int = field(compare=False)

    @decorator
    class Keywords:
        seat: int
        _: KW_ONLY
        loud: bool = False

    @decorator
    class Derived:
        seat: int
        offset: InitVar[int]
        total: int = field(init=False)

        def __post_init__(self, offset):
            object.__setattr__(self, "total", self.seat + offset)

    @decorator
    class OwnRepr:
        seat: int

        def __repr__(self):
            return "own"

    @decorator
    class Child(Defaults):
        extra: int = 0

    wide = type("Wide", (), {"__annotations__": {f"field_{n}": int for n in range(12)}})
    return [
        (Empty, ()),
        (Single, (7,)),
        (Defaults, (1,)),
        (Defaults, (1, "Owl", ("a",))),
        (Options, ("secret", 2, 3)),
        (Keywords, (1,)),
        (Derived, (1, 2)),
        (OwnRepr, (1,)),
        (Child, (1, "Owl", (), 4)),
        (decorator(wide), tuple(range(12))),
    ]


def outcome(action, *arguments, **keywords):
    try:
        return repr(action(*arguments, **keywords))
    except (TypeError, ValueError, FrozenInstanceError) as error:
        return type(error), str(error)


def behaviour(cls, arguments):
    value = cls(*arguments)
    names = [each.name for each in dataclasses.fields(cls)]
    changed = [cls(*arguments[:n], 99, *arguments[n + 1 :]) for n in range(len(arguments))]
    return {
        "signature": str(inspect.signature(cls)),
        "hints": repr(typing.get_type_hints(cls.__init__)),
        "options": repr(cls.__dataclass_params__),
        "layout": (cls.__slots__, cls.__match_args__, hasattr(value, "__dict__")),
        "repr": repr(value),
        "values": dataclasses.asdict(value),
        "equal": [value == other for other in (cls(*arguments), arguments, *changed)],
        "hash": [hash(each) for each in (value, *changed)],
        "copy": copy.deepcopy(value) == value,
        "replace": [outcome(dataclasses.replace, value, **{name: 5}) for name in names],
        "assign": [outcome(setattr, value, name, 5) for name in names],
        "delete": [outcome(delattr, value, name) for name in names],
        "bad calls": [outcome(cls), outcome(cls, *range(20)), outcome(cls, *arguments, odd=1)],
    }


@pytest.mark.parametrize(
    ("ours", "theirs"),
    list(zip(classes(frozen), classes(standard), strict=True)),
    ids=lambda case: case[0].__name__,
)
def test_a_class_behaves_as_a_standard_frozen_dataclass_does(ours, theirs):
    assert behaviour(*ours) == behaviour(*theirs)


@frozen
class Hand:
    seat: int
    cards: list = field(default_factory=list)


def test_each_instance_gets_its_own_default_from_a_factory():
    assert Hand(0).cards is not Hand(0).cards


def test_an_instance_can_be_pickled():
    assert pickle.loads(pickle.dumps(Hand(1, ["owl"]))) == Hand(1, ["owl"])


def test_an_instance_that_holds_itself_can_be_shown():
    hand = Hand(1)
    hand.cards.append(hand)
    assert repr(hand) == "Hand(seat=1, cards=[...])"


def test_an_ordinary_subclass_may_add_attributes_but_not_change_fields():
    class Noted(Hand):
        pass

    noted = Noted(1)
    noted.note = "mine"
    del noted.note
    assert noted != Hand(1)
    with pytest.raises(FrozenInstanceError):
        noted.seat = 2


def test_a_field_with_no_default_may_not_follow_one_with_a_default():
    with pytest.raises(TypeError, match="no default"):

        @frozen
        class Backwards:
            seat: int = 0
            name: str


def test_a_simple_class_compiles_nothing_of_its_own(monkeypatch):
    sources, run = [], exec
    monkeypatch.setattr(
        "builtins.exec", lambda text, *rest: run(text, *rest) or sources.append(text)
    )

    @frozen
    class Pair:
        left: int
        right: int = 0

    monkeypatch.undo()
    assert not any("left" in source for source in sources)
    assert Pair(1) == Pair(left=1, right=0)
