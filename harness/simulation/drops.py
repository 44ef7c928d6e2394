"""What can go wrong at one machine, for so many seconds."""


def during(world, seconds, begin, end):
    begin()
    world.after(seconds, end)


def flag(name, value=True):
    def fault(world, machine, seconds):
        during(
            world,
            seconds,
            lambda: setattr(machine, name, value),
            lambda: (setattr(machine, name, type(value)()), machine.do()),
        )

    return fault


def restart(stop):
    def fault(world, machine, seconds):
        if machine.peer:
            during(
                world, seconds + 1, lambda: stop(machine), lambda: machine.peer or machine.boot()
            )

    return fault


def unplug(world, machine, seconds):
    during(world, seconds, lambda: machine.link(False), lambda: machine.link(world.broker_up))


def fill_disk(world, machine, seconds):
    disk = machine.disk
    during(
        world, seconds, lambda: setattr(disk, "full", True), lambda: setattr(disk, "full", False)
    )


crash, leave = restart(lambda m: m.crash()), restart(lambda m: m.quit())
split = flag("side", 1)
FAULTS = (
    crash,
    crash,
    leave,
    unplug,
    split,
    split,
    flag("deaf"),
    flag("mute"),
    flag("asleep"),
    fill_disk,
)
