"""The library shares a process with its host and with the host's other libraries."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import h5py
import pytest

import rlreach
from program import CHECKOUT, PROGRAM, mixed_config, names_in, run_python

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


@pytest.mark.parametrize(("most_bytes", "status"), [(1 << 30, 0), (8000, 1), (60000, 1)])
def test_a_hosts_own_hdf5_file_is_closed_at_exit(tmp_path, most_bytes, status):
    """That holds after a sweep that ran out of room too, where HDF5 is apt to crash at exit."""
    source, build = Path(__file__).with_name("hosts") / "hdf5_host.c", PROGRAM.parent
    hdf5 = subprocess.check_output(["pkg-config", "--cflags", "--libs", "hdf5"], text=True).split()
    ours = [f"-I{CHECKOUT}/src", f"-L{build}", f"-Wl,-rpath,{build}", "-lrlreach_hdf5", "-lrlreach"]
    subprocess.check_call(["cc", source, *ours, *hdf5, "-lhdf5_hl", "-o", tmp_path / "host"])
    command = ["./host", mixed_config(tmp_path), "ours.h5", "own.h5", str(most_bytes)]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (status, "")
    with h5py.File(tmp_path / "own.h5") as own:
        assert own["own"][:].tolist() == [1, 2, 3]


SIGNALLED_SWEEP = """
    import os, pathlib, signal, sys, threading, time
    import rlreach

    def signal_once_it_writes():
        while not os.listdir():
            time.sleep(0.001)
        os.kill(os.getpid(), int(sys.argv[1]))

    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    if sys.argv[2] == "handled":
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(7))
    threading.Thread(target=signal_once_it_writes).start()
    axes = {"target_x": "0:2000:0.1", "target_y": "0:2000:1", "target_z": "600:700:10"}
    rlreach.sweep(model="flown", T=3, maps=["feasible"], output="a.h5", **axes)
"""


@pytest.mark.parametrize(
    ("name", "host", "status"),
    [("SIGTERM", "", -15), ("SIGHUP", "", -1), ("SIGTERM", "handled", 7)],
)
def test_a_signal_ends_a_python_sweep_and_leaves_no_litter(tmp_path, name, host, status):
    run_python(SIGNALLED_SWEEP, signal.Signals[name].value, host, cwd=tmp_path, status=status)
    assert names_in(tmp_path) == []


def test_a_sweep_leaves_the_hosts_signals_as_they_were(tmp_path):
    def sweep(name):
        rlreach.sweep(model="game", target_z=500, T=2, output=tmp_path / name).close()

    before = signal.getsignal(signal.SIGTERM)
    sweep("main.h5")
    with ThreadPoolExecutor() as pool:
        pool.submit(sweep, "other.h5").result()
    assert signal.getsignal(signal.SIGTERM) == before


MEGABYTES_16 = {"model": "ideal", "target_x": "1:2000:1", "target_z": "1:2000:1", "T": 2}
VERSION_1, VERSION_2 = "5:cpu:/\n4:memory:/job/step\n", "0::/job/step\n"


@pytest.mark.parametrize("megabytes", [10, 100])
@pytest.mark.parametrize(
    ("groups", "limited"),
    [
        (VERSION_2, "job/step/memory.max"),
        (VERSION_2, "job/memory.max"),
        ("0::/\n", "memory.max"),
        (VERSION_1, "memory/job/memory.limit_in_bytes"),
        (VERSION_1, "memory/memory.limit_in_bytes"),
        ("", "SLURM_MEM_PER_NODE"),
        ("", "SLURM_MEM_PER_CPU"),
    ],
)
def test_a_container_or_a_job_limits_a_result_in_memory(monkeypatch, groups, limited, megabytes):
    files = {"/proc/self/cgroup": groups, f"/sys/fs/cgroup/{limited}": f"{megabytes << 20}\n"}
    monkeypatch.setattr(Path, "read_text", lambda path: files.get(str(path), "max\n"))
    monkeypatch.setattr(os, "environ", {limited: str(megabytes), "SLURM_CPUS_ON_NODE": "1"})
    if megabytes < 16:
        with pytest.raises(rlreach.InputError, match="0.02 GB.* 0.01: .*output="):
            rlreach.sweep(MEGABYTES_16, maps=["accel"])
    else:
        assert rlreach.sweep(MEGABYTES_16, maps=["accel"])["accel"].nbytes == 16e6
