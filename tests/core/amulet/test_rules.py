import pytest

from honor_core.amulet import GAME
from honor_core.amulet import events as told
from honor_core.amulet.cards import OBSTACLES, Card
from honor_core.errors import IllegalAnswerError, MalformedChoiceError, UsageError
from honor_core.game import Choice, Over, Roll, Sketch, SketchResult
from tests.support.amulet import Match, new_game, position


def dealt(seats):
    match = Match(new_game(seats))
    for _ in range(3 * seats):
        assert match.need.automatic
        match.answer(1)
    return match


@pytest.mark.parametrize(
    ("length", "spaces"),
    [(56, [8, 16, 24, 32, 40, 48]), (28, [4, 8, 12, 16, 20, 24]), (84, [12, 24, 36, 48, 60, 72])],
)
def test_an_obstacle_stands_at_each_seventh_of_the_track(length, spaces):
    track = new_game(length=length).settings.track
    found = {space: track.obstacle_at(space) for space in range(length + 1)}
    order = ["mr-ages", "tractor", "owl", "dragon", "brutus", "jenner"]
    assert {s: c for s, c in found.items() if c} == dict(zip(spaces, order, strict=True))


def test_the_deck_has_45_cards_in_either_mix():
    assert new_game().pile == (6, 6, 6, 6, 6, 6, 9)
    assert new_game(amulets=3).pile == (7, 7, 7, 7, 7, 7, 3)


def test_each_card_left_is_one_face_of_a_draw():
    state = new_game()
    drawn = [GAME.apply(state, face)[0].hands[0][0] for face in range(1, 46)]
    assert [drawn.count(card) for card in (*OBSTACLES, Card.AMULET)] == [6] * 6 + [9]


@pytest.mark.parametrize(
    "rule", [{"length": 57}, {"length": 91}, {"spinner": 2}, {"spinner": 9}, {"amulets": 5}]
)
def test_a_house_rule_out_of_range_is_refused(rule):
    with pytest.raises(UsageError, match=next(iter(rule))):
        new_game(**rule)


def test_the_spinner_rule_sets_the_highest_spin():
    assert position(0, "owl owl owl", spinner=8).spin(7).space == 7
    with pytest.raises(IllegalAnswerError, match="1 to 3"):
        position(0, "owl owl owl", spinner=3).spin(4)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_everyone_is_dealt_three_cards_and_then_spins(seats):
    match = dealt(seats)
    assert [len(hand) for hand in match.state.hands] == [3] * seats
    assert (match.need, match.state.turn) == (Roll(0, 6, "spin"), 0)


def test_the_highest_spin_goes_first_and_play_passes_to_the_next_seat():
    match = dealt(3).spin(2).spin(3).spin(5)
    assert (match.need.seat, match.state.turn, match.state.positions) == (2, 1, (0, 0, 0))
    assert (match.spin(1).need.seat, match.state.turn) == (0, 2)


def test_only_those_who_tie_for_highest_spin_again():
    match = dealt(4).spin(2).spin(5).spin(2).spin(5)
    assert told.Tied((1, 3)) in match.events
    assert [match.need.seat, match.spin(1).need.seat, match.spin(1).need.seat] == [1, 3, 1]
    assert told.WentFirst(3) in match.spin(1).spin(2).events


def test_pieces_may_share_a_space():
    assert position(1, "owl owl owl", others=(4,)).spin(3).state.positions == (4, 4)


def test_the_obstacles_card_is_played_in_passing_and_the_hand_is_refilled():
    match = position(14, "owl tractor brutus").spin(4)
    assert (match.space, match.options) == (16, {"play tractor"})
    assert match.choose("play tractor").space == 18
    assert (match.draw("dragon").hand, match.need.seat) == ("owl brutus dragon", 1)
    assert match.state.discards == ("tractor",)


def test_an_amulet_may_stand_in_for_the_card_but_the_piece_may_not_stop():
    match = position(14, "amulet tractor owl").spin(4)
    assert match.options == {"play tractor", "play amulet"}
    with pytest.raises(IllegalAnswerError, match="Tractor card can't be kept"):
        match.choose("stop")
    assert (match.choose("play amulet").space, match.hand) == (18, "tractor owl")


def test_with_only_an_amulet_the_player_spends_it_or_stops():
    match = position(14, "amulet owl owl").spin(5)
    assert match.options == {"play amulet", "stop"}
    assert (match.choose("stop").space, match.hand, match.need.seat) == (16, "amulet owl owl", 1)
    assert position(14, "amulet owl owl").spin(5).choose("play amulet").space == 19


