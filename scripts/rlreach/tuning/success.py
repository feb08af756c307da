"""Where a bot fails: its success rate in bands of what makes an aerial hard."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from rlreach.tuning.rates import rate
from rlreach.tuning.rules import Trial
from rlreach.tuning.situations import Numbers


class Quantity(NamedTuple):
    heading: str  # in the report
    label: str  # in the picture
    width: float  # of a band


QUANTITIES = {
    "angle": Quantity("angle", "turn_angle (°)", 30),
    "height": Quantity("height", "height (uu)", 300),
    "T": Quantity("T", "T (s)", 0.5),
    "thrust": Quantity("thrust", "thrust needed (share of boost_accel)", 0.2),
}
MOST_BANDS = 8  # past which the bands are widened
MOST_THRUST = 1.0  # all that need more share one band


def success_rates(trial: Trial) -> pd.DataFrame:
    """A row for each band, `from` its start up `to` its end, of each quantity."""
    situations = trial.situations
    if not situations.count:
        return pd.DataFrame()
    values = {
        "angle": np.minimum(np.degrees(trial.angle), 179),
        "height": situations.height,
        "T": situations.time,
        "thrust": np.minimum(situations.thrust_needed(), MOST_THRUST),
    }
    rates = pd.concat(
        [_by_band(name, values[name], trial) for name in QUANTITIES], ignore_index=True
    )
    rates.loc[(rates["quantity"] == "thrust") & (rates["from"] >= MOST_THRUST), "to"] = np.inf
    return rates


def _by_band(quantity: str, values: Numbers, trial: Trial) -> pd.DataFrame:
    width = QUANTITIES[quantity].width
    while np.ptp(values) > (MOST_BANDS - 1) * width:
        width *= 2
    # The rounding keeps a value that is on an edge, such as 0.6 / 0.2, in the band above it.
    bands, place = np.unique(np.floor((values / width).round(6)), return_inverse=True)
    attempts, successes = np.bincount(place), np.bincount(place, trial.reachable).astype(int)
    edges = {"from": (bands * width).round(6), "to": ((bands + 1) * width).round(6)}
    counts = {"attempts": attempts, "successes": successes}
    return pd.DataFrame(
        {"quantity": quantity} | edges | counts | rate("success", successes, attempts)
    )
