"""What a person sees: the command line, the screens and the SSH server."""

from honor_core import _moved

_moved.register(__name__)
