"""Digests of every model's results, to compare builds bit for bit. As a script, it saves them."""

import contextlib
import hashlib
import json
import re
import sys
from pathlib import Path
from subprocess import DEVNULL, check_output

import numpy as np

import rlreach
from rlreach.locations import PROGRAM

CONFIGS = sorted((Path(__file__).resolve().parents[2] / "configs").glob("*.yaml"))
COUNTS = {"ideal": 4000, "game": 4000, "flown": 200}
PLAYS = 6
CAR = {"car_x": 3000, "car_y": 4000, "yaw": 3, "car_wz": 2, "car_vx": 1000, "car_vy": 1000}
AIMED_AT = {
    "none": {"target_x": (-3500, 3500), "target_y": (-4500, 4500), "target_z": (20, 1200)},
    "orange": {"ball_x": (-3500, 3500), "ball_z": (100, 1200), "ball_vy": (-1500, 1500)},
}


def digest(values):
    return hashlib.sha256(np.asarray(values).tobytes()).hexdigest()


def cases(count, aim):
    """Half are on the floor. Whole numbers and one division make them alike on any system."""
    generator = np.random.RandomState(5)
    ranges = {name: (-most, most) for name, most in CAR.items()} | AIMED_AT[aim]
    ranges |= {"car_z": (100, 1500), "pitch": (-1, 1), "boost": (0, 100), "T": (1, 5)}
    drawn = {
        name: generator.randint(low * 1000, high * 1000, count, np.int32) / 1000
        for name, (low, high) in ranges.items()
    }
    drawn["car_z"][::2], drawn["pitch"][::2] = 17.01, 0
    return drawn


def maps_of(model, aim):
    """Those of the program's maps that this model has for this aim."""
    listing = check_output([PROGRAM, "help", "maps"], text=True)
    for name in re.findall(r"^\| ([a-z]\w+) ", listing, re.MULTILINE):
        with contextlib.suppress(rlreach.InputError):
            rlreach.solve(model=model, aim=aim, maps=[name], **cases(1, aim))
            yield name


def of_models():
    digests = {}
    for aim in AIMED_AT:
        for model, count in COUNTS.items():
            maps = list(maps_of(model, aim))
            solved = rlreach.solve(model=model, aim=aim, maps=maps, **cases(count, aim))
            digests |= {f"{model} {aim} {name}": digest(solved[name]) for name in maps}
        timed = cases(PLAYS, aim) | {"T": [1.5, 2, 3, 4]}
        first = rlreach.intercept(model="flown", aim=aim, **timed)
        digests[f"intercept {aim}"] = digest(first["T"])
        for index in range(PLAYS):
            case = {name: column[index] for name, column in cases(PLAYS, aim).items()}
            digests[f"fly {aim} {index}"] = digest(rlreach.fly(aim=aim, **case))
            digests[f"play {aim} {index}"] = digest(rlreach.play(aim=aim, **case))
    return digests


def of_configs():
    digests = {}
    for config in CONFIGS:
        swept = rlreach.sweep(config)
        digests |= {f"{config.stem} {name}": digest(swept[name]) for name in swept.variables}
        digests[f"{config.stem} as stored"] = swept.attrs["config"]
    return digests


def of_commands():
    case = ["speed=1400", "boost=33", "target_x=1000.1", "target_z=800", "T=2.5"]
    return {
        " ".join(words): digest(check_output([PROGRAM, *words, *case], stderr=DEVNULL))
        for words in (["solve"], ["solve", "--json"], ["fly"], ["play"])
    }


if __name__ == "__main__":
    kinds = of_models, of_configs, of_commands
    Path(sys.argv[1]).write_text(json.dumps({kind.__name__: kind() for kind in kinds}))
