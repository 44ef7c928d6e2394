"""Finds the app's filter for stray keys, without importing the app."""

from typing import Protocol, runtime_checkable

from textual.dom import DOMNode

from honor_tui.kit.stray_keys import StrayKeys


@runtime_checkable
class _FiltersKeys(Protocol):
    stray_keys: StrayKeys


def stray_keys_of(node: DOMNode) -> StrayKeys | None:
    app: object = node.app
    return app.stray_keys if isinstance(app, _FiltersKeys) else None
