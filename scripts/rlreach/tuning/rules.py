"""Rules that give t_b from the turn angle, and the search for the best straight one."""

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
FINALISTS = 200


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
    hopeful = np.nonzero(_within_limit(false_goes, true_goes, max_false_go))
    slopes, offsets, margins = SLOPES[hopeful[0]], OFFSETS[hopeful[1]], margins[hopeful[2]]
    ranking = np.lexsort((abs(offsets), slopes, false_goes[hopeful], -true_goes[hopeful]))
    if not ranking.size:
        return None

    # The model itself judges the leaders, and ever fewer of those behind them in case they fail.
    best, most = None, (0, 0)
    for i in ranking[np.unique(np.geomspace(1, ranking.size, FINALISTS).astype(int)) - 1]:
        rule = Rule(float(slopes[i]), float(offsets[i]), float(margins[i]))
        wrongly, rightly = trial.goes(rule)
        if _within_limit(wrongly, rightly, max_false_go) and (rightly, -wrongly) > most:
            best, most = rule, (rightly, -wrongly)
    return best


def _within_limit(false_goes: Any, true_goes: Any, max_false_go: float) -> Any:
    """With a standard error in hand, since the best of many rules was lucky in its false goes."""
    allowed = max_false_go * (false_goes + true_goes)
    return (true_goes > 0) & (false_goes + np.sqrt(false_goes) <= allowed)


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
