import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from honor_net.address import Address, parse_broker
from honor_net.errors import InviteError
from honor_net.invite import Invite, parse_invite
from tests.support.addresses import ADDRESS_LIKE, addresses

LINE = "192.168.1.20:1884/70Q2-M9XD-4TRB-H1WE"
BROKER = parse_broker("tunnel:99")
codes = st.binary(min_size=10, max_size=10)


@pytest.mark.parametrize(
    "pasted",
    [
        LINE.lower(),
        f"  {LINE}\r\n",
        f"honor join {LINE}",
        f"`HONOR JOIN '{LINE}'`",
        f"$ scripts/play join {LINE}",
        f"invite: {LINE}",
        f"“{LINE}”.",
        f"<mqtt://{LINE}>",
        LINE.replace("-", ""),
        LINE.replace("-", " "),
        LINE.replace("-", "–"),
        LINE.replace("/", " /\u200b\n"),
        "192.168.1.20:1884/7oQ2M-9XD4-TRB HlWE/",
    ],
)
def test_an_invite_survives_being_pasted_or_read_aloud(pasted):
    assert str(parse_invite(pasted)) == LINE


@pytest.mark.parametrize(
    "sentence",
    [
        "Come and play at {} tonight",
        "hey, run `honor join {}` when you're ready!",
        "[20:14] Fox: the table ({}) is open, see https://example.org/rules/ and/or ask",
        "Here:{}. Bring snacks",
        "We start at 8.30 {}",
        "Ready—{}—come now",
        "Is it {0}? Yes, {0}",
        "this/that will work fine\n{}\nSent from my phone",
        "Заходи: «{}», ждём",
    ],
)
@pytest.mark.parametrize(
    "line",
    [LINE, "example.org/public/friday", "wss://fox@example.org/mqtt/ABCD-EFGH-JKMN-PQRS"],
)
def test_an_invite_is_found_inside_a_sentence(sentence, line):
    assert str(parse_invite(sentence.format(line))) == line


def test_the_words_before_an_invite_are_no_part_of_its_host_but_a_wrapped_line_is():
    code = LINE.split("/")[1]
    assert str(parse_invite(f"join me at box/{code.replace('-', '')} now")) == f"box/{code}"
    assert str(parse_invite(f"mqtt.exam\nple.org/{code}")) == f"mqtt.example.org/{code}"
    assert parse_invite(f"the code is {code}, see you", BROKER) == parse_invite(code, BROKER)


@given(addresses(), codes, st.sampled_from([str, str.lower, str.upper]), st.booleans())
@example(Address("mqtt", "honor", 1883), b"\xff" * 10, str, False)
@example(Address("mqtt", "public", 1883), bytes(10), str, False)
@example(Address("mqtt", "box", 1883, user=".a"), bytes(10), str, False)
def test_an_invite_reads_back_in_any_case(address, code, recase, public):
    invite = Invite(address, None, "friday-night") if public else Invite(address, code, None)
    assert parse_invite(recase(str(invite))) == invite


@given(st.text() | ADDRESS_LIKE, st.sampled_from([None, BROKER]))
def test_any_text_is_an_invite_or_a_clear_refusal(text, broker):
    try:
        invite = parse_invite(text, broker)
    except InviteError as error:
        assert len(str(error).splitlines()) == 2
    else:
        assert parse_invite(str(invite)).topic == invite.topic


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("hello", "not an invite"),
        (LINE[:-1], "this one has 15"),
        (LINE[:-1] + "U", "never has 'U'"),
        ("70Q2-M9XD-4TRB-H1WE", "not the broker"),
        ("honor/friday", "not the broker"),
        ("box/public/no+wild", "can't be a public table's name"),
        (f"come to {LINE[:-1]} tonight", "this one has 15"),
        (f"either {LINE} or box/public/friday or box/{LINE[-19:]}", "more than one"),
        ("x" * 5000, "too long"),
    ],
)
def test_a_wrong_invite_is_refused_with_its_cause(text, cause):
    with pytest.raises(InviteError, match=cause):
        parse_invite(text)


@pytest.mark.parametrize(
    "text", ["Friday", "honor/friday", "honor/friday/#", "public/friday", "box/public/friday"]
)
def test_with_a_broker_a_public_table_s_topic_or_name_is_enough(text):
    assert parse_invite(text, BROKER) == Invite(BROKER, None, "friday")


def test_a_broker_replaces_the_address_and_keeps_the_code():
    expected = Invite(BROKER, parse_invite(LINE).code, None)
    assert parse_invite(LINE, BROKER) == parse_invite(LINE.split("/")[1], BROKER) == expected


def test_an_invite_keeps_the_user_and_drops_the_password():
    invite = parse_invite(f"mqtts://Fox:Hunter2@{LINE}")
    assert (invite.address.user, invite.address.password) == ("Fox", "Hunter2")
    assert "Hunter2" not in f"{invite} {invite!r}"


def test_the_topic_and_key_follow_the_published_derivation():
    from hashlib import blake2b

    invite = parse_invite("box/0000-0000-0000-00ZZ")
    code = (1023).to_bytes(10, "big")
    topic = blake2b(key=code, digest_size=16, person=b"honor topic").hexdigest()
    assert invite.topic == f"honor/{topic}"
    assert invite.box_key == blake2b(key=code, digest_size=32, person=b"honor box key").digest()


def test_a_public_table_uses_its_name_and_no_key():
    invite = Invite.new(BROKER, "Friday Night")
    assert (invite.topic, invite.box_key) == ("honor/friday-night", None)
    assert str(invite) == "tunnel:99/public/friday-night"


@pytest.mark.parametrize("public", [None, "a-name-of-the-most-chars"])
def test_every_peer_works_out_the_same_new_invite_for_each_rematch(public):
    invite = Invite.new(BROKER, public)
    second = invite.following(b"first game")
    third = second.following(b"second game")
    assert second == parse_invite(str(invite)).following(b"first game")
    assert len({invite.topic, second.topic, third.topic}) == 3
    assert parse_invite(str(third)) == third


def test_an_invite_says_how_far_it_reaches():
    assert "this network only" in parse_invite(LINE).reach
    assert "machine only" in Invite.new(parse_broker("localhost")).reach
    assert Invite.new(parse_broker("example.org")).reach is None
