"""The rules as the app tells them, and how to read the board."""

RULES = (
    (
        "The idea",
        "Four players each start with four pawns in one corner of a town. Two busy roads cut the "
        "town into four diamonds. Be the first to get your pawns across the traffic and into the "
        "corner of someone else's diamond: its outer four squares.\n"
        "Whoever wears the most colours starts. Bots, ties and those who don't say use the die.",
    ),
    (
        "Your turn",
        "1. Roll, and take one pawn exactly that far in a straight line: along a row, a column or "
        "a diagonal. It jumps over anything, but can't land on a pawn or a vehicle, or leave the "
        "board. You may pass only if no move brings a pawn nearer a corner you could win in.\n"
        "2. Your claim is settled. If your four pawns now fill the corner you claimed, you win.\n"
        "3. Roll again, for the traffic, even if you passed.",
    ),
    (
        "Traffic",
        "An even roll drives the bus that many squares and an odd roll the car. Each goes down one "
        "lane of its road and back up the other, following the arrows. Every pawn on a square that "
        "it enters goes to the pit, whoever rolled.\n"
        "If one runs into the other they crash, and both reverse all the way to where they began "
        "the game, flattening every pawn behind them.",
    ),
    (
        "Claims",
        "End a turn with a pawn in an open diamond and it becomes your goal. You keep the claim "
        "while you have a pawn there. A diamond is open unless it is your own, someone has claimed "
        "it, or taking it would leave the last player with nothing but their own.\n"
        "Nobody else may land on the corner that you have claimed. Once all your pawns are in the "
        "diamond, a rival still on its corner must move off whenever the roll allows.",
    ),
    (
        "The pit",
        "While you have a pawn in the pit, your whole turn is a round of Pictionary. Pick an "
        "opponent who hasn't yet drawn for this pawn, and guess their picture before time is up. "
        "A right guess frees the pawn, and so does a third miss. It goes back on any empty square "
        "of your own diamond, or on an empty road square if that is full.\n"
        "A drawer who leaves the paper all but blank loses the round.",
    ),
)

LEGEND = (
    (
        "Where am I going?",
        "Your pawns say YOU. Each corner has one sign: whose goal it is or, until it is claimed, "
        "whether it is open to you. Stars mark the squares that you have yet to fill. A pawn on "
        "its own goal has a tick.",
    ),
    (
        "Moving",
        "After your roll, the chosen pawn is framed, and each of its targets is numbered. "
        "With a mouse, click a pawn and then its target, or click the die to roll. "
        "Dotted lines show your rivals' moves since your own.",
    ),
    (
        "Risk",
        "A target also shows its chance of a hit before your next turn: ( 1 ) is under 15%, "
        "! 1 ! is under 50%, and !!1!! is worse. The prompt gives the exact figure, and names the "
        "riskiest if two look alike.",
    ),
    (
        "Traffic",
        "While you choose, the arrows ahead of each vehicle light up, and a small die, or its "
        "pips in brackets, marks where each roll would stop it. A spark marks a crash, after "
        "which both sweep back to their starts.",
    ),
    (
        "Seats",
        "Beside each name are the way to their goal and a mark for each pawn: their shape once it "
        "has arrived, · on its way, and ≈ in the pit. Under a pawn in the pit are the tries used.",
    ),
)

TOUCH_LEGEND = tuple(
    (heading, text.replace("With a mouse, click", "Tap").replace("click", "tap"))
    for heading, text in LEGEND
)
