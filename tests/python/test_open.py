"""A dataset from a file gives that file's own values, or raises one of our errors."""

import os
import pickle
import random
import re
import shutil
from unittest import mock

import h5py
import pytest
import xarray as xr

import rlreach
from program import names_in, run
from rlreach.runs import Run

SMALL = {"model": "game", "target_z": "300:1500:100", "T": [1, 2, 3], "compression": "none"}
TOTAL = {"total": {"count": "feasible", "over": ["target_z", "T"]}}


def write(path, boost, **more):
    return rlreach.sweep(SMALL, boost=boost, output=path, force=True, **more)


def close(dataset, _folder):
    dataset.close()
    return dataset


def crowd_out(dataset, folder):
    with xr.set_options(file_cache_maxsize=1):
        write(folder / "other.h5", 50).close()
    return dataset


def send_away(dataset, _folder):
    with dataset:
        return pickle.loads(pickle.dumps(dataset))


@pytest.mark.parametrize("let_go", [close, crowd_out, send_away])
def test_a_file_is_opened_again_only_if_it_is_the_same(let_go, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    dataset = let_go(write("a.h5", 10), tmp_path)
    monkeypatch.chdir("/")
    xr.testing.assert_identical(dataset, rlreach.sweep(SMALL, boost=10))

    dataset = let_go(rlreach.open(tmp_path / "a.h5"), tmp_path)
    write(tmp_path / "a.h5", 90).close()
    with pytest.raises(rlreach.Error, match="a.h5 has been replaced"):
        dataset["feasible"].load()


def test_a_reused_inode_and_a_coarse_clock_do_not_hide_another_run(tmp_path):
    path = tmp_path / "a.h5"
    dataset, before = close(write(path, 10), tmp_path), path.stat()
    write(tmp_path / "b.h5", 90).close()
    shutil.copyfile(tmp_path / "b.h5", path)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert (path.stat().st_ino, path.stat().st_size) == (before.st_ino, before.st_size)
    with pytest.raises(rlreach.Error, match="replaced"):
        dataset["feasible"].load()


def test_a_file_that_is_copied_over_while_open_mixes_no_runs(tmp_path):
    path = tmp_path / "a.h5"
    write(path, 10).close()
    os.utime(path, (0, 0))
    write(tmp_path / "b.h5", 90).close()
    with rlreach.open(path) as old:
        shutil.copyfile(tmp_path / "b.h5", path)
        with pytest.raises(rlreach.Error, match="replaced"):
            old["feasible"].load()
        with rlreach.open(path) as new:
            xr.testing.assert_identical(new, rlreach.sweep(SMALL, boost=90))
        with pytest.raises(rlreach.Error, match="replaced"):
            old["feasible"].load()


def test_a_sweep_does_not_return_a_rivals_file(tmp_path):
    write(tmp_path / "rival.h5", 90).close()
    finish = Run.call

    def finish_then_lose(*arguments):
        finish(*arguments)
        os.replace(tmp_path / "rival.h5", tmp_path / "a.h5")

    with mock.patch.object(Run, "call", finish_then_lose), pytest.raises(rlreach.Error) as caught:
        write(tmp_path / "a.h5", 10)
    assert "another run replaced" in str(caught.value)


def test_other_readers_can_hold_the_file_too(tmp_path):
    write(tmp_path / "a.h5", 10).close()
    with h5py.File(tmp_path / "a.h5") as plain:
        with rlreach.open(tmp_path / "a.h5") as ours:
            assert ours["boost"] == 10
        assert plain["boost"][()] == 10


def damaged(path, place):
    """A copy with one bit flipped."""
    data = bytearray(path.read_bytes())
    data[place] ^= 16
    copy = path.with_name(f"damaged_{place}.h5")
    copy.write_bytes(data)
    return copy


@pytest.mark.parametrize("merged", [False, True])
def test_every_damaged_scalar_is_caught_on_opening(tmp_path, merged):
    path = tmp_path / "a.h5"
    (tmp_path / "a.yaml").write_text(str(SMALL | {"summaries": TOTAL, "maps": ["contact_x"]}))
    if merged:
        run("sweep", "a.yaml", "--shard", "1/1", "-o", "part.h5", cwd=tmp_path)
    run(*(["merge", "part.h5"] if merged else ["sweep", "a.yaml"]), "-o", path, cwd=tmp_path)
    with h5py.File(path) as file:
        places = {name: each.id.get_offset() for name, each in file.items() if not each.shape}
    assert {"gravity", "now", "total"} <= places.keys()
    for name, place in places.items():
        with pytest.raises(rlreach.InputError, match=f"damaged: the value of {name} "):
            rlreach.open(damaged(path, place))


def places_outside_the_text(data):
    """HDF5 has no checksum over its heaps of text, and can loop for ever on a damaged one."""
    places = set(range(len(data)))
    for heap in re.finditer(b"GCOL.{4}(.{8})", data, re.DOTALL):
        places -= set(range(heap.start(), heap.start() + int.from_bytes(heap[1], "little")))
    return sorted(places)


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_damage_gives_our_error_or_the_right_numbers(tmp_path):
    path = tmp_path / "a.h5"
    with write(path, 10, target_y="0:500:10", maps=["accel"]) as whole:
        expected = whole["accel"].load()
    refused = 0
    for place in random.Random(8).sample(places_outside_the_text(path.read_bytes()), 60):
        try:
            with rlreach.open(damaged(path, place)) as found:
                assert found.load()["accel"].variable.equals(expected.variable)
        except rlreach.InputError as error:
            refused += f"damaged_{place}.h5" in str(error)
    assert refused > 30


def test_plot_says_that_a_chunk_is_damaged(tmp_path):
    write(tmp_path / "a.h5", 10, maps=["accel"]).close()
    with h5py.File(tmp_path / "a.h5") as file:
        place = file["accel"].id.get_chunk_info(0).byte_offset
    done = run("plot", damaged(tmp_path / "a.h5", place), cwd=tmp_path, status=2)
    assert "is damaged" in done.stderr and len(done.stderr.splitlines()) == 1
    assert len(names_in(tmp_path)) == 2
