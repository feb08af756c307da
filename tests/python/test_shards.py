"""Splitting a sweep, and joining it again."""

import os
import subprocess

import h5py
import pytest
import xarray as xr

import rlreach
from program import CHECKOUT, FEW_FLIGHTS, ON_WINDOWS, load, mixed_config, names_in, run


def sweep_parts(config, shards, *words):
    parts = [config.with_name(f"part{shard}of{shards}.h5") for shard in range(1, shards + 1)]
    for shard, part in enumerate(parts, 1):
        run("sweep", config, *words, "--shard", f"{shard}/{shards}", "-o", part)
    return parts


@pytest.mark.parametrize("shards", [1, 3, 16])
@pytest.mark.parametrize(
    "words",
    [[], FEW_FLIGHTS, ["target_x=900", "target_y=0", "compression=none"]],
    ids=["large", "flown", "fewer tiles than shards"],
)
def test_merged_parts_equal_the_single_run(tmp_path, words, shards):
    config = mixed_config(tmp_path)
    run("sweep", config, *words, "-o", tmp_path / "single.h5")
    run("merge", *reversed(sweep_parts(config, shards, *words)), "-o", tmp_path / "merged.h5")
    xr.testing.assert_identical(load(tmp_path / "merged.h5"), load(tmp_path / "single.h5"))
    if not ON_WINDOWS:
        header = subprocess.check_output(["ncdump", "-h", tmp_path / "merged.h5"], text=True)
        assert "ubyte feasible(state, " in header and "group" not in header


def test_the_parts_of_release_0_1_0_still_merge(tmp_path):
    folder = CHECKOUT / "tests" / "data" / "parts_0.1.0"
    run("merge", *folder.glob("part-?.h5"), "-o", tmp_path / "merged.h5")
    expected = rlreach.sweep(folder / "sweep.yaml")
    with rlreach.open(tmp_path / "merged.h5") as merged:
        assert merged.attrs["rlreach_version"] == "0.1.0" and merged["total"] > 0
        for name in expected.data_vars:
            xr.testing.assert_equal(merged[name].variable, expected[name].variable)


def test_the_parts_of_two_releases_do_not_mix(tmp_path):
    folder = CHECKOUT / "tests" / "data" / "parts_0.1.0"
    run("sweep", folder / "sweep.yaml", "--shard", "2/2", "-o", tmp_path / "part-2.h5")
    mixed = folder / "part-1.h5", tmp_path / "part-2.h5"
    assert "version" in run("merge", *mixed, "-o", tmp_path / "merged.h5", status=2).stderr


@pytest.fixture
def parts(tmp_path):
    return sweep_parts(mixed_config(tmp_path), 3)


def assert_refused(parts, cause):
    folder = parts[0].parent
    before = names_in(folder)
    assert cause in run("merge", *parts, "-o", folder / "merged.h5", status=2).stderr
    assert names_in(folder) == before


def test_parts_are_balanced_and_show_no_maps(parts):
    chunks = []
    for part in parts:
        assert not load(part).data_vars.keys() & {"feasible", "total"}
        with h5py.File(part) as file:
            chunks.append(file["_part/reason"].id.get_num_chunks())
    assert min(chunks) >= 5 and max(chunks) - min(chunks) <= 1


def test_a_missing_or_repeated_part_is_named(parts):
    assert_refused([parts[0], parts[2]], "missing part 2/3")
    assert_refused([*parts, parts[1]], f"part 2/3 is repeated: {parts[1]}")


def test_a_foreign_part_is_named(parts):
    config = parts[0].with_name("mixed.yaml")
    assert_refused([sweep_parts(config, 2)[0], *parts[1:]], "part1of2.h5: this part is foreign")
    run("sweep", config, "-o", config.with_name("whole.h5"))
    assert_refused([config.with_name("whole.h5"), *parts], "whole.h5: this is not a part")
    table = config.with_name("states.csv")
    table.write_text(table.read_text().replace("300", "301"))
    run("sweep", config, "--shard", "1/3", "-o", parts[0], "--force")
    assert_refused(parts, f"{parts[0]}: this part is foreign")


@pytest.mark.parametrize("part", [0, 2])
def test_a_damaged_part_is_named(parts, part):
    whole = parts[part].read_bytes()
    for place in (20, len(whole) // 2, len(whole) - 30):
        parts[part].write_bytes(whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :])
        assert_refused(parts, f"{parts[part]}: ")
    parts[part].write_bytes(whole[:-1000])
    assert_refused(parts, "cut short")


def test_running_again_skips_only_that_very_part(parts):
    config, made = parts[0].with_name("mixed.yaml"), parts[0].stat()
    assert "already done" in run("sweep", config, "--shard", "1/3", "-o", parts[0]).stdout
    run("sweep", config, "--shard", "2/3", "-o", parts[0], status=2)
    run("sweep", config, "boost=50", "--shard", "1/3", "-o", parts[0], status=2)
    assert (parts[0].stat().st_ino, parts[0].stat().st_mtime_ns) == (made.st_ino, made.st_mtime_ns)


def array_task(task, first, last, count):
    values = {"ID": task, "MIN": first, "MAX": last, "COUNT": count}
    return {f"SLURM_ARRAY_TASK_{name}": value for name, value in values.items()}


@pytest.mark.parametrize(
    ("variables", "part"),
    [
        (array_task(0, 0, 11, 12) | {"SLURM_PROCID": 0, "SLURM_NTASKS": 4}, "01-of-12"),
        (array_task(30, 10, 30, 3) | {"SLURM_ARRAY_TASK_STEP": 10}, "3-of-3"),
        (array_task(2, 1, 2, 2) | {"SLURM_PROCID": 0, "SLURM_STEP_NUM_TASKS": 3}, "4-of-6"),
        ({"OMPI_COMM_WORLD_RANK": 1, "OMPI_COMM_WORLD_SIZE": 4, "SLURM_PROCID": 0}, "2-of-4"),
        ({"PMI_RANK": 2, "PMI_SIZE": 3}, "3-of-3"),
        (array_task(7, 3, 7, 2), None),
        ({"SLURM_PROCID": 0, "SLURM_NTASKS": 4}, None),
    ],
)
def test_auto_asks_the_scheduler(tmp_path, variables, part):
    environment = {"PATH": os.environ["PATH"]} | {k: str(v) for k, v in variables.items()}
    words = ["sweep", mixed_config(tmp_path), "target_x=0", "--shard", "auto"]
    run(*words, cwd=tmp_path, env=environment, status=0 if part else 2)
    assert [path.name for path in tmp_path.glob("*.h5")] == [f"mixed.part-{part}.h5"] * bool(part)
