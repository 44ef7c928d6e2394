"""The entries that stop the game: for a while, or for good."""

from dataclasses import replace

from honor_core.text import plain
from honor_net import news
from honor_net.errors import IllegalEntryError
from honor_net.log.orders import obey
from honor_net.log.state import OpenPause, Outcome, TableState
from honor_net.wire.entries import Ended, Paused, Unpaused
from honor_net.wire.limits import MAX_NAME
from honor_net.wire.messages import End, Pause, Unpause, read_enclosed


def apply_paused(state: TableState, entry_hash: bytes, body: Paused) -> Outcome:
    key, asked = read_enclosed(body.request.message, Pause, state.table_id)
    if state.pause or (asked.epoch, asked.pauses) != (state.epoch, state.pauses):
        raise IllegalEntryError("it begins a pause whose request no longer stands")
    if not state.may_pause(key):
        state = obey(state, key, body.request)
    name = _name(state, key, asked.name)
    pause = OpenPause(entry_hash, key, name, from_outside=key not in state.members)
    after = replace(state, pause=pause, pauses=state.pauses + 1)
    return after, after.step(news.Paused(name))


def apply_unpaused(state: TableState, body: Unpaused) -> Outcome:
    key, asked = read_enclosed(body.request.message, Unpause, state.table_id)
    pause, overruled = state.pause, None
    if pause is None or asked.pause != pause.key or state.is_expelled(key):
        raise IllegalEntryError("it ends a pause that is not on")
    if not state.may_unpause(key):
        state, overruled = obey(state, key, body.request), pause.name
        # Or they could stop the game again before anyone had moved.
        turn = state.game.turn(state.play) + len(state.occupants)
        state = replace(state, overruled=state.overruled | {pause.by: turn})
    after = replace(state, pause=None)
    return after, after.step(news.Unpaused(_name(state, key, asked.name), overruled))


def apply_ended(state: TableState, body: Ended) -> Outcome:
    key, _ = read_enclosed(body.order.message, End, state.table_id)
    if key != state.moderator and state.may_end(key):
        change = news.EndedEarly(state.who(key))
    else:
        state, change = obey(state, key, body.order), news.EndedEarly()
    after = replace(state, ended_early=True, pause=None, round=None)
    return after, after.step(change)


def _name(state: TableState, key: bytes, claimed: str) -> str:
    if state.seats_of(key) or key in state.former:
        return state.who(key)
    # The label keeps a host with no seat from passing for a player.
    name = plain(claimed, MAX_NAME, by_code_point=True)
    return f"{name} (host)" if name else "The host"
