"""What the Python package adds to the C library's time, and what it saves over NumPy."""

import sys
import tempfile
from ctypes import c_void_p
from pathlib import Path

import numpy as np
from timing import CHECKOUT, fastest, run, show

import rlreach
from rlreach.config import Config
from rlreach.library import call, core
from rlreach.locations import NATIVE
from rlreach.plans import Plan

GRID = {
    "model": "ideal",
    "car_z": 300,
    "car_vx": "0:2000:250",
    "target_x": "-3000:3000:50",
    "target_y": "-3000:3000:100",
    "target_z": "100:2000:50",
    "T": "0.5:3.6:0.1",
}
CASES = 10_000_000
FIELD, HEIGHT, VELOCITY, TURN = (-3000, 3000), (100, 2000), (-1300, 1300), (-3, 3)
TARGETS = {"target_x": FIELD, "target_y": FIELD, "target_z": HEIGHT, "T": (0.5, 4)}
STATES = {"car_x": FIELD, "car_y": FIELD, "car_z": HEIGHT, "boost": (0, 100)}
STATES |= {"car_vx": VELOCITY, "car_vy": VELOCITY, "car_vz": VELOCITY}
STATES |= {"pitch": (-1.5, 1.5), "yaw": TURN, "roll": TURN}
SLICES = 720
PLAY_MAPS = ["reachable", "shot", "take_off", "boost_used"]


def bench_sweep():
    plan = Plan(Config(GRID))

    def in_c():
        arrays = [np.empty(variable.shape, variable.dtype) for variable in plan.variables]
        pointers = (c_void_p * len(arrays))(*(array.ctypes.data for array in arrays))
        call(core.rlreach_sweep, plan, pointers, None)

    ours, bare = fastest(lambda: rlreach.sweep(GRID, progress=False), in_c)
    cells = np.prod([v.shape[0] for v in plan.variables if v.dims == (v.name,)])
    figure = f"{bare / ours:.0%} ({ours:.3f} s, {bare:.3f} s)"
    show(f"sweep of {cells / 1e6:.0f} million cells, share of the C call's rate", figure, ">= 90%")


def ideal_in_numpy(T, target_x, target_y, target_z, car_x=0, car_y=0, car_z=300, **state):
    """The default maps of `ideal`, with t_b on auto. What is not given costs no time."""
    to = [target_x - car_x, target_y - car_y, target_z - car_z]
    gap = [to[0], to[1], to[2] + 325 * T * T]
    for axis, name in enumerate(("car_vx", "car_vy", "car_vz")):
        if name in state:
            gap[axis] = gap[axis] - state[name] * T
    ahead, right, up = gap
    if "yaw" in state:
        ahead, right = turned(ahead, right, state["yaw"])
        ahead, up = turned(ahead, up, state["pitch"])
        up, right = turned(up, right, state["roll"])
    aside = np.sqrt(right * right + up * up)
    angle = np.arctan2(aside, ahead)
    alpha = aside / np.maximum(abs(up) / 12, abs(right) / 9)
    turn = np.where(angle * alpha <= 5.5**2, 2 * np.sqrt(angle / alpha), angle / 5.5 + 5.5 / alpha)
    earliest = np.maximum(turn, T - state.get("boost", 100) * 0.03)
    feasible = earliest <= T - np.sqrt(2 / (3175 / 3) * np.sqrt(ahead * ahead + aside * aside))
    return {
        "feasible": feasible,
        "boost_cost": 100 / 3 * np.maximum(T - np.where(feasible, earliest, turn), 0),
        "required_speed": np.sqrt(to[0] ** 2 + to[1] ** 2 + to[2] ** 2) / T,
    }


def turned(first, second, angle):
    cos, sin = np.cos(angle), np.sin(angle)
    return first * cos + second * sin, second * cos - first * sin


def bench_solve(what, ranges):
    random = np.random.default_rng(0)
    cases = {"car_z": 300} | {name: random.uniform(*ends, CASES) for name, ends in ranges.items()}

    def solve():
        return rlreach.solve(model="ideal", progress=False, **cases)

    ours, theirs = solve(), ideal_in_numpy(**cases)
    for name in theirs:
        assert np.isclose(ours[name], theirs[name], rtol=1e-3, atol=1e-3).mean() > 0.9999, name
    seconds, plain = fastest(solve, lambda: ideal_in_numpy(**cases))
    figure = f"{plain / seconds:.1f}x ({seconds:.3f} s, {plain:.3f} s)"
    show(f"solve, 10 million {what}, beside NumPy", figure, ">= 10x")


def bench_tick():
    ticks = np.arange(1, SLICES + 1) / 120
    heights = 93 + 1100 * abs(np.sin(ticks))
    ball = np.column_stack([ticks, 300 * ticks - 900, 400 * ticks, heights])
    car = {"car_x": 100.0, "car_y": -2000.0, "car_z": 17.0, "boost": 60.0}
    car |= {"car_vx": 50.0, "car_vy": 900.0, "car_vz": 0.0, "pitch": 0.0, "yaw": 1.5, "roll": 0.0}

    def tick(settings):
        T, x, y, z = ball.T
        rlreach.solve(**settings, **car, T=T, target_x=x, target_y=y, target_z=z)

    for what, settings, goal in (
        ("ideal", {"model": "ideal"}, "< 100 us"),
        ("game, default maps", {"model": "game"}, "< 100 us"),
        ("game, feasible alone", {"model": "game", "maps": ["feasible"]}, "< 100 us"),
        ("game, a play's four maps", {"model": "game", "maps": PLAY_MAPS}, ""),
        ("game, aimed at a goal", {"model": "game", "aim": "orange"}, ""),
    ):
        calls = [fastest(lambda s=settings: tick(s), rounds=1)[0] for _ in range(2000)]
        show(f"solve, {SLICES} slices, median: {what}", f"{np.median(calls) * 1e6:.0f} us", goal)


def bench_commands(folder):
    huge = GRID | {"t_b": {"from": 0, "to": 1.5, "count": 121}, "maps": ["feasible"]}
    with rlreach.sweep(huge, output=folder / "huge.h5", progress=False) as result:
        cells = result["feasible"].size
    command = [sys.executable, "-m", "rlreach"]
    plot = [*command, "plot", folder / "huge.h5", "-o", folder / "huge.png", "--force"]
    (seconds,) = fastest(lambda: run(*plot), rounds=3)
    show(f"rlreach plot, a file of {cells:.1e} cells", f"{seconds:.2f} s", "< 3 s")
    study = [*command, "thresholds", CHECKOUT / "configs/thresholds.yaml", "-o", folder / "study"]
    (seconds,) = fastest(lambda: run(*study), rounds=1)
    show("rlreach thresholds configs/thresholds.yaml", f"{seconds:.1f} s", "< 30 s")


if __name__ == "__main__":
    print("Python")
    bench_sweep()
    bench_solve("targets of a level car", TARGETS | {"car_vx": (0, 2000)})
    bench_solve("whole states and targets", TARGETS | STATES)
    bench_tick()
    with tempfile.TemporaryDirectory(dir=NATIVE) as scratch:
        bench_commands(Path(scratch))
