import re
from pathlib import Path
from typing import get_args

import pytest

from honor_net.wire import entries, messages, room

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize("kind", get_args(messages.Body) + get_args(entries.Body))
def test_the_protocol_names_every_field_of_every_message_and_entry(kind):
    text = (ROOT / "docs/protocol.md").read_text("utf-8")
    (row,) = re.findall(rf"(?m)^\| `{kind.__name__.lower()}` \|.*", text)
    flags = text.partition("| Flag of a `beat`")[2] if kind is messages.Beat else ""
    assert [name for name in kind.__struct_fields__ if f"`{name}`" not in row + flags] == []


@pytest.mark.parametrize("kind", [k for k in get_args(room.Body) if k is not messages.Chat])
def test_the_room_protocol_names_every_field_of_every_message(kind):
    text = (ROOT / "docs/room-protocol.md").read_text("utf-8")
    (row,) = re.findall(rf"(?m)^\| `{kind.__name__.lower()}` \|.*", text)
    assert [name for name in kind.__struct_fields__ if f"`{name}`" not in row] == []
