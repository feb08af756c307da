"""Pilots that jump at once and fly to a point by T, touching nothing on the way."""

import contextlib
import functools
import math
from random import Random

from record.attempt import Attempt, Over, Vector
from record.legs import SHORTEST_HOLD
from record.search import Numbers, Search
from record.simulator import LONGEST_HOLD, TICK_RATE, TOLERANCE, Case, TouchWatch
from record.steering import clipped, sticks_for

GRAVITY, THRUST, AIR_THROTTLE = 650.0, 3175 / 3, 200 / 3  # uu/s²
JUMP_SPEED, HOLD_PUSH = 875 / 3, 4375 / 3  # uu/s, and uu/s² while the jump is held
SHORTEST_BURN = 0.1  # s
BEAT = 4  # ticks between two looks at the car
DRAWS, MUTATIONS = 10, 30
HOPES = (500, 300, 200, 150, 120, 100, 90, 80, 70)  # uu of miss that earn each further round


class Flight(Attempt):
    """An attempt at an aerial, which ends at any touch."""

    def __init__(self, case: Case) -> None:
        super().__init__(case, round(case["T"] * TICK_RATE))
        self.target = case["target_x"], case["target_y"], case["target_z"]
        self._watch = TouchWatch(airborne=not case["on_ground"])

    def _advance(self, ticks: int) -> None:
        for _ in range(ticks):
            super()._advance(1)
            self._watch.see(self.state)
        if self._watch.touched:
            raise Over

    @property
    def miss(self) -> float:
        if self._watch.touched:
            return math.inf
        return math.dist(self.state.pos.as_tuple(), self.target)


class Pilot:
    """Points at the gap between the target and where the car would fall, and burns to close it."""

    def __init__(self, car: Flight, numbers: Numbers) -> None:
        self.car, self.numbers = car, numbers
        self.cone = numbers("boost cone", 0.1, 1.6, 0.5)
        self.urgency = numbers("urgency", 0, 1.5, 0.8)  # rad more, where all the thrust is needed
        self.haste = numbers("haste", 0.5, 3.5, 1.7)
        self.rolls = numbers.chance("rolls", True)
        self.slack = numbers("slack", 0, TOLERANCE, 0.9 * TOLERANCE)
        self.thrift = numbers("thrift", 0, 1.2, 0.7)  # the share of the throttle that it counts on
        # It aims off by this much speed, so that it can climb over the floor or under the ceiling.
        self.lead = [numbers(f"lead {axis}", -400, 400, 0) for axis in "xyz"]
        self.lead_ticks = numbers("lead for", 0.05, 0.9, 0.25) * car.ticks

    def _gap(self, lift: float) -> Vector:
        """`lift` is the speed along the roof that jumps will still add."""
        car, state, time = self.car, self.car.state, self.car.left / TICK_RATE
        lead = max(1 - car.tick / self.lead_ticks, 0)
        parts = state.pos.as_tuple(), state.vel.as_tuple(), state.rot_mat.up.as_tuple()
        x, y, z = (
            target - place - (speed + lift * roof - lead * off) * time
            for target, off, place, speed, roof in zip(car.target, self.lead, *parts, strict=True)
        )
        return x, y, z + GRAVITY * time * time / 2

    def _fly(self, ticks: int, lift: float = 0.0, jump: bool = False) -> None:
        car, end = self.car, self.car.tick + ticks
        while car.tick < end:
            gap, time = self._gap(lift), car.left / TICK_RATE
            size = math.hypot(*gap)
            angle, sticks = sticks_for(car, gap, haste=self.haste, banks=self.rolls)
            ahead = size * math.cos(angle)
            burn = min(BEAT / TICK_RATE if car.state.boosting_time else SHORTEST_BURN, time)
            coasting = self.slack + self.thrift * AIR_THROTTLE * time * time / 2
            cone = self.cone + self.urgency * min(2 * size / (THRUST * time * time), 1) ** 2
            boost = angle < cone and ahead > coasting + THRUST * burn * time / 2
            throttle = clipped(4 * ahead / (AIR_THROTTLE * time * time))
            if car.state.is_on_ground:
                throttle = max(throttle, 0.01)  # any less would brake
            car.hold(min(BEAT, end - car.tick), throttle, boost, jump=jump, **sticks)

    def _take_off(self) -> None:
        hold = int(self.numbers("hold", SHORTEST_HOLD, LONGEST_HOLD, LONGEST_HOLD))
        second = JUMP_SPEED * self.numbers.chance("second jump", True)
        self._fly(1, JUMP_SPEED + HOLD_PUSH * hold / TICK_RATE + second, jump=True)
        while self.car.tick < hold:
            left = hold - self.car.tick
            self._fly(min(BEAT, left), HOLD_PUSH * left / TICK_RATE + second, jump=True)
        if second:
            self._fly(max(1, 7 - hold), second)  # the car counts as on the ground for six ticks
            self.car.hold(1, boost=self.car.state.last_controls.boost, jump=True)

    def fly(self) -> None:
        with contextlib.suppress(Over):
            if self.car.case["on_ground"]:
                self._take_off()
            self._fly(self.car.left)


def _run(case: Case, numbers: Numbers) -> tuple[float, Flight]:
    """Any arrival beats any miss. Less boost is the better arrival, and a touch the worst miss."""
    car = Flight(case)
    Pilot(car, numbers).fly()
    if car.miss <= TOLERANCE:
        return car.state.boost, car
    return (-car.miss if car.miss < math.inf else -1e5 - car.left), car


def best_flight(rng: Random, case: Case) -> Flight:
    search = Search(rng, functools.partial(_run, case))
    search.draw(DRAWS)
    search.mutate(MUTATIONS)
    for hope in HOPES:
        if TOLERANCE < search.best.result.miss < hope:
            search.mutate(MUTATIONS)
    if search.best.result.miss <= TOLERANCE:
        search.mutate(MUTATIONS)  # to save boost
    return search.best.result
