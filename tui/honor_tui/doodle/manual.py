"""Doodle's rules, as the rules page gives them."""

from honor_core.sketch.scoring import FOR_BEING_FIRST, FOR_GETTING_IT, FOR_SPEED

RULES = (
    (
        "The game",
        "Everyone draws in turn, and all the others race to guess. In a lap, each player draws "
        "once. After the last lap, most points wins, and a tie is shared. It is for 2 to 24, "
        "people and bots in any mix, with one person at each screen.",
    ),
    (
        "A round",
        "The drawer picks one of three words, or after 15 s the first is taken. All the others "
        "guess at once, as often as they like. The first right guess cuts what is left to at most "
        "30 s. The round ends when everyone has it or has given up, or when the time is up.",
    ),
    (
        "Guessing",
        "Everyone sees a wrong guess. Only you and the drawer see a close one, and a right one "
        'shows only as "got it". Case, accents, spaces and plurals don\'t matter, and the drawer '
        "can accept a guess that was refused. With hints on, you see the word's length and, "
        "later, two letters. Chat that gives the word away waits until the round is over.",
    ),
    (
        "Points",
        f"A right guess gains {FOR_GETTING_IT}, plus up to {FOR_SPEED} for the time not yet used, "
        f"plus {FOR_BEING_FIRST} for being first. A miss gains nothing. The drawer gains the mean "
        "of the guessers' points, so a picture that everyone gets quickly pays best. With only "
        "one guesser, the drawer gains half of that.",
    ),
    (
        "Arriving and leaving",
        "A late arrival adds a seat, guesses from the next round and draws at the end of the lap. "
        "A guesser who drops never stops a round. A drawer who is silent for 10 s, or has drawn "
        "nothing by half time, is skipped, and nobody scores. No bot stands in. With fewer than "
        "two present the game waits, and can be ended.",
    ),
    (
        "Bots",
        "Bots draw, and guess without being told the word. At least one offered word is one that "
        "they know, and all three are when only bots guess. They sit out any other word, and are "
        "then left out of the drawer's mean. Easy takes about 37 s, medium 20 and hard 10.",
    ),
)
