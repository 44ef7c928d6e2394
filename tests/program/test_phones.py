"""Phones in the rooms of the real `honor host --web` and `honor serve --web`, on loopback."""

import asyncio
import json
import re
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

pytest.importorskip("termios", reason="Windows has no pty")

from harness.brokers import free_port, make_certificates, program, server
from harness.browser import Phone, chromium
from harness.ssh import Served
from harness.web_client import WebClient
from harness.window import HONOR, MODERN, Window
from tests.support.machines import LOCAL
from tests.support.scanning import scan, screen_in
from tests.support.ssh import until

LINK = r"http://127.0.0.1:\d+/#[\w-]{22}"
HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"


def gateway_in(home):
    (record,) = home.glob("serve/web/*/gateway.json")
    return json.loads(record.read_text())["pid"]


@pytest.fixture
def home(tmp_path):
    yield tmp_path / "host"
    with suppress(ValueError, psutil.NoSuchProcess):
        if pid := gateway_in(tmp_path / "host"):
            psutil.Process(pid).terminate()


def nginx_from_the_doc(folder, port, gateway_port):
    """Only the addresses and the certificate are changed."""
    (config,) = re.findall(r"```nginx\n(.*?)```", HOSTING.read_text("utf-8"), re.DOTALL)
    make_certificates(folder)
    for old, new in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8080": f"127.0.0.1:{gateway_port}",
        "/etc/letsencrypt/live/games.example.org/fullchain.pem": folder / "broker.crt",
        "/etc/letsencrypt/live/games.example.org/privkey.pem": folder / "broker.key",
    }.items():
        assert old in config
        config = config.replace(old, str(new))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/nginx.pid; events {{}}\n"
        f"http {{ access_log off; {paths}\n{config} }}"
    )
    command = [program("nginx"), "-e", "stderr", "-c", str(folder / "nginx.conf")]
    return server(command, folder / "nginx.log", 1)


@pytest.mark.timeout(600)
async def test_a_phone_behind_nginx_outlasts_the_gateway_and_then_the_host(home, tmp_path):
    program("chromium")
    port, gateway_port = free_port(), free_port()
    url, env = f"https://127.0.0.1:{port}/honor/", {**MODERN, "HONOR_HOME": str(home)}
    command = [*HONOR, "host", "amulet", "--seats", "you,open", "--name", "Ann", *LOCAL]
    command += ["--web", f"127.0.0.1:{gateway_port}", "--web-url", url, "--motion", "off"]
    with nginx_from_the_doc(tmp_path, port, gateway_port), Window(command, env) as host:
        (link,) = await asyncio.to_thread(host.until, lambda: scan(screen_in(host)))
        assert re.fullmatch(re.escape(url) + r"#[\w-]{22}", link)
        async with chromium() as browser:
            phone = await (await Phone.open(browser, link, ignore_https_errors=True)).join("Hen")

            async def say(text):
                await phone.page.locator("#offline").wait_for(state="hidden")
                await phone.press("Chat")
                await phone.page.get_by_label("Say something").fill(text)
                await phone.press("Send", "Chat")

            async def kill_gateway():
                killed = gateway_in(home)
                psutil.Process(killed).kill()
                await phone.page.locator("#offline").wait_for()
                return killed

            host.see("Start the game")
            host.press("enter")
            await phone.page.locator("#board").wait_for()
            killed = await kill_gateway()
            await say("still here")
            host.see("Hen: still here")
            assert gateway_in(home) not in (0, killed)

            host.press("ctrl+c")
            assert host.wait() == 0
            assert "Guests can still come in by phone" in host.text
            await phone.press("Chat")
            await phone.see("You are the host now")
            await phone.press("Chat")

            # With the room's host inside it, the gateway can be listed by nobody.
            await kill_gateway()
            with Window([*HONOR, "resume", "--motion", "off"], env) as back:
                back.see("AMULET")
                await say("and again")
                back.see("Hen: and again")
                assert "fair table" not in back.text
            assert phone.faults == []


async def test_with_no_screen_the_link_follows_the_invite(machines):
    host = machines.pilot(
        "ann", "host", "amulet", "--seats", "you,open", *LOCAL, "--web", "127.0.0.1:0"
    )
    host.invite()
    host.wait_for_lines(2)
    guest = await WebClient(re.fullmatch(f"web: ({LINK})", host.lines[1])[1]).join("Hen")
    await guest.until(lambda: guest.state["screen"] == "board")
    await guest.close()


async def test_a_server_lists_its_rooms_whose_links_outlast_their_host_and_a_restart(tmp_path):
    program("ssh")
    flags = ("--open", "--web", f"127.0.0.1:{free_port()}")
    with Served(tmp_path, *flags) as served:
        all_rooms = served.says["web"].split()[0]
        door = await WebClient(all_rooms).connect()
        assert door.state == {"rooms": []}
        for secret in ("", "x" * 22):
            stranger = await WebClient(f"{all_rooms.partition('#')[0]}#{secret}").connect()
            assert stranger.state.keys() == {"end"}
        fox = served.ssh("fox")
        fox.see("Here now")
        fox.press("o")
        fox.see("Host which game")
        fox.press("enter")
        fox.see("Open the room")
        fox.press("enter")
        link = fox.see(LINK)[0]
        (listed,) = await door.until(lambda: door.state["rooms"])
        assert listed["title"] == "fox's room" and link.endswith(f"#{listed['secret']}")
        hen = await WebClient(link).join("Hen")
        await asyncio.to_thread(fox.see, "Hen")
        assert f"web: {link} (fox's room)" in served.console.text
        fox.press("ctrl+c")
        await hen.see("chat", "You are the host now")
        await until(lambda: not served.guests)
        served.console.press("ctrl+c")
        await asyncio.to_thread(served.console.wait)

    with Served(tmp_path, *flags) as served:
        await (await hen.connect()).see("prompt", "You are the host")
        owl = await WebClient(link).join("Owl")
        await hen.see("cards", "Owl")
        await (await door.connect()).see("rooms", "Hen's room")
        for control in ("People", "Manage Owl", "Remove them"):
            await hen.press(control)
        await door.until(lambda: not door.state["rooms"][0]["secret"])
        await asyncio.gather(hen.close(), owl.close(), door.close())
