"""Each refusal and limit, with the server in this process and small limits."""

import asyncio
import logging
import os
import signal
from contextlib import AsyncExitStack
from dataclasses import replace

import asyncssh
import psutil
import pyte
import pytest

termios = pytest.importorskip("termios", reason="Windows has no pty")

from honor_core.errors import HonorError  # noqa: E402
from honor_net.broker import start_broker  # noqa: E402
from honor_net.debug_log import start_logging  # noqa: E402
from honor_tui.serve.access import Access, choose_access  # noqa: E402
from honor_tui.serve.limits import Limits  # noqa: E402
from honor_tui.serve.process import environment  # noqa: E402
from honor_tui.serve.roster import read_roster, tables_of  # noqa: E402
from honor_tui.serve.server import Server  # noqa: E402
from tests.support.ssh import PATIENCE, connect, new_key, until  # noqa: E402

OPEN, CLOSED = Access(open=True), Access("sesame")


@pytest.fixture(scope="module")
def broker():
    broker = asyncio.run(start_broker(("127.0.0.1", 0)))
    yield broker.address
    broker.stop()


@pytest.fixture
async def serve(broker):
    async with AsyncExitStack() as servers:

        async def start(access=OPEN, broker=broker, **limits):
            server = Server(access, replace(Limits(check_seconds=0.1), **limits), lambda _: None)
            servers.push_async_callback(server.close)
            await server.open(("127.0.0.1", 0), broker)
            return server

        yield start


async def open_game(server, name="fox", key=None, size=(80, 24), **options):
    connection = await connect(server, name, key, password="")
    return await connection.create_process(
        term_type="xterm", term_size=size, encoding=None, **options
    )


async def wait_for_text(session, text):
    return await asyncio.wait_for(session.stdout.readuntil(text.encode()), PATIENCE)


def game_of(server):
    (record,) = server.data_folder.roster.glob("*.json")
    return psutil.Process(int(record.stem))


async def test_a_closed_server_wants_its_password_even_from_a_guest_with_a_key(serve):
    server = await serve(CLOSED)
    for credentials in ({}, {"key": new_key()}, {"password": ""}, {"password": "Sesame"}):
        with pytest.raises(asyncssh.PermissionDenied):
            await connect(server, **credentials)
    for key in (None, new_key()):
        async with connect(server, key=key, password="sesame"):
            pass


async def test_authorized_keys_let_in_those_keys_alone_as_the_file_now_stands(serve, tmp_path):
    friend, stranger, keys = new_key(), new_key(), tmp_path / "keys"
    keys.write_bytes(friend.export_public_key())
    server = await serve(choose_access(False, keys, None))
    async with connect(server, key=friend):
        pass
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(server, key=stranger, password="")
    keys.write_bytes(b'from="192.0.2.1" ' + friend.export_public_key())
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(server, key=friend)


async def test_a_guest_with_two_keys_is_known_by_the_listed_one_unless_the_other_has_games(
    serve, tmp_path
):
    listed, other, keys = new_key(), new_key(), tmp_path / "keys"
    keys.write_bytes(listed.export_public_key())
    server = await serve(choose_access(False, keys, "sesame"))
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(server, key=new_key(), earlier=[other])
    guest_folders = server.data_folder.guest_folders
    guest_folders.with_key("hen", other.public_data).mkdir(parents=True)
    for name, key in (("fox", listed), ("hen", other)):
        async with connect(server, name, listed, earlier=[other, new_key()]) as connection:
            await wait_for_text(
                await connection.create_process(term_type="xterm", encoding=None), "Tables"
            )
            assert guest_folders.with_key(name, key.public_data) in server.present


async def test_too_many_wrong_passwords_lock_the_address_against_the_right_one_too(serve):
    server = await serve(CLOSED, wrong_per_connection=1, wrong_per_address=2)
    for _ in range(2):
        with pytest.raises(asyncssh.DisconnectError, match="Wrong password"):
            await connect(server, password="guess")
    with pytest.raises(asyncssh.DisconnectError, match="Too many wrong guesses"):
        await connect(server, password="sesame")


async def test_one_address_gets_only_so_many_connections(serve):
    server = await serve(connections_per_address=1)
    async with connect(server, password=""):
        with pytest.raises(asyncssh.DisconnectError, match="too many connections"):
            await connect(server, "hen", password="")
    await until(lambda: not server.logins)
    async with connect(server, password=""):
        pass


async def test_only_so_many_may_be_logging_in(serve):
    server = await serve(logins_at_once=1)
    _, silent = await asyncio.open_connection("127.0.0.1", server.port)
    await until(lambda: server.logins)
    with pytest.raises((asyncssh.ConnectionLost, ConnectionError)):
        await connect(server, password="")
    silent.close()


