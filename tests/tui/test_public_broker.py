from honor_net.address import PUBLIC_BROKER
from honor_net.errors import BrokerError
from honor_tui.settings import load_settings
from honor_tui.user import LocalUser
from tests.support.app import running


async def test_the_public_broker_is_described_and_used_only_when_chosen(monkeypatch):
    asked = []

    async def host(self, plan, pilot, *, broker=None, **more):
        asked.append(broker)
        raise BrokerError("This stands in for the broker.")

    monkeypatch.setattr(LocalUser, "host", host)
    async with running() as person:
        await person.press("h", "enter", "enter")
        await person.choose("The internet")
        for said in ("Mosquitto project's", "only encrypted messages", "may be down"):
            await person.see(said)
        await person.press("enter")
        await person.see("Type the broker's address first")
        await person.pick("Public name")
        await person.type("a")
        await person.choose("Use the public broker")
        await person.see("is not encrypted")
        assert not asked
        await person.pick("Public name")
        await person.press("backspace")
        await person.choose("Use the public broker")
        await person.see("This stands in")
    assert asked == [PUBLIC_BROKER]
    assert not load_settings().broker
