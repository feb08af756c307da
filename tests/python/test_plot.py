import tracemalloc

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_rgba
from matplotlib.contour import ContourSet
from matplotlib.text import Annotation

import rlreach
from program import CHECKOUT, run
from rlreach.plotting import style

pytestmark = pytest.mark.filterwarnings("error")

FIELD = {
    "model": "game",
    "car_y": -2500,
    "yaw_deg": 90,
    "boost": 30,
    "speed": [0, 700, 1400],
    "target_x": "-4000:4000:500",
    "target_y": "-5000:5000:500",
    "target_z": "300:2300:200",
    "T": "1:4:0.5",
    "maps": ["reason", "boost_cost", "required_speed", "shot"],
    "summaries": {"earliest": {"min": "T", "where": "feasible", "over": ["T"]}},
}


@pytest.fixture(scope="module")
def field():
    return rlreach.sweep(FIELD)


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    plt.close("all")


def legend(ax):
    return [text.get_text() for text in ax.figure.legends[0].get_texts()]


def levels(ax):
    return [level for c in ax.collections if isinstance(c, ContourSet) for level in c.levels]


def colours_at(ax, *points):
    ax.figure.canvas.draw()
    pixels = np.asarray(ax.figure.canvas.buffer_rgba())[::-1] / 255
    return [tuple(pixels[int(y), int(x)]) for x, y in ax.transData.transform(points)]


def test_by_default_the_earliest_time_is_seen_from_above(field):
    ax = rlreach.plot(field)
    assert "speed = 700 uu/s, target_z = 1300 uu" in ax.get_title()
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("target_y (uu)", "target_x (uu)")
    assert ax.figure.axes[1].get_ylabel() == "earliest (s)"
    assert ax.get_aspect() == 1
    expected = field["earliest"].sel(speed=700, target_z=1300)
    np.testing.assert_array_equal(ax.images[0].get_array().filled(np.nan), expected)
    assert levels(ax) and all(expected.min() < level < expected.max() for level in levels(ax))
    assert ax.get_xlim()[0] < -6000 < 6000 < ax.get_xlim()[1]  # the backs of the goals


@pytest.mark.parametrize(("yaw_deg", "heading"), [(90, (1, 0)), (0, (0, 1))])
def test_the_car_points_its_way(yaw_deg, heading):
    ax = rlreach.plot(rlreach.sweep(FIELD, yaw_deg=yaw_deg, car_x=700))
    (arrow,) = (text for text in ax.texts if isinstance(text, Annotation))
    assert arrow.xy == (-2500, 700)
    np.testing.assert_allclose(arrow.xyann / np.hypot(*arrow.xyann), heading, atol=1e-9)


def test_each_cause_has_its_colour_in_its_place(field):
    ax = rlreach.plot(field, "REASON", target_x=0, t=3, speed=1400)
    reason = field["reason"].sel(target_x=0, T=3, speed=1400)
    key = ax.figure.legends[0].legend_handles
    colour = {handle.get_label(): handle.get_facecolor() for handle in key[:-1]}
    assert len(set(colour.values())) == len(colour)
    places = {"feasible": (1500, 900), "boost": (-1000, 900), "arena": (1500, 2300)}
    codes = [int(reason.sel(target_y=y, target_z=z)) for y, z in places.values()]
    assert (codes[0], codes[1], codes[2] & 32) == (0, 4, 32)
    assert colours_at(ax, *places.values()) == [colour[name] for name in places]


def test_a_cost_is_not_shown_where_the_aerial_fails(field):
    pick = {"target_x": 0, "T": 2, "speed": 1400}
    ax = rlreach.plot(field, "boost_cost", **pick)
    np.testing.assert_array_equal(ax.images[0].get_array().mask.T, field["reason"].sel(pick) != 0)
    assert colours_at(ax, (-4000, 1500)) == [to_rgba(style.UNREACHABLE)]
    assert "not feasible" in legend(ax)
    assert "not marked" in rlreach.plot(field["boost_cost"], **pick).get_title()


def test_required_speed_has_the_two_top_speeds(field):
    assert levels(rlreach.plot(field, "required_speed", T=2)) == [1410, 2300]
    ax = rlreach.plot(field, "required_speed", x="T", target_y=[0, 2000])
    assert [line.get_ydata()[0] for line in ax.lines[2:]] == [1410, 2300]
    assert legend(ax)[:2] == ["target_y = 0 uu", "target_y = 2000 uu"]
    expected = field["required_speed"].sel(speed=700, target_x=0, target_y=2000)
    np.testing.assert_array_equal(ax.lines[1].get_ydata(), expected)


def test_panels_share_one_scale(field):
    axes = rlreach.plot(field, "earliest", target_z=[310, 1500])
    assert [ax.get_title() for ax in axes] == ["target_z = 300 uu", "target_z = 1500 uu"]
    assert axes[0].images[0].get_clim() == axes[1].images[0].get_clim()
    assert len(rlreach.plot(field, "shot", panels="target_z")) == 6