async def test_a_connection_that_never_logs_in_or_never_asks_for_the_game_is_closed(serve):
    server = await serve()
    server.limits = replace(server.limits, login_seconds=0.1)
    connection = await connect(server, password="")
    await asyncio.wait_for(connection.wait_closed(), PATIENCE)
    await server.close()

    server = await serve(login_seconds=0.1)
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    assert (await asyncio.wait_for(reader.read(), PATIENCE)).startswith(b"SSH-2.0-HonorSystem")
    writer.close()


async def test_no_command_is_run_with_or_without_a_terminal(serve, tmp_path):
    server = await serve()
    for term_type in (None, "xterm"):
        async with connect(server, password="") as connection:
            result = await connection.run(f"touch {tmp_path}/ran", term_type=term_type)
        assert result.exit_status == 1
        assert "runs no commands" in result.stdout + result.stderr
    assert not (tmp_path / "ran").exists()


async def test_sftp_and_forwarding_and_a_second_session_are_refused(serve, tmp_path):
    server = await serve()
    async with connect(server, password="") as connection:
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_connection("127.0.0.1", server.broker.port)
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_unix_connection(str(tmp_path / "socket"))
        with pytest.raises(asyncssh.ChannelListenError):
            await connection.forward_remote_port("127.0.0.1", 0, "127.0.0.1", server.port)
        with pytest.raises(asyncssh.ChannelOpenError, match="request failed"):
            await connection.start_sftp_client()
        with pytest.raises(asyncssh.ChannelOpenError, match="refused"):
            await connection.create_process(term_type="xterm")


def test_a_guests_process_gets_a_terminals_description_and_nothing_else(tmp_path, monkeypatch):
    monkeypatch.setenv("HONOR_SERVE_PASSWORD", "sesame")
    monkeypatch.delenv("LD_LIBRARY_PATH", raising=False)
    monkeypatch.delenv("HONOR_LOG", raising=False)
    sent = {"TERM": "xterm", "LANG": "../x", "HONOR_HOME": "/", "TEXTUAL_LOG": "x", "NO_COLOR": "1"}
    sent["HONOR_LOG"] = "x"
    given = environment(tmp_path, sent)
    assert given.pop("HONOR_NEARBY") == "off"
    assert given.pop("PYTHONPATH") and given.pop("OPENBLAS_NUM_THREADS")
    home = str(tmp_path)
    assert given == {"TERM": "xterm", "NO_COLOR": "1", "HOME": home, "HONOR_HOME": home}


async def test_a_full_server_turns_a_newcomer_away_but_not_a_guest_who_reconnects(serve):
    server, key = await serve(guests=1), new_key()
    first = await open_game(server, key=key)
    await wait_for_text(first, "Tables")
    newcomer = await (await open_game(server, "hen")).wait(timeout=PATIENCE)
    assert (newcomer.exit_status, b"server is full" in newcomer.stdout) == (1, True)
    second = await open_game(server, key=key)
    await wait_for_text(first, "connected from somewhere else")
    await wait_for_text(second, "Tables")


async def test_the_window_is_capped_and_a_fault_shows_no_traceback(serve, monkeypatch):
    monkeypatch.setenv("A_SECRET", "of the server")
    server = await serve(columns=100, rows=30)
    session = await open_game(server, size=(65_000, 65_000))
    await wait_for_text(session, "Tables")
    game = game_of(server)
    assert "A_SECRET" not in game.environ()
    tty = os.open(game.terminal(), os.O_RDONLY | os.O_NOCTTY)
    assert termios.tcgetwinsize(tty) == (30, 100)
    session.change_terminal_size(90, 9999)
    await until(lambda: termios.tcgetwinsize(tty) == (30, 90))
    os.close(tty)
    game.send_signal(signal.SIGKILL)
    rest = await session.wait(timeout=PATIENCE)
    assert rest.exit_status == 1
    assert rest.stdout.endswith(b"Connect again to go on with it.\r\n")
    assert b"\x1b[?1049l" in rest.stdout


@pytest.mark.parametrize(
    ("limit", "message"),
    [
        ({"idle_seconds": 0.3}, b"No key was pressed"),
        ({"memory_per_guest": 1}, b"too much of the server's memory"),
        ({"disk": 1}, b"no room for more saved games"),
    ],
)
async def test_a_guest_over_a_limit_is_told_and_disconnected(serve, limit, message):
    server = await serve(**limit)
    result = await (await open_game(server)).wait(timeout=PATIENCE)
    assert message in result.stdout
    assert not server.present


async def test_a_guest_who_vanishes_without_a_word_leaves_no_process(serve):
    server = await serve(keepalive_seconds=1)
    session = await open_game(server)
    await wait_for_text(session, "Tables")
    game = game_of(server)
    connection = session.get_extra_info("connection")
    connection._transport.pause_reading()
    await until(lambda: not server.present)
    assert not game.is_running()
    assert not list(server.data_folder.roster.iterdir())
    connection.abort()


