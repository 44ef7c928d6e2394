"""Hosting: on the same network with the embedded broker, or on the internet with a shared one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from honor_core.errors import UsageError
from honor_net.address import PORTS, PUBLIC_BROKER, PUBLIC_BROKER_NOTE, parse_broker, parse_listen
from honor_net.plan import Pilot, Plan
from honor_net.room import Room
from honor_net.room_status import RoomOptions
from honor_net.table import Table
from honor_tui.kit.field import Field
from honor_tui.kit.form import Row
from honor_tui.kit.lines import Line
from honor_tui.kit.palette import PLAIN, QUIET, STRONG
from honor_tui.pages.form_page import FormPage
from honor_tui.setup.terms import late_row, nearby_row
from honor_tui.start import OpenTable

_PUBLIC = "With a name, anyone on the broker can find the table, watch it and take an open seat."


class HostPage(FormPage):
    verb = "open the room"
    sign = "HOST A ROOM"

    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self._plan = plan
        self._listen = Field()
        self._public = Field()
        self._options = RoomOptions()

    def heading(self) -> Line:
        return [f"{self._plan.game.title.upper()}   ", ("Host a room", PLAIN)]

    def above(self) -> Sequence[Line]:
        return [[("Are your friends on the same network, or the internet?", STRONG)]]

    def rows(self) -> Sequence[Row]:
        options = self._options
        near = "One Wi-Fi, one office or one VPN. This machine carries the game: nothing to set up."
        far = "Friends anywhere, through a public MQTT broker with no set-up, or one of your own."
        listen = "HOST:PORT. For friends who come through an SSH tunnel, 127.0.0.1:1883 is enough."
        return [
            Row("Same network", "no set-up", near, self.try_submit, self.verb),
            Row("The internet", "through a broker", far, self._internet),
            Row("Listen on", "every interface", listen, field=self._listen, section="Optional"),
            Row("Public name", "private: by invite only", _PUBLIC, field=self._public),
            late_row(options.late, lambda late: self._choose(replace(options, late=late))),
            nearby_row(options.nearby, lambda on: self._choose(replace(options, nearby=on))),
        ]

    def _choose(self, options: RoomOptions) -> None:
        self._options = options

    def _internet(self) -> None:
        self.app.push_screen(InternetPage(self._plan, self._public, self._options))

    def submit(self) -> None:
        place = self._listen.text.strip()
        listen = parse_listen(place, PORTS["mqtt"]) if place else None
        public = self._public.text.strip() or None
        host = partial(self.honor.user.host, self._plan, options=self._options)
        self.honor.open(OpenTable(partial(host, listen=listen, public=public), "Opening the room"))


class InternetPage(FormPage):
    verb = "open the room"
    sign = "HOST A ROOM"

    def __init__(self, plan: Plan, public: Field, options: RoomOptions | None = None) -> None:
        super().__init__()
        self._plan = plan
        self._public = public
        self._host = partial(self.honor.user.host, plan, options=options or RoomOptions())
        self._broker = Field(self.honor.settings.broker, 500)
        self._password = Field(limit=500, secret=True)
        self._cafile = Field(limit=1000)
        # Somebody else's broker is never chosen by an Enter too many.
        self.form.point_at(1)

    def heading(self) -> Line:
        return [f"{self._plan.game.title.upper()}   ", ("Host on the internet", PLAIN)]

    def above(self) -> Sequence[Line]:
        return [
            "Everyone connects to one MQTT broker: a public one, or your own.",
            "",
            [(PUBLIC_BROKER_NOTE, QUIET)],
        ]

    def rows(self) -> Sequence[Row]:
        address = "HOST, HOST:PORT, or mqtts://, ws:// or wss:// with an optional USER@."
        secret = "It is never saved, and never goes in the invite: tell your friends yourself."
        trust = "A PEM file, if the broker's certificate comes from a private authority."
        public = "Nothing to set up: your friends just paste the invite."
        tunnel = (
            "Join one VPN, or have each friend run ssh -L 1883:127.0.0.1:1883 you@your-host and "
            'put 127.0.0.1 in the invite. Then go back and choose "Same network".'
        )
        example, own = "mqtts://user@broker.example.org", "Your own"
        return [
            Row("Use the public broker", "no set-up", public, self._use_public_broker, self.verb),
            Row("Broker", example, address, field=self._broker, section=own),
            Row("Password", "none", secret, field=self._password),
            Row("Authority file", "the system's own", trust, field=self._cafile),
            Row("Public name", "private: by invite only", _PUBLIC, field=self._public),
            Row("Open the room", "Enter", run=self.try_submit, verb=self.verb),
            Row("No broker", "a VPN or an SSH tunnel", tunnel, self.back, "go back", section=""),
        ]

    def _use_public_broker(self) -> None:
        if self._public.text.strip():
            self.error = "A table with a public name is not encrypted. Clear the name first."
            return
        host = partial(self._host, broker=PUBLIC_BROKER)
        self.honor.open(OpenTable(host, f"Reaching {PUBLIC_BROKER.host}"))

    def submit(self) -> None:
        if not self._broker.text.strip():
            raise UsageError("Type the broker's address first.")
        broker = parse_broker(self._broker.text, self._cafile.text.strip() or None)
        public = self._public.text.strip() or None

        async def host(password: str | None, pilot: Pilot) -> Table | Room:
            address = broker.with_password(password)
            table = await self._host(pilot, broker=address, public=public)
            self.honor.change_settings(broker=str(broker))
            return table

        self.honor.open(OpenTable(partial(host, self._password.text), f"Reaching {broker}", host))
