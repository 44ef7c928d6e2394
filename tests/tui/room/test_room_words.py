"""A host's own words, pasted into the lobby or read from a file."""

from honor_core.sketch.own_words import unmix
from honor_tui.setup.words import LONGEST_PASTE
from honor_tui.terminal.keyboard import MAX_PASTE
from tests.support.party import party


def words_of(person):
    return unmix(person.app.room.status.words)


async def test_a_host_who_may_name_no_file_pastes_a_sheet_and_mixes_it():
    async with party() as friends:
        fox = await friends.open_room("Fox", "doodle", "you,open")
        hen = await friends.enter("Hen", fox)
        fox.app.user.can_read_files = False
        await hen.paste("not, the, host")
        await fox.paste("Mine\tYours\tLevel\rbat (animal)\tx-ray\teasy\ryak\temu\thard\r")
        await fox.see("Can't tell which column")
        assert hen.on("RoomLobbyPage") and "Add a file" not in fox.text
        await fox.pick("Column")
        await fox.press("1", "enter")
        await fox.see("2 words: bat (animal), yak")
        await fox.see("Left out the header")

        await fox.paste("word\n" * (MAX_PASTE // 5 - 2))
        await fox.see(f"A paste can have {LONGEST_PASTE:,} characters")
        await fox.pick("Add words")
        await fox.press(*"YAK,owl", "enter")
        await fox.see("3 words: bat (animal), yak, owl")
        await fox.pick("Built-in words")
        await fox.press("right", "enter")
        await hen.see("Own words 3 + built in")
        await hen.see("Such as bat, yak, owl")
        assert words_of(hen) == (("bat (animal)", "yak", "owl"), True)

        await fox.paste("emu")
        await fox.choose("Clear the list")
        await fox.choose("Use the built-in words")
        await hen.until(lambda: "Own words" not in hen.text)


async def test_a_guessed_encoding_is_shown_and_can_be_changed(tmp_path):
    (path := tmp_path / "ours.csv").write_bytes("łyżka\nsłoń\nksiężyc".encode("cp1250"))
    async with party() as friends:
        fox = await friends.open_room("Fox", "doodle", "you,open")
        await fox.choose("Game")
        await fox.choose("Word list")
        await fox.pick("Add a file")
        await fox.paste(str(path))
        await fox.press("enter")
        await fox.see("windows-1250")
        await fox.pick("Encoding")
        await fox.press(*"cp1252", "enter")
        await fox.see("3 words: ³y¿ka")
        await fox.press("enter", "enter")
        await fox.until(lambda: words_of(fox) == (("³y¿ka", "s³oñ", "ksiê¿yc"), False))
