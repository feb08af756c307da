"""Timing whole processes, and printing the figures."""

import os
import subprocess
import time
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
PROGRAM = CHECKOUT / "build" / "rlreach"
WORKLOADS = CHECKOUT / "tests" / "bench" / "workloads"
FIRST_RELEASE = "91b7d17"  # the commit of 0.1.0


def first_release():
    """The program of release 0.1.0, which is built from the history when it is first needed."""
    folder = CHECKOUT / "build" / "release-0.1.0"
    if not (folder / "Makefile").exists():
        folder.mkdir(exist_ok=True)
        run("git", "-C", CHECKOUT, "archive", "-o", folder / "source.tar", FIRST_RELEASE)
        run("tar", "-C", folder, "-xf", folder / "source.tar")
    run("make", "-C", folder, f"-j{os.cpu_count()}", "build/rlreach", MAKEFLAGS="")
    return folder / "build" / "rlreach"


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
    return done.stdout


def sweep(config, output, *words, program=PROGRAM, **variables):
    run(program, "sweep", config, *words, "-o", output, "--force", **variables)


def show(what, figure, goal=""):
    print(f"  {what:<58}{figure:<38}{goal}".rstrip(), flush=True)
