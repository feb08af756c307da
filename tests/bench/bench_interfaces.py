"""Each model and command through each interface, at a small size and a large one."""

import json
import tempfile
from functools import partial
from pathlib import Path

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
COARSE = {"target_x": "-4000:4000:400", "target_y": "-5000:5000:200"}
CASE = {"speed": 1400, "target_x": 2500, "target_z": 900, "T": 2}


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
                f"{model}, aim {aim}, {millions:.0f} million cells", "{:.3g}, {:.3g}".format(*rates)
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


def main():
    with tempfile.TemporaryDirectory() as folder:
        bench_models(Path(folder))
        bench_commands(Path(folder))


if __name__ == "__main__":
    main()
