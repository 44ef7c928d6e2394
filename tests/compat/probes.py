"""Functions that run under both 1.0 and today's code, and must return the same.

Their imports are 1.0's paths, and stay so when a module moves.
"""

import json
from hashlib import sha256
from pathlib import Path
from unittest.mock import patch

from honor_core.game import Roll
from honor_core.house_rules import settle
from honor_core.registry import find_game
from honor_core.simulation import play_game
from honor_core.sketch.record import Verdict
from honor_net.archive import load_game
from honor_net.bot_saves import save_bot_game
from honor_net.peer.founding import found
from honor_net.plan import Plan
from honor_net.status import Player
from honor_net.wire import entries as e
from honor_net.wire import messages as m
from honor_net.wire.signing import Identity

PLANS = {
    "amulet": ("amulet", "you,open", {}),
    "amulet, every rule": (
        "amulet",
        "you,you,hard,my.bots:Own",
        {"length": 28, "spinner": 8, "amulets": 3, "sketch": "on", "timer": 45, "hints": "off"},
    ),
    "sticky-pit": ("sticky-pit", "you,open", {}),
    "sticky-pit, every rule": (
        "sticky-pit",
        "open,you,easy,hard",
        {"goal": "diamond", "passing": "free", "timer": 180, "hints": "off"},
    ),
}
GAMES = {
    "amulet": ("amulet", "easy,medium,hard", {}, None),
    "amulet, short": ("amulet", "hard,easy", {"length": 28, "spinner": 3, "amulets": 3}, None),
    "amulet, crossover": ("amulet", "easy,medium", {"length": 28, "sketch": "on"}, None),
    "sticky-pit": ("sticky-pit", "easy,medium,medium,medium", {}, 0.7),
    "sticky-pit, quick": (
        "sticky-pit",
        "hard,easy,medium,easy",
        {"goal": "diamond", "passing": "free"},
        None,
    ),
}
"""The last item is a guess rate. Without one, bots draw and guess."""
SEEDS = (1, 2)
WHYS = ("left", "silent", "withheld", "cheated")


def opening_entries():
    """The bytes with which each plan opens a table, plainly and with every option."""
    entries = {}
    for name, (game_id, seats, rules) in PLANS.items():
        game, seats = find_game(game_id), tuple(seats.split(","))
        people = (Player("Zoë", 2, 5), Player(" ニンジャ\n"))
        words = ("red carpet", "pin\u0303ata", *map(str, range(1000)))
        plans = Plan(game, seats, (), rules), Plan(game, seats, people, rules, -7, words, 5, 12.5)
        logs = (found(plan, Identity(bytes(range(32))), bytes(32)) for plan in plans)
        entries[name] = [node.entry.raw.hex() for log in logs for node in log.chain]
    return entries


def signed_bodies():
    """The bytes of each kind of message, and of the entries that the other functions lack."""
    identity, a, b, stamp = Identity(bytes(range(32))), b"a" * 32, b"b" * 32, (1, 2)
    proof = e.Proof((b"one", b"two"), b"said")
    messages = [
        *(m.Beat(stamp, a, 3), m.Beat(stamp, a, 3, False, *[True] * 6, 4), m.Hello()),
        *(m.Logged(b"entry"), m.Ask(stamp, (a, b)), m.Batch((b"entry",), a)),
        *(m.Join((m.Sitter("Zoë", 1, 2),), 3, a), m.Reveal(a, b, a), m.Vote(a, (b,), a)),
        *(m.Back(a, b), m.Accuse(proof), m.Chat(stamp, "Zoë", "hi"), m.Nudge(stamp, a)),
        *(m.Ink(a, 1, b"marks", 2, 3, "c__", True), m.Try(a, "cat"), m.Concede(a)),
        *(m.Reply(a, 1, "cap", Verdict.CLOSE, 2), m.Peek(a, 1, 2)),
    ]
    entries = [
        *(e.Remove(a, True), e.Fill(1, "easy"), e.Rolled(3, (b"reveal",)), e.Afresh()),
        *(e.Away((e.Gone(a, why), e.Gone(b, why, proof)), (b"vote",)) for why in map(e.Why, WHYS)),
        e.Return(b"request"),
    ]
    return [
        *(m.sign_message(identity, b, body).raw.hex() for body in messages),
        *(e.sign_entry(identity, 1, b, body).raw.hex() for body in entries),
    ]


def seeded_games(folder):
    """How each seeded game ends, and the digests of its save and of all that happened in it."""
    results = {}
    for name, (game_id, seats, given, guess_rate) in GAMES.items():
        game, seats = find_game(game_id), seats.split(",")
        rules = settle(game.house_rules, given)
        for seed in SEEDS:
            path = Path(folder, f"{len(results)}.honor")
            outcome = play_game(game, rules, seats, seed, guess_rate)
            with patch("os.urandom", bytes):
                save_bot_game(path, game, rules, seats, seed, outcome.answers)
            results[f"{name}, seed {seed}"] = {
                "winner": outcome.winner,
                "turns": outcome.turns,
                "rounds": outcome.rounds,
                "save": sha256(path.read_bytes()).hexdigest(),
                **replayed(path),
            }
    return results


def replayed(path):
    """All that a save shows: its states, its rolls, and each round's verdicts."""
    saved = load_game(Path(path))
    states = [saved.game.snapshot(step.state) for step in saved.steps]
    moves = [step.transition for step in saved.steps if step.transition]
    records = [step.drawing.record for step in saved.steps if step.drawing]
    return {
        "state_hash": saved.state_hash,
        "states": sha256(json.dumps(states, sort_keys=True).encode()).hexdigest(),
        "rolls": [[m.need.sides, m.answer] for m in moves if isinstance(m.need, Roll)],
        "verdicts": [[r.word, *(f"{g.text}: {g.verdict}" for g in r.guesses)] for r in records],
    }
