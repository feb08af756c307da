"""`intercept` is the first yes of the dense `reachable` map."""

import json
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import rlreach
from program import run, run_python
from rlreach import interception

MAPS = ["reachable", "shot", "boost_used", "take_off", "reason", "target_z", "contact_x"]
BALL = {"ball_x": 600, "ball_y": 200, "ball_z": 300, "ball_vy": -200}


@pytest.fixture(params=["game", "flown"])
def model(request):
    return request.param


def first_of_dense(times, **given):
    """What `intercept` must give, from `solve` at every time."""
    times = np.sort(times)
    cases = {k: v[..., None] if isinstance(v, np.ndarray) else v for k, v in given.items()}
    dense = rlreach.solve(T=times, **cases)
    first, found = dense["reachable"].argmax(-1), dense["reachable"].any(-1)
    expected = {"T": np.where(found, times[first], np.nan)}
    for name, values in dense.items():
        blank = np.nan if values.dtype.kind == "f" else name == "reason"
        at_first = np.take_along_axis(values, first[..., None], -1)[..., 0]
        expected[name] = np.where(found, at_first, values.dtype.type(blank))
    return expected


def assert_same(found, expected):
    assert list(found) == list(expected)
    for name, values in expected.items():
        np.testing.assert_array_equal(found[name], values, name, strict=True)


@pytest.mark.parametrize("threads", [1, 3])
def test_a_batch_equals_the_first_yes_of_solve(model, threads):
    random = np.random.default_rng(threads)
    given = {
        "model": model,
        "maps": MAPS,
        "now": 500.25,
        "speed": random.uniform(0, 1500, (7, 1)),
        "ball_x": random.uniform(300, 3500, (7, 10)),
        "ball_z": random.uniform(100, 900, 10),
        "ball_vx": -100,
    }
    times = 500.25 + random.permutation(np.linspace(-0.1, 1.3, 15 if model == "flown" else 150))
    expected = first_of_dense(times, **given)
    assert 0.1 < np.isnan(expected["T"]).mean() < 0.9
    assert_same(rlreach.intercept(T=times, threads=threads, **given), expected)


@pytest.mark.parametrize(
    "place", [BALL, {"target_x": 700, "target_z": 120}], ids=["ball", "target"]
)
def test_one_case_tries_every_tick_after_now(model, place):
    ticks = np.arange(1, 721) / 120
    for now, speed in [(0, 900), (77.7, 1400), (0, 500)]:
        given = {"model": model, "maps": MAPS, "now": now, "speed": speed} | place
        found = rlreach.intercept(**given)
        assert isinstance(found["T"], np.float64) and found["reachable"]
        assert_same(found, first_of_dense(now + ticks[ticks <= found["T"] - now + 0.1], **given))


def test_the_times_of_one_call_do_not_reach_the_next(model):
    case = {"model": model, "target_x": 500, "target_z": 17}
    soonest = rlreach.intercept(**case)
    assert list(soonest) == ["T"]
    assert rlreach.intercept(T=[3, 0.1, 2], **case)["T"] == 2
    assert rlreach.intercept(T=2.5, **case)["T"] == 2.5
    assert rlreach.intercept(t="10.1:13:1.5", NOW=10, **case)["T"] == 11.6
    assert rlreach.intercept(T=np.linspace(2, 3, 2000), **case)["T"] == 2
    assert rlreach.intercept(**case) == soonest


def test_a_case_without_a_time_is_blank(model):
    x = np.ma.masked_array([400, 400, 90_000, np.nan], [False, True, False, False])
    found = rlreach.intercept(model=model, maps=MAPS, target_x=x, target_z=17)
    assert found["reachable"].tolist() == [True, False, False, False]
    assert (found["shot"] > 0).tolist() == [True, False, False, False]
    reason = rlreach.Reason
    assert found["reason"][1:].tolist() == [reason.NO_DATA, reason.TIME, reason.NO_DATA]
    for name in ("T", "boost_used", "target_z"):
        assert np.isnan(found[name]).tolist() == [False, True, True, True]
    assert rlreach.intercept(model=model, target_z=np.empty((0, 2)))["T"].shape == (0, 2)


