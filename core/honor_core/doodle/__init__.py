"""Doodle: everyone draws in turn, and all the others race to guess."""

from honor_core.doodle.game import Doodle

GAME = Doodle()
