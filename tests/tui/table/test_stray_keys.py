"""Keys typed for one thing never land in another, whatever the table does meanwhile."""

from dataclasses import replace

import pytest

from honor_net.errors import NotNowError
from honor_net.updates import Changed, Rewound
from tests.support.app import playing
from tests.support.party import party
from tests.support.rounds import across_a_broker, hurry_to


def said(person):
    return [line.text for line in person.app.context.chat]


async def shows(person, text):
    """Unlike `see`, the person does not stop to look."""
    await person.until(lambda: text in person.text)


async def begin_round(person, guesser, drawer):
    await hurry_to([guesser, drawer], lambda: guesser.status.round and drawer.status.round, guesser)
    await shows(person, "PICTIONARY")


def tell(table, *updates, **status):
    """Make a table stand still, and tell the screens what it would after trouble."""
    assert table._session.driver._notify
    table._session.driver._notify = lambda _: None
    table._session.driver.status = replace(table.status, **status)
    for update in (*updates, Changed(table.status)):
        for listener in table._session.driver.listeners[:]:
            listener(update)


@pytest.mark.parametrize("role", ["drawer", "guesser", "watcher"])
async def test_a_line_of_chat_goes_on_into_a_round_and_out_of_it(role):
    async with across_a_broker(role, in_round=False) as (person, guesser, drawer):
        await person.press("t", *"good ")
        await begin_round(person, guesser, drawer)
        await person.press(*"luck", "enter")
        assert not drawer.status.round.started
        await person.until(lambda: said(person) == ["good luck"])

        drawer.pick_word("tent")
        await guesser.until(lambda status: status.round.started)
        await person.until(lambda: person.page.panel.role.view.started)
        person.pause()
        await person.press("t" if role == "drawer" else "tab", *"well ")
        guesser.guess("tent")
        await shows(person, "got it in")
        person.page.panel.motion.skip()
        await shows(person, "AMULET")
        await person.press(*"done", "enter")
        await person.until(lambda: said(person) == ["good luck", "well done"])
        assert person.on("TablePage")


async def test_chat_begun_just_as_a_round_comes_does_not_become_the_word():
    async with across_a_broker("drawer", in_round=False) as (person, guesser, drawer):
        await begin_round(person, guesser, drawer)
        await person.press("t", *"hello", "enter")
        assert person.page.field() is None and not drawer.status.round.started
        await person.press(*"tent", "enter")
        await drawer.until(lambda status: status.round.started)
        assert drawer.status.round.word == "tent"


async def test_keys_for_a_menu_that_a_round_has_closed_choose_no_word():
    async with across_a_broker("drawer", in_round=False) as (person, guesser, drawer):
        await person.press("escape")
        await person.reach("Dialog")
        await begin_round(person, guesser, drawer)
        await person.press("enter")
        await drawer._session.driver.caught_up()
        assert not drawer.status.round.started
        await person.press("enter")
        await person.see("pen down")


@pytest.mark.parametrize("begun", ["", "ro"])
async def test_the_rest_of_a_guess_goes_nowhere_when_the_round_is_taken_away(begun):
    async with across_a_broker("guesser") as (person, guesser, drawer):
        drawer.pick_word("quokka")
        await person.see("Your guess")
        await person.type(begun)
        view, sent = guesser.status.round, []
        guesser.chat = sent.append
        tell(guesser, round=None)
        await shows(person, "AMULET")
        await person.press(*"tle", "enter")
        assert person.on("TablePage") and not person.page.chatting and not sent

        tell(guesser, round=view)
        await person.until(person.page.field)
        assert person.page.field().text == ""


async def test_the_rest_of_a_guess_is_not_a_guess_in_a_round_that_starts_afresh():
    async with across_a_broker("guesser") as (person, guesser, drawer):
        drawer.pick_word("quokka")
        await person.see("Your guess")
        await person.type("ele")
        field = person.page.field()
        tell(guesser, round=replace(guesser.status.round, key=b"afresh"))
        await person.until(lambda: person.page.field() is not field)
        for letter in "phan":
            person.pause(1.5)
            await person.press(letter)
        await person.paste("t")
        assert person.page.field().text == ""
        person.pause(3)
        await person.type("cat")
        assert person.page.field().text == "cat"


