"""The link and its QR code, in the real lobby and in a game."""

import pytest
from textual.geometry import Size

from honor_net import opening
from honor_tui.kit.look import Depth, Look
from honor_tui.kit.qr import qr_picture
from tests.support.party import party
from tests.support.scanning import scan, screen_of

SECRET = "#" + "aB3_-" * 4 + "xy"
LOCAL = f"http://192.168.100.200:54321/{SECRET}"
TUNNEL = f"https://{'long-name-' * 6}.example.org/{SECRET}".ljust(106, "z")


class Gateway:
    """It offers a link, and serves no page."""

    async def open(self, room):
        self.room = await opening.serve_room(room.invite, room.add_gateway())
        self.room.offer_entrance(LOCAL)
        return LOCAL

    def keep(self, room):
        pass


async def test_the_lobby_and_the_invite_show_a_code_that_scans_at_80_by_24():
    async with party() as friends:
        gateway = Gateway()
        ann = await friends.open_room("Ann", "amulet", "you,open", window={"phones": gateway})
        await ann.see("W phones")
        await ann.press("w")
        await ann.see(f"Phones: {LOCAL}")
        await ann.until(lambda: scan(screen_of(ann)) == [LOCAL])
        assert str(ann.app.room.invite) in ann.text and "Start now" in ann.text
        await ann.press("w")
        assert scan(screen_of(ann)) == [] and LOCAL in ann.text and "Score" in ann.text
        await ann.press("w")

        gateway.room.offer_entrance(TUNNEL + "z")
        await ann.see("The QR code needs a terminal of 80x26.")
        gateway.room.offer_entrance(TUNNEL)
        await ann.see("Phones: https")
        await ann.until(lambda: scan(screen_of(ann)) == [TUNNEL])

        await ann.choose("Start now, with bots")
        await ann.reach("TablePage")
        await ann.press("escape")
        await ann.choose("Invite")
        await ann.see("Copy the link")
        await ann.until(lambda: scan(screen_of(ann)) == [TUNNEL])
        await gateway.room.close()


@pytest.mark.parametrize("light", [False, True], ids=["dark", "light"])
@pytest.mark.parametrize("ascii", [False, True], ids=["unicode", "ascii"])
@pytest.mark.parametrize("depth", Depth)
def test_it_scans_with_any_colours_and_glyphs(depth, ascii, light):
    look = Look(depth, light, ascii)
    assert qr_picture(LOCAL, Size(32, 50), look) is None
    code = qr_picture(LOCAL, Size(74, 37) if ascii else Size(37, 19), look)
    assert set(code.text()) <= set(" \n" if ascii else " ▄\n")
    rows = ("".join(look.style(ink).render(glyph) for glyph, ink in row) for row in code.rows)
    assert scan("\n".join(rows), light=light) == [LOCAL]
