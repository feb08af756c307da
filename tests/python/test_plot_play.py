"""Pictures of plays and of their maps."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import xarray as xr

import rlreach
from program import run
from record.simulator import run_controls
from record.starts import on_floor
from rlreach.plotting.colours import paint
from rlreach.plotting.moves import moves_of
from validate.replay import controls_of

RUN_UP = {"speed": 1400, "boost": 33, "target_x": 1000, "target_z": 800, "T": 2.5}
PATHS = ["driving", "reversing", "sliding", "in the air"]


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def lines_of(ax):
    return {line.get_label(): line.get_xydata() for line in ax.lines}


def scripted(*legs):
    """A play's rows, for some ticks of one set of controls after another in RocketSim."""
    columns = ["throttle", "steer", "pitch_input", "yaw_input", "roll_input", "jump"]
    idle = dict.fromkeys([*columns, "boost_input", "handbrake"], 0)
    play = pd.DataFrame([idle | held for ticks, held in (*legs, (1, {})) for _ in range(ticks)])
    states = run_controls(on_floor(0, 0, 0, -500) | {"boost": 50}, controls_of(play))
    vectors = [(s.pos, s.vel, s.rot_mat.forward, s.rot_mat.up) for s in states]
    names = [kind + axis for kind in ("", "v", "f", "u") for axis in "xyz"]
    play[names] = [[part for vector in row for part in vector.as_tuple()] for row in vectors]
    return play.assign(tick=play.index, boost=[state.boost for state in states])


def test_each_move_is_read_from_the_rows():
    play = scripted(
        (20, {"throttle": -1}),
        (100, {"boost_input": 1}),
        (20, {"throttle": 1, "steer": 1, "handbrake": 1}),
        (10, {"jump": 1}),
        (10, {}),
        (20, {"jump": 1, "pitch_input": -1}),
    )
    moves = moves_of(play, "soccar")
    assert (moves[PATHS].sum(axis=1) == 1).all()
    assert moves[PATHS].idxmax(axis=1)[[10, 110, 130, 150]].tolist() == [
        "reversing",
        "driving",
        "sliding",
        "in the air",
    ]
    ticks = {name: np.flatnonzero(moves[name]).tolist() for name in ("boosting", "jump", "dodge")}
    assert ticks == {"boosting": [*range(20, 120)], "jump": [140], "dodge": [160]}
    assert not moves_of(play[145:], "soccar").jump.any()  # it is still held, and not pressed again
    assert {*PATHS, *ticks} <= lines_of(rlreach.plot(play)[0]).keys()


def test_a_car_on_a_wall_is_driving():
    wall = {"car_x": 4079, "car_z": 900, "yaw_deg": 90, "roll_deg": 90, "speed": 1000}
    play = rlreach.play(**wall, target_x=4079, target_y=500, target_z=900, T=0.5)
    assert moves_of(play, "soccar").driving.all()


def test_both_views_show_the_whole_path_and_the_verdict():
    play = rlreach.play(**RUN_UP)
    above, side = rlreach.plot(play)
    assert play.attrs["verdict"] in above.figure.get_suptitle()
    for ax, view in (above, ["y", "x"]), (side, ["x", "z"]):
        drawn = np.stack([line for name, line in lines_of(ax).items() if name in PATHS])
        np.testing.assert_array_equal(np.nanmax(drawn, axis=0), play[view])
        assert all(ax.viewLim.contains(*point) for point in play[view].to_numpy())


def test_the_ball_is_drawn_before_and_after_the_hit():
    play = rlreach.play(**RUN_UP)
    ball = np.linspace([900, -2000, 93], [1100, 2000, 1500], 601)
    play.attrs |= {"ball": ball, "hit_tick": 300}
    above = rlreach.plot(play)[0]
    np.testing.assert_array_equal(lines_of(above)["ball, before the hit"], ball[:301, 1::-1])
    np.testing.assert_array_equal(lines_of(above)["ball, after the hit"], ball[300:, 1::-1])
    assert above.viewLim.contains(2000, 1100)
    play.attrs["hit_tick"] = None
    assert len(lines_of(rlreach.plot(play)[0])["ball"]) == len(ball)


def test_the_command_draws_a_play_from_its_file(tmp_path):
    table, picture = tmp_path / "play.csv", tmp_path / "play.png"
    table.write_text(run("play", *(f"{name}={value}" for name, value in RUN_UP.items())).stdout)
    assert "the play, from above" in run("plot", table, "-o", picture).stdout
    assert picture.stat().st_size > 10_000
    rows = pd.read_csv(table)
    assert len(rlreach.plot(rows.head(1))) == 2
    for damaged in rows.drop(columns="vx"), rows.assign(z=np.nan):
        with pytest.raises(rlreach.InputError, match="a play to plot needs"):
            rlreach.plot(damaged)


@pytest.mark.parametrize(
    ("verdict", "values"),
    [("reachable", [True, True, False]), ("shot", [1, 5, 0]), ("boost_used", [0, 9, np.inf])],
)
def test_never_taking_off_is_told_from_never_arriving(verdict, values):
    data = xr.Dataset(
        {"take_off": ("target_x", [np.inf, 0.5, np.inf]), verdict: ("target_x", values)},
        {"target_x": [0, 100, 200]},
    )
    assert paint(data, "take_off").values["on_wheels"].values.tolist() == [True, False, False]
    for shown in data, data.expand_dims(target_y=[0, 100]):
        legend = rlreach.plot(shown, "take_off").figure.legends[0]
        labels = {text.get_text() for text in legend.get_texts()}
        assert labels == {"arrives on its wheels", "unreachable"}
    assert paint(data[["take_off"]], "take_off").blank_means == "unreachable, or on its wheels"
