"""How `solve` pairs its arrays, which aims it takes, and how it explains a play or a drive."""

import tracemalloc

import numpy as np
import pytest
import xarray as xr

import rlreach
from program import run
from rlreach import cases

X = xr.DataArray([0, 500, 1000], coords={"x": [1, 2, 3]})
Z = xr.DataArray([400, 700, 1000], dims="z")


def cost(**given):
    return rlreach.solve(model="game", **{"T": 2.5} | given)["boost_cost"]


def test_data_arrays_broadcast_by_name():
    grid = cost(target_x=X.values[:, None], target_z=Z.values)
    assert len(np.unique(grid)) == 9
    np.testing.assert_array_equal(cost(target_x=X, target_z=Z), grid, strict=True)
    np.testing.assert_array_equal(cost(target_z=Z.variable, target_x=X), grid.T, strict=True)
    wide_x, wide_z = xr.broadcast(X, Z)
    np.testing.assert_array_equal(cost(target_x=wide_x, target_z=wide_z.T), grid, strict=True)


def test_data_arrays_on_one_dimension_pair_with_plain_arrays():
    found = cost(target_x=X, target_y=X, target_z=Z.values)
    expected = cost(target_x=X.values, target_y=X.values, target_z=Z.values)
    np.testing.assert_array_equal(found, expected, strict=True)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"target_y": X[::-1]}, "xarray.align"),
        ({"target_y": Z[:1]}, "xarray.align"),
        ({"T": [1, 2, 3]}, "T could lie along any"),
    ],
)
def test_arrays_that_cannot_be_paired_by_name_are_refused(given, cause):
    with pytest.raises(rlreach.InputError, match=cause):
        cost(target_x=X, target_z=Z, **given)


@pytest.mark.parametrize("slab", [7, 100, 5000])
def test_slabs_change_neither_values_nor_the_number_of_a_bad_case(monkeypatch, slab):
    x, z, T = np.ix_(np.linspace(0, 900, 11), np.linspace(300, 900, 20), np.linspace(2, 3, 30))
    whole = cost(target_x=x, target_z=z, T=T)
    monkeypatch.setattr(cases, "SLAB_CASES", slab)
    np.testing.assert_array_equal(cost(target_x=x, target_z=z, T=T), whole, strict=True)
    x[10] = 1e9
    with pytest.raises(rlreach.InputError, match="case 6000: target_x"):
        cost(target_x=x, target_z=z, T=T)


def test_broadcast_inputs_are_not_copied_whole():
    x, z = np.ix_(np.linspace(0, 900, 4000), np.linspace(300, 900, 2000))
    tracemalloc.start()
    found = rlreach.solve(model="ideal", target_x=x, target_z=z, T=2, maps="feasible")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < found["feasible"].size * np.float64().itemsize


@pytest.mark.parametrize("aim", ["orange", "away_from_blue"])
@pytest.mark.parametrize(
    ("model", "arena"), [("ideal", "hoops"), ("game", "hoops"), ("game", "none"), ("flown", "none")]
)
def test_a_named_aim_needs_its_goal(model, arena, aim):
    case = {"model": model, "arena": arena, "target_y": 900, "target_z": 500, "T": 2}
    for call in rlreach.solve, rlreach.sweep:
        with pytest.raises(rlreach.InputError, match=f"`{aim}` needs soccar's goals"):
            call(**case, aim=aim)
    posts = {"left": [300, 3000, 400], "right": [-300, 3000, 400]}
    assert rlreach.solve(**case, aim=posts, maps="contact_y")["contact_y"] < 900


def test_ideal_aims_without_an_arena():
    case = {"model": "ideal", "aim": "orange", "target_z": 500, "T": 2}
    assert rlreach.solve(**case, arena="none") == rlreach.solve(**case)


@pytest.mark.parametrize("model", ["game", "flown"])
@pytest.mark.parametrize(
    ("words", "phrases"),
    [
        ("speed=1000 target_x=1000 target_z=17 T=1", ["and drivable. The simplest shot is `gr"]),
        ("speed=1400 target_x=2500 target_z=900 T=2", ["but not drivable. The simplest shot is"]),
        ("target_z=1900 T=0.5", ["not reachable: no play"]),
        ("target_x=3000 target_z=93 T=101 now=100", ["no play", "there are only 1.00"]),
        ("target_x=500 target_z=-200 T=3", ["the target is outside the arena"]),
        ("target_x=9000 target_z=93 T=9", ["the target is outside the arena"]),
        ("car_x=9000 target_z=93 T=1", ["the car is outside the arena"]),
        ("arena=none car_x=9000 target_x=9000 target_z=1900 T=0.5", ["no play"]),
        ("target_y=5400 target_z=93 T=9 aim=orange", ["in a goal"]),
        ("target_z=93 T=0", ["not after now"]),
    ],
)
def test_a_play_or_its_lack_is_explained(model, words, phrases):
    printed = run("solve", f"model={model}", *words.split()).stdout
    lines = printed.split("  It is ")[1].split("\n\n")[0]
    for line, phrase in zip(lines.splitlines(), phrases, strict=True):
        assert phrase in line


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("target_x=5000 target_z=17 T=2", "2500 uu/s, and the top speed is 2300"),
        ("target_x=4000 target_z=17 T=2 boost=0", "without boost is 1410"),
        ("target_y=5400 target_z=93 T=9 aim=orange", "in a goal"),
    ],
)
def test_a_failed_drive_of_ideal_is_explained_by_its_cause(words, cause):
    printed = run("solve", "model=ideal", *words.split()).stdout
    assert cause in printed.split("Driving there is not possible, because\n")[1].split("\n")[0]
