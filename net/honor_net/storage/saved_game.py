"""Reads a saved game."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from honor_core.frozen import frozen
from honor_core.game import AnyGame, Seat
from honor_core.house_rules import Rules
from honor_core.seats import OPEN
from honor_net.errors import IllegalEntryError, MalformedError, NeedsUpgradeError, SaveError
from honor_net.log.seating import seat_infos
from honor_net.log.tree import Log
from honor_net.status import SeatInfo
from honor_net.steps import Step
from honor_net.storage.folders import WATCHED
from honor_net.storage.key_file import KeyIndex
from honor_net.storage.save_file import DamagedSaveError, read_save
from honor_net.wire.entries import read_entry
from honor_net.wire.signing import Identity


@frozen
class SavedGame:
    path: Path
    game: AnyGame
    rules: Rules
    seats: tuple[SeatInfo, ...]
    steps: tuple[Step, ...]
    finished: bool
    winner: Seat | None
    state_hash: str
    seed: int | None
    networked: bool = False
    """Other machines could come to the table, so its secrets are kept until it is over."""

    @property
    def ended_early(self) -> bool:
        return self.finished and self.winner is None


def read_log(path: Path, entries: Iterable[bytes]) -> Log:
    """Check a save's entries as a peer would, and keep the best chain through them."""
    log = Log()
    for index, raw in enumerate(entries):
        try:
            entry = read_entry(raw)
            if entry.hash not in log.nodes:
                log.add(log.check(entry))
        except NeedsUpgradeError as error:
            raise SaveError(
                f"{path} can't be opened: {error}.", advice="Please upgrade."
            ) from error
        except (MalformedError, IllegalEntryError) as error:
            raise DamagedSaveError(path, index) from error
    if not log.chain:
        raise SaveError(
            f"{path} was cut off before its first entry.", advice="There is no game in it."
        )
    return log


def load_game(path: Path) -> SavedGame:
    log = read_log(path, read_save(path).entries)
    state = log.state
    if not state.started:
        raise SaveError(
            f"The game in {path} never left its lobby.", advice="There is nothing to replay."
        )
    keys = None
    with suppress(SaveError):
        keys = KeyIndex().owner(state.table_id, path)
    me = Identity(keys.seed).key if keys else None
    # The log of a host who seated only bots is like a solo game's. The key or the name tells.
    shared = keys.invite is not None if keys else path.stem.endswith(WATCHED)
    return SavedGame(
        path=path,
        game=state.game,
        rules=state.terms.rules,
        seats=seat_infos(state, me),
        steps=tuple(log.steps),
        finished=state.over,
        winner=state.winner,
        state_hash=state.state_hash,
        seed=state.terms.seed,
        networked=shared or state.machines > 1 or OPEN in state.terms.seats,
    )
