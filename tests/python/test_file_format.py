"""What other programs find in our files."""

import random
import re
import subprocess

import h5py
import numpy as np
import pytest
import xarray as xr

import rlreach
from program import CHECKOUT, load, mixed_config, needs_unix, run
from rlreach.plotting.style import label


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mixed")
    run("sweep", mixed_config(folder), cwd=folder)
    return folder / "mixed.h5"


def test_xarray_sees_labelled_variables(mixed):
    result = load(mixed)
    assert result.feasible.dims == ("state", "target_x", "target_y", "target_z", "T", "t_b")
    assert result.required_speed.dims == ("state", "target_x", "target_y", "target_z", "T")
    kinds = {"feasible": "bool", "reason": "uint8", "ways": "int64", "typical": "float32"}
    assert {name: result[name].dtype for name in kinds} == kinds
    assert all({"units", "long_name"} <= set(v.attrs) for v in result.variables.values())
    assert result.car_z.dims == ("state",) and float(result.gravity) == -650
    assert result.reason.flag_meanings.split()[3] == "turn" and result.reason.flag_masks[3] == 8
    assert result.sel(T=result.earliest.min())["T"] == result.earliest.min()
    assert set(result.attrs) >= {"format_version", "rlreach_version", "aim", "arena", "config"}


@needs_unix
def test_h5py_and_ncdump_read_it_without_plugins(mixed):
    with h5py.File(mixed) as file:
        assert [axis[0].name for axis in file["boost_cost"].dims] == ["/T", "/t_b"]
        assert file["T"].attrs["units"] == "s" and file["feasible"].compression == "gzip"
    dump = subprocess.check_output(["ncdump", "-v", "boost_cost", mixed], text=True)
    assert "float boost_cost(T, t_b)" in dump and "33.33333, 25, 16.66667" in dump


@needs_unix
def test_no_variable_is_compact(mixed):
    """R's ncdf4 knows only the other two layouts, and would refuse the whole file."""
    header = subprocess.check_output(["ncdump", "-hs", mixed], text=True)
    assert set(re.findall('_Storage = "(.*)"', header)) == {"chunked", "contiguous"}


def test_units_are_ones_that_udunits_reads_rightly():
    """A new unit joins this list once `udunits2 -H UNIT -W ""` shows what is meant."""
    known = {"1", "s", "cm", "cm/s", "cm/s^2", "rad", "rad/s", "degree", "percent", "percent/s"}
    listed = run("help", "inputs").stdout + run("help", "maps").stdout
    assert set(re.findall(r"\| (uu\S*) +\|", listed)) == {"uu", "uu/s", "uu/s^2"}
    result = rlreach.sweep(model="game", target_z=500, T=2, maps=["accel", "required_speed"])
    units = {name: variable.attrs["units"] for name, variable in result.variables.items()}
    assert set(units.values()) <= known
    assert [units[n] for n in ("car_x", "required_speed", "accel")] == ["cm", "cm/s", "cm/s^2"]


def test_pictures_say_uu_for_old_files_and_new(mixed):
    for path in (CHECKOUT / "tests" / "data" / "format_1.h5", mixed):
        with rlreach.open(path) as stored:
            assert label(stored["gravity"]) == "gravity (uu/s²)"


def test_compression_and_threads_change_no_value(mixed, tmp_path):
    plain = tmp_path / "plain.h5"
    run("sweep", mixed.with_suffix(".yaml"), "compression=none", "--threads", 7, "-o", plain)
    xr.testing.assert_equal(load(plain), load(mixed))
    xr.testing.assert_identical(rlreach.sweep(mixed.with_suffix(".yaml")), load(mixed))


def values_in(path):
    """The arrays, which HDF5 checks for any reader. test_open.py has the scalars."""
    with h5py.File(path) as file:
        return {name: file[name][()] for name in file if file[name].shape}


@pytest.mark.parametrize("compression", ["deflate", "none"])
def test_damage_gives_an_error_or_the_right_numbers(tmp_path, compression):
    path = tmp_path / "out.h5"
    config = CHECKOUT / "configs" / "worked_example.yaml"
    run(
        "sweep",
        config,
        "target_y=0:2000:1",
        "maps=feasible",
        f"compression={compression}",
        "-o",
        path,
    )
    whole, expected = path.read_bytes(), values_in(path)
    refused = 0
    for place in random.Random(8).sample(range(len(whole)), 150):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 16]) + whole[place + 1 :])
        try:
            found = values_in(path)
        except (OSError, KeyError, RuntimeError):
            refused += 1
        else:
            np.testing.assert_equal(found, expected)
    assert refused > 50


def test_a_format_1_file_still_opens():
    with rlreach.open(CHECKOUT / "tests" / "data" / "format_1.h5") as stored:
        assert stored.attrs["format_version"] == 1
        assert stored.feasible.dims == ("state", "t_b") and stored.feasible.dtype == bool
        assert stored.reason.values.tolist() == [[8, 0, 2], [8, 8, 10], [128, 128, 128]]
        assert float(stored.accel.sel(t_b=0.4)) == pytest.approx(873.4641)
        assert stored.ways.values.tolist() == [1, 0, 0]
        np.testing.assert_equal(stored.first_t_b.values, [0.4, np.nan, np.nan])
        np.testing.assert_equal(stored.pitch_deg.values, [60, 0, np.nan])
