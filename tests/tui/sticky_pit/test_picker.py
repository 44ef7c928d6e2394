import pytest

from honor_core.game import Choice
from honor_tui.sticky_pit.picker import Picker
from tests.support.sticky_pit import new_game, transitions


@pytest.mark.parametrize("passing", ["strict", "free"])
def test_tab_and_the_arrows_reach_every_option_and_nothing_else(passing):
    game = transitions(new_game(passing=passing), ["easy"] * 4, seed=1)
    for need in (step.need for step in game if isinstance(step.need, Choice)):
        picker = Picker(need.options, None, lambda options: options[-1])
        seen, frontier = {picker.current}, [picker.current]
        while frontier:
            start = frontier.pop()
            for key in ("tab", "left", "right", "up", "down"):
                picker.current = start
                picker.next_pawn(1) if key == "tab" else picker.steer(key)
                if picker.current not in seen:
                    seen.add(picker.current)
                    frontier.append(picker.current)
        assert seen == set(need.options)
