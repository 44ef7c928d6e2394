"""Doodle between peers: rounds in which everyone guesses."""

from contextlib import suppress

import pytest
from msgspec.structs import replace

from harness.simulation.moves import BOX, drawings, forge, logged, settle, wire
from harness.simulation.promises import Promises
from honor_core.game import Skip
from honor_core.sketch.record import Verdict
from honor_core.sketch.vocabulary import known_as
from honor_net.errors import IllegalEntryError, MalformedError, NotNowError
from honor_net.log.referee import admit
from honor_net.peer.peer import Peer
from honor_net.plan import Pilot
from honor_net.status import Phase, Player, Presence
from honor_net.updates import Rewound
from honor_net.wire.entries import Scored, Skipped
from honor_net.wire.messages import Logged, Sealed, SkipVote, Verdicts, read_received, sign_message
from honor_net.wire.sealed import TAG, seal_text

WORD = "lighthouse"


def table(world, people=4, bots=(), **terms):
    rules = {"own": "on", "laps": 1, **terms.pop("rules", {})}
    return world.start("doodle", people, bots, rules=rules, **terms)


def begin(world, drawer, word=WORD):
    world.expect(lambda: drawer.status.round and drawer.status.round.drawing)
    drawer.do(lambda peer: peer.pick_word(word))
    drawer.do(lambda peer: peer.draw(BOX))
    world.run(0.2)


def guess(machine, text):
    machine.do(lambda peer: peer.guess(text))


def seen(machine):
    return [(each.seat, each.text, each.verdict) for each in machine.status.round.guesses]


def result(world, machines, turn=1):
    world.expect(lambda: all(len(drawings(machine)) >= turn for machine in machines))
    (drawing,) = {drawings(machine)[turn - 1] for machine in machines}
    return drawing


def test_wrong_guesses_go_to_all_and_close_ones_to_their_sender(world):
    ann, ben, cat, dan = table(world)
    eve = world.spectator()
    begin(world, ann)
    for machine, text in ((ben, "tower"), (cat, "lighthouze"), (dan, "is it a lighthouse")):
        guess(machine, text)
        world.run(0.6)
    wrong, close = (1, "tower", Verdict.WRONG), (2, "lighthouze", Verdict.CLOSE)
    assert seen(ben) == seen(eve) == [wrong]
    assert seen(cat) == [wrong, close]
    assert seen(dan) == [wrong, (3, "is it a lighthouse", Verdict.CLOSE)]
    assert len(ann.status.round.acceptable) == 3 and not ben.status.round.acceptable


def test_the_first_right_guess_cuts_the_time_and_the_ranking_follows_live(world):
    ann, ben, cat, dan = machines = table(world)
    begin(world, ann)
    world.run(8.5)
    guess(cat, "Lighthouses")
    world.run(1)
    assert 28 < dan.status.round.deadline - dan.now < 30
    assert [(row.seat, row.score, row.got_it) for row in dan.status.ranking] == [
        (2, 165, True), (0, 55, False), (1, 0, False), (3, 0, False),
    ]  # fmt: skip
    with pytest.raises(NotNowError, match="got it already"):
        guess(cat, "tower")
    world.run(17)
    guess(ben, WORD)
    assert result(world, machines).points == (95, 120, 165, 0)
    assert {machine.status.scores for machine in machines} == {(95, 120, 165, 0)}


def test_no_right_guess_can_be_read_by_another_player_before_the_round_ends(world):
    ann, *guessers = machines = table(world)
    traffic = []
    world.watchers.append(lambda _, sent: traffic.extend(payload for _, payload in sent))
    begin(world, ann)
    for machine, first in zip(guessers, ("x", "lighthouze", "y" * 40), strict=True):
        for text in (first, WORD):
            guess(machine, text)
            world.run(1)
    result(world, machines)
    bodies = [read_received(payload).body for payload in traffic]
    end = max(
        n
        for n, body in enumerate(bodies)
        if isinstance(body, Logged) and WORD.encode() in body.entry
    )
    assert not any(b"lighthou" in payload for payload in traffic[:end])
    boxes = [box.sealed for body in bodies if isinstance(body, Sealed) for box in body.boxes]
    assert len(boxes) == 6 and len(set(map(len, boxes))) == 1
    for box in boxes:
        assert ann.identity.unseal(box)
        for machine in guessers:
            with pytest.raises(MalformedError):
                machine.identity.unseal(box)


