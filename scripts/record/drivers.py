"""Drivers that race over the floor to a ball, with no reverse, handbrake or dodge."""

import contextlib
import math
from cmath import phase, rect
from random import Random

import numpy as np

from record.attempt import Attempt, Over
from record.legs import BEAT, on_wall
from record.search import Numbers, Search
from record.simulator import TICK_RATE, TOLERANCE, Case
from record.steering import clipped, steer_for

LONGEST_DRIVE = 6.0  # s, after which the drivers give up
BALL_RADIUS = 92.75
LEFT_POST, RIGHT_POST = 800 + 5213j, -800 + 5213j  # of the orange goal, seen from above
HEADING_SLACK = 0.35  # rad between the nose and the approach
TOP_SPEED, BRAKING = 2300.0, 3500.0  # uu/s, and uu/s²
FULL_SPEED = 2290.0  # uu/s, from which boost is wasted
TURNING_RADII = ((0, 500, 1000, 1500, 1750, 2300), (145, 251, 426, 727, 909, 1136))  # by speed
# On a straight, with steer and angle below the first and this much speed to spare, it looks less.
CRUISING, CRUISING_MARGIN, CRUISING_BEAT = 0.1, 600.0, 15
SHORT_PENALTY, ASKEW_PENALTY = 0.5, 200.0  # ticks per uu, and per rad
DRAWS, MUTATIONS = 5, 10  # for each of a driver's numbers


def turning_radius(speed: float) -> float:
    return float(np.interp(speed, *TURNING_RADII))


def approach_to_orange(car: complex, ball: complex) -> complex:
    """The way from the car to the ball if that scores, or else that to the nearer post."""
    straight, left, right = ball - car, LEFT_POST - ball, RIGHT_POST - ball
    if phase(straight / left) > 0 > phase(straight / right):
        return straight / abs(straight)
    post = min(left, right, key=lambda post: abs(phase(straight / post)))
    return post / abs(post)


class Drive(Attempt):
    """An attempt to get beneath the contact point. Points of the floor are complex numbers."""

    def __init__(self, case: Case, aims: bool, ticks: int) -> None:
        super().__init__(case, ticks)
        ball = complex(case["target_x"], case["target_y"])
        self.approach = approach_to_orange(self.place, ball) if aims else 0j
        self.contact = ball - BALL_RADIUS * self.approach
        self.arrived = False
        self.cost = math.inf  # the tick of its best pass, plus a penalty for missing

    @property
    def place(self) -> complex:
        return complex(self.state.pos.x, self.state.pos.y)

    @property
    def nose(self) -> complex:
        nose = self.state.rot_mat.forward
        return complex(nose.x, nose.y)

    def _advance(self, ticks: int) -> None:
        super()._advance(ticks)
        short = max(abs(self.contact - self.place) - TOLERANCE, 0)
        askew = abs(phase(self.approach / self.nose)) - HEADING_SLACK if self.approach else 0
        penalty = SHORT_PENALTY * short + ASKEW_PENALTY * max(askew, 0)
        self.cost, self.arrived = min(self.cost, self.tick + penalty), penalty == 0
        if self.arrived or on_wall(self):
            raise Over


