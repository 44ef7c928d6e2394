from contextlib import closing

import pytest

from harness.simulation.moves import begin_round
from honor_net.plan import Pilot
from honor_net.storage.save_file import SaveFile
from honor_net.storage.verify import verify
from honor_net.wire.entries import Rolled, read_entry, sign_entry
from honor_tui.cli import main


@pytest.fixture
def save(tmp_path):
    """Writes entries with sound checksums, as someone who knows the format would."""

    def write(entries):
        path = tmp_path / "game.honor"
        path.unlink(missing_ok=True)
        with closing(SaveFile.create(path)) as file:
            for entry in entries:
                file.append(entry, sync=False)
        return path

    return write


def finished(world, machines):
    for machine in machines:
        machine.do(lambda peer: setattr(peer._parts.control, "idle", True))
    world.expect(lambda: world.agreed(machines), within=2000)
    return machines[0].disk.entries


def test_changing_any_byte_of_any_entry_is_found_and_named(world, save, monkeypatch):
    monkeypatch.setattr("honor_net.storage.save_file._sync", lambda handle: None)
    monkeypatch.setattr("honor_net.storage.save_file.sync_folder", lambda folder: None)
    machines = world.start(people=2)
    begin_round(world, machines)
    entries = finished(world, machines)
    assert verify(save(entries)).sound
    kinds = {type(read_entry(entry).body): index for index, entry in enumerate(entries)}
    assert len(kinds) >= 7
    for index in {*kinds.values(), len(entries) - 1}:
        entry = entries[index]
        for at in range(len(entry)):
            changed = entry[:at] + bytes([entry[at] ^ 1 << at % 8]) + entry[at + 1 :]
            report = verify(save([*entries[:index], changed]))
            assert not report.sound
            assert report.lines[0].startswith(f"Entry {index} is bad")


def test_an_entry_left_out_or_out_of_place_is_found(world, save):
    entries = finished(world, world.start(people=2))
    for damaged in ([*entries[:6], *entries[7:]], [*entries[:6], entries[7], entries[6]]):
        assert verify(save(damaged)).lines[0].startswith("Entry 6")


def test_a_well_signed_false_roll_exits_1_and_names_its_signer(world, save, capsys):
    ann, _ = machines = world.start(people=2)
    entries = finished(world, machines)
    index, roll = next(
        (n, e) for n, e in enumerate(map(read_entry, entries)) if isinstance(e.body, Rolled)
    )
    false = Rolled(roll.body.value % 6 + 1, roll.body.reveals)
    forged = sign_entry(ann.identity, roll.number, roll.parent, false)
    assert main(["verify", str(save([*entries[:index], forged.raw]))]) == 1
    told = f"Entry {index}, signed by Ann, is bad: its roll does not match its reveals."
    assert told in "".join(capsys.readouterr())


def test_the_report_lists_each_takeover_and_who_signed_it(world, save, capsys):
    ann, ben, cat = world.start(pilot=Pilot("easy", 5))
    cat.crash()
    assert main(["verify", str(save(finished(world, [ann, ben])))]) == 0
    report = capsys.readouterr().out
    assert "Cat lost touch with the table. A bot plays for them. (Signed by Ann and Ben.)" in report
    assert report.endswith(f"state_hash: {ann.state.state_hash}\nSound.\n")
