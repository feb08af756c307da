"""Rules that give t_b from the turn angle, and situations to try them on."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rlreach.tuning.coverage import Coverage
from rlreach.tuning.rates import score
from rlreach.tuning.situations import Flags, Numbers, Situations

BAND_DEGREES = 30  # of angle, for the tables
BAND_COUNT = 180 // BAND_DEGREES
LATE_TICKS = 8  # by which a bot may lag the simple pilot, and still be served by its rule
MID_HEIGHT = 1000  # uu, at which a rule by height adds nothing
NEVER = 60.0  # s; the latest t_b there is, which leaves no time for any burn


def lowness(height: ArrayLike) -> Numbers:
    return 1 - np.asarray(height, float) / MID_HEIGHT


@dataclass(frozen=True)
class Rule:
    """t_b = slope * angle + offset, kept from 0 to `cap`, in seconds of an angle in radians.

    The cap is there since, past a right angle, a wider turn costs a plain controller little more.
    A rule by height adds `if_low` seconds for each MID_HEIGHT that the target is under that.
    A rule from a log says no outside its `coverage`, where t_b is NEVER.
    """

    slope: float
    offset: float
    margin: float
    cap: float = math.inf
    if_low: float = 0.0
    coverage: Coverage | None = None

    def t_b(self, angle: ArrayLike, height: ArrayLike = MID_HEIGHT) -> Numbers:
        by_angle = np.minimum(self.slope * np.asarray(angle, float) + self.offset, self.cap)
        t_b = np.maximum(0, by_angle + self.if_low * lowness(height))
        return np.where(self.coverage.holds(angle=angle), t_b, NEVER)[()] if self.coverage else t_b

    def formula(self, number: str = "{:g}", least: str = "min", most: str = "max") -> str:
        """The arguments spell it in a programming language."""

        def spell(value: float) -> str:
            return number.format(float(value))

        text = f"{spell(self.slope)} * angle" if self.slope else spell(self.offset)
        if self.slope and self.offset:
            text += f" {'-' if self.offset < 0 else '+'} {spell(abs(self.offset))}"
        if self.cap < math.inf:
            text = f"{least}({spell(self.cap)}, {text})"
        if self.if_low:
            text += f" + {spell(self.if_low)} * ({spell(1)} - height / {spell(MID_HEIGHT)})"
        return f"{most}({spell(0)}, {text})" if self.offset < 0 or self.if_low else text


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

    def says_go(self, rule: Rule | TextbookRule) -> Flags:
        cases = self.situations
        if isinstance(rule, TextbookRule):
            return cases.says_go(rule.t_b(self.angle), rule.margin)
        height = cases.height if rule.if_low else MID_HEIGHT
        go = cases.says_go(rule.t_b(self.angle, height), rule.margin)
        if rule.coverage:
            go &= rule.coverage.holds(height=cases.height, T=cases.time, boost=cases.boost)
        return go

    def goes(self, rule: Rule | TextbookRule) -> tuple[int, int]:
        """How often the rule says go wrongly, and how often rightly."""
        return self.tally(self.says_go(rule))

    def tally(self, go: Flags) -> tuple[int, int]:
        """How many of these goes are wrong, and how many right."""
        return int((go & ~self.reachable).sum()), int((go & self.reachable).sum())

    def score(self, go: Flags) -> dict[str, Any]:
        """A row of a table of scores."""
        scores = score(*self.tally(go), self.reachable.sum())
        return {name: value.item() for name, value in scores.items()}

    def bins(self, count: int) -> NDArray[np.intp]:
        """Each situation's place among equal bands of angle, from 0 to half a turn."""
        return np.minimum((self.angle * count / np.pi).astype(np.intp), count - 1)
