"""The screens of people on different machines, joined by a real broker on loopback."""

from dataclasses import replace

from rich.cells import cell_len

from honor_core.errors import Problem
from honor_net.status import Connection
from honor_net.updates import Changed, Rewound
from honor_tui.settings import load_settings
from tests.support.app import playing
from tests.support.party import party, play_out, start, whoever_is_asked

SHORT = {"length": 28}


async def test_host_join_and_watch_from_the_home_screen():
    async with party() as friends:
        fox = await friends.arrive("Fox")
        await fox.press("h", "enter")
        await fox.pick("Track length")
        await fox.press(*["left"] * 4, "enter")
        await fox.pick("Listen on")
        await fox.paste("127.0.0.1:0")
        await fox.press("enter")
        await fox.reach("RoomLobbyPage")
        broker = fox.app.room.broker
        try:
            await fox.press("enter")
            invite = fox.app.clipboard
            assert invite.startswith("honor join 127.0.0.1:")
            assert invite in [row.strip() for row in fox.rows]
            assert "machine only" in fox.text

            hen = await friends.arrive("Hen")
            await hen.press("j")
            await hen.paste(f'"{invite.lower()}"')
            await hen.press("enter")
            await fox.see("Hen")
            await hen.reach("RoomLobbyPage")
            owl = await friends.arrive("Owl")
            await owl.press("w")
            await owl.paste(invite)
            await owl.press("enter")
            await owl.reach("RoomLobbyPage")

            await fox.choose("Start now, with bots")
            await fox.see("fair table  1 watching")
            await owl.reach("TablePage")
            await owl.press("[")
            await owl.see("Looking back")
            await play_out(fox, hen)
            assert owl.board.scene.turn == 0
            await owl.press("enter")
            await owl.reach("ResultsPage")
            assert "Rematch" not in owl.text
            await owl.press("escape")
            assert owl.board.scene.viewer is None
            assert fox.table.state_hash == hen.table.state_hash == owl.table.state_hash
        finally:
            broker.stop()


async def test_in_the_lobby_people_pick_and_answer_and_the_host_fills_and_removes():
    async with party() as friends:
        fox = await friends.host("Fox", "sticky-pit", "you,open,open,open")
        hen = await friends.join("Hen", fox)
        await hen.pick("Piece")
        await hen.press("left", "down", "left", "left")
        await fox.until(lambda: fox.table.status.seats[1].answer == 8)
        assert fox.table.status.seats[1].piece == 3
        await hen.press("t", *"hi", "enter")
        await fox.see("Hen: hi")
        await fox.pick("open seat")
        await fox.press("left")
        await hen.see("Anvil (hard)")
        await fox.press("left")
        await hen.see("Rivet (medium)")
        await fox.press("left", "left", "left", "down", "left")
        await fox.until(lambda: fox.table.status.seats[3].kind == "hard")
        await fox.press("left")
        await fox.until(lambda: [s.kind for s in fox.table.status.seats[2:]] == ["hard", "medium"])
        await fox.choose("Hen")
        await fox.see("Remove Hen?")
        await fox.choose("Remove them")
        await hen.see("The table has closed")
        await hen.press("enter")
        await hen.reach("HomePage")
        assert "Hen" not in fox.table.status.names


async def test_a_public_table_is_listed_and_joined_and_the_broker_is_remembered():
    async with party() as friends:
        fox = await friends.arrive("Fox")
        await fox.press("h", "enter", "enter")
        await fox.choose("The internet")
        await fox.paste(str(friends.broker))
        await fox.pick("Public name")
        await fox.paste("friday")
        await fox.press("enter")
        await fox.reach("RoomLobbyPage")
        with friends.home_of("Fox"):
            assert load_settings().broker == str(friends.broker)
        hen = await friends.arrive("Hen")
        await hen.press("w", "down")
        await hen.paste(str(friends.broker))
        while "friday" not in hen.text:
            await hen.press("enter")
            await hen.until(lambda: "friday" in hen.text or "No public table" in hen.text)
        assert "2 open" in hen.text
        await hen.press("j")
        await fox.see("Hen")


