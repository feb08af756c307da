"""The families of programs that rollouts run. Each tries to get far along a direction."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from record import legs
from record.attempt import Attempt, Vector
from record.search import Numbers
from record.simulator import LONGEST_HOLD
from record.steering import bearing, direction


@dataclass
class Program:
    """The steps of each family. A step sets `car.counts` once the family's own move is made."""

    car: Attempt
    numbers: Numbers
    azimuth: float
    elevation: float

    def _way(self, name: str, elevation: float = 0.0, leeway: float = 0.0) -> Vector:
        azimuth = self.azimuth + self.numbers(f"{name} azimuth", -1.5, 1.5, 0)
        if leeway:
            elevation += self.numbers(f"{name} elevation", -leeway, leeway, 0)
        return direction(azimuth, elevation)

    def _share(self, name: str, usual: float | None = None) -> float:
        """Some of the ticks that are left."""
        return self.numbers(name, 0, 0.95, usual) * self.car.left

    def _run_up(self, name: str, ticks: float) -> None:
        legs.drive(self.car, self.numbers, name, self._way(name), ticks)

    def _finish(self) -> None:
        self._run_up("finish", self.car.left)

    def _turn(self) -> None:
        legs.brake(self.car, self.numbers, direction(self.azimuth))

    def _dodge(self, name: str, offset: float = 0.0, cancels: bool = False) -> None:
        angle = bearing(self.car, direction(self.azimuth)) + offset
        angle += self.numbers(f"{name} angle", -1.2, 1.2, 0)
        legs.dodge(self.car, self.numbers, name, angle, cancels)

    def _flight(self, elevation: float) -> None:
        first = self._way("flight", elevation, leeway=1.2)
        legs.take_off(self.car, self.numbers, first)
        self.car.counts = not self.car.state.is_on_ground
        legs.fly(self.car, self.numbers, "flight", first, self._share("bend", 0.9))
        last = self._way("last", elevation, leeway=1.2)
        legs.fly(self.car, self.numbers, "flight", last, self.car.left)

    def _jump(self) -> None:
        """Jumps once or twice, and burns nothing in the air."""
        self.car.hold(
            self.numbers("hold", legs.SHORTEST_HOLD, LONGEST_HOLD, LONGEST_HOLD), 1, jump=True
        )
        self.car.counts = self.car.state.has_jumped
        if self.numbers.chance("second jump", True):
            self.car.hold(self.numbers("second jump wait", 1, 120, 1), 1)
            self.car.hold(1, 1, jump=True)
        self.car.hold(self.car.left, self.numbers("air throttle", -1, 1, 1))

    def _late_jump(self) -> None:
        self._run_up("run-up", max(self.car.left - self.numbers("air time", 10, 220), 10))
        if self.car.state.is_on_ground:
            self._jump()

    def _climb(self) -> None:
        """Drives at a wall, unless the car is on one."""
        way = self._way("to the wall")
        legs.drive(self.car, self.numbers, "to the wall", way, self.car.left, legs.on_wall)

    def _on_wall(self, ticks: float) -> None:
        way = self._way("wall", self.elevation, leeway=1.5)
        legs.drive(self.car, self.numbers, "wall", way, ticks)

    def drive(self) -> None:
        self.car.counts = True
        self._turn()
        self._run_up("run-up", self._share("run-up", 0.3))
        self._finish()

    def reverse(self) -> None:
        self.car.counts = True
        ticks = self.numbers("reverse", 0.2, 1) * self.car.left
        legs.reverse(self.car, self._way("reverse"), ticks)
        self._finish()

    def powerslide(self) -> None:
        self._run_up("run-up", self._share("run-up", 0))
        self.car.counts = True
        legs.slide(self.car, self.numbers, direction(self.azimuth))
        self._finish()

    def flip(self) -> None:
        self._turn()
        self._run_up("run-up", self._share("run-up"))
        self._dodge("dodge")
        if self.numbers.chance("dodges again"):
            legs.land(self.car, self.numbers, self.azimuth)
            self._run_up("between", self._share("between", 0.1))
            self._dodge("second dodge")
        self._finish()

    def speed_flip(self) -> None:
        self._run_up("run-up", self._share("run-up"))
        self._dodge("dodge", 0.5 if self.numbers.chance("to the right") else -0.5, cancels=True)
        self._finish()

    def half_flip(self) -> None:
        legs.reverse(self.car, self._way("reverse"), self._share("reverse"))
        angle = math.pi + self.numbers("dodge angle", -0.8, 0.8, 0)
        legs.dodge(self.car, self.numbers, "dodge", angle, cancels=True)
        self._finish()

    def jump_now(self) -> None:
        self._jump()

    def drive_jump(self) -> None:
        self._turn()
        self._late_jump()

    def aerial_now(self) -> None:
        self._flight(self.elevation)

    def runup_aerial(self) -> None:
        self._turn()
        self._run_up("run-up", 10 + self._share("run-up"))
        self._flight(self.elevation)

    def air_dodge(self) -> None:
        way = self._way("flight", self.elevation, leeway=1.2)
        if self.car.state.is_on_ground:
            hold = self.numbers("hold", legs.SHORTEST_HOLD, LONGEST_HOLD, LONGEST_HOLD)
            legs.fly(self.car, self.numbers, "flight", way, hold, jump=True)
        legs.fly(self.car, self.numbers, "flight", way, self.numbers("dodge at", 6, 145))
        if not self.car.state.is_on_ground:
            self._dodge("dodge", cancels=self.numbers.chance("cancels"))
            last = self._way("last", self.elevation, leeway=1.2)
            legs.fly(self.car, self.numbers, "last", last, self.car.left)

    def land_drive(self) -> None:
        legs.land(self.car, self.numbers, self.azimuth)
        self.car.counts = True
        self._turn()
        self._finish()

    def land_jump(self) -> None:
        legs.land(self.car, self.numbers, self.azimuth)
        if self.numbers.chance("flies"):
            self._run_up("run-up", 10 + self._share("run-up"))
            self._flight(self.elevation)
        else:
            self._late_jump()

    def wall_drive(self) -> None:
        self._climb()
        self.car.counts = True
        self._on_wall(self._share("on the wall", 0.9))
        self._finish()

    def wall_jump(self) -> None:
        self._climb()
        self._on_wall(self._share("on the wall"))
        if legs.on_wall(self.car):
            self._flight(self.elevation)

    def combo(self) -> None:
        """A turn of any kind, a dodge, a landing and then a flight."""
        if self.numbers.chance("slides"):
            legs.slide(self.car, self.numbers, direction(self.azimuth))
        self._run_up("run-up", self._share("run-up", 0.15))
        self._dodge("dodge", cancels=self.numbers.chance("cancels"))
        self.car.counts = False
        legs.land(self.car, self.numbers, self.azimuth)
        self._run_up("between", 4 + self._share("between", 0.1))
        self._flight(self.elevation)


