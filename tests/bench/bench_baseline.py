"""Our whole process beside Numba and h5py, whose imports and compilation are left out."""

import os
import tempfile
from pathlib import Path

import h5py
import numba_peer
import numpy as np
from timing import WORKLOADS, fastest, first_release, run, sweep

GOALS = {
    "maps": "no slower than 0.1.0",
    "floats": "25x the peer",
    "raw": "90% of dd",
    "summaries": "no slower than 0.1.0",
}
ODD_AXES = [
    "target_x={from: -2500, to: 3500, count: 91}",
    "target_y={from: -2000, to: 2500, count: 47}",
    "target_z={from: 150, to: 1800, count: 25}",
    "T={from: 0.4, to: 4, count: 45}",
    "t_b={from: 0, to: 1.3, count: 13}",
]


def check_same_answers(ours, theirs):
    """Rounding may flip a cell on a threshold, so one in 100,000 may differ."""
    with h5py.File(ours) as our_file, h5py.File(theirs) as their_file:
        for name, expected in their_file.items():
            differing = 0
            for index in range(len(expected)) if expected.ndim > 4 else [()]:
                found, wanted = our_file[name][index], expected[index]
                if wanted.dtype.kind == "f":
                    close = np.isclose(found, wanted, rtol=2e-4, atol=1e-3, equal_nan=True)
                else:
                    close = found == wanted
                differing += close.size - np.count_nonzero(close)
            assert differing <= expected.size / 100_000, f"{name}: {differing} cells differ"


def compare(name, axes, folder, old_program):
    config, ours, old, theirs, zeros = WORKLOADS / f"{name}.yaml", *(folder / n for n in "abcd")
    layout = folder / "layout"
    sweep(config, layout, *axes)
    megabytes = round(layout.stat().st_size / 2**20)

    def clear(*paths):
        for path in paths:
            path.unlink(missing_ok=True)
        os.sync()

    dd = ["dd", "if=/dev/zero", f"of={zeros}", "bs=1M", f"count={megabytes}", "conv=fsync"]
    our_time, old_time, disk_time = fastest(
        lambda: sweep(config, ours, *axes),
        lambda: sweep(config, old, *axes, program=old_program),
        lambda: run(*dd, "status=none"),
        rounds=3,
        before=lambda: clear(ours, old, zeros),
    )
    # The peer compiles in its first round.
    (their_time,) = fastest(
        lambda: numba_peer.sweep(layout, theirs), rounds=2, before=lambda: clear(old, theirs, zeros)
    )
    check_same_answers(ours, theirs)
    print(
        f"  {name + (', odd axes' if axes else ''):<21}{our_time:7.2f} s{their_time:7.2f} s"
        f"{their_time / our_time:7.1f}x{old_time / our_time:9.2f}x{disk_time / our_time:8.0%}"
        f"{ours.stat().st_size / theirs.stat().st_size:12.2f}  {GOALS[name]}",
        flush=True,
    )


def main():
    old_program = first_release()
    print("Beside Numba and h5py; both gave the same answers")
    print("  workload               rlreach     peer   ratio  to 0.1.0   to dd  size ratio  goal")
    with tempfile.TemporaryDirectory() as folder:
        for axes in ([], ODD_AXES):
            for name in GOALS:
                compare(name, axes, Path(folder), old_program)


if __name__ == "__main__":
    main()