def test_a_copy_of_someone_elses_right_guess_scores_nothing(world):
    ann, ben, cat, _ = table(world)
    traffic = []
    world.watchers.append(lambda _, sent: traffic.extend(payload for _, payload in sent))
    begin(world, ann)
    guess(ben, WORD)
    sealed = next(b for b in (read_received(p).body for p in traffic) if isinstance(b, Sealed))
    world.inject(wire(cat, sealed))
    world.run(1)
    assert [each.seat for each in cat.status.round.got] == [1]


@pytest.mark.parametrize("delay", [0.01, 0.2, 0.6])
def test_guesses_in_the_last_instant_are_settled_alike_everywhere(world, delay):
    ann, *guessers = machines = table(world, 5, rules={"timer": 30})
    world.delay = delay
    begin(world, ann)
    world.run(5)
    for machine, early in zip(guessers, (1.5, 0.3, 0.001, -0.2), strict=True):

        def last_try(machine=machine):
            with suppress(NotNowError):
                guess(machine, WORD)

        world.after(machine.status.round.deadline - machine.now - early, last_try)
    points = result(world, machines).points
    assert points[1] >= 75 and (points[3] == 50) == (delay < 0.25)
    for machine, gained in zip(guessers, points[1:], strict=True):
        assert ("did not arrive in time" in machine.news) == (gained == 0)


def test_a_flooding_guesser_crowds_nobody_out(world):
    ann, ben, cat, dan = machines = table(world)
    begin(world, ann)
    key = ann.state.round.key
    for number in range(300):
        box = seal_text(key, ben.key, ann.key, bytes(16), f"flood {number}", chat=False)
        ann.do(lambda peer, box=box: peer.receive(wire(ben, Sealed(key, (box,)))))
    guess(cat, "tower"), guess(dan, WORD)
    world.run(1)
    seats = [seat for seat, _, _ in seen(cat)]
    assert (seats.count(1), seats.count(2)) == (20, 1)
    assert result(world, machines).result.times[0][0] == 3


def test_wrong_guesses_and_verdicts_survive_a_lossy_network(world):
    ann, ben, cat, dan = table(world)
    begin(world, ann)
    world.loss, world.jitter, world.duplication = 0.3, 0.3, 0.1
    for number in range(8):
        guess(ben, f"thing {number}")
        world.run(0.4)
    guess(cat, WORD)
    world.expect(lambda: len(seen(dan)) == 8 and dan.status.round.got, within=25)
    assert seen(dan) == seen(ann)


def test_the_drawer_accepts_a_guess_which_scores_from_when_it_was_made(world):
    ann, ben, cat = machines = table(world, 3)
    begin(world, ann)
    guess(ben, "beacon")
    world.run(5)
    guess(cat, WORD)
    world.run(1)
    ann.do(lambda peer: peer.accept(*ann.status.round.acceptable))
    drawing = result(world, machines)
    assert [(g.seat, g.text, g.accepted) for g in drawing.record.guesses] == [
        (1, "beacon", True), (2, WORD, False),
    ]  # fmt: skip
    assert drawing.points[1] == 174


def test_done_can_be_taken_back(world):
    ann, ben = table(world, 2)
    begin(world, ann)
    ann.do(Peer.done_drawing)
    world.expect(lambda: ben.status.round.done)
    ann.do(Peer.resume_drawing)
    ann.do(lambda peer: peer.draw(BOX))
    world.expect(lambda: not ben.status.round.done and len(ben.status.round.marks) == 2, 1)


