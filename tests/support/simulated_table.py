"""The real pages at one machine of a simulated world, whose clock moves only when a test says."""

from contextlib import asynccontextmanager

from harness.simulation.pages import Recorder, StandInTable
from honor_net.table import Table
from tests.support.rounds import seated


class SimulatedTable(StandInTable):
    """What is done at its keyboard reaches the machine's peer."""

    chat = Table.chat

    def __init__(self, machine):
        self._machine, recorder = machine, Recorder(machine)
        machine.do()
        (self._recording,) = recorder.recordings
        super().__init__(self._recording)

    def _act(self, action):
        self._machine.do(action)
        self.catch_up()

    def touch(self):
        self._act(lambda peer: peer.touch())

    def catch_up(self):
        while self._recording.turns:
            self.tell(*self._recording.turns.pop(0))
        self._now = self._machine.now


@asynccontextmanager
async def at_machine(machine, **options):
    """The person's `wait` runs the world for so many seconds."""
    table = SimulatedTable(machine)
    async with seated(table, **options) as person:

        async def wait(seconds=1):
            machine.world.run(seconds)
            table.catch_up()
            await person.settle()

        async def say(text):
            await person.paste(text)
            await person.press("enter")
            await wait()

        person.wait, person.say = wait, say
        yield person
