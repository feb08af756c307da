"""Rules that give t_b from the turn angle, and the search for the best straight one."""

import functools
import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rlreach.tuning.rates import count_goes
from rlreach.tuning.situations import Flags, Numbers, Situations

SLOPES = np.arange(0, 81) / 100  # s/rad
OFFSETS = np.arange(-60, 121) / 100  # s
RUNG_SECONDS, RUNG_COUNT = 0.025, 81  # the t_b at which goes are counted, to estimate any rule's
ANGLE_BINS = 36
FINALISTS = 100
CLIMB_STEPS = 2, 4, 1  # a steeper line needs a lower offset, so the two move together

Place = tuple[int, ...]  # indices of a slope, an offset and a margin


@dataclass(frozen=True)
class Rule:
    """t_b = max(0, slope * angle + offset), with the angle in radians and t_b in seconds."""

    slope: float
    offset: float
    margin: float

    def t_b(self, angle: ArrayLike) -> Numbers:
        return np.maximum(0, self.slope * np.asarray(angle, float) + self.offset)

    def formula(self) -> str:
        if not self.slope:
            return f"{max(0, self.offset):g}"
        if not self.offset:
            return f"{self.slope:g} * angle"
        sign = "-" if self.offset < 0 else "+"
        return f"max(0, {self.slope:g} * angle {sign} {abs(self.offset):g})"


@dataclass(frozen=True)
class TextbookRule:
    """The time to turn at the pitch's acceleration, as many bots reckon it."""

    margin: float = 0.9

    def t_b(self, angle: ArrayLike) -> Numbers:
        return 2 * np.sqrt(np.asarray(angle, float) / 12)

    def formula(self) -> str:
        return "2 * sqrt(angle / 12)"


COMMON_RULES: tuple[Rule | TextbookRule, ...] = (Rule(0, 0.4, 0.9), TextbookRule())


@dataclass(frozen=True)
class Trial:
    """Situations whose turn angle and truth are known, to try rules on."""

    situations: Situations
    angle: Numbers
    reachable: Flags

    def __getitem__(self, rows: NDArray[np.intp]) -> "Trial":
        return Trial(self.situations[rows], self.angle[rows], self.reachable[rows])

    def goes(self, rule: Rule | TextbookRule) -> tuple[int, int]:
        """How often the rule says go wrongly, and how often rightly."""
        go = self.situations.says_go(rule.t_b(self.angle), rule.margin)
        return int((go & ~self.reachable).sum()), int((go & self.reachable).sum())

    def bins(self, count: int) -> NDArray[np.intp]:
        """Each situation's place among equal bands of angle, from 0 to half a turn."""
        return np.minimum((self.angle * count / np.pi).astype(np.intp), count - 1)


def fit_rule(trial: Trial, margins: Numbers, max_false_go: float) -> Rule | None:
    """The rule with the most true goes within the limit, or None if no rule keeps to it."""
    false_goes, true_goes = _estimate_goes(trial, margins)
    within = _within_limit(false_goes, true_goes, max_false_go)
    hopeful = np.argwhere(within)
    plainest = abs(OFFSETS[hopeful[:, 1]]), SLOPES[hopeful[:, 0]]
    ranking = np.lexsort((*plainest, false_goes[within], -true_goes[within]))
    if not ranking.size:
        return None

    @functools.cache
    def merit(place: Place) -> tuple[int, int]:
        wrongly, rightly = trial.goes(rule_at(place))
        return (rightly, -wrongly) if _within_limit(wrongly, rightly, max_false_go) else (0, 0)

    def rule_at(place: Place) -> Rule:
        return Rule(float(SLOPES[place[0]]), float(OFFSETS[place[1]]), float(margins[place[2]]))

    # The model itself judges the leaders, and ever fewer of those behind them in case they fail.
    finalists = ranking[np.unique(np.geomspace(1, ranking.size, FINALISTS).astype(int)) - 1]
    best = max(map(tuple, hopeful[finalists]), key=merit)
    # The estimate blurs a sharp optimum, so climb the last steps.
    while merit(step := max(_around(best, true_goes.shape), key=merit)) > merit(best):
        best = step
    return rule_at(best) if merit(best)[0] else None


def _around(place: Place, shape: tuple[int, ...]) -> Iterator[Place]:
    ends = zip(place, CLIMB_STEPS, shape, strict=True)
    return itertools.product(*(range(max(0, i - far), min(n, i + far + 1)) for i, far, n in ends))


def _within_limit(false_goes: Any, true_goes: Any, max_false_go: float) -> Any:
    """With two standard errors in hand: the best of many rules was lucky in its false goes."""
    allowed = max_false_go * (false_goes + true_goes)
    return (true_goes > 0) & (false_goes + 2 * np.sqrt(false_goes) <= allowed)


def _estimate_goes(trial: Trial, margins: Numbers) -> Numbers:
    """By [wrongly or rightly, slope, offset, margin], interpolated from counts at a few t_b."""
    bins = trial.bins(ANGLE_BINS)
    rungs = np.arange(RUNG_COUNT, dtype=float) * RUNG_SECONDS
    counts = count_goes(trial.situations, trial.reachable, bins, ANGLE_BINS, rungs, margins)
    total = np.zeros((2, SLOPES.size, OFFSETS.size, margins.size))
    for band in np.unique(bins):
        t_b = SLOPES[:, np.newaxis] * trial.angle[bins == band].mean() + OFFSETS
        for truth, margin in np.ndindex(2, margins.size):
            total[truth, :, :, margin] += np.interp(t_b, rungs, counts[truth, band, :, margin])
    return total
