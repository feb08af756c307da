"""What users do in passing must give the right answer or a clear message."""

import numpy as np
import pandas as pd
import pytest
import xarray as xr

import rlreach
from program import CHECKOUT, load, names_in, run

SIDE = {"model": "game", "target_x": "0:4000:200", "target_z": "100:1900:200"}


@pytest.fixture(scope="module")
def side():
    return rlreach.sweep(SIDE, T=[1, 2], maps=["feasible", "boost_cost", "reason", "shot"])


def coloured_cells(ax):
    return np.ma.count(ax.images[0].get_array())


def legend_of(ax):
    return [text.get_text() for text in ax.figure.legends[0].get_texts()]


def test_the_named_reasons_are_the_librarys(side):
    names = side.reason.flag_meanings.upper().split()
    assert [rlreach.Reason[name] for name in names] == list(side.reason.flag_masks)


def test_a_masked_case_has_no_data():
    heights = np.ma.array([900, 500], mask=[True, False])
    found = rlreach.solve(model="game", target_z=heights, T=2, maps=["reason"])
    assert found["reason"].tolist() == [rlreach.Reason.NO_DATA, 0]


def test_required_speed_is_grey_where_the_car_cannot_drive():
    field = {"target_x": "-4000:4000:200", "target_y": "-4000:4000:200", "target_z": 93}
    result = rlreach.sweep(field, model="game", T=1.5, maps=["required_speed", "drivable"])
    assert coloured_cells(rlreach.plot(result, "required_speed")) == result.drivable.sum()
    assert "over 2300 uu/s" in legend_of(rlreach.plot(result.required_speed))


def test_a_title_names_the_rules_that_differ():
    title = rlreach.plot(rlreach.sweep(SIDE, T=102, now=100, gravity=-325), "feasible").get_title()
    assert "gravity" in title and "now" in title and "margin" not in title


def test_a_row_without_a_value_is_not_just_unreachable():
    path = pd.DataFrame({"T": [1, 2, 3], "target_z": [300, np.nan, 500]})
    result = rlreach.sweep(model="game", tables={"path": path})
    assert "lacks a value" in legend_of(rlreach.plot(result, "boost_cost", x="T"))[0]


@pytest.mark.parametrize("name", ["boost_cost", "reason", "shot"])
def test_a_blanked_dataset_plots(side, name):
    ax = rlreach.plot(side.where(side.feasible), name, T=2)
    assert coloured_cells(ax) == side.feasible.sel(T=2).sum()


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda side: rlreach.plot(side.sel(T=slice(9, 10))), "T has no values"),
        (lambda side: rlreach.plot(side.isel(T=[0]), x="T"), "a single value"),
        (lambda side: rlreach.plot(side, ["shot", "reason"]), "one map"),
        (lambda side: rlreach.plot({"feasible": 1}), "not a bare int"),
        (lambda side: rlreach.sweep(pd.DataFrame({"T": [1]})), "tables="),
        (lambda side: rlreach.solve(model="game", aim=None), "aim needs"),
        (lambda side: rlreach.intercept(model="game", aim=1, ball_z=93), "must be none, any"),
        (lambda side: rlreach.intercept(model="game", ball=[0, 0, 93]), "nearest is `ball_x`"),
        (lambda side: rlreach.solve(model=["game", "flown"]), "model needs a single value"),
        (lambda side: rlreach.sweep(CHECKOUT / "configs/race.csv"), "tables: "),
        (lambda side: rlreach.thresholds(SIDE, T=2, max_false_go="few"), "0.01 or 1%"),
    ],
)
def test_a_slip_gets_a_message(side, slip, cause):
    with pytest.raises(rlreach.InputError, match=cause):
        slip(side)


def test_no_earlier_rule_outlives_a_study_without_one(tmp_path, monkeypatch):
    for home in "HOME", "USERPROFILE":
        monkeypatch.setenv(home, str(tmp_path))
    rule = tmp_path / "study" / "rule.py"
    for few in ({"target_z": 1900, "T": [0.2, 0.3]}, {"target_z": [500, 600, 1900], "T": 1.5}):
        report = rlreach.thresholds(SIDE, T="1:3:0.1", output="~/study", force=True)
        assert rule.exists() and report.own_verdict["missed"] < 0.1
        assert rlreach.thresholds(few, model="game", output="~/study", force=True).rule is None
        assert not rule.exists()


def test_the_command_plots_a_flight_and_tells_of_a_missing_jump(tmp_path):
    (tmp_path / "flight.csv").write_text(run("fly", "target_z=900", "T=2").stdout)
    run("plot", "flight.csv", cwd=tmp_path)
    assert (tmp_path / "flight.png").read_bytes().startswith(b"\x89PNG")
    assert "has no jump" in run("fly", "target_z=900", "T=2", "jumps=0").stderr


