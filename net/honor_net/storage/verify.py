"""Rechecks a save offline: chain, signatures, legality, rolls and word commitments."""

from pathlib import Path

from honor_core.frozen import frozen
from honor_net.errors import IllegalEntryError, MalformedError, NeedsUpgradeError
from honor_net.log.referee import may_be_innocent
from honor_net.log.state import Node, TableState
from honor_net.log.tree import Log
from honor_net.steps import Step
from honor_net.storage.save_file import DamagedSaveError, read_save
from honor_net.storage.saved_game import read_log
from honor_net.wire.entries import Away, Chose, Drawn, Entry, Scored, Skipped, read_entry
from honor_net.wire.messages import read_message


@frozen
class Report:
    sound: bool
    lines: tuple[str, ...]


def verify(path: Path) -> Report:
    """A file that is no save at all, or is from a newer release, raises `SaveError`."""
    try:
        contents = read_save(path)
    except DamagedSaveError as error:
        return Report(False, (f"Entry {error.index} is bad: its bytes have been changed.",))
    log = Log()
    for index, raw in enumerate(contents.entries):
        entry = None
        try:
            entry = read_entry(raw)
            _add(log, entry)
        except NeedsUpgradeError:
            # This raises the error that asks for an upgrade.
            read_log(path, contents.entries)
        except (MalformedError, IllegalEntryError) as error:
            known = entry and log.chain and entry.author in log.state.members
            signer = f", signed by {log.state.who(entry.author)}," if entry and known else ""
            return Report(False, (f"Entry {index}{signer} is bad: {error}.",))
    if not log.chain:
        # This raises the error that says why there is nothing to check.
        read_log(path, contents.entries)
    cut = ["The file is cut off after its last whole entry."] * contents.torn
    return Report(True, (*_describe(log), *cut, "Sound."))


def _add(log: Log, entry: Entry) -> None:
    if entry.hash in log.nodes:
        return
    twin = log.child(entry.parent, entry.author)
    if twin and not may_be_innocent(twin, entry, log.nodes.get(entry.parent)):
        raise IllegalEntryError("its author had already signed another entry with that parent")
    log.add(log.check(entry))


def _host(state: TableState) -> str:
    known = state.seats_of(state.moderator) or state.moderator in state.former
    return state.who(state.moderator) if known else "who has no seat"


def _drawers_doing(node: Node, step: Step) -> str | None:
    """A skipped turn, or a guess that counted only because the drawer said so."""
    body = node.entry.body
    if isinstance(body, Skipped):
        voters = " and ".join(node.state.who(read_message(vote).sender) for vote in body.votes)
        return step.lines(None)[0] + f" (Signed by {voters}.)" * bool(voters)
    if (drawing := step.drawing) is None or not drawing.record.accepted:
        return None
    texts = " and ".join(f'"{guess.text}"' for guess in drawing.record.guesses if guess.accepted)
    return f'{step.names[drawing.drawer]} accepted {texts} for "{drawing.record.word}".'


def _describe(log: Log) -> list[str]:
    state = log.state
    bodies = [type(node.entry.body) for node in log.chain]
    if state.winner is not None:
        winners = " and ".join(state.names[seat] for seat in state.winners)
        result = f"{winners} won on turn {state.game.turn(state.play)}"
    elif state.ended_early and (end := log.steps[-1].early_end):
        result = f"ended by {end.by} on turn {state.game.turn(state.play)}"
    else:
        result = "not finished" if state.started else "never started"
    if state.terms.seed is not None:
        source = f"the open seed {state.terms.seed}"
    elif state.machines > 1:
        source = "the secrets that the machines present revealed"
    else:
        source = "the secrets of the one machine that played"
    lines = [
        f"{state.game.title}: {', '.join(filter(None, state.names))}; {result}.",
        f"Entries: {len(log.nodes)}, chained and signed by their rightful authors.",
        f"Choices: {bodies.count(Chose)}, all legal.",
        f"Rolls: {state.rolls}, all matching {source}.",
        f"Pictionary words: {bodies.count(Drawn) + bodies.count(Scored)}, "
        "all matching their commitments.",
    ]
    if state.game.drop_in and state.started:
        scores = zip(state.names, state.game.scores(state.play), strict=True)
        lines[2:4] = [f"Scores: {', '.join(f'{name} {score}' for name, score in scores)}."]
    if undone := len(log.nodes) - len(log.chain):
        lines.append(f"Entries taken back after a split network: {undone}.")
    for node in log.chain:
        if node.step and (text := _drawers_doing(node, node.step)):
            lines.append(f"Entry {node.entry.number}: {text}")
        if node.step and node.step.changes:
            signers = " and ".join(map(node.state.who, node.state.present))
            signed = f" (Signed by {signers}.)" if isinstance(node.entry.body, Away) else ""
            if node.parent and node.parent.state.moderator != node.state.moderator:
                signed += f" (The order is from a new host, {_host(node.state)}.)"
            where = f"Entry {node.entry.number}, turn {node.step.turn}"
            lines.append(f"{where}: {' '.join(node.step.news)}{signed}")
    return [*lines, f"state_hash: {state.state_hash}"]