@dataclass(frozen=True)
class Family:
    run: Callable[[Program], None]
    starts: tuple[str, ...]  # the kinds of start that it suits
    slopes: tuple[float, float]  # the least and most rise of its directions, per uu across
    longest: float = 4.0  # s


FLOOR = ("floor", "floor_turning", "floor_backwards", "goal")
WHEELS = (*FLOOR, "wall")
LEVEL, JUMPING, FLYING = (0.0, 0.0), (1.0, 8.0), (0.0, 3.0)

FAMILIES = {
    family.run.__name__: family
    for family in (
        Family(Program.drive, FLOOR, LEVEL),
        Family(Program.reverse, FLOOR, LEVEL),
        Family(Program.powerslide, FLOOR, LEVEL),
        Family(Program.flip, FLOOR, LEVEL),
        Family(Program.speed_flip, FLOOR, LEVEL),
        Family(Program.half_flip, FLOOR, LEVEL),
        Family(Program.jump_now, WHEELS, JUMPING, longest=2.2),
        Family(Program.drive_jump, FLOOR, JUMPING),
        Family(Program.aerial_now, (*WHEELS, "air"), FLYING),
        Family(Program.runup_aerial, FLOOR, (0.7, 4.0)),
        Family(Program.air_dodge, (*WHEELS, "air"), FLYING, longest=3.0),
        Family(Program.land_drive, ("air", "wall"), LEVEL),
        Family(Program.land_jump, ("air",), JUMPING),
        Family(Program.wall_drive, WHEELS, FLYING),
        Family(Program.wall_jump, WHEELS, FLYING),
        Family(Program.combo, WHEELS, FLYING),
    )
}
