"""The table: the signed log, peers, MQTT, the embedded broker and saves. No terminal."""

from honor_core import _moved

_moved.register(__name__)
