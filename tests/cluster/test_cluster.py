"""Shards under real launchers: mpirun, and a private one-node Slurm on the loopback address."""

import getpass
import os
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
import xarray as xr

from program import CHECKOUT, PROGRAM, load, mixed_config, run

SLURM_CONFIG = """
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}
SlurmdSpoolDir={folder}
SlurmctldPidFile={folder}/controller.pid
SlurmdPidFile={folder}/node.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName={host} NodeAddr=127.0.0.1 CPUs=4
PartitionName=all Nodes=ALL Default=YES State=UP
"""


@pytest.fixture
def config(tmp_path):
    path = mixed_config(tmp_path)
    run("sweep", path, "-o", tmp_path / "single.h5")
    return path


def assert_equals_single_run(merged):
    xr.testing.assert_identical(load(merged), load(merged.with_name("single.h5")))


def launch_and_merge(launcher, config, environment):
    command = [*launcher, PROGRAM, "sweep", config, "--shard", "auto"]
    subprocess.run(command, check=True, cwd=config.parent, env=environment, timeout=120)
    parts = list(config.parent.glob("mixed.part-?-of-3.h5"))
    run("merge", *parts, "-o", config.with_name("merged.h5"))
    assert_equals_single_run(config.with_name("merged.h5"))


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.2)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def ask(environment, *command):
    return subprocess.run(command, env=environment, capture_output=True, text=True).stdout.strip()


@pytest.fixture(scope="module")
def slurm():
    """The environment that points Slurm's commands at the private cluster."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        settings = SLURM_CONFIG.format(
            host=socket.gethostname().split(".")[0],
            ports=[free_port(), free_port()],
            user=getpass.getuser(),
            folder=folder,
        )
        (folder / "slurm.conf").write_text(settings)
        (folder / "munge.key").touch(mode=0o600)
        (folder / "munge.key").write_bytes(os.urandom(128))
        folder.chmod(0o755)
        environment = os.environ | {"SLURM_CONF": f"{folder}/slurm.conf", "RLREACH": str(PROGRAM)}

        def serve(*command):
            daemon = stack.enter_context(subprocess.Popen(command, env=environment))
            stack.callback(daemon.terminate)

        files = [f"--{name}-file={folder}/munge.{name}" for name in ("key", "pid", "seed")]
        serve("/usr/sbin/munged", "--foreground", f"--socket={folder}/munge.socket", *files)
        wait_until((folder / "munge.socket").exists)
        serve("/usr/sbin/slurmctld", "-D")
        serve("/usr/sbin/slurmd", "-D")
        wait_until(lambda: ask(environment, "sinfo", "--noheader", "--format=%T") == "idle")
        yield environment


def test_mpirun(config):
    loopback = ["--host", "localhost:3", "--mca", "oob_tcp_if_include", "lo"]
    launch_and_merge(["mpirun", "--allow-run-as-root", "-n", "3", *loopback], config, os.environ)


def test_srun(config, slurm):
    launch_and_merge(["srun", "-n", "3"], config, slurm)


def test_the_slurm_script_sweeps_merges_and_resumes(config, slurm):
    merged = config.with_name("it's $(merged).h5")

    def submit():
        command = [CHECKOUT / "scripts" / "slurm_sweep.sh", "4", merged, config]
        subprocess.run(command, check=True, cwd=config.parent, env=slurm)
        wait_until(lambda: not ask(slurm, "squeue", "--noheader"))
        assert_equals_single_run(merged)
        return {part: part.stat().st_mtime_ns for part in config.parent.glob("*.part-*")}

    first = submit()
    lost = min(first)
    lost.unlink()
    merged.unlink()
    second = submit()
    assert len(first) == 4 and [part for part in first if second[part] != first[part]] == [lost]