async def test_wrong_return_codes_count_as_wrong_guesses(serve):
    server = await serve(wrong_per_address=2)
    server.data_folder.guest_folders.with_code("fox", "abcd-efgh").mkdir(parents=True)
    session = await open_game(server)
    session.stdin.write(b"aaaa-aaaa\rbbbb\rabcd-efgh\r")
    shown = (await session.wait(timeout=PATIENCE)).stdout
    assert shown.count(b"That is not it") == 2
    assert b"Too many wrong guesses" in shown


async def test_the_servers_own_broker_is_brought_back_if_it_dies(serve):
    server = await serve(broker=None)
    first = server.embedded
    first.stop()
    await until(lambda: server.embedded.running)
    assert server.embedded.port == first.port


async def test_two_servers_cannot_share_a_folder_and_the_host_key_is_kept(serve):
    first = await serve()
    with pytest.raises(HonorError, match="Another `honor serve`"):
        await serve()
    await first.close()
    assert (await serve()).fingerprint == first.fingerprint
    assert (first.data_folder.path / "host_key").stat().st_mode & 0o077 == 0


@pytest.fixture
def log(tmp_path, monkeypatch):
    path = tmp_path / "logs" / "honor.log"
    path.parent.mkdir()
    monkeypatch.setenv("HONOR_LOG", str(path))
    monkeypatch.setattr(logging, "raiseExceptions", True)
    loggers = [logging.getLogger(name) for name in ("honor_core", "honor_net", "honor_tui")]
    for logger in loggers:
        monkeypatch.setattr(logger, "handlers", [])
        monkeypatch.setattr(logger, "propagate", True)
    start_logging()
    yield path
    for logger in loggers:
        logger.handlers[0].close()
        logger.setLevel(logging.NOTSET)


async def test_the_log_has_logins_refusals_and_lockouts_and_no_secret(log, serve):
    server, key = await serve(CLOSED, wrong_per_connection=1, wrong_per_address=2), new_key()
    async with connect(server, "hen", key, "sesame") as connection:
        await connection.run("cat hush-hush")
    with pytest.raises(asyncssh.DisconnectError):
        await connect(server, password="sesamo")
    server.data_folder.guest_folders.with_code("fox", "abcd-efgh").mkdir(parents=True)
    async with connect(server, password="sesame") as connection:
        await connection.run(term_type="xterm", input="abcd-efgx\r", timeout=PATIENCE)
    with pytest.raises(asyncssh.DisconnectError):
        await connect(server, password="sesame")
    await until(lambda: not server.logins)
    text = log.read_text()
    for record in (
        "Connection from 127.0.0.1",
        "hen logged in from 127.0.0.1",
        "Refused hen from 127.0.0.1: This server has a game, and runs no commands.",
        "A wrong password came from 127.0.0.1",
        "A wrong return code for fox came from 127.0.0.1",
        "Locked out 127.0.0.1 after 2 wrong guesses",
        "Refused the login from 127.0.0.1: Too many wrong guesses",
        "closed before it logged in",
    ):
        assert record in text
    public_key = key.export_public_key().split()[1].decode()
    for secret in ("sesam", "abcd", "hush", "NAME@", public_key, key.get_fingerprint()):
        assert secret not in text


async def test_a_guests_process_logs_to_the_servers_file_with_no_code_or_invite(log, serve):
    server = await serve()
    server.data_folder.guest_folders.with_code("fox", "abcd-efgh").mkdir(parents=True)
    session = await open_game(server)
    session.stdin.write(b"abcd-efgh\r")
    screen = pyte.Screen(80, 24)
    stream = pyte.ByteStream(screen)
    for text, key in (("No tables yet", b"o"), ("which game?", b"\r"), ("Seats", b"\r")):
        async with asyncio.timeout(PATIENCE):
            while text not in "".join(screen.display):
                assert not session.stdout.at_eof()
                stream.feed(await session.stdout.read(4096))
        session.stdin.write(key)
    (table,) = await until(lambda: tables_of(read_roster(server.data_folder.roster)))
    pid = game_of(server).pid
    await server.close()
    text = log.read_text()
    assert f"Started process {pid} for fox" in text and f"Process {pid} ended" in text
    assert f"[{pid}] honor_net.mqtt.link: Connected" in text
    for secret in ("abcd-efgh", table.code):
        assert secret.replace("-", "").lower() not in text.replace("-", "").lower()


async def test_a_guest_can_play_when_the_log_can_no_longer_be_opened(log, serve, capfd):
    server = await serve()
    log.parent.rename(log.parent.with_name("moved"))
    await wait_for_text(await open_game(server), "Tables")
    assert "Can't write the log" in capfd.readouterr().err


async def test_a_pasted_line_s_comment_is_not_taken_for_a_command(serve):
    await wait_for_text(await open_game(await serve(), command="# password: sesame"), "Tables")
