"""Sticky Pit: get four pawns across the traffic into an opponent's corner."""

from honor_core.sticky_pit.game import StickyPit

GAME = StickyPit()
