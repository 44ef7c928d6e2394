"""Amulet: a race past six obstacles, won by playing an Amulet card on FINISH."""

from honor_core.amulet.game import Amulet

GAME = Amulet()