def test_with_neither_card_the_rest_of_the_spin_is_lost():
    match = position(14, "owl owl owl").spin(6)
    assert (match.space, match.need.seat) == (16, 1)
    assert told.Stopped(0, Card.TRACTOR, lost=4) in match.events


def test_a_landing_by_exact_count_plays_nothing_until_the_next_turn():
    match = position(14, "tractor amulet owl").spin(2)
    assert (match.hand, match.need.seat) == ("tractor amulet owl", 1)
    assert match.others_wait().options == {"play tractor", "play amulet"}
    assert match.choose("play tractor").spin(3).space == 19


def test_one_spin_can_pass_two_obstacles_and_both_cards_are_replaced():
    match = position(3, "mr-ages tractor owl", length=28).spin(6)
    assert match.choose("play mr-ages").choose("play tractor").space == 9
    assert not match.need.automatic
    assert match.draw("owl").need.automatic
    assert (match.draw("owl").hand, match.need.seat) == ("owl owl owl", 1)


def test_a_player_who_is_held_up_draws_first_even_with_an_amulet():
    assert position(24, "amulet jenner jenner").need == Roll(0, 39, "card")


def test_the_right_card_once_drawn_must_be_played_or_an_amulet_in_its_place():
    match = position(24, "amulet jenner jenner").draw("owl")
    assert match.options == {"play owl", "play amulet"}
    with pytest.raises(IllegalAnswerError, match="Owl card can't be kept"):
        match.choose("discard jenner")
    assert (match.choose("play owl").spin(2).space, match.need.seat) == (26, 1)


def test_an_amulet_just_drawn_need_not_be_spent():
    match = position(24, "tractor jenner jenner").draw("amulet")
    assert match.options == {"play amulet", "discard tractor", "discard jenner", "discard amulet"}
    assert (match.choose("discard tractor").hand, match.space) == ("jenner jenner amulet", 24)


def test_an_amulet_held_from_before_may_be_spent_after_the_draw():
    match = position(24, "amulet jenner jenner").draw("brutus").choose("play amulet")
    assert (match.spin(6).space, match.hand) == (30, "jenner jenner brutus")


def test_after_a_useless_draw_any_of_the_four_is_discarded_and_the_turn_ends():
    match = position(24, "tractor dragon jenner").draw("brutus")
    assert match.options == {f"discard {c}" for c in ("tractor", "dragon", "jenner", "brutus")}
    assert (match.choose("discard brutus").need.seat, match.state.discards) == (1, ("brutus",))


def test_finish_needs_no_exact_count_and_an_amulet_wins_in_the_same_turn():
    match = position(54, "amulet owl owl").spin(6)
    assert (match.space, match.options) == (56, {"play amulet"})
    assert (match.choose("play amulet").need, match.state.turn) == (Over(0), 1)


def test_arriving_without_an_amulet_ends_the_turn():
    assert position(54, "owl owl owl").spin(2).need.seat == 1


def test_an_amulet_drawn_as_a_refill_on_finish_wins_only_on_the_next_turn():
    match = position(48, "jenner owl owl", spinner=8).choose("play jenner").spin(8).draw("amulet")
    assert match.need.seat == 1
    assert match.others_wait().choose("play amulet").need == Over(0)


def test_on_finish_a_drawn_amulet_wins_and_any_other_card_costs_a_discard():
    assert position(56, "owl owl owl").draw("amulet").choose("play amulet").need == Over(0)
    assert position(56, "owl owl owl").draw("jenner").options == {"discard owl", "discard jenner"}


def test_the_discards_are_shuffled_only_when_a_card_is_needed():
    match = position(24, "jenner jenner dragon", pile="brutus").draw("brutus")
    assert (sum(match.choose("discard dragon").state.pile), len(match.state.discards)) == (0, 39)
    match.others_wait()
    assert told.Reshuffled(39) in match.events
    assert (match.need, match.state.discards) == (Roll(0, 39, "card"), ())


def test_a_refill_from_an_empty_pile_may_bring_back_the_card_just_played():
    match = position(14, "tractor owl owl", pile="").spin(3).choose("play tractor")
    assert match.need == Roll(0, 40, "card")


