import io
import signal
import sys
import threading
import time
import tracemalloc
from unittest import mock

import h5py
import numpy as np
import pandas as pd
import pytest
import xarray as xr

import rlreach
from program import CHECKOUT, ON_WINDOWS, run

SMALL = {"model": "game", "speed": [0, 1400], "target_z": "300:1500:300", "T": [1, 2, 3]}
STATES = pd.DataFrame({"car_y": [0, -500, np.nan], "Boost": [10, 90, 50], "who": list("abc")})
# Days of flying, for a single number.
ENDLESS = {
    "model": "flown",
    "target_x": "0:2000:0.1",
    "target_y": "0:2000:0.1",
    "target_z": "600:1500:1",
    "T": 3,
    "summaries": {"all": {"count": "feasible", "over": ["target_x", "target_y", "target_z"]}},
}


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"model": "flown", "maps": ["miss", "reason", "shot"], "yaw_deg": [0, 45]},
        {"model": "ideal", "t_b": "0:1:0.25", "speed": [700], "compression": "none"},
        {"speed": 0, "target_z": 500, "T": 2},
        {"aim": {"left": [9, 5000, 0], "right": [-9, 5000, 0]}, "T": [101, 102], "now": 100},
        {
            "tables": {"state": STATES},
            "maps": ["drivable", "reason", "drive_time"],
            "summaries": {
                "first": {"min": "T", "where": "feasible", "over": ["T"]},
                "ways": {"count": "feasible", "over": ["state", "speed", "target_z", "T"]},
                "ever": {"any": "feasible", "over": ["speed"]},
            },
        },
    ],
)
def test_memory_and_file_are_identical(settings, tmp_path):
    in_memory = rlreach.sweep(SMALL, **settings)
    with rlreach.sweep(SMALL, **settings, output=tmp_path / "a.h5") as on_disk:
        xr.testing.assert_identical(in_memory, on_disk)
        for name, variable in in_memory.variables.items():
            assert variable.dtype == on_disk[name].dtype
    in_memory.to_netcdf(tmp_path / "saved.nc", engine="h5netcdf")
    with rlreach.open(tmp_path / "saved.nc") as saved:
        xr.testing.assert_identical(in_memory, saved)


def test_the_programs_file_is_identical_too(tmp_path):
    config = CHECKOUT / "configs/ball_path.yaml"
    run("sweep", config, "boost=33", "-o", "a.h5", cwd=tmp_path)
    with rlreach.open(tmp_path / "a.h5") as on_disk:
        xr.testing.assert_identical(rlreach.sweep(config, boost=33), on_disk)


@pytest.mark.parametrize(
    "heights",
    [
        np.arange(300, 1501, 300),
        np.arange(1500, 0, -150, dtype=np.float32)[::2][::-1],
        range(300, 1501, 300),
        pd.Series([300, 600, 900, 1200, 1500]),
        {"from": np.int64(300), "to": 1500, "count": 5},
        "300,600,900,1200,1500",
    ],
)
def test_every_way_to_write_an_axis(heights):
    xr.testing.assert_equal(rlreach.sweep(SMALL, target_z=heights), rlreach.sweep(SMALL))


def test_every_way_to_give_a_table(tmp_path):
    path = tmp_path / "état 1.csv"
    STATES.to_csv(path)
    renamed = STATES.assign(car_y=STATES["car_y"] / 100).rename(columns={"car_y": "metres"})
    columns = {"car_y": {"column": "metres", "scale": 100}, "boost": 2}
    expected = rlreach.sweep(SMALL, tables={"state": path}, maps=["reason"])
    assert (expected["reason"].sel(state=2) == 128).all()
    for table in (
        STATES,
        STATES.convert_dtypes(),
        STATES.astype(object),
        STATES.set_index("Boost"),
        STATES.to_dict("list"),
        STATES.to_records(index=False),
        {"file": path},
        {"file": renamed, "columns": columns},
    ):
        xr.testing.assert_equal(
            rlreach.sweep(SMALL, tables={"state": table}, maps=["reason"]), expected
        )


def test_rows_take_the_place_of_a_configs_file():
    config = CHECKOUT / "configs/ball_path.yaml"
    rows = pd.read_csv(CHECKOUT / "configs/ball_path.csv")[:7]
    found = rlreach.sweep(config, tables={"slice": rows})
    xr.testing.assert_equal(found["shot"], rlreach.sweep(config)["shot"].isel(slice=slice(7)))


