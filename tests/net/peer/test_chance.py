"""Spins, dice and draws are unbiased, and nobody knows one before its time."""

from collections import Counter
from itertools import pairwise

import pytest

from harness.simulation.moves import on_turn, play_until, step
from harness.simulation.world import World
from honor_core.chance import Stream, seeded_roll
from honor_core.game import Choice, Roll
from honor_net.log import rolls
from honor_net.log.rolls import commitment, joint_roll
from honor_net.plan import Pilot
from honor_net.wire.messages import Reveal, read_message
from honor_net.wire.signing import NOTHING


def chi_squared_is_ordinary(counts, expected):
    """Within the 0.1% tail, by the Wilson-Hilferty approximation."""
    statistic = sum((counts[key] - mean) ** 2 / mean for key, mean in expected.items())
    freedom = len(expected) - 1
    return statistic < freedom * (1 - 2 / (9 * freedom) + 3.09 * (2 / (9 * freedom)) ** 0.5) ** 3


def looks_uniform(values, faces):
    faces = list(faces)
    assert set(values) <= set(faces)
    return chi_squared_is_ordinary(Counter(values), dict.fromkeys(faces, len(values) / len(faces)))


def test_the_chi_squared_check_can_fail():
    chance = Stream("loaded")
    assert not looks_uniform([chance.below(8) % 6 + 1 for _ in range(6000)], range(1, 7))


@pytest.mark.parametrize("sides", [3, 5, 6, 7, 8, 33, 45])
def test_joint_rolls_are_uniform_even_if_all_secrets_but_one_are_fixed(sides):
    values = [
        joint_roll(NOTHING, 0, [NOTHING, n.to_bytes(32), NOTHING], sides) for n in range(6000)
    ]
    assert looks_uniform(values, range(1, sides + 1))


@pytest.mark.parametrize("sides", [3, 6, 8, 45])
def test_seeded_rolls_are_uniform(sides):
    assert looks_uniform([seeded_roll(7, n, sides) for n in range(6000)], range(1, sides + 1))


def test_one_roll_says_nothing_of_the_next():
    values = [joint_roll(NOTHING, n, [NOTHING], 6) for n in range(12_000)]
    pairs = list(pairwise(values))[::2]
    assert looks_uniform(pairs, [(a, b) for a in range(1, 7) for b in range(1, 7)])


def test_a_hash_past_the_last_whole_multiple_is_thrown_away(monkeypatch):
    hashes = iter([b"\xff" * 32, (8).to_bytes(32)])
    monkeypatch.setattr(rolls, "digest", lambda *parts: next(hashes))
    assert joint_roll(NOTHING, 0, [], 6) == 3


def test_spins_and_draws_at_real_fair_tables_are_uniform():
    spins, first_cards = [], []
    for seed in range(12):
        world = World(seed)
        ann, _ = world.start("amulet", people=2, bots=("easy", "easy"), pilot=Pilot("easy", 0))
        world.expect(world.agreed, within=1000)
        moves = [s.transition for s in ann.steps if s.transition]
        spins += [m.answer for m in moves if isinstance(m.need, Roll) and m.need.kind == "spin"]
        first_cards += [card for hand in moves[11].state.hands for card in hand]
    assert len(spins) > 500
    assert looks_uniform(spins, range(1, 7))
    shares = {card: (9 if card == "amulet" else 6) / 45 * 144 for card in set(first_cards)}
    assert len(shares) == 7
    assert chi_squared_is_ordinary(Counter(first_cards), shares)


def test_a_commitment_is_bound_to_its_table_its_seat_and_its_place():
    parts = [b"t" * 32, b"k" * 32, b"place", b"s" * 32]
    others = {commitment(*parts[:n], b"x" * 32, *parts[n + 1 :]) for n in range(4)}
    assert len(others | {commitment(*parts)}) == 5


def test_no_secret_leaves_a_peer_while_the_choice_before_its_roll_is_open(world):
    machines = world.start()
    play_until(world, machines, lambda state: isinstance(state.need, Choice))
    state, sent = machines[0].state, []
    world.watchers.append(lambda machine, out: sent.extend(payload for _, payload in out))
    secrets = [m.identity.secret(state.table_id, state.pledges[m.key].place) for m in machines]
    world.run(20)
    assert not any(secret in payload for secret in secrets for payload in sent)
    step(world, machines, "rest")
    world.run(1)
    assert all(any(secret in payload for payload in sent) for secret in secrets)


def test_a_player_who_returns_after_the_reveals_cannot_change_the_roll(world):
    machines = world.start()
    absent = next(m for m in machines if m is not on_turn(machines))
    mover = on_turn(machines)
    absent.quit()
    world.run(3)
    before = mover.peer._parts.rolls.rolled(mover.state.need)
    absent.boot()
    world.expect(lambda: mover.state.is_present(absent.key))
    world.run(3)
    assert mover.peer._parts.rolls.rolled(mover.state.need) == before
    assert absent.key not in {read_message(raw).sender for raw in before.reveals}


def test_a_crash_loses_no_secret(world):
    machines = world.start()
    other = next(m for m in machines if m is not on_turn(machines))
    world.run(1)
    sent = []
    before = other.peer._parts.rolls._reveals[other.key][0]
    other.crash()
    other.tamper = lambda raw: sent.append(raw) or [raw]
    other.boot()
    world.run(3)
    assert {raw for raw in sent if isinstance(read_message(raw).body, Reveal)} == {before}
