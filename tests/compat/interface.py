"""Lists the names that the installed code offers, and finds what is lost from such a list."""

import ast
import importlib
import inspect
from inspect import Parameter
from pathlib import Path

PACKAGES = ("honor_core", "honor_net", "honor_tui")
_BY_POSITION = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
_BY_KEYWORD = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
_VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
_ABSENT = object()


def describe_packages():
    """By module and then by name, as JSON data."""
    modules = {}
    for package in PACKAGES:
        root = Path(importlib.import_module(package).__file__).parent
        for path in sorted(root.rglob("*.py")):
            parts = path.relative_to(root.parent).with_suffix("").parts
            name = ".".join(parts).removesuffix(".__init__")
            module = importlib.import_module(name)
            names = {*_defined(ast.parse(path.read_bytes())), *getattr(module, "__all__", ())}
            modules[name] = {
                each: describe(getattr(module, each))
                for each in sorted(names)
                if _is_public(each) and hasattr(module, each)
            }
    return modules


def _defined(node):
    """The names that a module binds, other than by importing them."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield child.name
        elif isinstance(child, ast.Assign | ast.AnnAssign):
            for target in getattr(child, "targets", None) or [child.target]:
                yield from (part.id for part in ast.walk(target) if isinstance(part, ast.Name))
        elif isinstance(child, ast.If | ast.Try):
            yield from _defined(child)


def _is_public(name):
    return not name.startswith("_") or name == "__version__"


def _is_ours(thing):
    return str(getattr(thing, "__module__", "")).startswith((*PACKAGES, "tests."))


def describe(thing):
    described = {}
    if _is_ours(thing) and (inspect.isclass(thing) or inspect.isroutine(thing)):
        described["async"] = inspect.iscoroutinefunction(thing)
        if (parameters := _parameters(thing)) is not None:
            described["parameters"] = parameters
        if inspect.isclass(thing):
            described["abstract"] = sorted(getattr(thing, "__abstractmethods__", ()))
            names = {name for base in thing.__mro__ if _is_ours(base) for name in vars(base)}
            members = {name: _member(thing, name) for name in sorted(filter(_is_public, names))}
            described["members"] = {name: describe(value) for name, value in members.items()}
    return described


def _member(owner, name):
    # Some descriptors refuse to be read from their class.
    return getattr(owner, name, inspect.getattr_static(owner, name, _ABSENT))


def _parameters(thing):
    """Each one's name, kind, and whether it is required."""
    try:
        found = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return None
    return [[p.name, p.kind, p.default is p.empty and p.kind not in _VARIADIC] for p in found]


def losses(modules):
    """A line for each way in which code written against `modules` would now fail."""
    for module_name, names in modules.items():
        try:
            module = importlib.import_module(module_name)
        except ImportError as error:
            yield f"{module_name} can't be imported: {error}"
            continue
        for name, old in names.items():
            yield from changes(f"{module_name}.{name}", old, getattr(module, name, _ABSENT))


def changes(path, old, thing):
    if thing is _ABSENT:
        yield f"{path} is missing"
        return
    if "members" in old and not inspect.isclass(thing):
        yield f"{path} is no longer a class"
        return
    if "async" in old and old["async"] != inspect.iscoroutinefunction(thing):
        yield f"{path} is {'no longer' if old['async'] else 'now'} async"
    if "parameters" in old:
        if not callable(thing):
            yield f"{path} can't be called"
        elif (new := _parameters(thing)) is not None:
            given = _under_new_names(old["parameters"], thing)
            yield from (f"{path} {change}" for change in _call_changes(given, new))
    if "members" in old:
        for name in sorted(set(getattr(thing, "__abstractmethods__", ())) - set(old["abstract"])):
            yield f"{path} makes its subclasses define {name}"
        for name, member in old["members"].items():
            yield from changes(f"{path}.{name}", member, _member(thing, name))


def _under_new_names(parameters, thing):
    """A renamed argument is still taken by its old name, which no signature shows."""
    function = thing.__init__ if inspect.isclass(thing) else thing
    renamed = getattr(function, "old_keywords", {})
    return [[renamed.get(name, name), *rest] for name, *rest in parameters]


def _call_changes(old, new):
    kinds = {kind for _, kind, _ in new}
    positions = [name for name, kind, _ in new if kind in _BY_POSITION]
    keywords = {name for name, kind, _ in new if kind in _BY_KEYWORD}
    always_given = set()
    for place, (name, kind, required) in enumerate(old):
        # A method's first argument is never given by name.
        unnamed = kind == Parameter.POSITIONAL_ONLY or (place, name) == (0, "self")
        now = positions[place] if kind in _BY_POSITION and place < len(positions) else None
        if required:
            always_given.add(now if unnamed else name)
        if kind in _VARIADIC:
            if kind not in kinds:
                yield f"has lost its variable arguments, {name}"
        elif not (unnamed or name in keywords or Parameter.VAR_KEYWORD in kinds):
            yield f"no longer takes {name}"
        elif kind in _BY_POSITION:
            kept = (unnamed or now == name) if now else Parameter.VAR_POSITIONAL in kinds
            if not kept:
                yield f"no longer takes {name} as argument {place + 1}"
    for name, _, required in new:
        if required and name not in always_given:
            yield f"now requires {name}"
