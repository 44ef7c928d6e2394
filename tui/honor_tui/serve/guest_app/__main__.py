"""The entry point of a guest's process. Its argument is the pipe that carries its config."""

import fcntl
import os
import resource
import sys
import termios

from honor_core.errors import HonorError
from honor_tui.serve.guest_config import GuestConfig


def _start_logging() -> None:
    from honor_net.debug_log import start_logging

    try:
        start_logging()
    except HonorError as error:
        # The server could write the log when it started. Losing it is no reason to refuse a guest.
        print(error.cause, file=sys.stderr)


def main() -> int:
    # A process gets SIGWINCH and SIGHUP only from its controlling terminal.
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    # As sshd does. It keeps what a guest copies off the server's own clipboard.
    os.environ["SSH_TTY"] = os.ttyname(0)
    with open(int(sys.argv[1]), "rb") as pipe:
        config = GuestConfig.decode(pipe.read())
    resource.setrlimit(resource.RLIMIT_FSIZE, (config.largest_file, config.largest_file))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if os.environ.get("HONOR_LOG"):
        _start_logging()

    if not config.may_announce:
        # Should the guest become a room's host, this machine must not begin to announce it.
        os.environ["HONOR_NEARBY"] = "off"

    from honor_tui.app import run

    if not config.room:
        from honor_tui.serve.guest_app.user import GuestUser

        return run(guest=GuestUser(config))

    from honor_tui.serve.guest_app.room_guest import RoomGuest
    from honor_tui.start import OpenTable

    guest = RoomGuest(config)
    try:
        return run(OpenTable(guest.enter, "Coming into the room"), guest=guest)
    except HonorError as error:
        print(guest.explain(error.problem))
        return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        # Ctrl-C, before the app had taken over the keyboard.
        sys.exit(0)
