"""Keeps the import paths and names of release 1.0 working, with a `DeprecationWarning`.

A package lists its changes in its own `_old_names` module:

- `MODULES` maps an old module to its new path, and its old names to their new ones. A new name
  with a dot is a full path, for something that went to another module.
- `WORDS` maps the old name of an argument or an attribute to the names that have replaced it.

Nothing is looked up for a moved module until its old path is imported. A module that kept its
path, but not all of its names, ends with a call to `keep_old_names`.

Only calls are forwarded: a subclass that overrides a renamed method must use the new name.
"""

import sys
import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import cache, reduce, wraps
from importlib import import_module
from importlib.machinery import ModuleSpec
from itertools import chain
from types import CodeType, FunctionType, ModuleType
from typing import Any

Modules = Mapping[str, tuple[str, Mapping[str, str]]]
Words = Mapping[str, Sequence[str]]

_COROUTINE = 0x80
"""The flag of an `async def`. The `inspect` module names it, but is slow to import."""
_packages: set[str] = set()
_adapted: set[type] = set()
_new_words: set[str] = set()
_forwarded: dict[str, Mapping[str, str]] = {}
"""For each module that has called `keep_old_names`, its old names and their new ones."""


def register(package: str) -> None:
    """Make the package's old module paths importable."""
    if not _packages:
        # Last, so that it is asked only about modules that do not exist.
        sys.meta_path.append(_Finder())
    _packages.add(package)


def keep_old_names(module_name: str, **moved: str) -> None:
    """Forward a module's old names: those in the package's `MODULES`, and those in `moved`."""
    module, tables = sys.modules[module_name], _tables(module_name)
    names = {**tables.MODULES.get(module_name, (module_name, {}))[1], **moved}

    _forwarded[module_name] = names

    def forward(name: str) -> Any:
        if name == "__all__":
            return _public_names(module_name)
        if name not in names:
            raise AttributeError(f"module {module_name!r} has no attribute {name!r}")
        elsewhere, _, new = names[name].rpartition(".")
        warn(f"{module_name}.{name}", names[name])
        return _adapt(getattr(import_module(elsewhere or module_name), new), tables.WORDS)

    for name, value in list(vars(module).items()):
        if getattr(value, "__module__", None) == module_name and not name.startswith("_"):
            setattr(module, name, _adapt(value, tables.WORDS))
    vars(module)["__getattr__"] = forward


def warn(old: str, new: str) -> None:
    advice = "It is private now" if "._" in f".{new}" else f"Use {new}"
    warnings.warn(f"{old} is a name from release 1.0. {advice}.", DeprecationWarning, stacklevel=3)


def _tables(module_name: str) -> Any:
    return _package_tables(module_name.partition(".")[0])


@cache
def _package_tables(package: str) -> Any:
    tables = import_module(f"{package}._old_names")
    _new_words.update(chain.from_iterable(tables.WORDS.values()))
    return tables


def _public_names(module_name: str) -> list[str]:
    """What `import *` takes from a module, its old names included."""
    path, renamed = _tables(module_name).MODULES.get(module_name, (module_name, {}))
    names = {*vars(import_module(path)), *_forwarded.get(path, ()), *renamed}
    return sorted(name for name in names if not name.startswith("_"))


def _locate(old_module: str, name: str) -> tuple[ModuleType, str]:
    path, names = _tables(old_module).MODULES[old_module]
    elsewhere, _, new = names.get(name, name).rpartition(".")
    return import_module(elsewhere or path), new


class _OldModule(ModuleType):
    """An old path. Reading, setting and deleting a name all act on the module that has it now."""

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        # `dir` reads this, and so do mock and pytest, to learn how to undo a patch.
        path = _tables(self.__name__).MODULES[self.__name__][0]
        found = {name: _locate(self.__name__, name) for name in _public_names(self.__name__)}
        current = {
            name: vars(home)[new] for name, (home, new) in found.items() if new in vars(home)
        }
        return {**vars(import_module(path)), **current, **super().__dict__}

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return _public_names(self.__name__)
        if name.startswith("__"):
            raise AttributeError(name)
        return _adapt(getattr(*_locate(self.__name__, name)), _tables(self.__name__).WORDS)

    def __setattr__(self, name: str, value: object) -> None:
        if name.startswith("__"):
            super().__setattr__(name, value)
        else:
            setattr(*_locate(self.__name__, name), value)

    def __delattr__(self, name: str) -> None:
        delattr(*_locate(self.__name__, name))


