from honor_core.amulet.state import Phase
from honor_core.game import Choice
from honor_tui.amulet.guide import GUIDE
from honor_tui.amulet.layout import lay_out
from honor_tui.table.own_steps import is_real_choice
from tests.support.app import playing, running

SHORT = {"length": 28}


def my_choices(person):
    answers = (step.transition for step in person.table.steps if step.transition)
    return [t.answer for t in answers if is_real_choice(t.need) and t.need.seat == 0]


async def test_a_whole_game_by_keys_with_choices_other_than_the_suggested_ones():
    async with playing("amulet", "you,easy", seed=1, rules=SHORT) as person:
        suggested = []
        while await person.next_go() != "end":
            offer = person.board.offer
            if isinstance(offer.need, Choice):
                suggested.append(offer.suggestion)
                if person.board.scene.view.phase is Phase.DISCARD:
                    await person.press("right")
                elif len(offer.need.options) > 1 and str(offer.suggestion) != "play amulet":
                    await person.press("a")
                    continue
            await person.press("enter")
        differing = [a for a, b in zip(my_choices(person), suggested, strict=True) if a != b]
        assert len(differing) >= 2
        winner = person.table.status.names[person.table.steps[-1].need.winner]
        await person.see(winner)


async def test_the_crossover_is_played_to_its_end_in_both_roles():
    rules = {**SHORT, "sketch": "on"}
    async with playing("amulet", "you,medium", seed=3, rules=rules) as person:
        await person.play_to_the_end()
        drawings = [step.drawing for step in person.table.steps if step.drawing]
        assert {drawing.guesser for drawing in drawings} == {0, 1}


async def test_a_whole_game_by_mouse():
    layout = lay_out(80, 19)
    async with playing("amulet", "you,easy", seed=GUIDE.seed, rules=SHORT) as person:
        while await person.next_go() != "end":
            offer, view = person.board.offer, person.board.scene.view
            if not isinstance(offer.need, Choice):
                target = layout.spinner if offer.need.kind == "spin" else layout.pile
            elif str(offer.suggestion) == "stop":
                target = layout.slots[-1]
            else:
                target = layout.slots[view.hand.index(offer.suggestion.card)]
            await person.pilot.click(person.board, offset=(target.x + 3, target.y + 2))
            await person.until(lambda: person.on("ResultsPage") or person.board.offer is not offer)  # noqa: B023
        kinds = {str(choice).split()[0] for choice in my_choices(person)}
        assert kinds == {"play", "discard", "stop"}


async def test_at_one_keyboard_a_hand_is_face_down_until_its_owner_asks():
    async with playing("amulet", "you,you", seed=1) as person:
        while await person.next_go() != "cover" or not person.board.scene.turn:
            await person.press("enter")
        hand = person.table.steps[-1].view(person.board.scene.covered).hand
        await person.see("show hand")
        assert not any(card.label in "".join(person.rows[14:20]) for card in hand)
        await person.press("v")
        await person.until(lambda: all(card.label in person.rows[14] for card in hand))


async def test_the_guided_game_teaches_every_lesson_in_order_and_the_learner_wins():
    async with running() as person:
        await person.see("Amulet")
        await person.press("l")
        await person.choose("Amulet")
        read = []
        while (wanted := await person.next_go()) != "end":
            if wanted == "lesson":
                read.append(person.page.step_player.lesson_runner.lesson)
                await person.see(read[-1].title)
            await person.press("enter")
        assert read == list(GUIDE.lessons)
        assert person.table.steps[-1].need.winner == 0
