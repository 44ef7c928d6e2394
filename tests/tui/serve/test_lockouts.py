from honor_tui.serve.limits import Limits
from honor_tui.serve.lockouts import Lockouts, source_of


def test_wrong_guesses_lock_one_address_and_are_forgotten_in_time():
    now = 0
    lockouts = Lockouts(Limits(wrong_per_address=2, wrong_seconds=60), lambda: now)
    lockouts.guessed_wrong("a")
    assert not lockouts.locked("a")
    lockouts.guessed_wrong("a")
    assert lockouts.locked("a")
    assert not lockouts.locked("b")
    now = 60
    assert not lockouts.locked("a")


def test_an_ipv6_network_counts_as_one_address():
    assert source_of("2001:db8::1") == source_of("2001:db8::ffff:2") != source_of("2001:db8:1::1")
    assert source_of("::ffff:192.0.2.1") == source_of("192.0.2.1") != source_of("192.0.2.2")
