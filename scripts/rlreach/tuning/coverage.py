"""The range of situations that a log has tried, outside which its rule says no."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from rlreach.tuning.situations import Flags, Numbers, Situations

STRAYS = 2  # attempts at each end, which are too few to vouch for what lies between them
FULL_TANK = 100.0

Span = tuple[float, float]


@dataclass(frozen=True)
class Coverage:
    """The least and the most of each: in rad, uu, s from now, and percent."""

    angle: Span
    height: Span
    T: Span
    boost: Span

    def holds(self, **values: ArrayLike) -> Flags:
        """Whether each of the values given, by name, lies in its span."""
        inside = np.array(True)
        for name, value in values.items():
            low, high = getattr(self, name)
            inside = inside & np.greater_equal(value, low) & np.less_equal(value, high)
        return inside


def coverage_of(attempts: Situations, angle: Numbers) -> Coverage:
    """More boost is never a risk. A log without a column of it holds whatever tanks the bot had."""
    least_boost = _span(attempts.boost, 5)[0] if "boost" in attempts.varied else 0.0
    spans = _span(angle, 0.05), _span(attempts.height, 50), _span(attempts.time, 0.05)
    return Coverage(*spans, (least_boost, FULL_TANK))


def _span(values: Numbers, step: float) -> Span:
    """The ends are rounded outwards, to whole steps."""
    low, high = np.sort(values)[[STRAYS, -1 - STRAYS]] / step
    return round(float(np.floor(low) * step), 2), round(float(np.ceil(high) * step), 2)
