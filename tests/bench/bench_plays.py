"""The speed of plays: a driving car's step beside RocketSim's, the search, and a whole map.

RocketSim is timed at its best: one Octane, a sleeping ball, and many ticks in one call.
"""

import os
import subprocess

import RocketSim as rs
from timing import CHECKOUT, PROGRAM, fastest, show

import rlreach
from record.simulator import empty_arena, place_car
from record.starts import on_floor
from validate.plays import is_reachable, read_rollouts

OUR_TICKS, THEIR_TICKS = 300_000, 50_000
STEERING = {"on the floor": 0.5, "over ramps and walls too": 0.1}
START = {"car_y": -2000, "yaw_deg": 90, "speed": 1000, "boost": 50}
CELLS = {"target_x": "-3960:3960:80", "target_y": "-4950:4950:100", "target_z": "93:1893:75"}
CELLS |= {"T": "1:4:1"}


def widest_isa():
    def runs(isa):
        solve = [PROGRAM, "solve", "target_z=100", "T=1"]
        done = subprocess.run(solve, capture_output=True, env=os.environ | {"RLREACH_ISA": isa})
        return done.returncode == 0

    return next(filter(runs, ["avx512", "avx2", "baseline"]))


def stepping(program, steer):
    """The car ticks a second, of our step and of RocketSim's."""
    command, arena = [program, str(OUR_TICKS), str(steer)], empty_arena("soccar")
    car_ticks, last_speed = map(float, subprocess.check_output(command).split())
    assert last_speed > 100, "the cars have stopped driving"

    def place():
        car = place_car(arena, on_floor(0, 0, 0, 0) | {"boost": 0})
        car.set_controls(rs.CarControls(throttle=1, steer=steer))

    ours, theirs = fastest(
        lambda: subprocess.check_output(command), lambda: arena.step(THEIR_TICKS), before=place
    )
    return car_ticks / ours, THEIR_TICKS / theirs


def main():
    print("Plays")
    program = f"build/tests/bench/drive_cars.{widest_isa()}"
    subprocess.run(["make", "-s", "-C", CHECKOUT, program], check=True)
    for where, steer in STEERING.items():
        ours, theirs = stepping(CHECKOUT / program, steer)
        figure = f"{ours / 1e6:.1f} against {theirs / 1e6:.2f}: {ours / theirs:.0f}×"
        show(f"million car ticks a second, {where}", figure, "at least 50×")

    rows = read_rollouts(quick=False)
    (seconds,) = fastest(lambda: is_reachable(rows, threads=1), rounds=3)
    show("rollouts settled a second, on one core", f"{len(rows) / seconds:.0f}", "at least 1000")

    for maps in "reachable", "reachable,shot,take_off,boost_used":
        config = START | CELLS | {"model": "flown", "maps": maps}
        (seconds,) = fastest(
            lambda config=config: rlreach.sweep(config, threads=2, progress=False), rounds=1
        )
        what = "`reachable`" if maps == "reachable" else "all four maps"
        show(f"a million cells of {what}, on two cores", f"{seconds:.1f} s", "under 60 s")


if __name__ == "__main__":
    main()