def test_results_are_not_copied():
    rlreach.sweep(SMALL)
    tracemalloc.start()
    result = rlreach.sweep(SMALL, target_x="0:2000:1", target_y="0:100:1")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert result.nbytes < peak < result.nbytes + result["feasible"].nbytes / 2


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"target_z": np.array([])}, "target_z"),
        ({"target_z": [1, np.nan]}, "target_z"),
        ({"target_z": np.ones((2, 2))}, "target_z"),
        ({"target_z": [[1], [1, 2]]}, "target_z"),
        ({"target_z": object()}, "cannot hold"),
        ({"bost": 3}, "boost"),
        ({"tables": {"state": STATES.assign(Boost="full")}}, "Boost"),
        ({"tables": {"state": {"car_x": [1], "car_y": [1, 2]}}}, "table state"),
        ({"target_x": "0:9999:0.1", "target_y": "0:9999:0.1"}, "GB.*output="),
    ],
)
def test_bad_input_is_named(settings, words):
    with pytest.raises(rlreach.InputError, match=words):
        rlreach.sweep(SMALL, **settings)


def test_a_file_is_replaced_only_by_force(tmp_path):
    path = tmp_path / "a.h5"
    with rlreach.sweep(SMALL, output=path, boost=10) as still_open:
        with pytest.raises(rlreach.InputError, match="exists"):
            rlreach.sweep(SMALL, output=path)
        if ON_WINDOWS:  # It replaces no open file.
            still_open.load().close()
        with rlreach.sweep(SMALL, output=path, force=True) as newer:
            assert newer["feasible"].sum() > still_open["feasible"].sum()


@pytest.mark.parametrize("to_file", [False, True])
def test_ctrl_c_stops_a_sweep_that_shows_progress(to_file, tmp_path, monkeypatch):
    class Terminal(io.StringIO):
        """Presses Ctrl-C soon after seeing the bar, from another thread."""

        def isatty(self):
            return True

        def write(self, text):
            if "%" in text and "%" not in self.getvalue():
                threading.Timer(0.01, signal.raise_signal, [signal.SIGINT]).start()
            return super().write(text)

    monkeypatch.setattr(sys, "stderr", Terminal())
    with pytest.raises(KeyboardInterrupt):
        rlreach.sweep(ENDLESS, output=tmp_path / "a.h5" if to_file else None)
    assert not list(tmp_path.iterdir())


def test_other_threads_run_during_a_sweep():
    """With the GIL held, they could run only at each report of progress, every 50 ms."""

    def count_then_press_ctrl_c():
        for _ in range(300):
            time.sleep(0.001)
        signal.raise_signal(signal.SIGINT)

    with mock.patch("rlreach.runs.time") as clock:  # read once for each report
        clock.monotonic.return_value = 0
        threading.Thread(target=count_then_press_ctrl_c).start()
        with pytest.raises(KeyboardInterrupt):
            rlreach.sweep(ENDLESS, progress=True)
    assert 0 < clock.monotonic.call_count < 150


def test_open_refuses_what_it_would_misread(tmp_path):
    config = CHECKOUT / "configs/worked_example.yaml"
    run("sweep", config, "--shard", "1/2", "-o", "part.h5", cwd=tmp_path)
    run("sweep", config, "-o", "newer.h5", cwd=tmp_path)
    with h5py.File(tmp_path / "newer.h5", "r+") as file:
        file.attrs["format_version"] = 2
    with h5py.File(tmp_path / "other.h5", "w") as file:
        file["values"] = [1, 2]
    for path, words in {
        "part.h5": "rlreach merge",
        "newer.h5": "format 2",
        "other.h5": "not written by rlreach",
        "absent.h5": "No such file",
        config: "not a whole HDF5 file",
    }.items():
        with pytest.raises(rlreach.InputError, match=words):
            rlreach.open(tmp_path / path)


def test_a_watched_sweep_says_which_columns_it_left(capsys):
    rlreach.sweep(SMALL, tables={"state": STATES})
    assert not capsys.readouterr().err
    rlreach.sweep(SMALL, tables={"state": STATES}, progress=True)
    assert "unused who" in capsys.readouterr().err
