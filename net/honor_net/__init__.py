"""Tables: the signed log, peers, MQTT, the embedded broker and saves. It has no screens."""

from honor_core import _moved

_moved.register(__name__)
