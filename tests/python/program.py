"""Runs the C program, for the tests of its commands and files."""

import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
import xarray as xr

from rlreach.locations import PROGRAM

CHECKOUT = Path(__file__).resolve().parents[2]
ON_WINDOWS = sys.platform == "win32"
needs_unix = pytest.mark.skipif(ON_WINDOWS, reason="it needs Unix's signals, limits or tools")

# Maps of several shapes, every kind of summary both small and large, and a table with a gap.
MIXED = """
model: ideal
tables: {state: states.csv}
target_x: "-1000:3000:50"
target_y: "-900:900:100"
target_z: "300:1500:100"
T: "1:3.5:0.25"
t_b: "0:1:0.25"
maps: [feasible, reason, required_speed, boost_cost, contact_x]
summaries:
  reachable: {any: feasible, over: [T, t_b]}
  ways: {count: feasible, over: [t_b]}
  coverage: {share: feasible, over: [target_x, target_y, T]}
  earliest: {min: T, where: feasible, over: [T, t_b, target_y]}
  latest: {max: t_b, where: feasible, over: [t_b]}
  hardest: {max: accel, where: feasible, over: [state, target_x]}
  typical: {mean: accel, where: feasible, over: [target_x, target_y, target_z]}
  usual: {mean: boost_cost, where: feasible, over: [t_b]}
  first_cost: {value: boost_cost, at_min: t_b, where: feasible, over: [t_b]}
  winner: {value: state, at_min: T, where: feasible, over: [state, T, t_b]}
  why: {value: reason, at_max: T, over: [T, t_b]}
  total: {count: drivable, over: [state, target_x, target_y, target_z, T, t_b]}
"""
FEW_FLIGHTS = ["model=flown", "target_x=0:3000:500", "target_y=0,400", "t_b=0,0.3"]


def mixed_config(folder):
    (folder / "states.csv").write_text("car_z,speed,pitch\n300,0,0.9\n400,,0\n17,900,0\n")
    (folder / "mixed.yaml").write_text(MIXED)
    return folder / "mixed.yaml"


def run(*words, status=0, **options):
    command = [PROGRAM, *map(str, words)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, **options)
    assert done.returncode == status, done.stderr
    return done


def load(path):
    return xr.load_dataset(path, engine="h5netcdf")


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def run_python(script, *words, status=0, **options):
    """Runs a script in an interpreter of its own, for what would harm or outlast the tests'."""
    command = [sys.executable, "-c", textwrap.dedent(script), *map(str, words)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, **options)
    assert done.returncode == status, done.stderr
    return done