def test_chat_that_gives_the_word_away_is_held_back_from_those_still_guessing(world):
    ann, ben, cat, dan = machines = table(world)
    begin(world, ann)
    guess(ben, WORD)
    world.run(1)
    for machine, line in ((ben, "nice LIGHT HOUSE!"), (ann, "thanks"), (dan, "no idea")):
        machine.do(lambda peer, line=line: peer.chat(line))
        world.run(1)
    everything = [("Ben", "nice LIGHT HOUSE!"), ("Ann", "thanks"), ("Dan", "no idea")]
    assert ann.chat == ben.chat == everything
    assert cat.chat == dan.chat == everything[1:]
    result(world, machines)
    world.run(5)
    assert all(sorted(machine.chat) == sorted(everything) for machine in machines)


def test_the_first_word_is_taken_after_fifteen_seconds_and_typing_needs_a_rule(world):
    ann, ben = table(world, 2, rules={"own": "off"})
    view = ann.status.round
    with pytest.raises(NotNowError, match="own=on"):
        ann.do(lambda peer: peer.pick_word("zeitgeist"))
    assert 14 < view.pick_deadline - ann.now <= 15
    assert len(view.offers) == 3 and not ben.status.round.offers
    world.run(view.pick_deadline - ann.now - 0.1)
    assert not ann.status.round.started
    world.run(0.2)
    assert ann.status.round.word == view.offers[0]


def test_a_guesser_who_drops_stops_nothing_and_is_left_out_of_the_mean(world):
    ann, ben, cat, dan = table(world)
    begin(world, ann)
    key = ann.state.round.key
    dan.crash()
    world.expect(lambda: ben.status.seats[3].presence is Presence.AWAY)
    assert ben.state.round.key == key and "bot" not in ben.news
    guess(ben, WORD), guess(cat, WORD)
    points = result(world, [ann, ben, cat]).points
    assert points[0] == (points[1] + points[2]) // 2


def test_a_blank_picture_is_skipped_at_half_time(world):
    ann, _, _ = machines = table(world, 3)
    ann.do(lambda peer: peer.pick_word(WORD))
    began = world.now
    assert result(world, machines).points == (0, 0, 0)
    assert ann.steps[-1].skipped is Skip.BLANK and 44 < world.now - began < 46


def test_a_silent_drawer_is_skipped_without_every_vote_and_is_no_cheat(world):
    Promises(world)
    ann, ben, cat, dan, eve = machines = table(world, 5, rules={"timer": 30})
    begin(world, ann)
    guess(ben, WORD)
    world.run(19)
    # She goes on alone, and logs a round that the others have skipped.
    ann.side, eve.mute = 1, True
    world.expect(lambda: all(m.steps[-1].skipped is Skip.SILENT for m in (ben, cat, dan)), 11)
    world.expect(lambda: drawings(ann))
    ann.side, eve.mute = 0, False
    settle(world, machines)
    assert ann.status.scores == (0,) * 5 and len(ann.state.present) == 5
    assert [bool(machine.told(Rewound)) for machine in machines] == [True, *[False] * 4]


def test_a_drawer_who_is_connected_and_never_picks_is_skipped(world, monkeypatch):
    ann, ben, _ = table(world, 3)
    monkeypatch.setattr(ann.peer._parts.rounds, "_open", lambda need: None)
    world.expect(lambda: ben.steps[-1].skipped is Skip.SILENT, 40)


def test_a_minority_can_skip_nobody(world):
    ann, ben, _, _ = table(world)
    vote = sign_message(ben.identity, ben.state.table_id, SkipVote(ben.peer.tip.hash)).raw
    for votes in ((vote,), (vote, vote)):
        with pytest.raises(IllegalEntryError, match="vote"):
            admit(ann.peer._context.log.tip, forge(ben, Skipped(Skip.SILENT, votes)))


def test_every_peer_checks_the_scoring_guesses(world):
    ann, ben, _ = machines = table(world, 3)
    begin(world, ann)
    guess(ben, WORD)
    result(world, machines)
    node = ben.peer._context.log.tip
    honest = node.entry.body
    (right,) = honest.guesses
    lies = {
        "wrong guess": (replace(right, text="tower"),),
        "never said": (replace(right, seat=2),),
        "not guessing": (replace(right, seat=0),),
        "twice": (right, right),
        "time is up": (replace(right, millis=90_001),),
        "forged": (replace(right, sealed=None),),
    }
    for reason, guesses in lies.items():
        with pytest.raises(IllegalEntryError, match=reason):
            admit(node.parent, forge(ann, replace(honest, guesses=guesses), node.parent.entry))