class _Finder:
    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        package = name.partition(".")[0]
        if package not in _packages or name.endswith("._old_names"):
            return None
        loader: Any = self
        return ModuleSpec(name, loader) if name in _tables(name).MODULES else None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _OldModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        warn(module.__name__, _tables(module.__name__).MODULES[module.__name__][0])

    def get_code(self, name: str) -> CodeType:
        """For `python -m`."""
        path = _tables(name).MODULES[name][0]
        return compile(f"import runpy; runpy.run_module({path!r}, None, __name__)", name, "exec")


def _adapt(thing: Any, words: Words) -> Any:
    """The function or class, made to take its old keywords and to offer its old attributes."""
    if isinstance(thing, FunctionType) and thing.__module__.partition(".")[0] in _packages:
        adapted, home = _with_old_keywords(thing, words), sys.modules[thing.__module__]
        if vars(home).get(name := thing.__name__) is thing:
            # Pickle finds a function by its name, and insists on getting the same object.
            setattr(home, name, adapted)
        return adapted
    for owner in thing.__mro__ if isinstance(thing, type) else ():
        if owner not in _adapted and owner.__module__.partition(".")[0] in _packages:
            _adapted.add(owner)
            _adapt_class(owner, words)
    return thing


def _adapt_class(owner: type, words: Words) -> None:
    members = dict(vars(owner))
    attributes = {*members, *members.get("__annotations__", ())}
    if code := getattr(members.get("__init__"), "__code__", None):
        attributes.update(code.co_names)
    for name, member in members.items():
        wrapper = type(member) if isinstance(member, classmethod | staticmethod) else None
        function = member.__func__ if wrapper else member
        if isinstance(function, FunctionType):
            adapted = _with_old_keywords(function, words)
            if adapted is not function:
                setattr(owner, name, wrapper(adapted) if wrapper else adapted)
    if _new_words.isdisjoint(attributes):
        return
    for old, replacements in words.items():
        new = next((new for new in replacements if new in attributes), None)
        if new and old not in attributes and not hasattr(owner, old):
            alias = OldAttribute(new)
            alias.__set_name__(owner, old)
            setattr(owner, old, alias)


class OldAttribute:
    """An attribute's old name. It forwards to a dotted path from the same object."""

    def __init__(self, path: str) -> None:
        self._path = path

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = f"{owner.__name__}.{name}"

    def __get__(self, instance: object, owner: type) -> Any:
        if instance is None:
            return getattr(owner, self._path, self)
        warn(self._name, self._path)
        value = reduce(getattr, self._path.split("."), instance)
        # Old code goes on to use the value's old names, though it may never import its class.
        if (module := type(value).__module__).partition(".")[0] in _packages:
            _adapt(type(value), _tables(module).WORDS)
        return value

    def __set__(self, instance: object, value: object) -> None:
        *parents, last = self._path.split(".")
        setattr(reduce(getattr, parents, instance), last, value)

    def __delete__(self, instance: object) -> None:
        *parents, last = self._path.split(".")
        delattr(reduce(getattr, parents, instance), last)


def _with_old_keywords(function: FunctionType, words: Words) -> Callable[..., Any]:
    code = function.__code__
    arguments = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    if _new_words.isdisjoint(arguments):
        # True of nearly every function, and this runs for hundreds of them at start-up.
        return function
    pairs = (
        (old, new)
        for old, replacements in words.items()
        for new in replacements
        if new in arguments
    )
    renamed = {old: new for old, new in pairs if old not in arguments}
    if not renamed or hasattr(function, "old_keywords"):
        return function

    def call(*args: Any, **keywords: Any) -> Any:
        for old in renamed.keys() & keywords.keys():
            warn(f"The argument {old}", renamed[old])
            keywords[renamed[old]] = keywords.pop(old)
        return function(*args, **keywords)

    async def call_and_wait(*args: Any, **keywords: Any) -> Any:
        return await call(*args, **keywords)

    wrapper = wraps(function)(call_and_wait if code.co_flags & _COROUTINE else call)
    vars(wrapper)["old_keywords"] = renamed
    return wrapper
