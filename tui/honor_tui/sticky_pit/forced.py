"""What the prompt says when the rules leave a person only one thing to do."""

from honor_core.sticky_pit.actions import Action, Move, Pass, Place
from honor_core.sticky_pit.state import View
from honor_tui.kit.palette import QUIET, STRONG
from honor_tui.kit.scene import Forced, Scene
from honor_tui.sticky_pit.prompts import name_action, would_have_helped


def for_only_option(scene: Scene[View], action: Action) -> Forced:
    view = scene.view
    match action:
        case Pass():
            passing = f"You rolled {view.roll}. No pawn can move that far, so you pass."
            return Forced((passing, [(would_have_helped(view), STRONG)]), must_be_read=True)
        case Move():
            first = f"You rolled {view.roll}, and the rules allow only one move."
        case Place():
            first = "Your pawn is free, and there is only one square for it."
        case _:
            first = "You have a pawn in the pit, and one rival left to draw for you."
    return Forced((first, [("Nothing to choose: ", QUIET), *name_action(scene, action), "."]))
