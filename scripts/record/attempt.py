"""One car's attempt at something in RocketSim, with the controls that it used."""

from collections.abc import Mapping
from typing import Any

import RocketSim as rs

from record.simulator import empty_arena, place_car

Vector = tuple[float, float, float]
Row = dict[str, Any]
MOST_AIR_REVERSE = 0.5


class Over(Exception):
    """The attempt has run out of time, or has broken a rule."""


class Attempt:
    """A freshly placed car. All attempts share one arena, so a new one ends the one before."""

    def __init__(self, case: Mapping[str, float], ticks: int) -> None:
        self.case, self.ticks, self.tick = case, ticks, 0
        self._arena = empty_arena("soccar")
        self._car = place_car(self._arena, case)
        self.state = self._car.get_state()
        self.controls: list[Any] = []  # one for each tick so far
        self.counts = False  # it has done what its program is named for

    @property
    def left(self) -> int:
        return self.ticks - self.tick

    @property
    def boost_used(self) -> float:
        return self.case["boost"] - self.state.boost

    def hold(self, ticks: float, throttle: float = 0, boost: bool = False, **others: Any) -> None:
        """Keeps the controls for some ticks, and raises Over at the attempt's end.

        The game may lack RocketSim's air throttle on top of boost, and its full reverse air
        throttle, so neither is asked for. On the wheels, boost is full throttle anyway.
        """
        ticks = min(int(ticks), self.left)
        if ticks > 0:
            if boost and self.state.boost > 0:
                throttle = 0
            elif not self.state.is_on_ground:
                throttle = max(throttle, -MOST_AIR_REVERSE)
            controls = rs.CarControls(throttle=throttle, boost=boost, **others)
            self._car.set_controls(controls)
            self.controls += [controls] * ticks
            self._advance(ticks)
        if self.tick >= self.ticks:
            raise Over

    def _advance(self, ticks: int) -> None:
        self._arena.step(ticks)
        self.tick += ticks
        self.state = self._car.get_state()

    def local(self, vector: Vector) -> Vector:
        """A vector's parts along the car's nose, right side and roof."""
        x, y, z = vector
        axes = self.state.rot_mat
        (a, b, c), (d, e, f) = axes.forward.as_tuple(), axes.right.as_tuple()
        g, h, i = axes.up.as_tuple()
        return a * x + b * y + c * z, d * x + e * y + f * z, g * x + h * y + i * z
