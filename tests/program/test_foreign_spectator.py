"""docs/protocol.md is enough to follow a table with none of our code."""

import json
import sys
from pathlib import Path

from harness.brokers import server, wait_for
from honor_net.storage.save_file import read_save
from honor_net.storage.saved_game import read_log
from honor_net.wire.entries import Rolled
from tests.support.machines import LOCAL, assert_one_result

EXAMPLE = Path(__file__).parents[2] / "examples" / "spectator.py"
WITHOUT_OURS = """
import runpy, sys
sys.modules.update(dict.fromkeys(["honor_core", "honor_net", "honor_tui", "nacl", "msgspec"]))
runpy.run_path(sys.argv.pop(1), run_name="__main__")
"""


def test_a_late_spectator_with_only_aiomqtt_and_msgpack_gets_the_whole_log(machines, tmp_path):
    table = ["amulet", "--seats", "you,open", *LOCAL, "--public", "open-house"]
    fox = machines.pilot("Fox", "host", *table, "--away-after", 600, pace=0.03)
    place = fox.invite().partition("/")[0].split(":")
    hen = machines.pilot("Hen", "join", fox.invite())
    hen.wait_for_steps(10)
    command = [sys.executable, "-c", WITHOUT_OURS, EXAMPLE, *place, "open-house"]
    output = tmp_path / "spectator.txt"
    with server(command, output, ports=0):
        with fox.paused():
            wait_for(lambda: '"rolled"' in output.read_text(), "the spectator to catch up")
        assert_one_result(fox, hen)
        chain = [node.entry for node in read_log(fox.save, read_save(fox.save).entries).chain]
        wait_for(lambda: chain[-1].hash.hex() in output.read_text(), "the last entry")
    seen = [json.loads(line) for line in output.read_text().splitlines()]
    assert [line["hash"] for line in seen] == [entry.hash.hex() for entry in chain]
    assert seen[0]["game"] == "amulet"
    rolls = [entry.body.value for entry in chain if isinstance(entry.body, Rolled)]
    assert [line["value"] for line in seen if line["type"] == "rolled"] == rolls
