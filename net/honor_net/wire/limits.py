"""The sizes past which input is refused."""

from honor_core._moved import keep_old_names
from honor_net.status import MAX_CHAT as MAX_CHAT

MAX_MESSAGE = 256 * 1024
MAX_ENTRY = 200 * 1024
MAX_PROOF = 48 * 1024
"""Three proofs must fit in one entry."""
MAX_ENTRIES = 50_000
MAX_LOG_BYTES = 64 * 1024 * 1024
MAX_BATCH = 500
MAX_SEATS = 24
FEWEST_MACHINES = 8
"""A game with fewer seats than this may still have as many guests, counting former players."""
MAX_NAME = 24
MAX_FEATURES = 64
MAX_LANGUAGES = 16

keep_old_names(__name__, PROTOCOL="honor_net.wire.versions.FIRST")
