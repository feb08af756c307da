"""What must hold of `feasible` whatever the fit: more never hurts, and left is as good as right."""

import numpy as np
import pandas as pd
import pytest

import rlreach
from record.aerial_cases import KINDS, aerials
from validate.close_calls import PLACES, close_calls
from validate.midway import midway_aerials

SEED = 7
MOST_LOST = {"game": 0.001, "flown": 0.005}
CASES = {"game": 20_000, "flown": 1_000}
MIRRORED = ["car_y", "car_vy", "target_y", "yaw", "roll", "car_wx", "car_wz", "dodge_right"]
MIRRORED += ["last_steer", "last_yaw", "last_roll"]
NEAR = {"target_x": "-600:900:15", "target_y": "-600:600:40", "target_z": "40:800:20"}
GRIDS = {
    "at rest": NEAR | {"T": [0.6, 1.2, 2]},
    "at top speed": NEAR | {"car_x": -2760, "speed": 2300, "T": 1.2},
    "in the air": NEAR | {"car_z": 500, "car_vz": 300, "pitch": 0.5, "T": [0.6, 1.6]},
    "by a goal": {"car_y": 4200, "yaw_deg": 70, "speed": 800, "T": [1, 1.6]}
    | {"target_x": "-300:1500:20", "target_y": "4600:5800:30", "target_z": "40:1000:30"},
}


def solve(model, cases, name="feasible"):
    columns = {column: cases[column].to_numpy(float) for column in cases}
    return rlreach.solve(model=model, maps=name, **columns)[name]


def draw(kind, count):
    if kind == "midway":
        # A burn that cannot be stopped makes an empty tank a real advantage.
        cases = midway_aerials(count // 200 + 20, 40, SEED)
        return cases.assign(tolerance=50, boost_time=0, last_boost=0)
    if kind == "near a surface":
        return pd.concat(close_calls(place, count // 10, SEED) for place in PLACES)
    # A given t_b fails with any change that lengthens the turn.
    return aerials(kind, count // 10 if kind == "10 to 60 s" else count, SEED).drop(columns="t_b")


def pairs(cases):
    """Cases, each with the same ones given more."""
    yield cases, cases.assign(boost=np.minimum(cases.boost + 2, 100))
    yield cases, cases.assign(boost=100)
    yield cases, cases.assign(tolerance=cases.tolerance + 5)
    yield cases, cases.assign(tolerance=cases.tolerance + 50)
    yield (
        pd.concat([cases.assign(jumps=0), cases.assign(jumps=1)]),
        pd.concat([cases.assign(jumps=1), cases.assign(jumps=2)]),
    )


@pytest.mark.parametrize("model", MOST_LOST)
@pytest.mark.parametrize("kind", [*KINDS, "midway", "near a surface"])
def test_more_loses_few_yeses_and_a_mirror_loses_none(model, kind):
    cases = draw(kind, CASES[model])
    for less, more in pairs(cases):
        kept = solve(model, more[solve(model, less)])
        assert len(kept) > 0
        assert (~kept).sum() <= max(MOST_LOST[model] * len(kept), 1)
    if (model, kind) == ("flown", "10 to 60 s"):
        return  # its pilot rolls one way through a long flight
    mirrored = cases.assign(**{name: -cases[name] for name in MIRRORED if name in cases})
    assert (solve(model, mirrored) == solve(model, cases)).all()


@pytest.mark.parametrize("model", MOST_LOST)
@pytest.mark.parametrize("grid", GRIDS)
def test_more_loses_few_yeses_of_a_fine_grid(model, grid):
    more = {"boost": [0, 2, 10, 40], "tolerance": [20, 30, 50, 120], "jumps": [0, 1, 2]}
    cells = GRIDS[grid] if model == "game" else GRIDS[grid] | {"target_z": [100, 300, 500]}
    for name, values in more.items():
        given = cells | {"boost": 10} | {name: values}
        yes = rlreach.sweep(model=model, maps=["feasible"], progress=False, **given).feasible
        yes = yes.transpose(name, ...).values
        assert (yes[:-1] & ~yes[1:]).sum() < MOST_LOST[model] * yes[:-1].sum()


@pytest.mark.parametrize("model", MOST_LOST)
def test_what_an_empty_tank_reaches_burns_nothing(model):
    cases = draw("little or no boost", 5000).assign(boost=0)
    costs = solve(model, cases[solve(model, cases)].assign(boost=100), "boost_cost")
    assert len(costs) > 500
    assert (costs > 0).mean() < MOST_LOST[model]
