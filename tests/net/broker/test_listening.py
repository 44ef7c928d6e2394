"""Listening on every interface, in a network namespace that leads nowhere."""

import shutil
import subprocess
import sys

import pytest

INTERFACES = """
ip link set lo up
ip link add first type veth peer name second
ip address add 192.168.56.1/24 dev first
ip address add 192.168.1.20/24 dev second
ip link set first up
ip link set second up
"""

BROKER = """
import asyncio, socket
from honor_net.broker import advertised, start_broker

broker = asyncio.run(start_broker(("::", 0)))
try:
    invited = advertised(broker, None).host
    for host in (invited, "::1"):
        socket.create_connection((host, broker.port)).close()
    print(invited)
finally:
    broker.stop()
"""

SSH = """
import asyncio, asyncssh, pathlib
from honor_tui.serve.access import choose_access
from honor_tui.serve.limits import Limits
from honor_tui.serve.server import Server

async def main():
    key, keys = asyncssh.generate_private_key("ssh-ed25519"), pathlib.Path("keys")
    keys.write_bytes(b'from="192.168.0.0/16,::1" ' + key.export_public_key())
    server = Server(choose_access(False, keys, None), Limits(), print)
    try:
        await server.open(("::", 0))
        invited = server.invitation.rpartition("@")[2]
        alone = dict(known_hosts=None, agent_path=None, config=None, x509_trusted_certs=None)
        for host in (invited, "::1"):
            async with asyncssh.connect(host, server.port, client_keys=[key], **alone):
                pass
        print(invited)
    finally:
        await server.close()

asyncio.run(main())
"""


@pytest.mark.parametrize(
    ("program", "network"), [(BROKER, 1), (BROKER, 56), (SSH, 1)], ids=["broker", "rerouted", "ssh"]
)
def test_both_families_get_in_and_the_default_route_s_address_is_given_out(
    tmp_path, program, network
):
    def inside(script, *arguments):
        command = ["unshare", "--map-root-user", "--net", "sh", "-ec", script, *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)

    if not shutil.which("unshare") or inside(INTERFACES).returncode:
        pytest.skip("network namespaces can't be made here")
    route = f"ip route add default via 192.168.{network}.254"
    run = inside(f'{INTERFACES}{route}\nexec "$0" -c "$1"', sys.executable, program)
    assert run.stdout.strip() == {1: "192.168.1.20", 56: "192.168.56.1"}[network], run.stderr
