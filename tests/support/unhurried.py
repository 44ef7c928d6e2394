"""Makes a round's real clocks so long that no test has to beat them. Run it in place of `honor`."""

import runpy
import sys

from honor_core.sketch import round as round_rules
from honor_net.log import group_rounds as logged_races
from honor_net.log import rounds as logged_rounds
from honor_net.peer.group import rounds, skip_votes

AGES = 600
UNHURRIED_HONOR = (sys.executable, __file__)


def lengthen_clocks(patch):
    patch(rounds, "PICK_SECONDS", AGES)
    patch(skip_votes, "SILENT_SECONDS", AGES)
    # The log checks a round's times too, and would refuse one that took longer than it knows of.
    for module in (round_rules, logged_races):
        patch(module, "SECONDS_AFTER_FIRST", AGES)
    for module in (round_rules, logged_races, logged_rounds):
        patch(module, "round_seconds", lambda rules: AGES)


if __name__ == "__main__":
    # This folder has modules with the names of others.
    del sys.path[0]
    lengthen_clocks(setattr)
    runpy.run_module("honor_tui", run_name="__main__")
