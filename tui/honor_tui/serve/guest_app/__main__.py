"""What a guest's process runs."""

import fcntl
import os
import resource
import sys
import termios

from honor_tui.serve.guest_config import GuestConfig


def main() -> int:
    # Only its controlling terminal tells a process of a resize or a hang-up.
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    # As sshd does. It keeps what a guest copies off the server's own clipboard.
    os.environ["SSH_TTY"] = os.ttyname(0)
    with open(int(sys.argv[1]), "rb") as pipe:
        config = GuestConfig.decode(pipe.read())
    resource.setrlimit(resource.RLIMIT_FSIZE, (config.largest_file, config.largest_file))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    from honor_tui.app import run
    from honor_tui.serve.guest_app.user import GuestUser

    return run(guest=GuestUser(config))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        # Ctrl-C, before the app had taken over the keyboard.
        sys.exit(0)
