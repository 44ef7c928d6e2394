"""The summary of a series, for people and as JSON."""

import sys
from collections import Counter
from collections.abc import Iterator
from math import ceil

from honor_core.registry import find_game
from honor_core.series import Tally
from honor_core.simulation import MAX_TURNS
from honor_tui.cli.sim_pool import Series
from honor_tui.cli.sim_progress import blocks

_MOST_BARS = 14
_BAR_CELLS = 44
_BAR_SPANS = (1, 2, 5, 10, 20, 50, 100, 200, 500)


def as_data(series: Series, tally: Tally, seconds: float) -> dict[str, object]:
    entries = range(len(series.seats))
    points = [round(tally.points[entry] / tally.games, 1) for entry in entries]
    return {
        "game": series.game_id,
        "seats": series.seats,
        "rules": series.rules,
        "seed": series.seed,
        "guess_rate": series.guess_rate,
        "games": tally.games,
        "wins": [tally.wins[entry] for entry in entries],
        "win_intervals": [[round(end, 4) for end in tally.interval(entry)] for entry in entries],
        "unfinished": tally.unfinished,
        "median_turns": tally.median,
        "p95_turns": tally.percentile(95),
        "turns": tally.turns,
        "mean_rounds": round(tally.rounds / tally.games, 3),
        "histogram": histogram(tally.lengths),
        "seconds": round(seconds, 4),
        **({"mean_points": points} if tally.points else {}),
    }


def histogram(lengths: Counter[int]) -> list[tuple[int, int, int]]:
    """Each bar's fewest turns, most turns and number of games."""
    low, high = min(lengths), max(lengths)
    span = next((s for s in _BAR_SPANS if high // s - low // s < _MOST_BARS), MAX_TURNS)
    return [
        (start, start + span - 1, sum(lengths[turns] for turns in range(start, start + span)))
        for start in range(low - low % span, high + 1, span)
    ]


def as_lines(series: Series, tally: Tally, seconds: float) -> Iterator[str]:
    game = find_game(series.game_id)
    changed = (rule.key for rule in game.house_rules if series.rules[rule.key] != rule.default)
    terms = [f"seed {series.seed}", *(f"{key}={series.rules[key]}" for key in changed)]
    if series.guess_rate is not None:
        terms.append(f"guess rate {series.guess_rate:g}")
    games = f"{tally.games:,} game{'s' * (tally.games != 1)}"
    yield f"{game.title}: {games} in {seconds:.1f} s ({', '.join(terms)})"
    yield ""
    yield from _wins(series, tally)
    yield ""
    if tally.points:
        yield f"Each game has {tally.median:g} rounds. A tie counts for the lowest seat in it."
    else:
        yield f"Turns: median {tally.median:g}, 95th percentile {tally.percentile(95)}"
        yield from _bars(tally)
    if tally.rounds and not tally.points:
        yield ""
        yield f"Pictionary: {tally.rounds / tally.games:.1f} rounds a game"
    if series.save:
        yield f"Saved in {series.save}"


def _wins(series: Series, tally: Tally) -> Iterator[str]:
    width = max(len(kind) for kind in (*series.seats, "Bot"))
    points = "  Mean points" * bool(tally.points)
    yield f"{'Bot':{width}}{points}  {'Wins':>9}  {'Rate':>6}  95% interval"
    for entry, kind in enumerate(series.seats):
        wins, (low, high) = tally.wins[entry], tally.interval(entry)
        mean = f"{tally.points[entry] / tally.games:{len(points)},.0f}" if points else ""
        yield f"{kind:{width}}{mean}  {wins:9,}  {wins / tally.games:6.1%}  {low:.1%} to {high:.1%}"
    yield f"Equal bots would each win {1 / len(series.seats):.1%}."
    if tally.unfinished:
        yield f"Called off after {MAX_TURNS:,} turns with no winner: {tally.unfinished:,}."


def _bars(tally: Tally) -> Iterator[str]:
    bars = histogram(tally.lengths)
    tallest = max(games for _, _, games in bars)
    full = blocks(sys.stdout)[0]
    for fewest, most, games in bars:
        label = str(fewest) if fewest == most else f"{fewest}-{most}"
        yield f"{label:>9} {full * ceil(_BAR_CELLS * games / tallest)}{' ' * bool(games)}{games:,}"
