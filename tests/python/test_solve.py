import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import rlreach
from program import run

WORKED = {"car_z": 300, "car_vx": 800, "car_vz": 300, "target_x": 1800, "target_z": 700, "T": 2}


def test_numbers_give_numbers():
    found = rlreach.solve(model="ideal", **WORKED, t_b=0.4, maps=["accel", "reason", "feasible"])
    assert found == {"accel": pytest.approx(873.5, abs=0.05), "reason": 8, "feasible": False}
    assert [type(value) for value in found.values()] == [np.float32, np.uint8, np.bool_]


def test_the_default_maps_are_a_configs():
    found = rlreach.solve(model="game", **WORKED)
    assert list(found) == list(rlreach.sweep(model="game", **WORKED))


@pytest.mark.parametrize("model", ["ideal", "game", "flown"])
def test_broadcasting_gives_what_a_sweep_gives(model):
    x, z, T = np.arange(0, 3000, 500), [300, 600, 900], np.float32([1, 1.5, 2, 3])
    given = {
        "model": model,
        "aim": "orange",
        "speed": 900,
        "car_z": 500,
        "pitch": 1,
        "maps": ["reason", "boost_cost"],
    }
    found = rlreach.solve(**given, target_x=x[:, None, None], target_z=np.c_[z], T=T)
    swept = rlreach.sweep(**given, target_x=x, target_z=z, T=T)
    assert len(np.unique(found["reason"])) > 1
    for name, values in found.items():
        np.testing.assert_array_equal(values, swept[name], strict=True)


def test_any_layout_of_an_array_is_read_alike():
    table = np.random.default_rng(0).uniform(300, 1500, (6, 8))

    def cost(heights):
        return rlreach.solve(model="game", target_z=heights, T=2)["boost_cost"]

    expected = cost(table)
    for view in (np.transpose, np.flip, lambda a: a[:, 2], lambda a: a[::2, ::-3]):
        np.testing.assert_array_equal(cost(view(table)), view(expected))
    for same in (table.tolist(), pd.DataFrame(table), table.astype(">f8")):
        np.testing.assert_array_equal(cost(same), expected)


def test_many_cases_agree_with_few():
    heights = np.linspace(100, 2000, 50_000)
    many = rlreach.solve(model="game", target_z=heights, T=2)
    few = rlreach.solve(model="game", target_z=heights[::100], T=2)
    for name in few:
        np.testing.assert_array_equal(many[name][::100], few[name])


def test_no_cases_and_missing_values():
    assert rlreach.solve(model="game", target_z=[], T=2)["feasible"].shape == (0,)
    for heights, reasons in ([400, np.nan], [0, 128]), ([np.nan], [128]):
        found = rlreach.solve(model="game", target_z=heights, T=2, maps="reason")
        assert found["reason"].tolist() == reasons


def test_a_game_clock_may_change_between_calls():
    def cost(**times):
        return rlreach.solve(model="game", target_z=900, **times)["boost_cost"]

    assert cost(T=302, now=300) == cost(T=np.float64(302.5), now=np.float32(300.5)) == cost(T=2)
    assert cost(T=303, now=300) == cost(T=3) != cost(T=2)


def test_posts_may_be_given_as_arrays():
    posts = {"left": np.array([800, 5213, 321.3875]), "right": (-800, 5213, 321.3875)}
    given = {"model": "ideal", "target_x": 2000, "target_z": 93, "T": 2, "maps": ["steer_y"]}
    assert rlreach.solve(**given, aim=posts) == rlreach.solve(**given, aim="orange")


def test_the_program_gives_the_same_numbers_and_words():
    words = [f"{name}={value}" for name, value in WORKED.items()]
    printed = json.loads(run("solve", "model=game", *words, "--json").stdout)["game"]
    found = rlreach.solve(model="game", **WORKED)
    assert found["boost_cost"] == pytest.approx(printed["boost_cost"], rel=1e-6)
    with pytest.raises(rlreach.InputError) as refusal:
        rlreach.solve(model="game", **WORKED, boost=255)
    assert str(refusal.value) in run("solve", "model=game", *words, "boost=255", status=2).stderr


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"target_x": [1, 2], "target_y": [1, 2, 3]}, r"target_x \(2,\), target_y \(3,\)"),
        ({"target_x": ["near"]}, "target_x must be a number"),
        ({"target_x": None}, "target_x"),
        ({"traget_x": 1}, "target_x"),
        ({"yaw": [0, 90]}, "case 1.*yaw_deg"),
        ({"maps": ["miss"]}, "flown"),
        ({"threads": -1}, "threads"),
    ],
)
def test_bad_input_is_a_value_error(given, words):
    with pytest.raises(ValueError, match=words):
        rlreach.solve(model="game", target_z=500, T=2, **given)


def test_imports_wait_until_they_are_needed():
    script = """
import sys, rlreach, rlreach.__main__
assert "numpy" not in sys.modules
rlreach.solve(model="game", target_z=500, T=2)
assert not {"xarray", "pandas", "matplotlib", "h5py"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
