"""Several results in one picture, the ends of the scale, and pictures in the caller's own Axes."""

import matplotlib.pyplot as plt
import numpy as np
import pytest

import rlreach
from program import run

pytestmark = pytest.mark.filterwarnings("error")

SIDE = {
    "boost": 30,
    "speed": [0, 1400],
    "target_x": "0:3000:500",
    "target_z": "300:1500:200",
    "T": "1:4:0.5",
    "maps": ["reason"],
    "summaries": {"earliest": {"min": "T", "where": "feasible", "over": ["T"]}},
}


@pytest.fixture(scope="module")
def game():
    return rlreach.sweep(SIDE, model="game")


@pytest.fixture(scope="module")
def ideal():
    return rlreach.sweep(SIDE, model="ideal", pitch_deg=60, T="1.5:6:0.5", boost=100)


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    plt.close("all")


def test_models_share_one_scale_and_each_panel_has_its_own_values(ideal, game):
    axes = rlreach.plot([ideal, game], "earliest", speed=0)
    maps = [result["earliest"].sel(speed=0).T for result in (ideal, game)]
    for ax, values, model in zip(axes, maps, ("ideal", "game"), strict=True):
        np.testing.assert_array_equal(ax.images[0].get_array().filled(np.nan), values)
        assert ax.images[0].get_clim() == (np.nanmin(maps), np.nanmax(maps))
        assert ax.get_title().startswith(f"{model} model") and "speed" not in ax.get_title()
    assert "speed = 0" in axes[0].figure.get_suptitle()
    assert len(axes[0].figure.axes) == 3  # one colour bar


def test_panels_are_named_by_what_differs_or_else_by_the_caller(game):
    pilots = [
        rlreach.sweep(SIDE, model="flown", pilot=pilot, speed=0, T=3)
        for pilot in ("best", "simple")
    ]
    for results, titles in (
        (pilots, ["pilot = best", "pilot = simple"]),
        ([game, game], ["result 1", "result 2"]),
        ({"mine": game, "yours": game}, ["mine", "yours"]),
    ):
        assert [ax.get_title() for ax in rlreach.plot(results)] == titles


def test_each_result_keeps_to_a_column(game):
    axes = rlreach.plot({"a": game, "b": game}, "reason", speed=[0, 1400])
    titles = [f"{name}, speed = {speed} uu/s" for speed in (0, 1400) for name in "ab"]
    assert [ax.get_title() for ax in axes] == titles
    assert axes[0].get_gridspec().ncols == 2


def test_limits_set_the_colours_or_the_axis_of_curves(game):
    ax = rlreach.plot(game, "earliest", vmin=0, vmax=2)
    assert ax.images[0].get_clim() == (0, 2)
    assert ax.figure.axes[1]._colorbar.extend == "max"
    assert rlreach.plot(game, "earliest", vmax=-1).images[0].get_clim() == (-2, -1)
    assert rlreach.plot(game, "earliest", x="target_x", vmin=0, vmax=9).get_ylim() == (0, 9)
    assert rlreach.plot(game, "earliest", x="target_x", vmin=9).get_ylim() == (9, 10)


@pytest.mark.parametrize("layout", [None, "constrained"])
@pytest.mark.parametrize("words", [{"map": "reason"}, {"x": "target_x", "speed": [0, 1400]}])
def test_a_legend_stays_in_the_figure_and_off_the_callers_panels(game, layout, words):
    figure, axes = plt.subplots(1, 2, figsize=(10, 4), layout=layout)
    rlreach.plot(game, ax=axes[0], **words)
    figure.draw_without_rendering()
    box = axes[0].get_legend().get_window_extent()
    assert not box.count_overlaps([*(ax.bbox for ax in axes), axes[0].xaxis.get_tightbbox()])
    assert box.x0 >= 0 and box.y0 >= 0


def test_the_cars_of_a_folded_table_are_marked_by_row():
    cars = {"car_x": [-1500, 1500], "car_y": [-2500, 2000]}
    winner = {"value": "car", "at_min": "T", "where": "feasible", "over": ["car", "T"]}
    grid = {"target_x": "-3000:3000:1000", "target_y": "-3000:3000:1000", "target_z": 500, "T": 3}
    race = rlreach.sweep(model="game", tables={"car": cars}, summaries={"winner": winner}, **grid)
    texts = [text for text in rlreach.plot(race).texts if text.get_text()]
    places = {text.get_text(): text.xycoords.get_xydata().tolist() for text in texts}
    assert places == {"0": [[-2500, -1500]], "1": [[2000, 1500]]}


def test_slips_are_named(ideal, game):
    for results, words, message in (
        ([], {}, "from 1 to 6 results"),
        ([game, ideal[["reason"]]], {}, "result 2: there is no map `earliest`"),
        ([game, game.isel(speed=[0])], {"panels": "speed"}, "result 2: its values of speed"),
        ([game, ideal], {"ax": plt.gca()}, "the comparison needs 2"),
        (game, {"vmin": 2, "vmax": 1}, "vmin must be less than vmax"),
        (game, {"vmax": np.nan}, "vmax must be a finite number"),
        (game, {"map": "reason", "vmin": 0}, "takes no vmin"),
    ):
        with pytest.raises(rlreach.InputError, match=message):
            rlreach.plot(results, **words)


def test_the_command_takes_several_files_and_limits(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for model in ("ideal", "game"):
        rlreach.sweep(SIDE, model=model, output=f"{model}.h5").close()
    done = run("plot", "ideal.h5", "game.h5", "earliest", "speed=0", "vmax=3")
    assert done.stdout.startswith("ideal_earliest_compared.png: earliest (speed = 0")
    assert (tmp_path / "ideal_earliest_compared.png").stat().st_size
