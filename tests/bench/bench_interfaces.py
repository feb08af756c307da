"""Each model and command through each interface, at a small size and a large one."""

import json
import re
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from timing import CHECKOUT, PROGRAM, fastest, run, show, sweep

import rlreach

FIELD = {
    "car_y": -2500,
    "yaw_deg": 90,
    "speed": 900,
    "target_x": "-4000:4000:40",
    "target_y": "-5000:5000:40",
    "target_z": "100:2000:50",
    "T": "0.5:4:0.05",
    "maps": ["feasible"],
}
COARSE = {"target_x": "-4000:4000:400", "target_y": "-5000:5000:400", "target_z": "100:2000:100"}
CASE = {"speed": 1400, "target_x": 2500, "target_z": 900, "T": 2}
TIME_CALLS = "build/tests/bench/time_calls"

CAR = {"car_y": -1500, "yaw_deg": 70, "speed": 1100, "boost": 45}
BALL = {"ball_x": 700, "ball_y": 1800, "ball_z": 500, "ball_vx": -350, "ball_vz": 250}
PLACE = {"target_x": 900, "target_y": 1200, "target_z": 350}
EVERY_TICK = {"from": 1 / 120, "to": 6, "count": 720}
FIRST = {"where": "reachable", "over": ["T"]}
SCORING = {"aim": "orange"}


def grid(x, y, z, times, prefix="target_"):
    ranges = {"x": (-3700, 3700, x), "y": (-4700, 4700, y), "z": (110, 1500, z)}
    ranges = {prefix + axis: span for axis, span in ranges.items()} | {"T": (0.6, 4.1, times)}
    return {
        name: dict(zip(("from", "to", "count"), span, strict=True)) for name, span in ranges.items()
    }


# By model: a small sweep's axes, and a large one's.
SMALL = PLACE | {"T": "1.5:3:0.25"}
SIZES = {"game": (SMALL, grid(61, 77, 23, 71)), "flown": (SMALL, grid(7, 9, 3, 5))}
BALLS = BALL | {"T": EVERY_TICK}, BALL | grid(31, 37, 3, 360, "ball_")
VALUE = {"summaries": {"cost": {"value": "boost_used", "at_min": "T"} | FIRST}}
OUTPUTS = {name: {"maps": [name]} for name in ("reachable", "shot", "drivable", "take_off")}
OUTPUTS |= {"boost_used": {"maps": ["boost_used"]}, "a `value` summary": VALUE}
SWEEPS = [(model, name, OUTPUTS[name], SIZES[model]) for model in SIZES for name in OUTPUTS] + [
    ("flown", "hit_v*", SCORING | {"maps": ["hit_vx", "hit_vy", "hit_vz"]}, SIZES["flown"]),
    ("game", "the ball's path", {"maps": ["target_x", "target_y", "target_z"]}, BALLS),
]


def bench_models(folder):
    print("Whole-field `feasible`: million cells a second, to a file and in Python")
    for model in ("ideal", "game", "flown"):
        for aim in ("none", "orange"):
            config = FIELD | {"model": model, "aim": aim} | (COARSE if model == "flown" else {})
            (folder / "field.json").write_text(json.dumps(config))
            in_memory = partial(rlreach.sweep, config, progress=False)
            millions = in_memory()["feasible"].size / 1e6
            to_file = partial(sweep, folder / "field.json", folder / "field.h5")
            rates = [millions / seconds for seconds in fastest(to_file, in_memory, rounds=3)]
            show(
                f"{model}, aim {aim}, {millions:.3g} million cells", "{:.3g}, {:.3g}".format(*rates)
            )


