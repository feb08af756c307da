"""Writes files of RocketSim's outcomes to a folder, on every core."""

import argparse
import math
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tqdm import tqdm

from record.files import RECORDERS
from record.simulator import fetch_meshes


def _arguments() -> argparse.Namespace:
    names = [recorder.name for recorder in RECORDERS]
    parser = argparse.ArgumentParser(prog="python -m record", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", type=float, default=0.4, help="1 is the size of tests/data")
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    arguments = parser.parse_args()
    if not 0 < arguments.size < math.inf:
        parser.error("the size must be a number above 0")
    try:
        arguments.folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        parser.error(f"cannot make the folder {arguments.folder}: {error.strerror}")
    return arguments


def main() -> None:
    arguments = _arguments()
    fetch_meshes()  # before the workers, which would all fetch them at once
    with ProcessPoolExecutor() as pool:
        for recorder in RECORDERS:
            if recorder.name in arguments.only:
                jobs = recorder.jobs(arguments.seed, arguments.size)
                done = tqdm(pool.map(recorder.rows, jobs), recorder.name, len(jobs), disable=None)
                rows = [row for part in done for row in part]
                print(f"{recorder.write(rows, arguments.folder)}: {len(rows)} rows", flush=True)


if __name__ == "__main__":
    main()