def test_a_drawer_who_leaves_out_a_guess_that_they_called_right_is_a_cheat(world):
    ann, ben, cat = table(world, 3)
    begin(world, ann)
    guess(ben, WORD)
    world.run(1)
    secret, key = ann.peer._parts.rounds._drawer.secret, ann.state.round.key
    lie = Scored(key, secret.word, secret.alternatives, secret.salt, (), b"", (), (), 0, True)
    entry = logged(ann, forge(ann, lie))
    ann.crash()
    world.inject(entry)
    world.expect(lambda: cat.status.seats[0].presence is Presence.EXPELLED)
    assert "called right" in cat.news and not drawings(cat)


def test_with_one_player_the_game_waits_and_that_player_can_end_it(world):
    ann, ben = table(world, 2)
    ann.quit()
    world.run(100)
    assert ben.status.short_of_players and ben.status.round is None and ben.state.answers == 0
    ben.do(Peer.end_game)
    world.expect(lambda: ben.status.phase is Phase.OVER)
    assert "Ben ended the game." in ben.news


def test_a_late_arrival_guesses_from_the_next_round_and_draws_last(world):
    ann, ben = table(world, 2)
    begin(world, ann)
    eve = world.add("Eve")
    eve.boot()
    world.expect(lambda: eve.peer.search.caught_up and eve.peer.connected)
    eve.do(lambda peer: peer.ask_for_late_seat(*eve.status.free_seats, Player("Eve", 20)))
    ann.do(lambda peer: peer.admit(eve.key, 2))
    world.expect(lambda: eve.status.my_seats == (2,))
    assert "Eve joined the game." in eve.news and eve.status.seats[2].piece == 20
    with pytest.raises(NotNowError, match="next round"):
        guess(eve, WORD)
    guess(ben, WORD)
    for drawer, guessers in ((ben, (ann, eve)), (eve, (ann, ben))):
        begin(world, drawer)
        for machine in guessers:
            guess(machine, WORD)
    world.expect(world.agreed)
    assert [(each.drawer, len(each.result.times)) for each in drawings(ann)] == [
        (0, 1),
        (1, 2),
        (2, 2),
    ]


def test_no_bot_takes_a_seat_that_is_given_up(world):
    ann, _, cat = table(world, 3)
    begin(world, ann)
    ann.do(Peer.give_up_seat)
    world.expect(lambda: cat.steps[-1].skipped is Skip.AWAY)
    assert cat.status.names == ("Ann", "Ben", "Cat") and "afresh" not in cat.news
    assert cat.status.round.guessers == (2,)


def test_a_pause_stops_the_pick_and_the_round(world):
    ann, ben = machines = table(world, 2)
    for started in (False, True):
        ben.do(Peer.pause)
        world.run(100)
        ben.do(Peer.unpause)
        world.run(1)
        assert ben.status.round.started == started
        if not started:
            begin(world, ann)
    guess(ben, WORD)
    assert result(world, machines).points[1] > 170


