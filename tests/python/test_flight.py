import io

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import rlreach
from program import CHECKOUT, run
from record.aerial_cases import TARGET, aerials
from validate.flown import solve_flown

AERIAL = {"speed": 1400, "target_x": 2500, "target_z": 900, "T": 2}
MISS = AERIAL | {"boost": 2}
CRASH = {"car_z": 100, "car_vz": -700, "target_z": 300, "T": 2, "boost_accel": 2000}


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def words(case):
    return [f"{name}={value}" for name, value in case.items()]


def test_fly_gives_the_flight_behind_each_verdict():
    cases = aerials("spin, skid, late burn", 150, seed=3)
    answers = solve_flown(cases)
    assert {0, 32, 64} <= set(answers["reason"])
    for index, case in enumerate(cases.to_dict("records")):
        flight = rlreach.fly(**case)
        assert len(flight) == round(case["T"] * 120) + 1
        assert all(flight.attrs[name] == values[index] for name, values in answers.items())
        if np.isfinite(flight.attrs["miss"]):
            end = flight[["x", "y", "z"]].to_numpy()[-1]
            miss = np.linalg.norm(end - [case[name] for name in TARGET])
            assert miss == pytest.approx(flight.attrs["miss"], abs=0.01)


@pytest.mark.parametrize(
    ("case", "verdict"),
    [
        (AERIAL, "Arrives"),
        (MISS, "Misses"),
        (CRASH, "touches the arena at tick"),
        (AERIAL | {"T": 0.5}, "Out of reach"),
        (AERIAL | {"T": 0}, "No time"),
        (AERIAL | {"target_z": 2500}, "outside the arena"),
    ],
)
def test_the_command_prints_the_same_flight(case, verdict):
    done = run("fly", *words(case))
    assert verdict in done.stderr
    printed = pd.read_csv(io.StringIO(done.stdout))
    traces = pd.read_csv(CHECKOUT / "tests" / "data" / "flight_traces.csv", nrows=0)
    assert ["trace", *printed.columns] == list(traces.columns)
    assert printed.astype("float32").equals(rlreach.fly(**case).astype("float32"))


@pytest.mark.parametrize(
    ("change", "message"),
    [({"T": [1, 2]}, "single value"), ({"model": "game"}, "flown"), ({"sped": 3}, "speed")],
)
def test_bad_input_is_refused(change, message):
    with pytest.raises(rlreach.InputError, match=message):
        rlreach.fly(**AERIAL | change)
    done = run("fly", *words(AERIAL | change), status=2)
    assert message in done.stderr
    assert not done.stdout


def test_an_absolute_clock_gives_the_same_flight():
    assert rlreach.fly(**AERIAL | {"now": 1e5, "T": 1e5 + 2}).equals(rlreach.fly(**AERIAL))


def lines_of(ax):
    return {line.get_label(): line.get_xydata() for line in ax.lines}


def test_the_picture_marks_the_burns_in_both_views():
    flight = rlreach.fly(**AERIAL)
    above, side = rlreach.plot(flight)
    assert "Arrives" in above.figure.get_suptitle()
    np.testing.assert_array_equal(lines_of(above)["path"], flight[["y", "x"]])
    np.testing.assert_array_equal(lines_of(side)["path"], flight[["x", "z"]])
    burnt = flight.boost.diff() < 0
    marked = ~np.isnan(lines_of(side)["burn"][:, 0])
    np.testing.assert_array_equal(marked, burnt | burnt.shift(-1, fill_value=False))


def test_the_picture_shows_a_touch_and_takes_a_table_from_a_file():
    flight = rlreach.fly(**CRASH)
    side = rlreach.plot(flight)[1]
    assert "touches the arena" in side.figure.get_suptitle()
    assert len(lines_of(side)["path"]) == flight.attrs["touch_tick"] + 1
    read_back = pd.read_csv(io.StringIO(run("fly", *words(AERIAL | {"T": 0})).stdout))
    assert len(lines_of(rlreach.plot(read_back)[0])["path"]) == 1
    with pytest.raises(rlreach.InputError, match="must be a flight"):
        rlreach.plot(pd.DataFrame({"x": [1]}))
