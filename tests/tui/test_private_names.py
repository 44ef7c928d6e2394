"""Only terminal/ touches Textual's private names, so that a new Textual can break only that."""

import ast
import importlib
import inspect
import re
from functools import cache
from pathlib import Path

import pytest
from textual.app import App
from textual.screen import Screen

import honor_tui

ROOT = Path(honor_tui.__file__).parent


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


@cache
def private_members(cls):
    """The private methods and attributes that the class inherits from Textual."""
    names = set()
    for base in cls.__mro__:
        if base.__module__.startswith("textual."):
            source = inspect.getsource(inspect.getmodule(base))
            body = re.search(
                rf"^class {base.__name__}\b.*?(?=^(class|def) |\Z)", source, re.M | re.S
            )
            names |= {*vars(base), *re.findall(r"self\.(_\w+)", body[0] if body else "")}
    return set(filter(is_private, names))


def uses(source, namespace):
    """Each line and private name of Textual's that the source imports, uses or overrides."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        match node:
            case ast.Import(names) | ast.ImportFrom(names=names):
                for alias in names:
                    path = f"{getattr(node, 'module', '')}.{alias.name}".strip(".").split(".")
                    if path[0] == "textual" and any(map(is_private, path)):
                        yield node.lineno, ".".join(path)
            case ast.Attribute(owner, name) if is_private(name) and ast.unparse(owner) not in (
                "self",
                "os",
            ):
                if name in private_members(App) | private_members(Screen):
                    yield node.lineno, name
            case ast.ClassDef(name) if isinstance(cls := namespace.get(name), type):
                for part in ast.walk(node):
                    match part:
                        case (
                            ast.Attribute(ast.Name("self"), member)
                            | ast.FunctionDef(member)
                            | ast.AsyncFunctionDef(member)
                        ) if member in private_members(cls):
                            yield part.lineno, member


def test_only_terminal_touches_the_private_names_of_textual():
    found = []
    for path in sorted(ROOT.rglob("*.py")):
        parts = path.relative_to(ROOT.parent).with_suffix("").parts
        if parts[1] != "terminal":
            module = importlib.import_module(".".join(parts).removesuffix(".__init__"))
            for line, name in uses(path.read_bytes(), vars(module)):
                found.append(f"{path.relative_to(ROOT)}:{line} {name}")
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ("import textual._compositor", ["textual._compositor"]),
        ("from textual._time import sleep", ["textual._time.sleep"]),
        ("from textual.app import App, _private", ["textual.app._private"]),
        ("self.app._driver.write('')", ["_driver"]),
        ("class Page:\n def _render(self): ...", ["_render"]),
        ("class Page:\n def close(self): self._closing = True", ["_closing"]),
        ("class Page:\n def _deal(self): self._hand = ink._replace()", []),
    ],
)
def test_imports_uses_and_overrides_are_all_found(source, names):
    assert [name for _, name in uses(source, {"Page": Screen})] == names
