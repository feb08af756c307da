"""Places that a car's centre reached at T, most of them as far as a family of programs gets."""

import contextlib
import math
from dataclasses import dataclass
from random import Random
from typing import Any

from record.attempt import Attempt, Over, Row, Vector
from record.manoeuvres import FAMILIES, Family, Program
from record.search import Numbers, Search
from record.simulator import TICK_RATE, Case
from record.starts import random_start
from record.steering import direction

FRONTIER_ROWS, INTERIOR_ROWS = 3, 1  # for each start
SHORTEST = 0.5  # s
DRAWS, MUTATIONS = 20, 9  # the latter for each of a program's numbers
TRIES = 4  # times and directions that may fail in a row, before a start is given up
# A car that went this far, and then gains this slowly, met the arena's end with time to spare.
BLOCKED_AFTER, BLOCKED_SPEED = 1000.0, 300.0  # uu, and uu/s


def _along(way: Vector, vector: Any) -> float:
    return way[0] * vector.x + way[1] * vector.y + way[2] * vector.z


@dataclass
class Push:
    """One family's try to get far along a direction by a time."""

    family: Family
    start: Case
    ticks: int
    azimuth: float
    elevation: float

    @classmethod
    def drawn(cls, rng: Random, family: Family, start: Case) -> "Push":
        ticks = round(rng.uniform(SHORTEST, family.longest) * TICK_RATE)
        elevation = rng.uniform(*map(math.atan, family.slopes))
        return cls(family, start, ticks, rng.uniform(-math.pi, math.pi), elevation)

    def run(self, numbers: Numbers) -> tuple[float, Attempt]:
        """How far a program gets, which is -inf if it never makes its family's move."""
        car = Attempt(self.start, self.ticks)
        way = direction(self.azimuth, self.elevation)
        origin = _along(way, car.state.pos)
        with contextlib.suppress(Over):
            self.family.run(Program(car, numbers, self.azimuth, self.elevation))
        counts = car.counts and not car.left
        return _along(way, car.state.pos) - origin if counts else -math.inf, car

    def any_program(self, rng: Random) -> Attempt | None:
        for _ in range(DRAWS):
            gain, car = self.run(Numbers(rng))
            if gain > -math.inf:
                return car
        return None

    def _is_hard(self, search: Search[Attempt]) -> bool:
        gain, way = search.best.score, direction(self.azimuth, self.elevation)
        slow = _along(way, search.best.result.state.vel) < BLOCKED_SPEED
        return gain > -math.inf and not (gain > BLOCKED_AFTER and slow)

    def furthest(self, rng: Random) -> Attempt | None:
        search = Search(rng, self.run)
        search.draw(DRAWS)
        if self._is_hard(search):
            search.mutate(MUTATIONS * len(search.best.numbers))
        return search.best.result if self._is_hard(search) else None


def _rollout(rng: Random, family: Family, start: Case, frontier: bool) -> Attempt | None:
    for _ in range(TRIES):
        push = Push.drawn(rng, family, start)
        if car := push.furthest(rng) if frontier else push.any_program(rng):
            return car
    return None


def rollouts(rng: Random, index: int) -> list[tuple[Row, Attempt]]:
    """The rows of one start, with the attempt behind each. The families take turns."""
    name = list(FAMILIES)[index % len(FAMILIES)]
    family = FAMILIES[name]
    while True:
        kind, start = random_start(rng, family.starts)
        rows = []
        for frontier in [True] * FRONTIER_ROWS + [False] * INTERIOR_ROWS:
            if not (car := _rollout(rng, family, start, frontier)):
                break
            end = car.state.pos
            row = {"target_x": end.x, "target_y": end.y, "target_z": end.z}
            row |= {"T": car.ticks / TICK_RATE, "start": index, "start_kind": kind}
            row |= {"manoeuvre": name, "boost_used": car.boost_used, "frontier": int(frontier)}
            rows.append((start | row, car))
        else:
            return rows
