"""The outcomes that were simulated in RocketSim, from tests/data."""

from pathlib import Path

import pandas as pd

DATA = Path(__file__).resolve().parents[2] / "tests" / "data"
OUTCOMES = ["reached", "miss", "boost_used", "earliest"]  # the other columns are inputs


def read_records(name: str) -> pd.DataFrame:
    return pd.read_csv(DATA / f"{name}.csv")