def test_a_bot_is_offered_a_word_and_sits_out_the_others(world):
    ann, ben = machines = table(world, 2, ["hard"], words=("quark", "gluon", "boson", "muon"))
    assert [bool(known_as(word)) for word in ann.status.round.offers] == [False, False, True]
    begin(world, ann, "quark")
    world.run(0.5)
    assert ben.status.round.out == (2,)
    guess(ben, "quark")
    points = result(world, machines).points
    assert points == (points[1] // 2, points[1], 0)


def test_with_only_bots_guessing_every_word_is_one_that_they_know(world):
    (ann,) = table(world, 1, ["easy"], words=("quark", "gluon", "boson"))
    assert all(map(known_as, ann.status.round.offers))


def test_a_person_races_bots_who_finish_at_once_when_only_they_are_left(world):
    (ann,) = table(world, 1, ["easy", "easy"])
    begin(world, ann, "house")
    ann.do(Peer.done_drawing)
    world.expect(lambda: ann.status.round.drawer == 1 and ann.status.round.marks, 6)
    world.run(20)
    assert ann.status.round.word is None and not ann.status.round.got
    guess(ann, ann.peer._parts.rounds._drawer.secret.word)
    world.expect(lambda: len(drawings(ann)) == 2, 4)
    assert drawings(ann)[1].guesser == 0


def test_with_only_bots_at_pace_0_rounds_take_no_time(world):
    world.delay = 0.001
    ann, *_ = table(world, 3, ["easy"], pilot=Pilot("medium", 0))
    world.expect(world.agreed, within=3)
    assert len(drawings(ann)) == 4 and all(ann.status.scores)


def test_the_lobby_grows_to_24_seats_and_the_next_is_told_to_watch(world):
    ann = world.add("Ann")
    world.host(ann, "doodle", ["you", *["easy"] * 22])
    world.join(world.add("Ben"))
    cat = world.add("Cat")
    cat.boot()
    world.expect(lambda: cat.peer.search.caught_up)
    cat.do(lambda peer: peer.introduce([Player("Cat")]))
    assert "watch" in cat.peer.refusal.advice
    assert sorted(seat.piece for seat in cat.status.seats) == list(range(24))


def test_a_guess_that_grows_when_it_is_cleaned_spoils_no_batch(world):
    ann, ben, cat = table(world, 3)
    begin(world, ann)
    key = ann.state.round.key
    box = seal_text(key, ben.key, ann.key, bytes(16), "\u0958" * 40, chat=False)
    world.inject(wire(ben, Sealed(key, (box,))))
    world.run(1)
    guess(cat, "tower")
    world.run(3)
    assert seen(cat) == [(2, "tower", Verdict.WRONG)]


def test_repeats_crowd_nobody_out_and_swell_no_batch(world):
    ann, ben, cat = table(world, 3)
    begin(world, ann)
    key, floods = ann.state.round.key, []
    for number in range(8):
        texts = (f"thing {number} {n}" for n in range(6))
        boxes = tuple(
            seal_text(key, ben.key, ann.key, t.encode().ljust(16), t, False) for t in texts
        )
        floods.append(wire(ben, Sealed(key, boxes)))
        world.inject(floods[-1])
        world.run(1)
    traffic = []
    world.watchers.append(lambda _, sent: traffic.extend(payload for _, payload in sent))
    ann.do(lambda peer: [peer.receive(flood) for flood in floods])
    guess(cat, WORD)
    world.expect(lambda: cat.status.round.got, 1)
    bodies = [read_received(payload).body for payload in traffic]
    assert sum(len(body.tags) for body in bodies if isinstance(body, Verdicts)) == (8 + 1) * TAG


def test_a_table_that_has_paused_for_its_drawer_can_still_talk(world):
    ann, ben, cat, dan = table(world)
    begin(world, ann)
    guess(ben, WORD)
    world.run(1)
    cat.do(Peer.pause)
    world.expect(lambda: dan.status.paused_by)
    ann.crash()
    ben.do(lambda peer: peer.chat(f"it was a {WORD}"))
    cat.do(lambda peer: peer.chat("wait for Ann"))
    world.run(6)
    assert dan.chat == [("Cat", "wait for Ann")]
    assert "does not answer" in ben.news


def test_a_bot_draws_the_tables_own_words_that_it_knows_before_any_other(world):
    (ann,) = table(world, 1, ["easy"] * 2, words=("quark", "gluon", "boson", "octopus"))
    ann.do(lambda peer: peer.pick_word("house"))
    ann.do(lambda peer: peer.draw(BOX))
    ann.do(lambda peer: peer.done_drawing())
    for turn in (2, 3):
        result(world, [ann], turn - 1)
        world.expect(lambda: ann.status.round and ann.status.round.started)
        ann.do(lambda peer: peer.give_up())
    result(world, [ann], 3)
    _, second, third = (drawing.record.word for drawing in drawings(ann))
    assert second == "octopus" != third and known_as(third)