def test_an_input_that_reachable_does_not_read_may_vary(model):
    given = {"model": model, "maps": ["reachable", "accel"], "t_b": np.array([0, 0.3, 0.5])} | BALL
    times = np.linspace(0.2, 1.5, 14)
    assert_same(rlreach.intercept(T=times, **given), first_of_dense(times, **given))


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"model": "ideal"}, "the model `ideal` has no map `reachable`; use the model"),
        ({"T": [1, np.nan]}, "T is NaN"),
        ({"T": [121]}, "set `now`"),
        ({"T": [[1, 2]]}, "T lists the times for every case"),
        ({"T": []}, "T"),
        ({"now": [1, 2]}, "now must be one number"),
        ({"boost": [50, 255]}, "case 1: boost is 255"),
        ({"boost": np.nan}, "boost is NaN"),
        ({"speed": "0:100:50"}, "speed is an axis"),
        ({"target_z": 100}, "part of a ball"),
    ],
)
def test_bad_input_is_refused(given, cause):
    with pytest.raises(rlreach.InputError, match=cause):
        rlreach.intercept(**{"model": "flown"} | BALL | given)


def test_threads_may_call_at_once(model):
    def first(x):
        return rlreach.intercept(model=model, T=np.arange(1, 20) / 10, target_x=x, target_z=17)["T"]

    places = [200.0 + 25 * i for i in range(40)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(first, places))
    assert together == [first(x) for x in places] and len(set(together)) > 3


def test_broadcast_inputs_are_not_copied_whole(model, monkeypatch):
    monkeypatch.setattr(interception, "SLAB_CASES", 1000)
    across, along = np.linspace(0, 3000, 200), np.linspace(2000, 3000, 200)[:, None]
    given = {"car_x": across, "car_y": -across, "target_y": along, "target_x": along}
    tracemalloc.start()
    found = rlreach.intercept(model=model, T=0.1, target_z=100, **given)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found["T"].shape == (200, 200) and peak < 2 * found["T"].nbytes


def test_ctrl_c_stops_a_batch():
    script = """
        import signal, threading
        import numpy as np, rlreach
        threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
        try:
            rlreach.intercept(model="flown", ball_z=900, ball_x=np.linspace(900, 3000, 1_000_000))
        except KeyboardInterrupt:
            print("stopped")
    """
    assert run_python(script).stdout == "stopped\n"


@pytest.mark.parametrize("times", ["100:104:0.1", {"from": 100, "to": 104, "step": 0.1}])
def test_a_range_of_times_may_be_on_the_games_clock(times):
    case = {"model": "game", "ball_y": 2000, "ball_z": 600}
    first = rlreach.intercept(T="0:4:0.1", **case)["T"]
    assert rlreach.intercept(now=100, T=times, **case)["T"] == pytest.approx(100 + first)


def test_every_map_can_be_asked_for_at_once():
    case = {"model": "game", "ball_x": 600, "ball_z": 93.15, "T": [1.5]}
    listed = run("solve", "--json", "model=game", "target_z=93", "T=1").stdout
    maps = [
        *json.loads(listed)["game"],
        *(f"target_{v}{axis}" for v in ("", "v") for axis in "xyz"),
    ]
    maps = list(dict.fromkeys(maps))
    first, solved = rlreach.intercept(maps=maps, **case), rlreach.solve(maps=maps, **case)
    assert len(maps) > 32
    for name in maps:
        np.testing.assert_array_equal(first[name], solved[name][0])


def test_a_bot_needs_only_numpy():
    script = """
        import sys
        for name in "pandas xarray matplotlib h5py h5netcdf tqdm".split():
            sys.modules[name] = None
        import rlreach
        rlreach.from_rocketsim, rlreach.from_rlbot, rlreach.from_rlgym
        import rlreach.runs
        rlreach.runs.QUIET_SECONDS = 0
        balls = {"ball_x": [400] * 9, "ball_z": 93}
        first = rlreach.intercept(model="flown", maps=["shot"], progress=True, **balls)
        assert rlreach.solve(model="game", target_z=93, T=first["T"])["feasible"].shape == (9,)
    """
    run_python(script)
