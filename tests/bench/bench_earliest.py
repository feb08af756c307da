"""A whole field's `earliest` by `feasible`, beside release 0.1.0, which judged every cell."""

import tempfile
from functools import partial
from pathlib import Path

from timing import WORKLOADS, fastest, first_release, show, sweep

COARSE = ["target_x=-4080:4080:480", "target_y=-5100:5100:340", "target_z=100:2000:200"]
PLAYS = ["summaries={earliest: {min: T, where: reachable, over: [T]}}"]
# What both releases are given, what only ours is, the rounds and the goal.
JOBS = {
    "game": (["model=game"], [], 5, ">= 1.3x"),
    "flown": (["model=flown", *COARSE], [], 2, ">= 2x"),
    "game, but ours by `reachable`": (["model=game"], PLAYS, 5, ">= 0.2x"),
}


def main():
    old_program = first_release()
    print("A whole field's `earliest` by `feasible`, against 0.1.0")
    with tempfile.TemporaryDirectory() as folder:
        for job, (shared, own, rounds, goal) in JOBS.items():
            words = WORKLOADS / "earliest.yaml", Path(folder) / "out.h5", *shared
            ours, old = fastest(
                partial(sweep, *words, *own),
                partial(sweep, *words, program=old_program),
                rounds=rounds,
            )
            show(job, f"{ours:.2f} s against {old:.2f}: {old / ours:.2f}x", goal)


if __name__ == "__main__":
    main()
