"""Whether a log has tried a rule's edges.

A cautious bot's log has few failures, so the boldest rule would look safe on it. A log shows that
an edge is safe only if it has attempts just past that edge.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from rlreach.reasons import Reason
from rlreach.tuning.rules import Rule, Trial
from rlreach.tuning.situations import Flags

PAST_THE_EDGE = 3  # attempts, in each band
LEAST_BAND_ATTEMPTS = 100
ANGLE_BANDS, HEIGHT_BANDS = 6, 3  # at most; they share the attempts evenly
ANY_THRUST = 10.0  # the largest margin there is
# The tank makes an edge if a burn that starts so much later would empty it in this share.
LATER, TANK_BINDS = 0.3, 0.02  # s, and of the attempts


class Edges:
    """`bins` gives each attempt's bin of angle, which the bands keep whole."""

    def __init__(self, trial: Trial, bins: NDArray[np.intp]) -> None:
        self._trial = trial
        self.band_of_bin = _even_bands(bins, ANGLE_BANDS)
        self._by_angle = self.band_of_bin[bins]
        heights = np.unique(trial.situations.height, return_inverse=True)[1]
        self._by_height = _even_bands(heights, HEIGHT_BANDS)[heights]

    def tried(self, rule: Rule) -> bool:
        """Whether the rule refuses some attempts for their thrust alone, and some for the tank."""
        trial = self._trial
        bands = self._by_height if rule.if_low else np.zeros_like(self._by_height)
        past = trial.says_go(replace(rule, margin=ANY_THRUST)) & ~trial.says_go(rule)
        if not (_in_each(self._by_angle, past) and _in_each(bands, past)):
            return False
        return (
            _in_each(bands, self._runs_dry(rule)) or self._runs_dry(rule, LATER).mean() < TANK_BINDS
        )

    def _runs_dry(self, rule: Rule, later: float = 0) -> Flags:
        cases = self._trial.situations
        t_b = rule.t_b(self._trial.angle, cases.height) + later
        reason = cases.solve("reason", t_b=t_b, margin=max(rule.margin, 1))
        return reason | Reason.TURN.value == (Reason.BOOST | Reason.TURN).value


def _in_each(bands: NDArray[np.intp], chosen: Flags) -> bool:
    return bool(np.bincount(bands, chosen).min() >= PAST_THE_EDGE)


def _even_bands(bins: NDArray[np.intp], most: int) -> NDArray[np.intp]:
    """The band of each bin up to the last that has attempts. No band is empty."""
    sizes = np.bincount(bins)
    count = np.clip(bins.size // LEAST_BAND_ATTEMPTS, 1, most)
    places = (count * (sizes.cumsum() - sizes / 2) / bins.size).astype(np.intp)
    return np.searchsorted(np.unique(places[sizes > 0])[:-1], places)
