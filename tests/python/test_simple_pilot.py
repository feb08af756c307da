"""`pilot: simple`: what it flies, and what it leaves alone."""

import numpy as np
import pandas as pd
import pytest

import rlreach
from record.aerial_cases import aerials
from validate.replay import replay

KINDS = ["air", "floor", "off a wall", "spin, skid, late burn"]
JUST_IN_REACH = {"speed": 700, "target_x": 1500, "target_z": 1600, "T": 2}


def flown(pilot, maps, **case):
    return rlreach.solve(model="flown", pilot=pilot, maps=maps, **case)


@pytest.mark.parametrize("kind", KINDS)
def test_each_verdict_is_that_of_a_flight_which_replays(kind):
    cases = aerials(kind, 30, seed=1)
    found = flown("simple", ["feasible"], **cases)["feasible"]
    assert 0 < found.sum() < len(cases)
    for case, feasible in zip(cases.to_dict("records"), found, strict=True):
        flight = rlreach.fly(pilot="simple", **case)
        target = [case[f"target_{axis}"] for axis in "xyz"]
        end = flight[["x", "y", "z"]].iloc[-1] - target
        is_clear = flight.attrs["touch_tick"] is None
        assert feasible == (is_clear and np.linalg.norm(end) <= case["tolerance"])
        if feasible:
            replayed = replay(case, flight, "soccar")
            assert not replayed.touched
            assert np.linalg.norm(replayed.end - target) <= case["tolerance"] + 1


def test_it_double_jumps_and_lights_the_boost_only_in_line():
    flight = rlreach.fly(pilot="simple", target_x=-600, target_y=700, target_z=900, T=2.5)
    assert flight.attrs["feasible"]
    assert list(np.flatnonzero(flight["jump"])) == [*range(24), 25]
    left = (2.5 - flight["tick"] / 120).to_numpy()[:, np.newaxis]
    falls_to = flight[["x", "y", "z"]].values + flight[["vx", "vy", "vz"]].values * left
    gap = [-600, 700, 900] - falls_to + [0, 0, 325] * left * (left + 1 / 120)
    cosine = (gap * flight[["fx", "fy", "fz"]].values).sum(axis=1) / np.linalg.norm(gap, axis=1)
    lit = np.flatnonzero(flight["boost_input"].diff() == 1)
    assert np.arccos(cosine[lit[0] - 1]) > 0.3 >= np.arccos(cosine[lit]).max()


def test_it_reaches_less_than_the_best_pilot_and_waits_for_t_b():
    cases = aerials("floor", 2000, seed=2)
    simple, best = (flown(pilot, ["feasible"], **cases)["feasible"] for pilot in ("simple", "best"))
    assert (simple & ~best).sum() < 0.01 * simple.sum() and simple.sum() < 0.8 * best.sum()
    auto = flown("simple", ["feasible"], **cases.drop(columns="t_b"))["feasible"]
    assert (auto == simple).all()
    flight = rlreach.fly(pilot="simple", target_z=900, T=2.5, t_b=0.9)
    assert flight["boost_input"].idxmax() == 108


def test_plays_keep_the_best_pilot():
    maps = ["feasible", "reachable", "shot", "boost_used", "take_off"]
    simple, best = (flown(pilot, maps, **JUST_IN_REACH) for pilot in ("simple", "best"))
    assert best.pop("feasible") and not simple.pop("feasible")
    assert simple == best and best["reachable"]
    pd.testing.assert_frame_equal(
        rlreach.play(pilot="simple", **JUST_IN_REACH), rlreach.play(**JUST_IN_REACH)
    )


def test_a_sweep_defaults_to_best_and_says_who_flew(tmp_path):
    best = rlreach.sweep(model="flown", maps=["feasible"], **JUST_IN_REACH)
    simple = rlreach.sweep(model="flown", pilot="simple", maps=["feasible"], **JUST_IN_REACH)
    assert (best.attrs["pilot"], simple.attrs["pilot"]) == ("best", "simple")
    (tmp_path / "stored.yaml").write_text(simple.attrs["config"])
    assert best["feasible"] and not rlreach.sweep(tmp_path / "stored.yaml")["feasible"]
    with pytest.raises(rlreach.InputError, match="simple"):
        rlreach.sweep(model="flown", pilot="plain", **JUST_IN_REACH)