class Driver:
    """Turns, runs straight, and with an aim comes round a last circle on to the approach."""

    def __init__(self, car: Drive, numbers: Numbers) -> None:
        self.car = car
        off_course = abs(phase((car.contact - car.place) / car.nose))
        self.turn_speed = numbers("turn speed", 200, TOP_SPEED, TOP_SPEED - 450 * off_course)
        self.brake_cone = numbers("brake cone", 0, 2.5, 1.5)
        self.boost_cone = numbers("boost cone", 0, math.pi, 1.4)
        self.boost_from = numbers("boost from", 0, 1400, 200)
        self.swerve = numbers("swerve", -1, 1), numbers("swerve for", 0, 120, 0)
        self.aside = numbers("aside", -TOLERANCE, TOLERANCE, 30 if car.approach else 0)
        if car.approach:
            self._plan_last_turn(numbers)

    def _plan_last_turn(self, numbers: Numbers) -> None:
        car = self.car
        swing = phase(car.approach / (car.contact - car.place))
        self.side = math.copysign(1, swing) * (1 if numbers.chance("near side", True) else -1)
        self.aside *= self.side
        self.last_speed = numbers("last speed", 300, TOP_SPEED, 1750 - 330 * abs(swing))
        self.radius = turning_radius(self.last_speed) * numbers("last radius", 0.6, 1.8, 1.2)
        heading = car.approach * rect(1, -self.side * numbers("last heading", -0.3, 0.6, 0.27))
        self.centre = car.contact + heading * 1j * (self.side * self.radius + self.aside)
        self.straight_cone = numbers("straight cone", 0, 0.7, 0.38)
        self.arc_cone = numbers("arc cone", 0, 1, 0.55)
        self.arc_boost = numbers("arc boost", 0, 1.3, 0.75)
        self.arc_brake = numbers("arc brake", 1, 3, 2)

    def _arc_steer(self, speed: float) -> float | None:
        """The steer for one arc to the contact point, if that would end along the approach."""
        car = self.car
        chord = car.contact + 1j * self.aside * car.approach - car.place
        bend = phase(chord / car.nose)
        if abs(phase(chord * rect(1, bend) / car.approach)) > self.arc_cone or abs(bend) > 2:
            return None
        return 2 * math.sin(bend) / abs(chord) * turning_radius(speed)

    def _course(self) -> tuple[complex, float]:
        """The way to go now, and the most speed from which the last turn can be made."""
        car = self.car
        straight = car.contact - car.place
        if not car.approach or abs(phase(straight / car.approach)) < self.straight_cone:
            return straight + 1j * self.aside * straight / abs(straight), math.inf
        inward = self.centre - car.place
        tangent = math.asin(min(self.radius / abs(inward), 1))
        run = abs(inward) * math.cos(tangent)
        limit = math.sqrt(self.last_speed**2 + 2 * BRAKING * run)
        return inward * rect(1, -self.side * tangent), limit

    def _step(self) -> None:
        car = self.car
        way, limit = self._course()
        rounding = limit < math.inf
        angle, speed = phase(way / car.nose), math.hypot(*car.state.vel.as_tuple())
        if abs(angle) > self.brake_cone:
            limit = min(limit, self.turn_speed)
        boost = abs(angle) < self.boost_cone and self.boost_from <= speed < min(limit, FULL_SPEED)
        steer = self.swerve[0] if car.tick < self.swerve[1] else steer_for(car, angle)
        throttle = 1 if speed < limit else -1
        if rounding and (arc := self._arc_steer(speed)) is not None:
            steer, throttle = clipped(arc), 1 if abs(arc) < self.arc_brake else -1
            boost = abs(arc) < self.arc_boost and throttle > 0 and speed < FULL_SPEED
        # Near the end it looks every tick, so that it sees the tick of its arrival.
        room = (abs(car.contact - car.place) - TOLERANCE) * TICK_RATE / TOP_SPEED
        cruising = abs(angle) + abs(steer) < CRUISING and limit > speed + CRUISING_MARGIN
        car.hold(
            max(min(CRUISING_BEAT if cruising else BEAT, room), 1), throttle, boost, steer=steer
        )

    def drive(self) -> None:
        with contextlib.suppress(Over):
            while True:
                self._step()


def best_drive(rng: Random, case: Case, aims: bool) -> Drive | None:
    """The earliest arrival that a search finds."""
    best: Drive | None = None

    def run(numbers: Numbers) -> tuple[float, None]:
        nonlocal best
        car = Drive(case, aims, best.tick if best else round(LONGEST_DRIVE * TICK_RATE))
        Driver(car, numbers).drive()
        if car.arrived:
            best = car
        return -car.cost, None

    search = Search(rng, run)
    count = len(search.best.numbers)
    search.draw(DRAWS * count)
    search.mutate(MUTATIONS * count)
    return best
