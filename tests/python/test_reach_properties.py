"""What must hold of `game`'s `reachable`, whatever its networks have learnt."""

import numpy as np
import pytest

import rlreach

COUNT = 20_000
AIMS = ["none", "any", "orange"]
MIRRORED = ["car_x", "car_vx", "target_x", "roll"]


@pytest.fixture(scope="module")
def cases():
    rng = np.random.default_rng(1)
    in_air = rng.random(COUNT) < 0.4
    x, y = rng.uniform(-3400, 3400, (2, COUNT))
    return {
        "car_x": x,
        "car_y": y,
        "car_z": np.where(in_air, rng.uniform(60, 1500, COUNT), 17),
        "car_vx": rng.uniform(-1200, 1200, COUNT),
        "car_vy": rng.uniform(-1200, 1200, COUNT),
        "yaw": rng.uniform(-np.pi, np.pi, COUNT),
        "roll": in_air * rng.uniform(-3, 3, COUNT),
        "target_x": np.clip(x + rng.normal(0, 1200, COUNT), -3900, 3900),
        "target_y": np.clip(y + rng.normal(500, 1200, COUNT), -4000, 4000),
        "target_z": 93 + rng.exponential(300, COUNT),
        "T": rng.uniform(0.3, 4, COUNT),
        "boost": rng.uniform(0, 60, COUNT),
        "jumps": np.where(in_air, 0, rng.integers(0, 2, COUNT)),
    }


def reachable(cases, aim, **changes):
    return rlreach.solve(model="game", aim=aim, maps=["reachable"], **cases | changes)["reachable"]


@pytest.mark.parametrize("aim", AIMS)
def test_more_means_keep_the_yeses(cases, aim):
    pairs = [
        ({}, {"boost": cases["boost"] + 10}),
        ({}, {"jumps": cases["jumps"] + 1}),
        ({}, {"tolerance": 80}),
        ({"moves": "none"}, {"moves": ["aerial"]}),
        ({"moves": ["aerial"]}, {}),
    ]
    for less, more in pairs:
        before, after = reachable(cases, aim, **less), reachable(cases, aim, **more)
        assert before.sum() > COUNT / 100
        assert (before & ~after).sum() < 0.001 * before.sum(), more.keys()


@pytest.mark.parametrize("aim", AIMS)
def test_mirrored_cases_agree(cases, aim):
    mirrored = {name: -cases[name] for name in MIRRORED} | {"yaw": np.pi - cases["yaw"]}
    # Rounding may tip a case that lies on the edge.
    assert (reachable(cases, aim) != reachable(cases, aim, **mirrored)).sum() <= 2


@pytest.mark.parametrize("aim", AIMS)
def test_skipped_work_changes_no_value(cases, aim):
    """Neighbours that are alike let a vector skip units, or the whole network. Others do not."""
    times = np.arange(1, 97) / 32
    alike = {name: np.repeat(values[:50], len(times)) for name, values in cases.items()}
    alike["T"] = np.tile(times, 50)
    order = np.random.default_rng(0).permutation(len(alike["T"]))
    mixed = {name: values[order] for name, values in alike.items()}
    maps = ["shot", "take_off", "boost_used", "drive_time"]
    together = rlreach.solve(model="game", aim=aim, maps=maps, **mixed)
    for name in maps:
        alone = rlreach.solve(model="game", aim=aim, maps=[name], **alike)[name]
        np.testing.assert_array_equal(alone[order], together[name])


@pytest.mark.parametrize("aim", AIMS)
def test_a_time_axis_gives_the_answers_of_its_single_times(cases, aim):
    """Along an axis the networks run once for all times. At one time the sieve may spare them."""
    times = np.arange(1, 25) / 4
    rows = {name: values[:200] for name, values in cases.items() if name != "T"}
    ask = {"model": "game", "aim": aim, "maps": ["shot"]}
    swept = rlreach.sweep(tables={"row": rows}, T=times, progress=False, **ask)["shot"]
    assert 0.1 < (swept > 0).mean() < 0.9
    for time in times:
        np.testing.assert_array_equal(
            swept.sel(T=time), rlreach.solve(T=time, **rows, **ask)["shot"]
        )


@pytest.mark.parametrize("aim", AIMS)
def test_a_map_has_no_seam_right_above_the_car(cases, aim):
    def shot(dx, dy):
        above = {"target_x": cases["car_x"] + dx, "target_y": cases["car_y"] + dy}
        return rlreach.solve(model="game", aim=aim, maps=["shot"], **cases | above)["shot"]

    assert (shot(0.1, 0) > 0).mean() > 0.02
    for dx, dy in (-0.1, 0), (0, 0.1), (0, -0.1):
        assert (shot(dx, dy) != shot(0.1, 0)).mean() < 0.003


@pytest.mark.parametrize(
    ("case", "answer"),
    [
        ({"speed": 2300, "target_x": 300, "target_z": 93, "T": 0.7}, False),
        ({"boost": 0, "target_x": 1000, "target_z": 535, "T": 1.35}, False),
        ({"target_x": -300, "target_z": 93, "T": 1}, True),
        ({"speed": 1400, "boost": 33, "target_x": 1000, "target_z": 800, "T": 2.5}, True),
    ],
)
def test_a_plain_case_gets_the_answer_of_a_real_car(case, answer):
    assert reachable(case, "none") == answer
