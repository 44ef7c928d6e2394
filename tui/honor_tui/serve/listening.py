"""What to say of an address that a server can't have."""

import errno
import os

from honor_core.errors import HonorError
from honor_net.address import spell_place


def cannot_listen(host: str, port: int, error: OSError, flag: str) -> HonorError:
    known = error.errno in errno.errorcode
    why = os.strerror(error.errno or 0) if known else error.strerror or "no such address"
    return HonorError(
        f"Can't listen on {spell_place(host, port)} ({why.lower()}).",
        advice=f"Choose another address or port with {flag}.",
    )
