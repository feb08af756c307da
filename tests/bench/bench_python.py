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
SLICES = 720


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


def ideal_in_numpy(target_x, target_y, target_z, T, car_vx):
    """The default maps of `ideal` for a level car at z = 300 with a full tank, and t_b on auto."""
    x, y, z = target_x - car_vx * T, target_y, target_z - 300 + 325 * T * T
    aside = np.sqrt(y * y + z * z)
    angle = np.arctan2(aside, x)
    alpha = aside / np.maximum(abs(z) / 12, abs(y) / 9)
    turn = np.where(angle * alpha <= 5.5**2, 2 * np.sqrt(angle / alpha), angle / 5.5 + 5.5 / alpha)
    earliest = np.maximum(turn, T - 3)
    feasible = earliest <= T - np.sqrt(2 * np.sqrt(x * x + aside * aside) / (3175 / 3))
    return {
        "feasible": feasible,
        "boost_cost": 100 / 3 * np.maximum(T - np.where(feasible, earliest, turn), 0),
        "required_speed": np.sqrt(target_x**2 + target_y**2 + (target_z - 300) ** 2) / T,
    }


def bench_solve():
    random = np.random.default_rng(0)
    ranges = {
        "target_x": (-3000, 3000),
        "target_y": (-3000, 3000),
        "target_z": (100, 2000),
        "T": (0.5, 4),
        "car_vx": (0, 2000),
    }
    cases = {name: random.uniform(*ends, CASES) for name, ends in ranges.items()}

    def solve(threads=0):
        return rlreach.solve(model="ideal", car_z=300, threads=threads, progress=False, **cases)

    ours, theirs = solve(), ideal_in_numpy(**cases)
    for name in theirs:
        assert np.isclose(ours[name], theirs[name], rtol=1e-3, atol=1e-3).mean() > 0.9999, name
    every, one, plain = fastest(solve, lambda: solve(1), lambda: ideal_in_numpy(**cases), rounds=3)
    show("solve, 10 million cases, beside NumPy", f"{plain / every:.1f}x ({every:.3f} s)", ">= 10x")
    show("  on one thread", f"{plain / one:.1f}x ({one:.3f} s)")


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
        ("game", {"model": "game"}, "< 100 us"),
        ("game, feasible alone", {"model": "game", "maps": ["feasible"]}, "< 100 us"),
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
    bench_solve()
    bench_tick()
    with tempfile.TemporaryDirectory(dir=NATIVE) as scratch:
        bench_commands(Path(scratch))
