"""`@frozen` makes the same class as `@dataclass(frozen=True, slots=True)`, several times faster.

The standard decorator compiles six methods from source for each class, every time the program
starts. A game needs some ninety such classes before its first frame, and compiling them took a
quarter as long as all of a bare Textual app's start. Here `dataclass` still finds the fields and
makes the slots, but the methods are made from code that is already compiled.
"""

import sys
from collections.abc import Callable, Sequence
from dataclasses import (
    KW_ONLY,
    MISSING,
    Field,
    FrozenInstanceError,
    dataclass,
    field,
    fields,
    is_dataclass,
)
from functools import cache
from inspect import get_annotations
from itertools import dropwhile
from operator import attrgetter
from reprlib import recursive_repr
from types import CellType, CodeType, FunctionType
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class _Standard:
    """Supplies the attributes that are the same on every such class."""


class _Factory:
    """The default of an argument whose field has a `default_factory`."""

    def __repr__(self) -> str:
        return "<factory>"


_FACTORY = _Factory()
_SHARED = ("__dataclass_params__", "__getstate__", "__setstate__")
_GENERATED = ("__init__", "__repr__", "__eq__", "__hash__", "__setattr__", "__delattr__")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    """A frozen dataclass with slots. An unusual class is left to the standard decorator."""
    if not _is_simple(cls):
        return dataclass(frozen=True, slots=True)(cls)
    # Without a docstring, `dataclass` would inspect the class to write one.
    cls.__doc__ = cls.__doc__ or cls.__name__
    made: Any = dataclass(init=False, repr=False, eq=False, slots=True)(cls)
    for method in (_init(made), *_other_methods(made)):
        method.__qualname__ = f"{made.__qualname__}.{method.__name__}"
        setattr(made, method.__name__, method)
    for name in _SHARED:
        setattr(made, name, vars(_Standard)[name])
    return made  # type: ignore[no-any-return]


def _is_simple(cls: type) -> bool:
    """True if `__init__` only stores its arguments, and the class overrides nothing generated."""
    options = [value for value in vars(cls).values() if isinstance(value, Field)]
    return not (
        is_dataclass(cls)
        or hasattr(cls, "__post_init__")
        or any(name in vars(cls) for name in (*_GENERATED, *_SHARED))
        or any(option.kw_only is True or not option.init for option in options)
        or KW_ONLY in get_annotations(cls).values()
    )


def _init(cls: Any) -> Callable[..., object]:
    found = fields(cls)
    defaults = [each.default if each.default_factory is MISSING else _FACTORY for each in found]
    optional = tuple(dropwhile(lambda default: default is MISSING, defaults))
    if any(default is MISSING for default in optional):
        raise TypeError(f"{cls.__name__} has a field with no default after one with a default.")
    code = _init_code(len(found)).replace(co_varnames=("self", *(each.name for each in found)))
    setters = {f"set_{n}": _setter(cls, each) for n, each in enumerate(found)}
    closure = tuple(CellType(setters[name]) for name in code.co_freevars)
    init = FunctionType(code, vars(sys.modules[cls.__module__]), None, optional or None, closure)
    init.__annotations__ = {each.name: each.type for each in found} | {"return": None}
    return init


def _setter(cls: type, stored: "Field[Any]") -> Callable[[object, object], None]:
    """Writes straight to the field's slot, since `__setattr__` would refuse."""
    write: Callable[[object, object], None] = vars(cls)[stored.name].__set__
    if (factory := stored.default_factory) is MISSING:
        return write
    return lambda instance, value: write(instance, factory() if value is _FACTORY else value)


@cache
def _init_code(count: int) -> CodeType:
    """An `__init__` that passes its nth argument to the function `set_n` in its closure."""
    arguments = "".join(f", value_{n}" for n in range(count))
    body = "; ".join(f"set_{n}(self, value_{n})" for n in range(count)) or "pass"
    setters = ", ".join(f"set_{n}" for n in range(count))
    namespace: dict[str, Callable[..., FunctionType]] = {}
    init = f"def __init__(self{arguments}): {body}"
    exec(f"def make({setters}):\n    {init}\n    return __init__", namespace)
    return namespace["make"](*range(count)).__code__


def _other_methods(cls: Any) -> Sequence[Callable[..., object]]:
    found = fields(cls)
    names = [each.name for each in found]
    compared = _tuple_getter([each.name for each in found if each.compare])
    hashed = _tuple_getter(
        [each.name for each in found if (each.compare if each.hash is None else each.hash)]
    )

    @recursive_repr()
    def __repr__(self: object) -> str:
        shown = (f"{each.name}={getattr(self, each.name)!r}" for each in found if each.repr)
        return f"{type(self).__qualname__}({', '.join(shown)})"

    def __eq__(self: object, other: object) -> Any:
        if other.__class__ is self.__class__:
            return compared(self) == compared(other)
        return NotImplemented

    def __hash__(self: object) -> int:
        return hash(hashed(self))

    def __setattr__(self: object, name: str, value: object) -> None:
        if type(self) is cls or name in names:
            raise FrozenInstanceError(f"cannot assign to field {name!r}")
        super(cls, self).__setattr__(name, value)

    def __delattr__(self: object, name: str) -> None:
        if type(self) is cls or name in names:
            raise FrozenInstanceError(f"cannot delete field {name!r}")
        super(cls, self).__delattr__(name)

    return __repr__, __eq__, __hash__, __setattr__, __delattr__


def _tuple_getter(names: Sequence[str]) -> Callable[[object], tuple[object, ...]]:
    """`attrgetter` gives a tuple only for two names or more."""
    if len(names) > 1:
        return attrgetter(*names)
    if names:
        only = attrgetter(*names)
        return lambda instance: (only(instance),)
    return lambda instance: ()
