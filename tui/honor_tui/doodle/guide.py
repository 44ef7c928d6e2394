"""The guided first game: one lap of three, in which the learner guesses, draws and guesses."""

from collections.abc import Callable

from honor_tui.kit.guide import Guide, Lesson, Moment


def _before_turn(turn: int) -> Callable[[Moment], bool]:
    return lambda moment: moment.scene.turn >= turn


GUIDE = Guide(
    seats=("easy", "you", "easy"),
    seed=1,
    rules={"laps": 1, "timer": 90},
    # Quick to draw and to recognise, and the bots know them all.
    words=("house", "cat", "sun", "fish", "apple", "umbrella", "tree", "star", "flower", "ladder"),
    lessons=(
        Lesson(
            "One draws, the rest race",
            "A bot draws first. Type what you think it is and press Enter, as often as you like. "
            "The blanks above the picture are the word's letters.",
            _before_turn(1),
        ),
        Lesson(
            "Speed pays",
            "A right guess is 50 points, up to 100 more for the time left, and 25 for being "
            "first. Once someone has it, the rest get at most 30 s.",
            _before_turn(2),
        ),
        Lesson(
            "Your turn to draw",
            "Pick one of three words. Then drag with the mouse, or move with the arrows and put "
            "the pen down with Space. A big, plain outline works best.",
            _before_turn(2),
        ),
        Lesson(
            "The drawer scores too",
            "You gain the mean of the guessers' points, so a picture that everyone gets quickly "
            "pays best. One more round: be first this time.",
            _before_turn(3),
        ),
    ),
    farewell="That is all of it: draw plainly, and guess fast. Host it, and up to 23 friends can "
    "join, even after it has begun.",
)