def bench_commands(folder):
    print("Small jobs: the whole command, and the Python call")
    words = [f"{name}={value}" for name, value in CASE.items()]
    thousand = {"model": "game", "target_z": "100:1000:100", "T": "0.1:10:0.1"}
    (folder / "small.json").write_text(json.dumps(thousand))
    config = CHECKOUT / "configs" / "thresholds.yaml"
    jobs = {
        "solve, one flown case": (
            partial(run, PROGRAM, "solve", "model=flown", *words),
            partial(rlreach.solve, model="flown", **CASE),
        ),
        "fly": (partial(run, PROGRAM, "fly", *words), partial(rlreach.fly, **CASE)),
        "sweep, 10^3 cells": (
            partial(sweep, folder / "small.json", folder / "small.h5"),
            partial(rlreach.sweep, thousand),
        ),
        "thresholds, the shipped config": (
            partial(run, PROGRAM, "thresholds", config, "--force", "-o", folder / "rule"),
            partial(rlreach.thresholds, config),
        ),
    }
    for name, pair in jobs.items():
        command, call = fastest(*pair, rounds=3)
        show(name, f"{command * 1000:.0f} ms, {call * 1000:.2f} ms")


def compare(what, job, config, command, call, *, rounds, cars=()):
    """Times a job through C, Python and the command line. `config` is its file for C."""
    in_c = float(run(CHECKOUT / TIME_CALLS, job, config, rounds, *cars))
    (in_python,), (whole,) = fastest(call, rounds=rounds), fastest(command, rounds=min(rounds, 3))
    show(what, ", ".join(f"{seconds * 1000:.4g}" for seconds in (in_c, in_python, whole)))


def saved(folder, config):
    (folder / "job.json").write_text(json.dumps(config))
    return folder / "job.json"


def bench_maps(folder):
    for model, name, outputs, sizes in SWEEPS:
        for axes, rounds in zip(sizes, (10, 1), strict=True):
            config = {"model": model} | CAR | axes | outputs
            path = saved(folder, config)
            cells = re.search(r"(\d+) cells", run(PROGRAM, "sweep", path, "--dry-run"))[1]
            command = partial(sweep, path, folder / "job.h5")
            call = partial(rlreach.sweep, config, progress=False)
            what = f"{model}, {name}, {int(cells):,} cells"
            compare(what, "sweep", path, command, call, rounds=rounds)


def bench_play(folder):
    for what, case in {
        "a place in 2 s": PLACE | {"T": 2},
        "a shot in 5 s": BALL | SCORING | {"T": 5},
    }.items():
        case |= CAR
        command = partial(run, PROGRAM, "play", *(f"{name}={case[name]}" for name in case))
        call = partial(rlreach.play, **case)
        compare(f"play, {what}", "play", saved(folder, case), command, call, rounds=10)


def bench_intercept(folder):
    """The command line has no `intercept`, so there it is a summary over every tick."""
    for model, count, rounds in (
        ("game", 1, 50),
        ("game", 5000, 2),
        ("flown", 1, 2),
        ("flown", 8, 1),
    ):
        case = {"model": model} | CAR | BALL | SCORING
        cars = np.linspace(-900, 3000, count)
        summary = {"car_x": cars.tolist(), "T": EVERY_TICK}
        summary["summaries"] = {"first": {"min": "T"} | FIRST}
        (folder / "first.json").write_text(json.dumps(case | summary))
        command = partial(sweep, folder / "first.json", folder / "job.h5")
        call = partial(
            rlreach.intercept, car_x=cars if count > 1 else cars[0], progress=False, **case
        )
        what, path = f"{model}, intercept, {count:,} pairs", saved(folder, case)
        compare(what, "intercept", path, command, call, rounds=rounds, cars=cars)


def main():
    run("make", "-C", CHECKOUT, TIME_CALLS)
    with tempfile.TemporaryDirectory() as folder:
        bench_models(Path(folder))
        bench_commands(Path(folder))
        print("Plays and balls: ms in C, in Python, and for the whole command, which writes a file")
        for bench in bench_maps, bench_play, bench_intercept:
            bench(Path(folder))


if __name__ == "__main__":
    main()
