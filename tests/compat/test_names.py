"""A program written against 1.0 finds every name, and can call it as it did."""

from abc import ABC, abstractmethod
from importlib import import_module
from pathlib import Path

import pytest

from tests.compat import interface
from tests.compat.public import PUBLIC
from tests.support import released

DELETED = [
    line
    for path in Path(__file__).with_name("deleted").glob("*.txt")
    for line in path.read_text("utf-8").splitlines()
    if line and not line.startswith("#")
]


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_every_name_of_1_0_is_still_there_and_takes_the_same_arguments():
    modules = released.call(interface.describe_packages)
    assert len(modules) == len(list(released.folder().rglob("*.py")))
    assert "choose" in modules["honor_net.table"]["Table"]["members"]
    assert "MAX_NAME" in modules["honor_net.wire.limits"]
    deleted = {f"{name} is missing" for name in DELETED}
    found = set(interface.losses(modules))
    assert deleted - found == set(), "these are listed as deleted, but are still there"
    for name in DELETED:
        module, owner, _ = name.rsplit(".", 2)
        assert module not in PUBLIC and "members" in modules[module][owner], name
    lost = sorted(found - deleted)
    assert not lost, "\n".join(["Code written against 1.0 would break:", *lost])


def test_all_the_losses_are_reported_at_once():
    modules = {"honor_core.gone": {}, "honor_core.game": {"Seat": {}, "One": {}, "Two": {}}}
    assert [line.split()[0] for line in interface.losses(modules)] == [
        "honor_core.gone",
        "honor_core.game.One",
        "honor_core.game.Two",
    ]


@pytest.mark.parametrize(
    ("new", "change"),
    [
        (lambda a, b=1, *, c=2: 0, None),
        (lambda a=0, b=1, c=2, d=3: 0, None),
        (lambda *args, **kwargs: 0, None),
        (lambda a, renamed=1, *, c=2: 0, "f no longer takes b"),
        (lambda a, b=1: 0, "f no longer takes c"),
        (lambda a, *, b=1, c=2: 0, "f no longer takes b as argument 2"),
        (lambda a, added=0, b=1, *, c=2: 0, "f no longer takes b as argument 2"),
        (lambda a, b, *, c=2: 0, "f now requires b"),
        (lambda a, b=1, *, c=2, d: 0, "f now requires d"),
        (7, "f can't be called"),
    ],
)
def test_a_change_of_arguments_is_reported_if_an_old_call_would_fail(new, change):
    old = interface.describe(lambda a, b=1, *, c=2: 0)
    assert list(interface.changes("f", old, new)) == ([change] if change else [])


def test_changes_to_a_class_are_reported():
    class Old:
        def dropped(self): ...
        def waits(self): ...

    class New(ABC):
        @abstractmethod
        def added(self): ...
        async def waits(self):
            return self

    assert list(interface.changes("C", interface.describe(Old), New)) == [
        "C makes its subclasses define added",
        "C.dropped is missing",
        "C.waits is now async",
    ]


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_module_lists_what_it_offers(name):
    module = import_module(name)
    assert module.__all__ and all(hasattr(module, each) for each in module.__all__)
