"""Job arrays, with Slurm mocked by the variables that it sets. tests/cluster starts a real one."""

import os
import subprocess
import sys

import pytest
import xarray as xr

from program import CHECKOUT, PROGRAM, load, mixed_config, needs_unix, run

# What a batch job inherits from `srun -n 2 --pty bash`, and then what Slurm sets for it.
FROM_ONE_NODE = {"STEP_NUM_TASKS": 2, "STEP_TASKS_PER_NODE": 2, "STEP_NUM_NODES": 1}
FROM_TWO_NODES = {"STEP_NUM_TASKS": 2, "STEP_TASKS_PER_NODE": "1(x2)", "STEP_NUM_NODES": 2}
BATCH = {"PROCID": 0, "GTIDS": 0, "NODEID": 0, "JOB_NUM_NODES": 1}

SBATCH = """
import os, subprocess, sys

options = dict(word.partition("=")[::2] for word in sys.argv[1:] if word.startswith("--"))
command = sys.argv[next(i for i, word in enumerate(sys.argv) if i and word[0] != "-") :]
first, dash, last = options.get("--array", "0").partition("-")
tasks = range(int(first), int(last) + 1) if dash else first.split(",")
for task in tasks:
    values = {"ID": task, "MIN": tasks[0], "MAX": tasks[-1], "COUNT": len(tasks), "STEP": 1}
    array = {f"SLURM_ARRAY_TASK_{name}": str(value) for name, value in values.items()}
    subprocess.run(command, env=os.environ | array, stdout=sys.stderr, check=True)
print(42)
"""


def slurm(variables):
    return {"PATH": os.environ["PATH"]} | {f"SLURM_{k}": str(v) for k, v in variables.items()}


@pytest.fixture
def config(tmp_path):
    path = mixed_config(tmp_path)
    path.write_text(path.read_text().replace("-1000:3000:50", "-1000:3000:500"))
    return path


def submit(config, tasks, *words, step=1, inherited=None, status=0):
    for task in tasks:
        values = {"ID": task, "MIN": tasks[0], "MAX": tasks[-1], "COUNT": len(tasks), "STEP": step}
        array = {f"ARRAY_TASK_{name}": value for name, value in values.items()}
        there = {"cwd": config.parent, "env": slurm((inherited or {}) | BATCH | array)}
        done = run("sweep", config, *words, "--shard", "auto", status=status, **there)
    return done


def parts_beside(config):
    return sorted(config.parent.glob("*.part-*"))


def assert_whole(merged, config):
    run("sweep", config, "-fo", config.with_name("single.h5"))
    xr.testing.assert_identical(load(merged), load(config.with_name("single.h5")))


def assert_parts_merge(config, count):
    assert len(parts_beside(config)) == count
    run("merge", *parts_beside(config), "-o", config.with_name("merged.h5"))
    assert_whole(config.with_name("merged.h5"), config)


@pytest.mark.parametrize(
    ("whole", "failed", "step"),
    [
        (range(1, 7), [1, 3, 5], 1),
        (range(1, 7), [1, 3, 5], 2),
        (range(6), [1, 3, 5], 1),
        (range(1, 7), [1, 2], 1),
        (range(6), [4], 1),
        (range(10, 70, 10), [20, 30, 60], 1),
    ],
)
def test_the_failed_tasks_alone_can_be_submitted_again(config, whole, failed, step):
    submit(config, whole, step=whole.step)
    for task, part in zip(whole, parts_beside(config), strict=True):
        if task in failed:
            part.unlink()
    submit(config, failed, step=step)
    assert_parts_merge(config, 6)


def test_a_finished_array_or_another_sweep_is_not_resumed(config):
    submit(config, range(1, 4))
    submit(config, range(1, 3))
    assert [part.stem[-6:] for part in parts_beside(config)].count("2-of-2") == 1
    assert "submit the whole array" in submit(config, [1, 3], "boost=5", status=2).stderr


@pytest.mark.parametrize("inherited", [FROM_ONE_NODE, FROM_TWO_NODES])
def test_an_array_ignores_the_step_that_it_was_submitted_from(config, inherited):
    submit(config, range(1, 4), inherited=inherited)
    assert_parts_merge(config, 3)


@pytest.mark.parametrize(
    "shell", [{"SLURM_STEP_NUM_TASKS": "4"}, {"PMI_RANK": "0", "PMI_SIZE": "2"}]
)
@needs_unix
def test_the_script_works_from_any_shell_and_takes_a_list_of_tasks(config, shell):
    folder, merged = config.parent, config.with_name("100%d merged.h5")
    (folder / "sbatch").write_text(f"#!{sys.executable}{SBATCH}")
    (folder / "sbatch").chmod(0o755)
    path = f"{folder}:{os.environ['PATH']}"
    environment = slurm(BATCH) | shell | {"PATH": path, "RLREACH": str(PROGRAM)}

    def script(*words):
        command = [CHECKOUT / "scripts" / "slurm_sweep.sh", *words, "10", merged, config]
        subprocess.run(command, env=environment, check=True)
        assert_whole(merged, config)

    script()
    for lost in (merged, *parts_beside(config)[0:5:2]):
        lost.unlink()
    script("--array=1,3,5")
