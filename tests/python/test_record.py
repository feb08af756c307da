"""Each recorder at a tiny size. A row is true if its controls replay from what was written."""

import math
import os
import subprocess
import sys
from cmath import phase, rect
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
import pytest
import RocketSim as rs

import rlreach
from record.bot_logs import BOTS
from record.files import RECORDERS
from record.manoeuvres import FAMILIES
from record.rollouts import Push
from record.simulator import TouchWatch, run_controls
from record.starts import on_floor
from validate import game
from validate.records import DATA, read_records
from validate.replay import controls_of

BY_NAME = {recorder.name: recorder for recorder in RECORDERS}


def recorded(name, count, folder):
    """The rows of some jobs as they were written, each with the attempt behind it."""
    recorder = BY_NAME[name]
    jobs = recorder.jobs(seed=1, size=count / recorder.full_count)[:count]
    rows, attempts = zip(*(pair for job in jobs for pair in recorder.record(*job)), strict=True)
    written = pd.read_csv(recorder.write(list(rows), folder))
    if name != "rollouts":
        assert list(written) == list(read_records(name))
    return list(zip(written.to_dict("records"), attempts, strict=True))


def vector(row, prefix):
    return np.array([row[prefix + axis] for axis in "xyz"])


def miss(row, state):
    return np.linalg.norm(state.pos.as_numpy() - vector(row, "target_"))


def test_rollouts_replay(tmp_path, monkeypatch):
    monkeypatch.setattr("record.rollouts.MUTATIONS", 1)
    rows = recorded("rollouts", len(FAMILIES), tmp_path)
    assert sorted(row["manoeuvre"] for row, _ in rows) == sorted(4 * list(FAMILIES))
    for row, attempt in rows:
        states = run_controls(row, attempt.controls)
        assert len(attempt.controls) == round(row["T"] * 120)
        assert miss(row, states[-1]) < 0.01
        assert row["boost"] - states[-1].boost == pytest.approx(row["boost_used"], abs=1e-4)
        assert states[1].is_on_ground == row["on_ground"]


def test_a_dodge_goes_further_than_a_drive_without_boost():
    start = on_floor(0, -3000, math.pi / 2, 1400) | {"boost": 0, "jumps": 2}
    ends = {
        name: Push(FAMILIES[name], start, 240, math.pi / 2, 0).furthest(Random(1)).state.pos.y
        for name in ("drive", "flip")
    }
    assert ends["drive"] == pytest.approx(-3000 + 2 * 1410, abs=20)
    assert ends["flip"] > ends["drive"] + 800  # most of 500 uu/s for 2 s


def test_aerials_replay(tmp_path):
    rows = recorded("aerial_flights", 12, tmp_path)
    assert {row["on_ground"] for row, _ in rows} == {row["reached"] for row, _ in rows} == {0, 1}
    for row, flight in rows:
        states, watch = run_controls(row, flight.controls), TouchWatch(not row["on_ground"])
        for state in states[1:]:
            watch.see(state)
        end = math.inf if watch.touched else miss(row, states[-1])
        assert end == pytest.approx(row["miss"], abs=0.1)
        assert row["reached"] == (end <= 50 and len(flight.controls) == round(row["T"] * 120))
        if row["reached"]:
            assert row["boost"] - states[-1].boost == pytest.approx(row["boost_used"], abs=1e-3)


@pytest.mark.parametrize("bot", BOTS)
def test_a_bots_attempts_replay(bot, tmp_path):
    rows = recorded(f"attempts_{bot}", 12, tmp_path)
    assert {row["reached"] for row, _ in rows} == {0, 1}
    for row, attempt in rows:
        assert len(attempt.controls) == round(row["T"] * 120)
        assert row["reached"] == (miss(row, run_controls(row, attempt.controls)[-1]) <= 50)
        presses = np.diff([0, *(controls.jump for controls in attempt.controls)]) > 0
        assert presses.sum() == row["jumps"]


@pytest.mark.parametrize("aim", game.DRIVES)
def test_drives_replay(aim, tmp_path):
    rows = recorded(game.DRIVES[aim], 4, tmp_path)
    assert all(math.isnan(row["earliest"]) == (drive is None) for row, drive in rows)
    arrivals = [(row, drive) for row, drive in rows if drive]
    assert arrivals
    for row, drive in arrivals:
        end = run_controls(row, drive.controls)[-1]
        assert len(drive.controls) == round(row["earliest"] * 120)
        assert row["reached"] == (row["earliest"] <= row["T"])
        case = {name: row[name] for name in row if name.startswith(("car", "target", "T"))}
        maps = ["contact_x", "contact_y", "approach_x", "approach_y"]
        shot = rlreach.solve(model="ideal", aim=aim, maps=maps, **case)
        assert math.hypot(end.pos.x - shot["contact_x"], end.pos.y - shot["contact_y"]) < 51
        if aim != "none":
            approach = complex(shot["approach_x"], shot["approach_y"])
            assert abs(phase(approach / rect(1, end.rot_mat.as_angle().yaw))) < 0.351


def test_a_trace_replays_from_its_own_rows(tmp_path):
    trace = [row for row, _ in recorded("flight_traces", 1, tmp_path)]
    first = trace[0]
    nose, roof = vector(first, "f"), vector(first, "u")
    angles = rs.RotMat(rs.Vec(*nose), rs.Vec(*np.cross(roof, nose)), rs.Vec(*roof)).as_angle()
    case = {f"car_{name}": first[name] for name in ("x", "y", "z", "vx", "vy", "vz")}
    case |= {"yaw": angles.yaw, "pitch": angles.pitch, "roll": angles.roll}
    states = run_controls(case | {"boost": first["boost"]}, controls_of(pd.DataFrame(trace)))
    assert len(trace) == 300
    for row, state in zip(trace, states, strict=True):
        assert state.pos.as_numpy() == pytest.approx(vector(row, ""), abs=0.05)


def record(*arguments):
    scripts = Path(game.__file__).parents[1]
    command = [sys.executable, "-m", "record", *map(str, arguments)]
    environment = os.environ | {"PYTHONPATH": str(scripts)}
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_the_seed_decides_a_folder_that_validation_can_read(tmp_path, monkeypatch):
    name = "drives_no_aim"
    assert record(tmp_path, "--seed", 7, "--size", 0.002, "--only", name).returncode == 0
    assert len(read_records(name)) == len(pd.read_csv(DATA / f"{name}.csv"))
    monkeypatch.setenv("RLREACH_RECORDS", str(tmp_path))
    recorder = BY_NAME[name]
    for seed in (7, 8):
        here = pd.DataFrame(row for job in recorder.jobs(seed, 0.002) for row in recorder.rows(job))
        assert np.allclose(read_records(name), here, equal_nan=True) == (seed == 7)
    with pytest.raises(SystemExit, match="no .*aerial_flights.csv"):
        read_records("aerial_flights")


@pytest.mark.parametrize("size", ["0", "nan"])
def test_a_size_must_be_positive(size, tmp_path):
    assert "above 0" in record(tmp_path, "--size", size).stderr