async def test_chat_is_text_and_never_a_move_and_a_rematch_seats_the_same_people():
    async with party() as friends:
        fox, hen = await friends.two_players("amulet", rules=SHORT)
        talker = await whoever_is_asked(fox, hen)
        listener = hen if talker is fox else fox
        steps = len(talker.table.steps)
        await talker.press("t", *"[/x] l?h")
        await talker.paste("漢字🦊\x1b[31m")
        await talker.press("enter")
        await listener.see("[/x] l?h漢字🦊[31m")
        assert {cell_len(row) for row in listener.rows} == {80}
        assert len(talker.table.steps) == steps

        await play_out(fox, hen)
        first = fox.table
        await hen.choose("Rematch")
        await hen.reach("LobbyPage")
        await fox.see("Hen would like a rematch")
        assert hen.table._session.route.reserved
        await fox.choose("Rematch")
        await start(hen, fox)
        assert fox.table is not first and fox.table.status.names == ("Fox", "Hen")


async def test_the_turn_clock_hands_a_seat_to_a_bot_until_a_key_that_makes_no_move():
    async with party() as friends:
        fox, hen = await friends.two_players("amulet", turn_clock=5)
        idler = await whoever_is_asked(fox, hen)
        other = hen if idler is fox else fox
        await idler.see("A bot plays for you in")
        await idler.see("Press any key to take over")
        await other.until(lambda: other.wanted() == "offer")
        await idler.press("t")
        await idler.until(lambda: "take over" not in idler.text)
        assert not idler.page.chatting
        assert "until you press a key" not in "".join(idler.rows[-4:])


async def test_a_resumed_table_gathers_in_its_lobby():
    async with party() as friends:
        fox, hen = await friends.two_players("amulet")
        for person in (hen, fox):
            context = person.app.context
            await person.press("escape")
            await person.choose("Leave the table")
            await context.close()
        await fox.press("r")
        await fox.see("network")
        await fox.press("enter")
        await fox.see("Gathering to go on")
        await fox.see("not here")
        await fox.choose("Go on with the game")
        assert await fox.next_go() == "offer"


def announce(table, *updates, **status):
    """Tell the screens what a table would after trouble on the network."""
    table._session.driver.status = replace(table.status, **status)
    for update in (*updates, Changed(table.status)):
        for listener in table._session.driver.listeners[:]:
            listener(update)


async def test_a_long_problem_is_shown_whole_and_a_slow_player_can_be_nudged():
    async with playing("amulet", "you,easy") as person:
        await person.next_go()
        table, nudges = person.table, []
        table.hold = lambda busy: None
        table.nudge = lambda: nudges.append(1)
        problem = "No broker. " + "It may come back. " * 6 + "Hen should resume."
        announce(table, connection=Connection.OFFLINE, trouble=Problem(problem), my_move=False)
        await person.see("Hen should resume.")
        assert "No broker." in person.text
        await person.until(lambda: person.board.offer is None)
        announce(table, connection=Connection.ONLINE, trouble=None, can_nudge=True)
        await person.see("N nudge")
        await person.press("n")
        assert nudges == [1] and "No broker" not in person.text


async def test_a_rewind_is_told_and_takes_back_the_board_and_the_log():
    async with playing("amulet", "you,easy") as person:
        await person.next_go()
        kept, scene, log = len(person.table.steps), person.board.scene, list(person.board.journal)
        for _ in range(4):
            await person.press("enter")
            await person.next_go()
        table = person.table
        table.hold = lambda busy: None
        del table._session.driver.steps[kept:]
        announce(table, Rewound(kept, "The last 2 turns were taken back."), need=scene.need)
        await person.see("The last 2 turns were taken back.")
        await person.until(lambda: person.board.scene == scene and person.board.offer)
        assert person.board.journal[:-1] == log
