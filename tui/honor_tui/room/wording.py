"""What a room's lobby says of the next game, and of where the person stands."""

from honor_core.house_rules import in_play
from honor_core.seats import OPEN
from honor_core.sketch.own_words import unmix
from honor_net.room_status import RoomStatus, Stage
from honor_tui.kit.lines import cut
from honor_tui.kit.tile import Tile
from honor_tui.registry import all_tiles
from honor_tui.setup.terms import words_sample

_SAMPLE_WIDTH = 29


def tile_of(status: RoomStatus) -> Tile:
    """The next game's tile, or its variant's if the rules make it one."""
    tiles = (tile for tile in all_tiles() if tile.game_id == status.game.id)
    fitting = [tile for tile in tiles if tile.rules.items() <= status.rules.items()]
    return fitting[-1] if fitting else Tile(status.game.id, status.game.title, status.game.blurb)


def terms(status: RoomStatus) -> list[tuple[str, str, bool]]:
    """The title and value of each rule, and whether it is unusual. The unusual come first."""
    listed = [
        (rule.title, str(status.rules[rule.key]), status.rules[rule.key] != rule.default)
        for rule in in_play(status.game.house_rules, status.rules)
    ]
    if status.own_words:
        own, mixed = unmix(status.words)
        words = [("Own words", f"{status.own_words:,}{' + built in' * mixed}", True)]
        words += [("Such as", cut(words_sample(own), _SAMPLE_WIDTH), True)] if own else []
        listed = words + listed
    if status.turn_clock and not status.game.drop_in:
        listed.append(("Turn clock", f"{status.turn_clock:g} s", True))
    return sorted(listed, key=lambda each: not each[2])


def players_of(status: RoomStatus) -> int:
    """The people and bots who have a seat."""
    return sum(seat.kind != OPEN for seat in status.seats)


def place_in_line(status: RoomStatus) -> str:
    me = status.me
    ahead = status.line.index(me.key) if me and me.key in status.line else len(status.line)
    return f"number {ahead + 1} in line" if ahead else "first in line"


def where_i_stand(status: RoomStatus) -> str:
    me, host = status.me, status.host.name
    if status.stage is Stage.PLAYING:
        return "A game is still on. The next can be set up when it ends."
    if status.stage is not Stage.LOBBY:
        return "No other game is planned in this room."
    if me is None:
        return f"Waiting for {host} to let you in."
    if me.seats:
        return f"You have a seat. {host} starts the game."
    if me.wants_seat:
        return f"You are {place_in_line(status)}. Whoever sits this game out plays the next."
    return f"You are watching. {host} starts the game."
