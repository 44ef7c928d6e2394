"""The bus and the car: their loops, and what one roll of the die does with them."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

from honor_core.frozen import frozen
from honor_core.sticky_pit.board import Square, square

__all__ = ["LOOPS", "Drive", "Leg", "Traffic", "Vehicle", "drive", "heading"]


class Vehicle(StrEnum):
    BUS = "bus"
    CAR = "car"

    @property
    def other(self) -> "Vehicle":
        return Vehicle.CAR if self is Vehicle.BUS else Vehicle.BUS


def _loop(names: str) -> tuple[Square, ...]:
    return tuple(map(square, names.split()))


LOOPS = {
    Vehicle.BUS: _loop("H5 G5 F5 E5 D5 C5 B5 A5 A4 B4 C4 D4 E4 F4 G4 H4"),
    Vehicle.CAR: _loop("D8 D7 D6 D5 D4 D3 D2 D1 E1 E2 E3 E4 E5 E6 E7 E8"),
}
"""The squares that each vehicle drives over, from its start."""


class Traffic(NamedTuple):
    bus: Square = LOOPS[Vehicle.BUS][0]
    car: Square = LOOPS[Vehicle.CAR][0]

    def where(self, vehicle: Vehicle) -> Square:
        return self.bus if vehicle is Vehicle.BUS else self.car


@frozen
class Leg:
    """One vehicle's run in one direction. `path` is the squares that it enters, in order."""

    vehicle: Vehicle
    origin: Square
    path: tuple[Square, ...]


@frozen
class Drive:
    forward: Leg
    backward: tuple[Leg, ...]
    """Empty, unless there was a crash."""
    after: Traffic
    swept: frozenset[Square]
    """Every square that a vehicle entered."""


def heading(vehicle: Vehicle, where: Square) -> tuple[int, int]:
    """The way that the lane runs, as (columns, rows) a step: the bus starts with (-1, 0)."""
    way = -1 if LOOPS[vehicle].index(where) < len(LOOPS[vehicle]) // 2 else 1
    return (way, 0) if vehicle is Vehicle.BUS else (0, way)


@cache
def drive(traffic: Traffic, roll: int) -> Drive:
    """Move the bus on an even roll and the car on an odd one."""
    vehicle = Vehicle.BUS if roll % 2 == 0 else Vehicle.CAR
    loop, origin, other = LOOPS[vehicle], traffic.where(vehicle), traffic.where(vehicle.other)
    path = tuple(loop[(loop.index(origin) + step) % len(loop)] for step in range(1, roll + 1))
    backward: tuple[Leg, ...] = ()
    if other in path:
        path = path[: path.index(other) + 1]
        backward = (_back_up(vehicle, other), _back_up(vehicle.other, other))
        after = Traffic()
    else:
        after = Traffic(path[-1], other) if vehicle is Vehicle.BUS else Traffic(other, path[-1])
    swept = frozenset(path).union(*(leg.path for leg in backward))
    return Drive(Leg(vehicle, origin, path), backward, after, swept)


def _back_up(vehicle: Vehicle, crash: Square) -> Leg:
    loop = LOOPS[vehicle]
    return Leg(vehicle, crash, loop[: loop.index(crash)][::-1])
