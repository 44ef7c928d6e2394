"""Whole games between separate processes, on each kind of broker."""

import base64
import os
import re
from pathlib import Path

import pytest

from harness.brokers import (
    PASSWORD,
    USER,
    carries_a_message,
    free_port,
    make_certificates,
    make_passwords,
    mosquitto,
    mosquitto_with,
    nats_cluster,
    wait_for,
)
from honor_net.invite import parse_invite
from honor_net.storage.key_file import read_keys
from honor_net.storage.verify import verify
from tests.support.machines import LOCAL, assert_one_result, has_exited

AMULET = ["amulet", "--seats", "you,open,open"]
STICKY_PIT = ["sticky-pit", "--seats", "you,open,open,medium", "--rule", "goal=diamond"]
HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"


def whole_game(machines, game, place, trust=(), meanwhile=lambda: None, **environment):
    """A host, two joiners and a late spectator must agree, each on a sound save."""
    flags = [*game, *place, *trust, "--away-after", 600]
    host = machines.pilot("Fox", "host", *flags, pace=0.03, **environment)
    invite = host.invite()
    joiners = [machines.pilot(n, "join", invite, *trust, **environment) for n in ("Hen", "Owl")]
    # With the host held still, the watcher can learn only what the joiners have.
    for joiner in joiners:
        joiner.wait_for_steps(10)
    with host.paused():
        watcher = machines.run("Bat", "watch", invite, "--text", *trust, **environment)
        watcher.wait_for_steps(10)
        meanwhile()
    everyone = [host, *joiners, watcher]
    assert_one_result(*everyone)
    for peer in everyone:
        assert Path(peer.result()["save"]) == peer.save
    assert verify(watcher.save).sound
    return everyone


@pytest.mark.parametrize("game", [AMULET, STICKY_PIT], ids=["amulet", "sticky-pit"])
def test_a_game_on_the_embedded_broker_which_then_exits(machines, game):
    host, *_ = whole_game(machines, game, LOCAL)
    wait_for(lambda: has_exited(host.broker()), "the broker to exit")


@pytest.mark.parametrize("kind", ["plain", "tls", "ws"])
def test_a_game_on_mosquitto(machines, tmp_path, kind):
    with mosquitto(tmp_path, kind) as broker:
        trust = ["--cafile", broker.cafile] if broker.cafile else []
        whole_game(machines, AMULET, ["--broker", broker.url], trust)


def test_a_game_on_mosquitto_with_a_password_leaves_no_secret_where_it_should_not_be(
    machines, tmp_path
):
    with mosquitto(tmp_path, "password") as broker:
        place = ["--broker", broker.url]
        everyone = whole_game(machines, AMULET, place, HONOR_BROKER_PASSWORD=broker.password)
    line = everyone[0].invite()
    invite = parse_invite(line)
    seeds = [read_keys(path).seed for path in tmp_path.glob("*/keys/*.key")]
    assert len(seeds) == 3
    secrets = [*seeds, invite.code, invite.box_key]
    secrets += [
        spell(secret) for secret in secrets for spell in (base64.b64encode, base64.b16encode)
    ]
    secrets.append(line.rpartition("/")[2].encode())
    for peer in everyone:
        saved = peer.save.read_bytes().lower()
        assert not any(secret.lower() in saved for secret in secrets)
        assert PASSWORD not in "".join(peer.lines) + peer.errors
        for path in filter(Path.is_file, peer.home.rglob("*")):
            assert b"Horse" not in path.read_bytes()


def test_an_untrusted_certificate_is_refused(machines, tmp_path):
    with mosquitto(tmp_path, "tls") as broker:
        host = machines.pilot("Fox", "host", "amulet", "--broker", broker.url)
        assert "certificate that can't be trusted" in host.refusal()
    assert host.lines == []


def documented(name):
    """The config in docs/hosting.md whose first line names this file."""
    return re.search(rf"```\n(# \S*{name}\n.*?)```", HOSTING.read_text("utf-8"), re.S)[1]


def test_a_game_on_the_documented_nats_cluster_outlives_a_node(machines, tmp_path):
    def config(number, ports):
        text = documented("nats-server.conf").replace("server_name: n1", f"server_name: n{number}")
        text = text.replace("/var/lib/nats", (tmp_path / f"store-{number}").as_posix())
        text = text.replace("10.0.0.1:", "0.0.0.0:", 2)
        text = re.sub(r"0\.0\.0\.0:(\d+)", lambda m: f"127.0.0.1:{ports[number][int(m[1])]}", text)
        text = re.sub(
            r"10\.0\.0\.(\d):6222", lambda m: f"127.0.0.1:{ports[int(m[1]) - 1][6222]}", text
        )
        assert "10.0.0" not in text
        return text

    with nats_cluster(tmp_path, config) as cluster:
        # The balancer deals the three players out over the three nodes, so one is cut off.
        whole_game(machines, AMULET, ["--broker", cluster.url], meanwhile=cluster.nodes[1].kill)


@pytest.mark.parametrize("name", ["friends.conf", "community.conf"])
def test_the_documented_mosquitto_configs_carry_a_table_s_topics(tmp_path, name):
    make_certificates(tmp_path)
    make_passwords(tmp_path / "passwords")
    (tmp_path / "honor.acl").write_text(documented("honor.acl"))
    ports = {"8883": ("mqtts", free_port()), "443": ("wss", free_port())}
    config, listeners = re.subn(
        r"listener (\d+)",
        lambda match: f"listener {ports[match[1]][1]} 127.0.0.1\nsocket_domain ipv4",
        re.sub(r"/etc/mosquitto/(certs/)?", lambda _: f"{tmp_path}{os.sep}", documented(name)),
    )
    login = f"{USER}:{PASSWORD}@" if name == "friends.conf" else ""
    with mosquitto_with(config, tmp_path):
        for scheme, port in list(ports.values())[:listeners]:
            assert carries_a_message(f"{scheme}://{login}127.0.0.1:{port}", tmp_path / "ca.crt")