async def test_a_drawers_keys_choose_no_word_in_a_round_that_starts_afresh():
    async with across_a_broker("drawer") as (person, _, drawer):
        choosing, picked = drawer.status.round, []
        await person.see("What will you draw")
        await person.press("1")
        await person.see("pen down")
        await person.press("space", "d")
        drawer.pick_word = picked.append
        tell(drawer, round=replace(choosing, key=b"afresh"))
        await shows(person, "What will you draw")
        await person.press("2", "d", "enter")
        assert not picked and person.page.field() is None


async def test_a_line_of_chat_goes_on_from_the_lobby_to_the_table_and_the_end_screen():
    async with party() as friends:
        fox = await friends.host("Fox", "amulet", "you,open", rules={"length": 28})
        hen = await friends.join("Hen", fox)
        await hen.press("t", *"all ")
        await fox.choose("Start the game")
        await hen.until(lambda: hen.on("TablePage"))
        await hen.type("the ")
        assert hen.on("TablePage")
        tables = [fox.table, hen.table]
        await play_out(tables)
        await hen.until(lambda: hen.on("ResultsPage"))
        await hen.press(*"best", "enter")
        await fox.until(lambda: said(fox) == ["all the best"])


async def play_out(tables):
    def over():
        return any(table.status.phase == "over" for table in tables)

    await hurry_to(tables, over)


async def test_a_dialog_in_the_lobby_takes_its_keys_with_it_when_the_game_starts():
    async with party() as friends:
        fox = await friends.host("Fox", "sticky-pit", "you,open,easy,easy")
        hen = await friends.join("Hen", fox)
        await hen.press("escape")
        await hen.reach("Dialog")
        await fox.choose("Start the game")
        await hen.until(lambda: hen.on("TablePage") and hen.page.is_mounted)
        await hen.press("escape")
        assert hen.on("TablePage")


async def test_chat_cut_short_by_a_closed_table_does_not_close_the_news():
    async with party() as friends:
        fox = await friends.host("Fox", "amulet", "you,open")
        hen = await friends.join("Hen", fox)
        await hen.press("t", *"wai")
        fox.table.remove(1)
        await shows(hen, "The table has closed")
        await hen.press(*"t up", "enter")
        assert "The table has closed" in hen.text and hen.on("Dialog")


async def test_a_cancelled_line_is_gone_and_a_refused_one_stays_open():
    def refuse(text):
        raise NotNowError("Not so fast.")

    async with across_a_broker("guesser", in_round=False) as (person, table, _):
        await person.press("t", *"never mind", "escape", "t", *"hi")
        assert person.page.field().text == "hi"
        table.chat = refuse
        await person.press("enter")
        await person.see("Not so fast.")
        assert person.page.field().text == "hi"


async def test_an_enter_for_an_end_screen_that_is_taken_back_makes_no_move():
    async with playing("amulet", "you,easy", rules={"length": 28}) as person:
        await person.next_go()
        table = person.table
        kept, status = len(table.steps), table.status
        await person.play_to_the_end()
        answers = []
        table.roll = table.choose = lambda *_: answers.append(1)
        del table._session.driver.steps[kept:]
        table._session.driver.status = status
        tell(table, Rewound(kept, "The end was taken back."))
        await person.until(lambda: person.wanted() == "offer")
        await person.press("enter")
        assert not answers
        await person.press("enter")
        await person.until(lambda: answers)


async def test_t_opens_the_chat_while_the_confetti_falls(monkeypatch):
    monkeypatch.setattr("honor_tui.table.results.monotonic", lambda: 0.0)
    async with party() as friends:
        fox, hen = await friends.two_players("amulet", rules={"length": 28})
        await play_out([fox.table, hen.table])
        await hen.reach("ResultsPage")
        hen.app.change_settings(motion=True)
        await hen.press("t", *"gg", "enter")
        assert hen.on("ResultsPage")
        await fox.until(lambda: said(fox) == ["gg"])
