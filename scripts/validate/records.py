"""Outcomes simulated in RocketSim, from the folder RLREACH_RECORDS or else tests/data."""

import os
import sys
from pathlib import Path

import pandas as pd

DATA = Path(__file__).resolve().parents[2] / "tests" / "data"
OUTCOMES = ["reached", "miss", "boost_used", "earliest"]  # the other columns are inputs


def read_table(path: str, holds: str) -> pd.DataFrame:
    """A CSV file that the user gave."""
    try:
        return pd.read_csv(path)
    except (OSError, ValueError) as error:
        sys.exit(f"Cannot read the {holds} in {path}: {error}")


def read_records(name: str) -> pd.DataFrame:
    path = Path(os.environ.get("RLREACH_RECORDS") or DATA) / f"{name}.csv"
    if not path.is_file():
        sys.exit(f"There is no {path}. `make record RECORDS={path.parent}` writes it.")
    return pd.read_csv(path)
