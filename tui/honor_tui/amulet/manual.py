"""Amulet's rules and the key to its board, as the app shows them."""

RULES = (
    (
        "The aim",
        "Race along the farm track to FINISH, and be the first to play an Amulet card there. "
        "Two to four play.",
    ),
    (
        "Setting out",
        "Everyone gets three secret cards from a deck of 45: six for each obstacle, and nine "
        "Amulets. Everyone spins, and the highest starts. Those who tie for it spin again.",
    ),
    (
        "Moving",
        "Spin, and walk that many spaces. Pieces may share a space, and FINISH needs no exact "
        "count. If you played cards, end your turn by drawing back up to three.",
    ),
    (
        "Obstacles",
        "Six red spaces bar the way: Mr. Ages, the Tractor, the Owl, Dragon the Cat, Brutus and "
        "Jenner. If you reach one with steps to spare and hold its card, you must play that card, "
        "or an Amulet, and walk on. Without either, you stop and the spare steps are lost. If "
        "your spin ends exactly there, you play nothing until your next turn.",
    ),
    (
        "Held up",
        "Begin a turn on an obstacle with its card, and you play it, or an Amulet, and spin. "
        "Otherwise draw a fourth card. If that is the right one, play it and spin. If not, spend "
        "an Amulet and spin, or discard any card and wait for your next turn.",
    ),
    (
        "The Amulet",
        "An Amulet passes any obstacle, and you never have to spend one there. But it is also "
        "the only card that wins. Spend your last one, and you may stand on FINISH for many "
        "turns while the others catch up.",
    ),
    (
        "FINISH",
        "Arrive with an Amulet, and you win at once. Without one, draw a card each turn: an "
        "Amulet wins, and after any other you discard. When the draw pile runs out, the used "
        "cards are shuffled into a new one.",
    ),
    (
        "With Pictionary",
        "In the crossover, someone held up by an obstacle may guess an opponent's picture "
        "instead of drawing a card. Guess it, or miss for the third time at that obstacle, and "
        "you spin with no card. Any other miss ends your turn. Ask each opponent once before "
        "you ask anyone again.",
    ),
)

LEGEND = (
    (
        "The track",
        "It winds from START at the top left to FINISH at the bottom right. Each obstacle stands "
        "just past its own space, which is red or marked with an exclamation mark. Your piece "
        "is tagged YOU. The row under the farm tells where each piece is, and lights up "
        "the one in turn.",
    ),
    (
        "Your cards",
        "A card's key is in its top corner. Its foot says how many spaces ahead its obstacle is, "
        "or 'here', or 'past' once it is of no more use. Beside them are the draw pile and the "
        "used cards.",
    ),
    (
        "Advice",
        "Enter starts on what the medium bot would do. H asks the hard bot, which counts the "
        "cards and may know better: it picks its choice for you, and says why.",
    ),
    (
        "The mouse",
        "Click the spinner to spin, and the draw pile to draw. Click a card to pick it, and "
        "again to play or discard it.",
    ),
)

TOUCH_LEGEND = (
    (
        "The track",
        "It winds from START at the top to FINISH at the bottom. Each obstacle stands just past "
        "its own space, which is red. Your piece is tagged YOU. The names under the farm tell "
        "where each piece is, and light up the one in turn.",
    ),
    (
        "Your cards",
        "The foot of a card says how many spaces ahead its obstacle is, or 'here', or 'past' once "
        "it is of no more use. Beside them are the draw pile and the used cards.",
    ),
    (
        "Tapping",
        "Tap the spinner to spin, and the draw pile to draw. Tap a card to light it, and again "
        "to play or discard it.",
    ),
)
