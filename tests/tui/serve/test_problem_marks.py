"""A guest sees whatever is not marked, so every problem from honor_net must be marked right."""

import ast
import re
from importlib import import_module
from pathlib import Path

import pytest

import honor_net
from honor_core.errors import HonorError, Problem
from honor_net.errors import JoinError, SaveError

ROOT = Path(honor_net.__file__).parent
NOT_FOR_GUESTS = re.compile(
    r"\bhonor [a-z]|--[a-z]|HONOR_|\{[^}]*(path|file|folder|save|address|place|invite|VARIABLE)"
)


def spelled_out(part, scope):
    """The source of an argument, and of whatever is assigned to the names in it."""
    names = {node.id for node in ast.walk(part) if isinstance(node, ast.Name)}
    values = (
        node.value
        for node in ast.walk(scope)
        if isinstance(node, ast.Assign) and names & set(map(ast.unparse, node.targets))
    )
    return " ".join(map(ast.unparse, [part, *values]))


def unmarked(source, namespace):
    """The lines that make a problem in which a guest would see a path, an address or a command."""
    tree = ast.parse(source)
    for call in ast.walk(tree):
        kind = isinstance(call, ast.Call) and namespace.get(ast.unparse(call.func))
        is_error = isinstance(kind, type) and issubclass(kind, HonorError)
        if not (kind is Problem or (is_error and not kind.private)):
            continue
        parts = dict(zip(("cause", "advice"), call.args, strict=False))
        parts |= {keyword.arg: keyword.value for keyword in call.keywords}
        seen = [] if "private" in parts else ["cause", *["advice"] * ("needs_shell" not in parts)]
        if any(NOT_FOR_GUESTS.search(spelled_out(parts[p], tree)) for p in seen if p in parts):
            yield call.lineno


def test_every_problem_that_names_a_path_an_address_or_a_command_is_marked():
    found = []
    for path in sorted(ROOT.rglob("*.py")):
        name = ".".join(path.relative_to(ROOT.parent).with_suffix("").parts)
        namespace = vars(import_module(name.removesuffix(".__init__")))
        found += (f"{name}:{line}" for line in unmarked(path.read_bytes(), namespace))
    assert not found


@pytest.mark.parametrize(
    ("source", "leaks"),
    [
        ('JoinError(f"No table at {route.address.place}.")', True),
        ('JoinError(f"No table at {route.address.place}.", needs_shell=True)', True),
        ('JoinError(f"No table at {route.address.place}.", private=True)', False),
        ('step = "Run honor resume."; Problem("No broker.", step)', True),
        ('step = "Run honor resume."; Problem("No broker.", step, needs_shell=True)', False),
        ('SaveError(f"{path} is damaged.")', False),
    ],
)
def test_a_missing_mark_is_found(source, leaks):
    namespace = {kind.__name__: kind for kind in (JoinError, Problem, SaveError)}
    assert bool(list(unmarked(source, namespace))) == leaks
