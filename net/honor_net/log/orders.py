"""Whether the sender of an order is the host.

A room's host can change during a game, and the referee knows nothing of rooms. So the log has a
moderator, at first the table's own host. An order from anyone else counts if the moderator or most
of the players endorse it, and its sender is the moderator from then on.
"""

from dataclasses import replace

from honor_net.errors import IllegalEntryError
from honor_net.log.state import TableState
from honor_net.wire.entries import Order
from honor_net.wire.messages import Endorse, read_enclosed
from honor_net.wire.signing import digest


def order_hash(message: bytes) -> bytes:
    return digest(b"honor order", message)


def obey(state: TableState, sender: bytes, order: Order, target: bytes | None = None) -> TableState:
    """The state with the sender as moderator. Whoever the order removes has no say in that."""
    if state.is_expelled(sender):
        raise IllegalEntryError("it cites an order from someone who was removed")
    if sender == state.moderator:
        return state
    endorsements = (read_enclosed(raw, Endorse, state.table_id) for raw in order.endorsements)
    endorsers = {key for key, said in endorsements if said.order == order_hash(order.message)}
    players = set(state.present) - {target}
    if state.moderator not in endorsers and 2 * len(endorsers & players) <= len(players):
        raise IllegalEntryError("it cites an order that is not the host's")
    return replace(state, new_host=sender)
