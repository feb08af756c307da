"""The engine against itself: shapes, threads, instruction sets, sizes, tables and merging."""

import json
import os
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from timing import PROGRAM, WORKLOADS, fastest, run, show, sweep


def span(low, high, count):
    return {"from": low, "to": high, "count": count}


def targets(x, y, z):
    spans = span(-3000, 3000, x), span(-3000, 3000, y), span(100, 2000, z)
    return dict(zip(("target_x", "target_y", "target_z"), spans, strict=True))


def times(count):
    return {"T": span(0.5, 3.6, count)}


def states(count):
    reach = {"car_x": 3000, "car_vx": 1500, "pitch": 1.5, "yaw": 3}
    return {name: span(-most, most, count) for name, most in reach.items()}


# Each has 10^8 cells.
SHAPES = {
    "plain grid": targets(100, 100, 100) | times(100),
    "a last axis of 3": targets(333, 316, 317) | times(3),
    "only the car's state": states(100),
    "eight axes of 10": targets(10, 10, 10) | times(10) | states(10),
    "gravity and margin": targets(50, 50, 40)
    | times(40)
    | {"gravity": span(-1100, -300, 5), "margin": span(0.8, 1, 5)},
}


def write_config(path, **keys):
    base = {"model": "ideal", "car_z": 300, "car_vz": 300, "target_z": 900, "T": 2}
    path.write_text(json.dumps(base | keys))
    return path


def bench_shapes(folder):
    for maps in (["feasible"], ["feasible", "boost_cost", "required_speed"]):
        jobs = [
            partial(sweep, write_config(folder / f"{i}.json", maps=maps, **axes), folder / "out")
            for i, axes in enumerate(SHAPES.values())
        ]
        seconds = fastest(*jobs, rounds=3)
        for name, taken in zip(SHAPES, seconds, strict=True):
            figure = f"{taken / seconds[0]:.2f}x the plain grid ({taken:.2f} s)"
            show(f"10^8 cells, {len(maps)} of the default maps: {name}", figure, "<= 3x")


def bench_threads_and_lanes(folder):
    work = partial(sweep, WORKLOADS / "summaries.yaml", folder / "out", "T=0.5:3.6:0.01")
    # With one car and one target, the same run is nothing but its serial start and end.
    empty = partial(work, "car_vx=0", "target_x=0", "target_y=0", "target_z=900")
    teams = (partial(work, "--threads", count) for count in (1, 2))
    one, two, ends = fastest(*teams, empty, rounds=3)
    show("two threads against one", f"{one / two:.2f}x ({one:.2f} s, {two:.2f} s)", ">= 1.85x")
    for what, serial in (
        ("by that ratio", max(0, 2 * two / one - 1)),
        ("start and end", ends / one),
    ):
        show(
            f"serial share, {what}; Amdahl on 64 cores",
            f"{serial:.1%}; {64 / (1 + 63 * serial):.0f}x",
        )
    if "avx512vl" not in Path("/proc/cpuinfo").read_text():
        return
    flights = ["model=flown", "car_vx=1000", "t_b=auto", "target_x=0:3000:1000"]
    for model, words in {
        "ideal": ["car_vx=0:2000:100"],
        "game": ["model=game", "t_b=auto", "car_vx=0:2000:200"],
        "flown": [*flights, "summaries={ways: {count: feasible, over: T}}"],
    }.items():
        work = partial(sweep, WORKLOADS / "summaries.yaml", folder / "out", *words)
        sets = ("avx512", "avx2", "baseline")
        widest, avx2, plain = fastest(*(partial(work, RLREACH_ISA=isa) for isa in sets), rounds=2)
        figure = f"{widest / avx2:.0%}, {widest / plain:.0%}"
        show(f"{model}: AVX2's and SSE2's share of AVX-512's rate", figure, "AVX2 >= 50%")


def peak_megabytes(*words):
    """Through a shell, since a child of this process would start with its peak."""
    script = '"$@" >/dev/null & while grep VmHWM /proc/$!/status; do sleep 0.02; done 2>/dev/null'
    lines = subprocess.run(["sh", "-c", script, "sh", *map(str, words)], capture_output=True).stdout
    return int(lines.split()[-2]) / 1000


def bench_sizes(folder):
    tiny = write_config(folder / "tiny.json", **targets(10, 10, 10))
    seconds = fastest(partial(sweep, tiny, folder / "out"), rounds=20)[0]
    show("10^3 cells, start-up included", f"{seconds * 1000:.0f} ms", "< 30 ms")
    for name, counts in (("maps", (15, 150)), ("summaries", (150, 1500))):
        config = WORKLOADS / f"{name}.yaml"
        axes = [f"car_vx={json.dumps(span(0, 2000, count))}" for count in counts]
        small, large = fastest(*(partial(sweep, config, folder / "out", a) for a in axes), rounds=2)
        what = f"{name}: {counts[1] * 2**26:.0e} cells against a tenth as many"
        show(what, f"{large / small:.1f}x ({large:.2f} s)", "<= 11x")
        peaks = [peak_megabytes(PROGRAM, "sweep", config, a, "-fo", folder / "out") for a in axes]
        show("  their peak memory", f"{peaks[1]:.0f} MB against {peaks[0]:.0f} MB", "< 200 MB")


def bench_tables(folder):
    random = np.random.default_rng(0)
    names = [vector + part for vector in ("car_", "car_v", "target_") for part in "xyz"]
    rows = pd.DataFrame(random.uniform(0, 2000, (100_000, 9)), columns=names)
    rows[["pitch", "yaw", "roll", "T"]] = random.uniform(0, 3, (100_000, 4))
    config = folder / "table.yaml"
    config.write_text("{model: ideal, tables: {rows: table.csv}}")
    for digits, copies in ((6, 10), (17, 10), (6, 100)):
        header, body = rows.to_csv(index=False, float_format=f"%.{digits}g").split("\n", 1)
        with open(folder / "table.csv", "w") as table:
            table.writelines([header, "\n"] + [body] * copies)
        os.sync()
        load = partial(sweep, config, folder / "out", "--dry-run")
        (seconds,) = fastest(load, rounds=2 if copies == 10 else 1)
        what = f"loading {copies // 10} million rows of 13 numbers, {digits} digits"
        show(what, f"{seconds:.2f} s")


def bench_merge(folder):
    parts = [folder / f"part{shard}" for shard in range(1, 5)]
    for shard, part in enumerate(parts, 1):
        sweep(WORKLOADS / "floats.yaml", part, "--shard", f"{shard}/4")
    script = 'copy=$1; shift; cat "$@" > "$copy" && sync "$copy"'
    merging, copying = fastest(
        partial(run, PROGRAM, "merge", *parts, "-o", folder / "merged"),
        partial(run, "sh", "-c", script, "sh", folder / "copy", *parts),
        rounds=3,
        before=partial(run, "rm", "-f", folder / "merged", folder / "copy"),
    )
    show("merge, share of the rate of cat and sync", f"{copying / merging:.0%} ({merging:.2f} s)")


def main():
    print("The engine")
    for bench in (bench_shapes, bench_threads_and_lanes, bench_sizes, bench_tables, bench_merge):
        with tempfile.TemporaryDirectory() as folder:
            bench(Path(folder))


if __name__ == "__main__":
    main()
