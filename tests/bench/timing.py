"""Timing whole processes, and printing the figures."""

import os
import subprocess
import time
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
PROGRAM = CHECKOUT / "build" / "rlreach"
WORKLOADS = CHECKOUT / "tests" / "bench" / "workloads"


def fastest(*jobs, rounds=5, before=lambda: None):
    """Each job's least seconds. They take turns, so that a busy spell costs them all alike."""
    least = [float("inf")] * len(jobs)
    for _ in range(rounds):
        before()
        for index, job in enumerate(jobs):
            start = time.perf_counter()
            job()
            least[index] = min(least[index], time.perf_counter() - start)
    return least


def run(*words, **variables):
    command = [str(word) for word in words]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | variables)
    assert done.returncode == 0, done.stderr


def sweep(config, output, *words, **variables):
    run(PROGRAM, "sweep", config, *words, "-o", output, "--force", **variables)


def show(what, figure, goal=""):
    print(f"  {what:<58}{figure:<38}{goal}".rstrip(), flush=True)
