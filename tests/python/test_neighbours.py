"""The library shares a process with its host and with the host's other libraries."""

import subprocess
import sys
from pathlib import Path

import pytest

from program import run_python

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these use Linux's loader")

SOLVE_ACROSS_A_FORK = """
    import ctypes, os, signal, sys
    import numpy as np

    gomp = ctypes.CDLL(sys.argv[1])
    import rlreach

    def solve():
        heights = np.linspace(100, 2000, 300_000)
        return rlreach.solve(model="game", target_z=heights, T=2, threads=2)["feasible"].sum()

    expected = solve()
    if sys.argv[2] == "with a team":
        gomp.GOMP_parallel(ctypes.CDLL(None).getpid, None, 2, 0)
    if os.fork() == 0:
        signal.alarm(30)
        os._exit(0 if solve() == expected > 0 else 1)
    assert os.wait()[1] == 0
"""


@pytest.mark.parametrize("host", ["alone", "with a team"])
@pytest.mark.parametrize("runtime", ["current", "before OpenMP 5"])
def test_threads_work_in_a_forked_child_with_the_hosts_openmp(tmp_path, runtime, host):
    """PyTorch 2.5 loads an old libgomp under the usual name, and we must then make do with it."""
    found = subprocess.check_output(["gcc", "-print-file-name=libgomp.so.1"], text=True)
    library = Path(found.strip()).read_bytes()
    if runtime != "current":
        library = library.replace(b"OMP_5.", b"OMP_X.")
    (tmp_path / "libgomp.so.1").write_bytes(library)
    run_python(SOLVE_ACROSS_A_FORK, tmp_path / "libgomp.so.1", host)
