"""Each recorder at a tiny size. A row is true if its controls replay from what was written."""

import io
from random import Random

import numpy as np
import pandas as pd
import pytest

from record.manoeuvres import FAMILIES
from record.rollouts import rollouts
from record.simulator import empty_arena, place_car


def as_written(row):
    text = pd.DataFrame([row]).to_csv(index=False, float_format="%.9g")
    return pd.read_csv(io.StringIO(text)).iloc[0].to_dict()


def replayed(row, log):
    """The car's state after each tick."""
    arena = empty_arena("soccar")
    car = place_car(arena, row)
    states = []
    for ticks, controls in log:
        car.set_controls(controls)
        for _ in range(ticks):
            arena.step()
            states.append(car.get_state())
    return states


def miss(row, state):
    return np.linalg.norm(state.pos.as_numpy() - [row[f"target_{axis}"] for axis in "xyz"])


@pytest.mark.parametrize("index", range(len(FAMILIES)), ids=list(FAMILIES))
def test_a_rollout_replays(index, monkeypatch):
    monkeypatch.setattr("record.rollouts.MUTATIONS", 1)
    for row, attempt in rollouts(Random(index), index):
        row = as_written(row)
        states = replayed(row, attempt.log)
        assert len(states) == round(row["T"] * 120)
        assert miss(row, states[-1]) < 0.01
        assert row["boost"] - states[-1].boost == pytest.approx(row["boost_used"], abs=1e-4)
