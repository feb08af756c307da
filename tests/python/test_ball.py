"""A ball as an input: beside RocketSim, in sweeps and tables, on the command line and in plots."""

import json

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import rlreach
from program import run
from validate.ball import BALL, PLACE, read_flights, simulate

VELOCITY = ["target_vx", "target_vy", "target_vz"]
LOB = {"ball_x": 500, "ball_y": 1000, "ball_z": 300, "ball_vy": 400, "ball_vz": 700}
GAME = {"model": "game", "yaw_deg": 90, "speed": 1000}
TIMES = np.arange(1, 31) / 10


def path(ball, T):
    maps = rlreach.solve(model="game", maps=PLACE, T=T, **dict(zip(BALL, ball, strict=True)))
    return np.transpose([maps[name] for name in PLACE])


@pytest.mark.parametrize(
    ("ball", "ticks", "most"),
    [
        pytest.param([0, 0, 900, 300, -200, 0, 3, -4, 2], 720, 0.1, id="bounces with spin"),
        pytest.param([-2000, 0, 93.15, 900, 100, 0, 0, 0, 0], 600, 0.1, id="slides, then rolls"),
        pytest.param([0, 0, 1000, 0, 0, 7000, 9, 0, 0], 240, 0.1, id="the caps and the ceiling"),
        pytest.param([3000, 0, 1000, 2000, 500, 0, 0, 0, 3], 240, 0.1, id="a side wall"),
        pytest.param([2600, 3600, 900, 1200, 1200, 0, 0, 0, 0], 180, 1, id="a corner"),
        pytest.param([0, 4300, 500, 0, 1500, 1000, 0, 0, 0], 120, 0.1, id="the backboard"),
        pytest.param([840, 4600, 400, 0, 1500, 0, 0, 0, 0], 60, 15, id="a post"),
        pytest.param([0, 4500, 93.15, 0, 1200, 0, 0, 0, 0], 180, 15, id="into a goal"),
    ],
)
def test_every_tick_is_near_rocketsims(ball, ticks, most):
    (simulated,) = simulate(np.array([ball], float), ticks, 1)
    predicted = path(ball, np.arange(ticks + 1) / 120)
    assert np.linalg.norm(predicted - simulated, axis=1).max() < most


def test_a_ball_rolls_up_a_ramp_as_in_rocketsim():
    """A grazing contact can come a tick apart, so this holds for most balls and not for each."""
    least, most = np.zeros((2, len(BALL)))
    least[:4], most[:4] = (3000, -3000, 93.15, 1200), (3500, 3000, 93.15, 3000)
    balls = np.random.default_rng(1).uniform(least, most, (60, len(BALL)))
    errors = np.linalg.norm(path(balls.T, 1.5) - simulate(balls, 180, 180)[:, 1], axis=1)
    assert np.median(errors) < 2


def test_between_ticks_the_ball_moves_straight():
    before, between, after = path([0, 0, 500, 1200, 0, 0, 0, 0, 0], np.array([60, 60.25, 61]) / 120)
    np.testing.assert_allclose(between, 0.75 * before + 0.25 * after, atol=1e-3)
    assert after[0] - before[0] > 9


@pytest.mark.parametrize("model", ["ideal", "game"])
def test_a_ball_is_its_predicted_target_with_any_touch(model):
    asked = GAME | {"model": model, "T": TIMES, "pitch": 1, "speed": 600, "car_z": 300}
    maps = ["reason", "drivable", "boost_cost", "approach_x", "contact_z"]
    with_ball = rlreach.solve(**asked, **LOB, maps=maps + PLACE + VELOCITY)
    target = {name: with_ball[name] for name in PLACE + VELOCITY}
    with_target = rlreach.solve(**asked, **target, aim="any", maps=maps + PLACE + VELOCITY)
    np.testing.assert_equal(with_ball, with_target)
    assert 0 < (with_ball["reason"] == 0).sum() < len(TIMES)


def test_a_sweep_has_the_path_over_only_its_own_axes(tmp_path):
    axes = {"car_x": [0, 900], "ball_vx": [-500, 0, 500], "T": TIMES}
    summaries = {
        "highest": {"max": "target_z", "over": ["T"]},
        "met_at": {"value": "target_z", "at_min": "T", "where": "feasible", "over": ["T"]},
    }
    result = rlreach.sweep(GAME | LOB | axes, maps=["feasible", "target_z"], summaries=summaries)
    assert result.target_z.dims == ("ball_vx", "T") and result.attrs["aim"] == "any"
    solved = rlreach.solve(**GAME, **LOB, ball_vx=result.ball_vx, T=result["T"], maps=["target_z"])
    np.testing.assert_equal(result.target_z.values, solved["target_z"])
    assert (result.highest == result.target_z.max("T")).all()
    assert (result.met_at == result.target_z.isel(T=result.feasible.argmax("T"))).all()

    (tmp_path / "again.yaml").write_text(result.attrs["config"])
    run("sweep", tmp_path / "again.yaml", "-o", tmp_path / "again.h5")
    with rlreach.open(tmp_path / "again.h5") as again:
        np.testing.assert_equal(again.target_z.values, result.target_z.values)