def test_a_ball_path_is_a_timeline():
    result = rlreach.sweep(CHECKOUT / "configs/ball_path.yaml", speed=700)
    ax = rlreach.plot(result)
    assert ax.get_xlabel() == "T (s)"
    firsts = [f"first at {result[name]:.2f} s" for name in ("first_by_air", "first_by_ground")]
    assert [text.get_text() for text in ax.texts] == firsts


def test_the_order_of_an_axis_does_not_matter():
    def drawn(heights):
        result = rlreach.sweep(FIELD, target_z=heights, target_x=0)
        return rlreach.plot(result).images[0].get_array().filled(-1)

    np.testing.assert_array_equal(drawn([1500, 300, 400, 900]), drawn([300, 400, 900, 1500]))


@pytest.mark.parametrize(
    "settings",
    [
        {"T": [0.1, 0.2]},
        {"target_x": 0, "target_y": 0, "target_z": 900, "speed": 0},
        {"target_x": [0], "target_y": [0], "arena": "none"},
        {"car_x": [0, 9], "car_y": [0, 9], "target_x": 0, "target_y": 0, "target_z": 900},
        {"target_x": 0, "target_y": 0, "tables": {"state": {"car_z": [17, np.nan, 900]}}},
    ],
)
def test_odd_sweeps_can_be_drawn(settings):
    result = rlreach.sweep(FIELD, **settings)
    for name in (None, "boost_cost", "required_speed"):
        ax = rlreach.plot(result, name)
        assert ax.has_data() and ax.get_xlabel()


def test_it_draws_into_a_users_axes(field):
    figure, (left, right) = plt.subplots(1, 2)
    assert rlreach.plot(field, "shot", ax=right) is right
    assert right.get_legend() and not left.has_data() and plt.get_fignums() == [figure.number]


@pytest.mark.parametrize(
    ("name", "given", "words"),
    [
        ("earlyest", {}, "`earliest`\\?"),
        ("earliest", {"sped": 0}, "`speed`\\?"),
        ("earliest", {"speed": 2300}, "runs from 0 to 1400"),
        ("earliest", {"speed": "fast"}, "must be a number"),
        ("earliest", {"boost": 100}, "fixed at 30"),
        ("earliest", {"T": 2}, "has no axis T"),
        ("reason", {"x": "T", "y": "T"}, "only one of"),
        ("reason", {"T": [1, 2], "speed": [0, 700]}, "only one axis"),
        ("earliest", {"speed": 0, "target_x": 0, "target_y": 0, "target_z": 300}, "nothing to"),
    ],
)
def test_a_slice_that_is_not_there_is_refused(field, name, given, words):
    with pytest.raises(rlreach.InputError, match=words):
        rlreach.plot(field, name, **given)


def test_only_the_slice_is_read(tmp_path):
    path = tmp_path / "large.h5"
    large = {"model": "ideal", "T": "1:4:0.01", "t_b": "0:1:0.1", "maps": ["feasible"]}
    with rlreach.sweep(FIELD | {"summaries": {}}, **large, output=path) as result:
        size = result["feasible"].nbytes
    rlreach.plot(path)  # matplotlib's first figure loads its fonts
    tracemalloc.start()
    rlreach.plot(path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < size / 10


def test_the_command_names_its_slice_and_keeps_what_is_there(tmp_path):
    rlreach.sweep(FIELD, output=tmp_path / "field.h5").close()
    done = run("plot", "field.h5", "earliest", "speed=0,1400", "target_x=10", cwd=tmp_path)
    assert done.stdout.startswith("field_earliest.png: earliest (game model, target_x = 0 uu")
    picture = tmp_path / "field_earliest.png"
    assert plt.imread(picture).std() > 0.1
    before = picture.read_bytes()
    assert "--force" in run("plot", "field.h5", status=2, cwd=tmp_path).stderr
    assert picture.read_bytes() == before
    assert {path.name for path in tmp_path.iterdir()} == {"field.h5", picture.name}


def test_a_value_is_drawn_with_its_labels_and_its_gaps():
    first = {"at_min": "T", "where": "feasible", "over": ["car", "T"]}
    duel = rlreach.sweep(
        model="game",
        tables={"car": {"car_y": [-2000, 2000], "yaw_deg": [90, -90]}},
        target_x="-4000:4000:200",
        target_y="-5000:5000:200",
        target_z=600,
        T="0.5:2.5:0.1",
        summaries={name: {"value": name} | first for name in ("shot", "drivable")}
        | {"winner": {"value": "car"} | first},
    )
    ax = rlreach.plot(duel, "winner")
    assert legend(ax)[:3] == ["row 0", "row 1", "not feasible"]
    assert "car at min T where feasible" in ax.get_title()
    assert duel["winner"].sel(target_x=0, target_y=[-1000, 1000]).values.tolist() == [0, 1]
    assert {"aerial", "not feasible"} <= set(legend(rlreach.plot(duel, "shot")))
    assert {"not drivable", "not feasible"} <= set(legend(rlreach.plot(duel, "drivable")))
