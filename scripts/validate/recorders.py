"""Tries the recorder's pilots and drivers on the last cases of the recorded files.

Run `python -m validate.recorders` after a change to them. It prints the table of docs/accuracy.md.
"""

from random import Random

import pandas as pd

from record.files import RECORDERS
from validate.records import OUTCOMES, read_records
from validate.table import Table

SAMPLE = 300
# What is compared: a label, the file, its rows, and the outcome whose difference is shown.
SAMPLES = [
    ("aerials from the air", "aerial_flights", "on_ground == 0", "boost_used"),
    ("aerials from the floor", "aerial_flights", "on_ground == 1", "boost_used"),
    ("drives with no aim", "drives_no_aim", "T > 0", "earliest"),
    ("drives at orange", "drives_at_orange", "T > 0", "earliest"),
]


def _recorded_again(name: str, rows: pd.DataFrame) -> pd.DataFrame:
    recorder = next(recorder for recorder in RECORDERS if recorder.name == name)
    cases = rows.drop(columns=OUTCOMES, errors="ignore").to_dict("index")
    again = [recorder.rows((Random(index), case))[0] for index, case in cases.items()]
    return pd.DataFrame(again, rows.index)


def compared() -> Table:
    table = Table(
        "The recorder against the recorded files",
        [
            "Cases",
            "Agreement",
            "Only the file",
            "Only the recorder",
            "Extra",
            "Median",
            "90th percentile",
        ],
    )
    for label, name, which, outcome in SAMPLES:
        old = read_records(name).query(which).tail(SAMPLE)
        new = _recorded_again(name, old)
        gain = new.reached - old.reached
        extras = (new[outcome] - old[outcome]).quantile([0.5, 0.9])
        counts = f"{(gain == 0).mean():.1%}", (gain < 0).sum(), (gain > 0).sum()
        table.add(label, *counts, f"`{outcome}`", *(f"{extra:+.2f}" for extra in extras))
    return table


if __name__ == "__main__":
    print(compared())
