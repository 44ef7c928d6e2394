"""What a guest's process runs."""

import fcntl
import os
import resource
import sys
import termios

from honor_tui.serve.ticket import Ticket


def main() -> int:
    # Only its controlling terminal tells a process of a resize or a hang-up.
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    # As sshd does. It keeps what a guest copies off the server's own clipboard.
    os.environ["SSH_TTY"] = os.ttyname(0)
    with open(int(sys.argv[1]), "rb") as pipe:
        ticket = Ticket.decode(pipe.read())
    resource.setrlimit(resource.RLIMIT_FSIZE, (ticket.largest_file, ticket.largest_file))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    from honor_tui.app import run
    from honor_tui.serve.guest import Guest

    return run(guest=Guest(ticket))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        # Ctrl-C, before the app had taken over the keyboard.
        sys.exit(0)