def test_grey_is_named_after_the_question_that_was_asked():
    flags = {"feasible": "not feasible", "drivable": "not drivable", "reachable": "unreachable"}
    summaries = {f"by_{flag}": {"min": "T", "where": flag, "over": "T"} for flag in flags}
    result = rlreach.sweep(SIDE, T=[1, 2], maps=["feasible", "boost_cost"], summaries=summaries)
    assert "not feasible" in legend_of(rlreach.plot(result, "boost_cost"))
    for flag, label in flags.items():
        assert label in legend_of(rlreach.plot(result, f"by_{flag}"))


def test_a_summary_with_a_maps_name_does_not_pass_for_that_map():
    summaries = {"reachable": {"any": "feasible", "over": "T"}}
    result = rlreach.sweep(SIDE, T=[1, 2], maps=["take_off"], summaries=summaries)
    drawn = coloured_cells(rlreach.plot(result, "take_off", T=2))
    assert drawn == np.isfinite(result.take_off.sel(T=2)).sum()


def test_the_commands_need_no_config(tmp_path):
    words = [f"{name}={value}" for name, value in SIDE.items()]
    run("sweep", *words, "T=2", cwd=tmp_path)
    assert load(tmp_path / "sweep.h5").feasible.equals(rlreach.sweep(SIDE, T=2).feasible)
    run("thresholds", *words, "T=1:3:0.1", cwd=tmp_path)
    assert (tmp_path / "thresholds" / "rule.py").exists()
    assert "nearest is `model`" in run("sweep", "modle=game", status=2).stderr


def test_a_configs_name_may_hold_an_equals_sign(tmp_path):
    (tmp_path / "T=2.yaml").write_text("{model: ideal, target_z: 500, T: 2}")
    run("sweep", "T=2.yaml", cwd=tmp_path)
    assert names_in(tmp_path) == ["T=2.h5", "T=2.yaml"]


def test_copying_the_examples_again_keeps_a_users_edits(tmp_path):
    run("examples", tmp_path / "new")
    configs = tmp_path / "new" / "configs"
    assert names_in(configs) == names_in(CHECKOUT / "configs")
    (configs / "reach.yaml").write_text("mine")
    (configs / "race.csv").unlink()
    assert run("examples", cwd=tmp_path / "new").stdout.count("Wrote") == 1
    assert (configs / "reach.yaml").read_text() == "mine" and (configs / "race.csv").exists()


def test_empty_moves_are_not_taken_for_none():
    assert "`moves` is empty" in run("solve", "target_z=900", "T=3", "moves=", status=2).stderr


def test_a_value_for_a_plain_option_is_named():
    assert "--force takes no value" in run("sweep", "--force=1", status=2).stderr


def test_a_derived_angle_is_not_labelled_as_degrees():
    turned = {"car_qw": 0.9238795, "car_qx": 0, "car_qy": 0, "car_qz": 0.3826834}

    def most(angle):
        summaries = {"most": {"max": angle, "over": ["T"]}}
        return rlreach.sweep(SIDE | turned, T=[1, 2], summaries=summaries)["most"]

    assert most("yaw").values == pytest.approx(np.pi / 4)
    with pytest.raises(rlreach.InputError, match="derived as `yaw`"):
        most("yaw_deg")


@pytest.mark.parametrize("given", [{}, {"delay": 0}, {"boost_time": 0.05}])
def test_the_stored_config_gives_the_same_dimensions(tmp_path, given):
    first = rlreach.sweep(SIDE | given, boost=[10, 50], T=2, maps="turn_time")
    (tmp_path / "again.yaml").write_text(first.attrs["config"])
    assert rlreach.sweep(tmp_path / "again.yaml").equals(first)


def test_a_ball_outside_the_arena_lies_still():
    maps = ["target_x", "target_vx", "target_vz"]
    ball = rlreach.solve(model="game", ball_x=9000, ball_z=500, ball_vx=100, T=1, maps=maps)
    assert [ball[name] for name in maps] == [9000, 0, 0]


def test_a_demolished_car_has_no_play():
    play = rlreach.play(car_z=-10000, aim="any", ball_y=2000, ball_z=600, T=2)
    assert len(play) == 1
    assert "the car is outside the arena" in play.attrs["verdict"]


def test_a_play_with_a_ball_is_an_ordinary_frame():
    play = rlreach.play(aim="any", ball_x=600, ball_z=93.15, T=1.5)
    assert len(pd.concat([play.head(), play.tail()])) == 10
    assert play.astype({"tick": float}).attrs["ball"][0, 0] == pytest.approx(600)


def test_required_speed_from_the_side_shows_what_is_drivable():
    result = rlreach.sweep(SIDE, T=2, maps=["required_speed", "drivable"])
    assert coloured_cells(rlreach.plot(result, "required_speed")) == result.drivable.sum()


def test_panels_may_have_names(side):
    both = xr.concat([side.sel(T=2)] * 2, pd.Index(["ours", "theirs"], name="who"))
    axes = rlreach.plot(both, "boost_cost", panels="who")
    assert [ax.get_title() for ax in axes] == ["who = ours", "who = theirs"]
