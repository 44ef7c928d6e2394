"""Writes a game that bots played without a table as an ordinary save."""

import os
from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import cast

from honor_core.game import AnyGame, GroupSketch, Roll, SketchResult
from honor_core.house_rules import Rules
from honor_core.sketch.record import COIN, Ending, Record
from honor_core.sketch.vocabulary import alternatives
from honor_net.peer.new_table import append, new_log
from honor_net.peer.sketch.secret_word import SecretWord
from honor_net.plan import Plan
from honor_net.storage.save_file import SaveFile
from honor_net.wire.entries import Chose, Rolled, Start, Word
from honor_net.wire.messages import sign_message
from honor_net.wire.signing import Identity


def save_bot_game(
    path: Path,
    game: AnyGame,
    rules: Rules,
    seats: Sequence[str],
    seed: int,
    answers: Iterable[object],
) -> None:
    """`answers` holds each action and roll, and a `Record` or `SketchResult` for each round."""
    identity = Identity(os.urandom(32))
    log = new_log(Plan(game, tuple(seats), (), rules, seed), identity, os.urandom(32))
    write, sign = (
        partial(append, log, identity),
        partial(sign_message, identity, log.state.table_id),
    )
    write(Start((None,) * len(log.state.occupants)))
    for answer in answers:
        if isinstance(answer, SketchResult):
            # A blank canvas is a win by the rules, and giving up is a loss.
            answer = Record(COIN, (), (), Ending.BLANK if answer.won else Ending.GAVE_UP, 0)
        if isinstance(answer, Record):
            secret = SecretWord(answer.word, alternatives(answer.word), os.urandom(32), ())
            write(Word(secret.commitment(log.state.table_id)))
            if isinstance(log.state.need, GroupSketch):
                write(secret.disclose_scores(log.tip.entry.hash, answer))
            else:
                write(secret.disclose_whole(log.tip.entry.hash, answer, sign))
        elif isinstance(log.state.need, Roll):
            write(Rolled(cast(int, answer), ()))
        else:
            write(Chose(str(answer)))
    with closing(SaveFile.create(path)) as save:
        save.raise_version(log.state.version)
        for node in log.chain:
            save.append(node.entry.raw, sync=False)