def test_many_balls_meet_many_cars_across_blocks():
    axes = {"car_x": "-900:900:300", "ball_vx": "-900:900:4", "T": TIMES}
    first = {"first": {"min": "T", "where": "feasible", "over": ["T"]}}
    result = rlreach.sweep(GAME | LOB | axes, maps=["accel", "feasible"], summaries=first)
    solved = rlreach.solve(**GAME, **LOB, **{name: result[name] for name in axes}, maps=["accel"])
    np.testing.assert_equal(result.accel.values, solved["accel"])
    assert result["first"].broadcast_equals(result["T"].where(result.feasible).min("T"))


def test_a_given_target_stays_a_coordinate():
    result = rlreach.sweep(GAME, target_z=[300, 600], T=2, maps=["target_z", "feasible"])
    assert list(result.data_vars) == ["feasible"] and list(result.target_z) == [300, 600]
    assert "ball_x" not in result.coords and result.attrs["aim"] == "none"


def test_a_table_holds_balls():
    balls = pd.DataFrame([LOB, LOB | {"ball_vy": np.nan}, LOB | {"ball_vz": 0}])
    result = rlreach.sweep(GAME, tables={"shots": balls}, T=TIMES, maps=["target_z", "reason"])
    alone = rlreach.solve(**GAME, **LOB, T=TIMES, maps=["target_z"])
    np.testing.assert_equal(result.target_z.values[0], alone["target_z"])
    assert result.target_z[1].isnull().all() and (result.reason[1] == 128).all()
    assert (result.target_z[2] < 300).all()


@pytest.mark.parametrize(
    ("headers", "guess"),
    [
        (["ball_pos_z", "ball_vel_x"], '"ball_z": "ball_pos_z", "ball_vx": "ball_vel_x"'),
        (["ball_z", "vy"], '"ball_z": "ball_z", "ball_vy": "vy"'),
        (["ball_z", "ball_ang_vel_x"], '"ball_wx": "ball_ang_vel_x"'),
    ],
)
def test_a_ball_under_other_names_is_not_ignored(headers, guess):
    with pytest.raises(rlreach.InputError, match=guess):
        rlreach.sweep(GAME, tables={"shots": pd.DataFrame([[300, 1]], columns=headers)}, T=1)


def test_the_command_shows_a_predicted_target_only():
    def answer(*words):
        return json.loads(run("solve", "model=game", "T=1", "--json", *words).stdout)["game"]

    assert answer("ball_z=1000")["target_z"] == pytest.approx(676, abs=2)
    assert "target_z" not in answer("target_z=1000")


def test_a_no_is_explained_for_the_ball_at_that_time():
    def said(time):
        return run("solve", "model=game", "ball_y=4500", "ball_z=93", "ball_vy=2000", time).stdout

    assert "not reachable: no play" in said("T=0.1")
    assert "not reachable, because the ball is already in a goal" in said("T=1")


def test_a_table_of_flights_without_outcomes_is_refused(tmp_path):
    pd.DataFrame([LOB]).to_csv(tmp_path / "flights.csv")
    with pytest.raises(SystemExit, match="x2, y2 and z2"):
        read_flights(str(tmp_path / "flights.csv"))


def legend_of(**config):
    ax = rlreach.plot(rlreach.sweep(GAME | LOB | config))
    plt.close(ax.figure)
    return ax, [text.get_text() for text in ax.figure.legends[0].get_texts()]


def test_a_sweep_over_the_balls_place_is_drawn_in_the_arena():
    ax, legend = legend_of(ball_x="-3000:3000:500", ball_y="-4000:4000:500", T=2, maps=["feasible"])
    assert "car and its heading" in legend and ax.get_aspect() == 1


def test_a_sweep_over_the_cars_place_marks_the_ball():
    _, legend = legend_of(car_x="-3000:3000:500", car_y="-4000:4000:500", T=2, maps=["feasible"])
    assert "ball" in legend


def test_one_ball_over_time_is_a_timeline():
    ax, _ = legend_of(T=TIMES, maps=["feasible", "drivable", "target_z"])
    heights = rlreach.solve(**GAME, **LOB, T=TIMES, maps=["target_z"])["target_z"]
    np.testing.assert_equal(ax.lines[0].get_ydata(), heights)