@pytest.mark.parametrize(
    ("match", "choice", "rule"),
    [
        (position(14, "amulet owl owl").spin(4), "play tractor", "this hand has no Tractor"),
        (position(14, "amulet owl owl").spin(4), "play owl", "Only the Tractor card or an"),
        (position(14, "amulet owl owl").spin(4), "discard owl", "middle of a move"),
        (position(14, "amulet owl owl").spin(4), "sketch 1", "sketch=on"),
        (position(24, "dragon dragon dragon").draw("jenner"), "stop", "four cards"),
        (position(24, "dragon dragon dragon").draw("jenner"), "draw", "start of a turn"),
        (position(56, "owl owl owl").draw("owl"), "play owl", "Only an Amulet"),
        (position(56, "amulet owl owl"), "discard owl", "must be played"),
        (position(8, "amulet owl owl", sketch="on"), "play amulet", "first draw a card"),
        (position(8, "owl owl owl", sketch="on"), "sketch 0", "must be an opponent"),
        (position(8, "owl owl owl", sketch="on"), "sketch 3", "must be an opponent"),
        (position(0, "owl owl owl"), "stop", "A spin is due"),
    ],
)
def test_an_illegal_choice_names_its_rule(match, choice, rule):
    with pytest.raises(IllegalAnswerError, match=rule):
        match.choose(choice)


@pytest.mark.parametrize("answer", [0, 7, -1, True, 2.0, "3", None, SketchResult(True)])
def test_only_a_face_of_the_spinner_answers_a_spin(answer):
    with pytest.raises(IllegalAnswerError):
        position(0, "owl owl owl").answer(answer)


def test_an_answer_of_the_wrong_kind_or_after_the_end_is_refused():
    with pytest.raises(IllegalAnswerError, match="choice is due"):
        position(56, "amulet owl owl").answer(1)
    with pytest.raises(IllegalAnswerError, match="Pictionary must be played"):
        position(8, "owl owl owl", sketch="on").choose("sketch 1").answer(1)
    with pytest.raises(IllegalAnswerError, match="over"):
        position(56, "amulet owl owl").choose("play amulet").answer(1)


@pytest.mark.parametrize("notation", ["", "play", "play cat", "PLAY owl", "sketch 4", "x" * 9999])
def test_text_that_is_no_choice_is_malformed(notation):
    with pytest.raises(MalformedChoiceError) as error:
        GAME.parse(notation)
    assert len(str(error.value)) < 160


def crossover(space=8, hand="owl owl owl", others=(0, 0)):
    return position(space, hand, others=others, sketch="on")


def test_the_crossover_offers_pictionary_in_place_of_the_draw():
    match = crossover()
    assert match.options == {"draw", "sketch 1", "sketch 2"}
    assert match.choose("draw").need == Roll(0, 36, "card", automatic=True)


def test_there_is_no_pictionary_on_finish_or_with_the_card_in_hand():
    assert isinstance(crossover(space=56).need, Roll)
    assert crossover(space=24).need == Choice(0, (GAME.parse("play owl"),))


def test_a_right_guess_lets_the_player_spin_without_a_card():
    match = crossover().choose("sketch 2")
    assert match.need == Sketch(guesser=0, drawer=2, attempt=1)
    assert (match.sketch(won=True).spin(4).space, match.hand) == (12, "owl owl owl")


def test_a_loss_ends_the_turn_and_the_next_drawer_must_be_new():
    match = crossover().choose("sketch 2").sketch(won=False)
    assert (match.space, match.need.seat) == (8, 1)
    assert match.others_wait().options == {"draw", "sketch 1"}
    with pytest.raises(IllegalAnswerError, match="not yet tried"):
        match.choose("sketch 2")


def test_the_third_loss_frees_the_player_and_any_opponent_may_draw_once_all_were_tried():
    match = crossover()
    for drawer in (1, 2):
        match.choose(f"sketch {drawer}").sketch(won=False).others_wait()
    assert match.options == {"draw", "sketch 1", "sketch 2"}
    assert match.choose("sketch 1").need.attempt == 3
    assert match.sketch(won=False).spin(1).space == 9


def test_a_card_drawn_between_two_losses_does_not_break_the_run():
    match = crossover().choose("sketch 1").sketch(won=False).others_wait()
    match.choose("draw").draw("jenner").choose("discard jenner").others_wait()
    assert match.choose("sketch 2").need.attempt == 2


def test_losses_are_forgotten_at_the_next_obstacle():
    match = position(4, "owl owl owl", others=(0, 0), sketch="on", length=28)
    match.choose("sketch 1").sketch(won=False).others_wait()
    match.choose("sketch 2").sketch(won=True).spin(4).others_wait()
    assert (match.space, match.choose("sketch 1").need.attempt) == (8, 1)
