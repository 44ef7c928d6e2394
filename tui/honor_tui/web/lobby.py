"""The lobby: the next game, its seats and its rules. The host can change all three."""

from collections.abc import Iterator
from functools import partial

from honor_core.game import LEVELS
from honor_core.house_rules import TIMER, HouseRule, RuleValue, in_play
from honor_core.registry import find_game
from honor_core.seats import OPEN, is_bot
from honor_net.opponents import opponent_at
from honor_net.room import Room
from honor_net.room_status import Role, Stage
from honor_net.status import SeatInfo
from honor_tui.kit.journal import portrait
from honor_tui.kit.lines import Line
from honor_tui.kit.palette import QUIET, Ink
from honor_tui.progress.record import tally_text
from honor_tui.registry import all_tiles
from honor_tui.room.bots import add_bot, drop_bot
from honor_tui.room.next_game import change_game
from honor_tui.room.wording import players_of, terms, tile_of, where_i_stand
from honor_tui.setup.terms import TURN_CLOCKS, words_summary
from honor_tui.web.images import poster_url
from honor_tui.web.items import Items, Json, card, group
from honor_tui.web.menu import late_choice, seating_button
from honor_tui.web.people import score_card
from honor_tui.web.visit import Visit


def lobby_screen(visit: Visit, items: Items) -> Json:
    status = visit.room.status
    hosting = status.hosting and status.stage is Stage.LOBBY
    cards = [
        card("", _game_items(visit, items, hosting and not status.fixed)),
        card("Players", _seat_items(visit, items, hosting)),
        score_card(status, items) if status.games_played else None,
        card("House rules", _host_rules(visit, items))
        if hosting and not status.fixed
        else card("House rules", (items.row(name, end=value) for name, value, _ in terms(status))),
    ]
    you = items.button("Name and piece", partial(visit.open, "you")) if status.me else None
    actions = (
        [_start_button(visit.room, items), you] if hosting else [seating_button(visit, items), you]
    )
    told = status.fixed or "You are the host." if hosting else where_i_stand(status)
    return {
        "screen": "cards",
        "title": items.line("Lobby"),
        "cards": [each for each in cards if each],
        "prompt": [items.text(told)],
        "actions": [each for each in actions if each],
    }


def _start_button(room: Room, items: Items) -> Json:
    status = room.status
    needed = status.game.seat_counts[0] if status.game.drop_in else len(status.seats)
    label = "Start the game" if players_of(status) >= needed else "Start now, with bots"
    return items.button("Starting…" if status.starting else label, room.start, "start", "primary")


def _game_items(visit: Visit, items: Items, may_change: bool) -> Iterator[Json | None]:
    room, tile = visit.room, tile_of(visit.room.status)
    tiles = {each.title: each for each in all_tiles()}

    def change(title: str) -> None:
        change_game(room, find_game(tiles[title].game_id), tiles[title].rules)

    poster = items.image(poster_url(tile, items.light), "") if tile.picture else None
    title = items.text([(tile.title, Ink(tile.colour, bold=True))], "heading")
    yield group([poster, group([title, items.text([(tile.blurb, QUIET)])], "")], "poster")
    if may_change:
        yield items.choice("Game", {title: title for title in tiles}, tile.title, change, "game")
    rules = items.button("How to play", partial(visit.open, "rules"))
    yield group([rules, items.button("Invite a friend", partial(visit.open, "invite"))])


def _seat_items(visit: Visit, items: Items, hosting: bool) -> Iterator[Json | None]:
    room, status = visit.room, visit.room.status
    game = status.game
    for seat in status.seats:
        if hosting and not game.drop_in:
            yield _seat_choice(room, items, seat)
        elif not (game.drop_in and seat.kind == OPEN):
            drop, id = partial(drop_bot, room, seat.kind), f"drop {seat.seat}"
            droppable = hosting and is_bot(seat.kind)
            button = items.button("Drop", drop, id, name=f"Drop {seat.name}") if droppable else None
            yield items.row(_seat_label(seat), _about(visit, seat), item=button, me=seat.mine)
    for person in status.people:
        if not (person.seats or person.gone):
            doing = "in line" if person.wants_seat else "watching"
            yield items.row(person.name, [(doing + ", host" * person.is_host, QUIET)], me=person.me)
    if hosting and game.drop_in:
        levels = {"": "choose…"} | {level: level for level in LEVELS}
        yield items.choice("Add a bot", levels, "", partial(add_bot, room), "bot")
    elif hosting and len(game.seat_counts) > 1 and not status.fixed:
        counts = {count: str(count) for count in game.seat_counts}
        yield items.choice("Seats", counts, len(status.seats), room.change_seat_count, "seats")
    if hosting:
        people = items.button("People", partial(visit.open, "people"))
        yield group([people, seating_button(visit, items, "")])


def _seat_label(seat: SeatInfo) -> Line:
    return [("○ open seat", QUIET)] if seat.kind == OPEN else [portrait(seat)]


def _about(visit: Visit, seat: SeatInfo) -> Line:
    if opponent := opponent_at(seat):
        return [(tally_text(visit.progress, opponent) or "bot", QUIET)]
    sitter = next(
        (person for person in visit.room.status.people if seat.seat in person.seats), None
    )
    if sitter is None:
        return [(f"{seat.kind} bot" * (seat.kind != OPEN), QUIET)]
    notes = ["host" * sitter.is_host, "you" * sitter.me, "not here" * (not sitter.here)]
    return [(", ".join(filter(None, notes)), QUIET)]


def _seat_choice(room: Room, items: Items, seat: SeatInfo) -> Json:
    people = room.status.people
    sitter = next((person for person in people if seat.seat in person.seats), None)
    options: dict[bytes | str, str] = {
        person.key: person.name
        for person in people
        if person is sitter
        or (person.role is Role.PLAYER and not (person.gone or person.removal_waits))
    }
    options |= {kind: f"{kind} bot" for kind in (*LEVELS, *[seat.kind] * is_bot(seat.kind))}
    options[OPEN] = "open seat"

    def change(chosen: bytes | str) -> None:
        if isinstance(chosen, bytes):
            room.seat(chosen, seat.seat)
        elif chosen != seat.kind:
            room.fill(seat.seat, chosen)

    now, name = sitter.key if sitter else seat.kind, f"Seat {seat.seat + 1}"
    return items.choice(_seat_label(seat), options, now, change, name, name=name)


def _host_rules(visit: Visit, items: Items) -> Iterator[Json | None]:
    room, status = visit.room, visit.room.status
    rules = in_play(status.game.house_rules, status.rules)

    def change(rule: HouseRule, value: RuleValue) -> None:
        room.change_game(status.game, {**status.rules, rule.key: value})

    for rule in rules:
        now, steps = status.rules[rule.key], rule.values[:: rule.step]
        options = {each: str(each) for each in rule.values if each == now or each in steps}
        yield items.choice(rule.title, options, now, partial(change, rule), rule.key, rule.help)
    if not status.game.drop_in:
        times = sorted({*map(float, TURN_CLOCKS), *filter(None, [status.turn_clock])})
        clocks: dict[float | None, str] = {None: "off", **{each: f"{each:g} s" for each in times}}
        help = "When it runs out, a bot plays for that person until they are back."
        yield items.choice(
            "Turn clock", clocks, status.turn_clock, room.change_turn_clock, "clock", help
        )
    yield late_choice(visit, items)
    if TIMER in rules:
        words = words_summary(status.words) or "built in"
        edit = items.button("Change", partial(visit.open, "words"), name="Change the words")
        yield items.row("Words", [(words, QUIET)], item=edit)
