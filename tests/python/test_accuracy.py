"""The quick part of `make validate`."""

import pandas as pd
import pytest
import RocketSim as rs

import rlreach
from record.simulator import TouchWatch, empty_arena
from record.starts import on_floor
from validate import shots, touches
from validate.driven import Start
from validate.models import MODELS
from validate.replay import controls_of, replay

TOUCH = {"speed": 1000, "target_x": 1000, "target_y": 0, "target_z": 93, "T": 1}


@pytest.mark.parametrize("model", MODELS, ids=lambda model: model.__name__)
def test_the_model_meets_its_goals(model):
    tables = list(model.tables(quick=True))
    assert all(table.rows for table in tables)
    assert [line for table in tables for line in table.shortfalls] == []


def test_a_replay_notices_a_touch():
    case = {"car_z": 200, "car_vz": -900, "pitch": 0, "yaw": 0, "roll": 0, "boost": 50}
    case |= {"on_ground": 0, "target_z": 300, "T": 1}
    flight = rlreach.fly(**case)
    assert replay(case, flight, "soccar").touched
    assert not replay(case, flight, "none").touched


@pytest.mark.parametrize(("ticks", "clears"), [(24, False), (31, False), (38, False), (62, True)])
def test_a_jump_from_a_ramp_is_a_yes_only_where_the_car_gets_clear(ticks, clears):
    """At 1,100 uu/s the curve keeps the wheels on the ramp, whatever the jump does."""
    rolling = [rs.CarControls(throttle=0.02)] * ticks
    car = Start(on_floor(3600, 0, 0, 1100) | {"boost": 100}, rolling).drive()
    case = rlreach.from_rocketsim(car.get_state()) | {"target_x": 3500, "target_z": 1300, "T": 1.8}
    flight, watch = rlreach.fly(**case), TouchWatch(airborne=False)
    controls = controls_of(flight) if clears else [rs.CarControls(jump=True)] * 24
    for pressed in controls:
        car.set_controls(pressed)
        empty_arena("soccar").step()
        watch.see(car.get_state())
    assert flight.attrs["feasible"] == clears
    assert flight.attrs["touch_tick"] == (None if clears else 8)
    assert (watch.airborne and not watch.touched) == clears
    assert clears or not rlreach.solve(model="game", maps="feasible", **case)["feasible"]


def test_a_blind_play_notices_a_goal_and_a_miss():
    start = Start(on_floor(0, 2000, 1.57, 1000) | {"boost": 50}, [rs.CarControls(throttle=1)] * 9)
    set_up = shots.SetUp(
        "orange", start, rs.BallState(pos=rs.Vec(0, 3500, 93.15), vel=rs.Vec(0, 9, 0))
    )
    assert shots.play_blind(set_up, 1.2) == (True, 1)
    assert shots.play_blind(set_up, 0.3) == (False, 1)  # the car rolls into the ball after T


def test_touches_are_scored_by_surface_without_pads_or_gaps(tmp_path, monkeypatch):
    changes = [
        {},
        {"target_x": 3500, "start_surface": "far"},
        {"target_x": 3500, "used_pad": 1},
        {"speed": None},
    ]
    rows = [TOUCH | {"start_surface": "near", "used_pad": 0} | change for change in changes]
    pd.DataFrame(rows).to_csv(tmp_path / "touches.csv", index=False)
    monkeypatch.setenv("RLREACH_TOUCHES", str(tmp_path / "touches.csv"))
    found, hurried = touches.tables(quick=False)
    shares = [["all", "2", "50.0%"], ["far", "1", "0.0%"], ["near", "1", "100.0%"]]
    assert [row[1:4] for row in found.rows] == shares * 2
    assert len(found.shortfalls) == 4
    assert hurried.rows[0][2] == "2"


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ({"target_x": 0, "target_y": 0, "T": 1}, "lacks target_z"),
        (TOUCH | {"pos_x": 100}, "pos_x"),
        (TOUCH | {"used_pad": 1}, "used a pad"),
    ],
)
def test_touches_that_cannot_be_scored_are_refused(tmp_path, row, said):
    pd.DataFrame([row]).to_csv(tmp_path / "touches.csv", index=False)
    with pytest.raises(SystemExit, match=said):
        touches.read_touches(str(tmp_path / "touches.csv"))
