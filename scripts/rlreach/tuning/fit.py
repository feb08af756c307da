"""The search for the best rule by angle, and by height too."""

import functools
import itertools
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rlreach.tuning.coverage import coverage_of
from rlreach.tuning.edges import ANY_THRUST, PAST_THE_EDGE, Edges
from rlreach.tuning.rates import count_goes
from rlreach.tuning.rules import Rule, Trial, lowness
from rlreach.tuning.situations import Numbers

# A rule's constants are whole hundredths of a second. These are where the search starts.
SLOPES, OFFSETS, CAPS = range(0, 101, 5), range(-60, 121, 5), range(20, 161, 5)
IF_LOWS = range(0, 31, 5)
NO_CAP = 1000
CAP_PRICE = 0.03  # the share of the true goes that a cap must win, to be more than luck
RUNG = 2.5  # between the t_b at which goes are counted, to estimate any rule's
RUNG_COUNT = 81
ANGLE_BINS = 36
FINALISTS = 100
MOST_FITTED = 100_000  # situations; so few constants need no more

# The best of many rules was lucky in its false goes, so it keeps some standard errors in hand. A
# log's counts are so small that two would give up many aerials.
ERRORS_IN_HAND, LOG_ERRORS_IN_HAND = 2.0, 0.5


class Place(NamedTuple):
    slope: int
    offset: int
    cap: int
    if_low: int
    margin: int  # an index among the candidates


def fit_rule(
    trial: Trial,
    margins: Numbers,
    max_false_go: float,
    is_log: bool = False,
    by_height: bool = False,
) -> Rule | None:
    """The rule with the most true goes within the limit, or None if no rule keeps to it.

    The rule for a log also stays within what the log has tried.
    """
    search = _Search(trial, margins, max_false_go, is_log)
    merit = functools.cache(search.merit)
    finalists = (place for low in (IF_LOWS if by_height else [0]) for place in search.leaders(low))
    best = max(finalists, key=merit, default=None)
    if best is None:
        return None
    # The estimate blurs a sharp optimum, so climb the last steps.
    while merit(step := max(_around(best, margins.size), key=merit)) > merit(best):
        best = step
    if not merit(best)[0]:
        return None
    coverage = coverage_of(trial.situations, trial.angle) if is_log else None
    return replace(search.rule_at(best), coverage=coverage)


class _Search:
    def __init__(self, trial: Trial, margins: Numbers, max_false_go: float, is_log: bool) -> None:
        self.trial, self.margins = trial, margins
        self.max_false_go = max_false_go
        self.bins = trial.bins(ANGLE_BINS)
        self.edges = Edges(trial, self.bins) if is_log else None
        self.bands = self.edges.band_of_bin if self.edges else np.zeros(ANGLE_BINS, np.intp)

    def rule_at(self, place: Place) -> Rule:
        slope, offset, cap, if_low = (hundredths / 100 for hundredths in place[:-1])
        cap = cap if slope * math.pi + offset > cap else math.inf
        return Rule(slope, offset, float(self.margins[place.margin]), cap, if_low)

    def merit(self, place: Place) -> tuple[float, int]:
        """What the model itself makes of a rule: most true goes first, and then fewest false."""
        rule = self.rule_at(place)
        wrongly, rightly = self.trial.goes(rule)
        holds = self._within_limit(wrongly, rightly) and (not self.edges or self.edges.tried(rule))
        return (_worth(rightly, rule.cap < math.inf), -wrongly) if holds else (0, 0)

    def leaders(self, if_low: int) -> list[Place]:
        """The rules that lead by estimate, and ever fewer of those behind in case they fail."""
        margins = np.append(self.margins, ANY_THRUST) if self.edges else self.margins
        goes = self._estimate_goes(if_low, margins)
        false_goes, true_goes = goes[..., : self.margins.size].sum(axis=1)
        within = self._within_limit(false_goes, true_goes)
        if self.edges:
            tried = goes.sum(axis=0)
            within &= (tried[..., -1:] - tried[..., :-1] >= PAST_THE_EDGE).all(axis=0)
        if not within.any():
            return []
        worth = _worth(true_goes, _shapes()[:, 2:] != NO_CAP)
        ranking = np.lexsort((false_goes[within], -worth[within]))
        chosen = ranking[np.unique(np.geomspace(1, ranking.size, FINALISTS).astype(int)) - 1]
        return [
            Place._make([*_shapes()[shape].tolist(), if_low, margin])
            for shape, margin in np.argwhere(within)[chosen].tolist()
        ]

    def _within_limit(self, false_goes: Any, true_goes: Any) -> Any:
        in_hand = (LOG_ERRORS_IN_HAND if self.edges else ERRORS_IN_HAND) * np.sqrt(false_goes)
        allowed = self.max_false_go * (false_goes + true_goes)
        return (true_goes > 0) & (false_goes + in_hand <= allowed)

    def _estimate_goes(self, if_low: int, margins: Numbers) -> NDArray[np.int32]:
        """By [wrongly or rightly, band, shape, margin], from each bin's nearest rung."""
        trial, rungs = self.trial, np.arange(RUNG_COUNT) * RUNG / 100
        shifts = _in_rungs(if_low * lowness(trial.situations.height)) if if_low else None
        counts = count_goes(
            trial.situations, trial.reachable, self.bins, ANGLE_BINS, rungs, margins, shifts=shifts
        ).astype(np.int32)
        slope, offset, cap = _shapes().T
        total = np.zeros((2, self.bands.max() + 1, slope.size, margins.size), np.int32)
        for place in np.unique(self.bins):
            t_b = np.clip(slope * trial.angle[self.bins == place].mean() + offset, 0, cap)
            total[:, self.bands[place]] += counts[:, place].take(_in_rungs(t_b), 1, mode="clip")
        return total


def _worth(true_goes: Any, is_capped: Any) -> Any:
    return true_goes * (1 - CAP_PRICE * is_capped)


def _in_rungs(hundredths: Numbers) -> NDArray[np.intp]:
    return np.rint(hundredths / RUNG).astype(np.intp)


@functools.cache
def _shapes() -> NDArray[np.intp]:
    """A slope, an offset and a cap in each row, with the plainest first so that they win ties."""
    rows = itertools.product([NO_CAP, *CAPS], SLOPES, sorted(OFFSETS, key=abs))
    return np.array(
        [
            (slope, offset, cap)
            for cap, slope, offset in rows
            if cap == NO_CAP or offset < cap < offset + slope * math.pi
        ]
    )


def _around(place: Place, margin_count: int) -> Iterator[Place]:
    """A steeper line needs a lower offset, so the two move together."""
    for margin in range(max(0, place.margin - 1), min(margin_count, place.margin + 2)):
        for slope, offset in itertools.product(_near(place.slope, 2), _near(place.offset, 4)):
            yield place._replace(slope=max(0, slope), offset=offset, margin=margin)
        for tilt in _near(0, min(5, place.slope)):  # rules that cross at 1 rad often tie
            yield Place(place.slope + tilt, place.offset - tilt, place.cap, place.if_low, margin)
        for cap in _near(place.cap, 4):
            yield place._replace(cap=max(0, cap), margin=margin)


def _near(value: int, reach: int) -> range:
    return range(value - reach, value + reach + 1)
