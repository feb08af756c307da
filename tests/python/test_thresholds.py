import ctypes
import os
import runpy
import subprocess

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import rlreach
from program import CHECKOUT, needs_unix
from rlreach import commands
from rlreach.tuning import situations
from rlreach.tuning.fit import fit_rule
from rlreach.tuning.rates import score
from rlreach.tuning.rules import Rule, Trial

pytestmark = pytest.mark.filterwarnings("error")

FEW = {"t_b": [0, 0.1, 0.3, 0.5, 0.7, 0.9, 1.1], "margin": [0.8, 0.9, 1]}
GRID = {"model": "game", "target_x": "-2000:2000:200", "target_z": "600:1800:200", "T": [1.5, 2, 3]}


def random_situations(count, seed):
    random = np.random.default_rng(seed)
    ranges = {
        "speed": (0, 1400),
        "yaw": (-3, 3),
        "boost": (20, 100),
        "target_x": (-2000, 2000),
        "target_y": (-2000, 2000),
        "target_z": (500, 1700),
        "T": (1, 3.5),
    }
    return {name: random.uniform(*ends, count) for name, ends in ranges.items()}


def says_go(model, cases, t_b, margin):
    found = rlreach.solve(model=model, **cases, t_b=t_b, margin=margin, maps=["reason"])
    return np.isin(found["reason"], [0, 8])


def turn_angles(model, cases):
    return rlreach.solve(model=model, **cases, maps=["turn_angle"])["turn_angle"]


def flown(cases, pilot="simple"):
    return rlreach.solve(model="flown", pilot=pilot, **cases, maps=["feasible"])["feasible"]


def rates(go, reachable):
    return {"false_go": np.mean(~reachable[go]), "missed": np.mean(~go[reachable])}


def load_python_rule(folder):
    names = runpy.run_path(folder / "rule.py")
    return names["aerial_t_b"], names["AERIAL_MARGIN"]


def load_c_rule(folder):
    (folder / "bot.c").write_text(
        '#include "rule.h"\nfloat margin = AERIAL_MARGIN;\n'
        "float t_b(float angle) { return aerial_t_b(angle); }\n"
    )
    flags = ["-std=c99", "-Wall", "-Wconversion", "-Werror", "-shared", "-fPIC"]
    command = [os.environ.get("CC", "cc"), *flags, "bot.c", "-o", "bot.so"]
    subprocess.run(command, cwd=folder, check=True)
    bot = ctypes.CDLL(str(folder / "bot.so"))
    bot.t_b.restype, bot.t_b.argtypes = ctypes.c_float, [ctypes.c_float]
    return bot.t_b, ctypes.c_float.in_dll(bot, "margin").value


@needs_unix
def test_exported_rules_give_the_reported_rates_on_fresh_situations(tmp_path, monkeypatch):
    monkeypatch.setattr("rlreach.plotting.tradeoff.draw_report", lambda _: Figure((1, 1)))
    cases = random_situations(40_000, seed=100)
    reachable = flown(cases)
    inside = {load_python_rule: [], load_c_rule: []}
    for seed, model in enumerate(["ideal", "game"] * 5):
        folder, known = tmp_path / str(seed), {"state": random_situations(3000, seed)}
        report = rlreach.thresholds(model=model, tables=known, output=folder, **FEW)
        assert report.rule is report.fitted
        angles, scores = turn_angles(model, cases).tolist(), report.rule_score
        for load, outcomes in inside.items():
            t_b, margin = load(folder)
            go = says_go(model, cases, [t_b(angle) for angle in angles], margin)
            for name, rate in rates(go, reachable).items():
                outcomes.append(scores[f"{name}_low"] <= rate <= scores[f"{name}_high"])
    # A true 95% interval misses one time in 20, and five times in 20 about once in 400 tries.
    assert all(sum(outcomes) >= 16 for outcomes in inside.values()), inside
    written = pd.read_csv(folder / "candidates.csv")
    pd.testing.assert_frame_equal(written, report.candidates, rtol=1e-6, check_dtype=False)


@pytest.mark.parametrize(("model", "pilot"), [("game", "simple"), ("ideal", "best")])
def test_candidates_are_scored_as_defined(model, pilot):
    cases = random_situations(1500, seed=3)
    settings = {"aim": {"left": [500, 5000, 300], "right": [-500, 5000, 300]}, "now": -0.25}
    settings |= {"gravity": -500, "tolerance": 80, "arena": "none", "body": "merc"}
    report = rlreach.thresholds(
        model=model, tables={"state": cases}, pilot=pilot, **settings, **FEW
    )
    cases |= settings
    reachable = flown(cases, pilot)
    steep = np.degrees(turn_angles(model, cases)) // 30 == 3
    in_band = report.by_angle[report.by_angle["from_deg"] == 90]
    for table, among in (report.candidates, slice(None)), (in_band, steep):
        assert len(table) == 7 * 3
        for _, row in table.iterrows():
            go = says_go(model, cases, row["t_b"], row["margin"])
            assert row["goes"] == go[among].sum()
            if row["goes"]:
                expected = rates(go[among], reachable[among])
                assert dict(row[list(expected)]) == pytest.approx(expected)
    allowed = report.candidates.query("false_go <= 0.01")
    assert report.best["false_go"] <= 0.01 and report.best["missed"] == allowed["missed"].min()
    assert report.kept[0] == 1
    assert report.kept[0.5] == pytest.approx(flown(cases | {"t_b": 0.5}, pilot)[reachable].mean())


def test_the_default_is_for_the_simple_pilot_with_the_best_beside_it():
    cases = {"state": random_situations(6000, seed=7)}
    simple = rlreach.thresholds(model="game", tables=cases, **FEW)
    best = rlreach.thresholds(model="game", tables=cases, pilot="best", **FEW)
    assert "This is for pilot: simple" in str(simple) and "This is for pilot: best" in str(best)
    assert f"pilot: best is t_b = {best.rule.formula()}" in str(simple)
    pd.testing.assert_frame_equal(simple.pilots, best.pilots, check_like=True)
    false_go = simple.pilots.set_index(["rule_for", "flown_by"])["false_go"]
    assert false_go["simple", "simple"] == simple.rule_score["false_go"] < 0.01
    assert false_go["best", "simple"] > 0.2


def test_a_ball_and_a_clock_give_heights_and_times_from_now():
    ball = {"ball_x": "-1500:1500:100", "ball_z": 900, "ball_vz": [500, 800, 1100]}
    report = rlreach.thresholds(model="game", **ball, now=100, T="101.5:102.9:0.1", **FEW)
    ends = report.success.groupby("quantity").agg({"from": "min", "to": "max"})
    assert ends.loc["T"].tolist() == [1.5, 3] and ends.loc["height", "to"] > 1500


def test_a_fine_grid_runs_the_model_once_for_all_its_margins(monkeypatch):
    cells, sweep = [], situations.sweep

    def counting(**config):
        result = sweep(**config)
        cells.append(np.prod(list(result.sizes.values())))
        return result

    monkeypatch.setattr(situations, "sweep", counting)
    report = rlreach.thresholds(GRID, t_b="0:1:0.0025", margin="0.7:1:0.0025")
    assert len(report.candidates) == 401 * 121 and sum(cells) < 3 * 401 * report.situations


@pytest.mark.parametrize("quiet", [False, True])
def test_the_command_shows_progress_in_a_pipe(quiet, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("rlreach.tuning.progress.LINE_SECONDS", 0)
    monkeypatch.setattr("rlreach.plotting.tradeoff.draw_report", lambda _: Figure((1, 1)))
    config = CHECKOUT / "configs" / "thresholds.yaml"
    words = [str(config), "speed=0", "boost=100", "T=2", "-o", str(tmp_path), *["-q"] * quiet]
    assert commands.run("thresholds", words) == 0
    printed = capsys.readouterr()
    assert ("Scoring the candidates: 0%" in printed.err) != quiet and "Scoring" not in printed.out


def plant(monkeypatch, rule):
    """Makes the truth exactly what `game` says under this rule."""
    solve = situations.Situations.solve

    def planted(self, name, **overrides):
        if overrides.get("model") != "flown":
            return solve(self, name, **overrides)
        return self.says_go(rule.t_b(solve(self, "turn_angle")), rule.margin)

    monkeypatch.setattr(situations.Situations, "solve", planted)


def test_a_planted_threshold_is_recovered(monkeypatch):
    plant(monkeypatch, Rule(0, 0.325, 0.875))
    cases = {"state": random_situations(4000, seed=4)}
    best = rlreach.thresholds(model="game", tables=cases, max_false_go=0).best
    assert list(best[["t_b", "margin", "false_go", "missed"]]) == [0.325, 0.875, 0, 0]


@pytest.mark.parametrize("planted", [Rule(0.3, -0.1, 0.9), Rule(0.5, 0.1, 0.9, cap=0.8)])
def test_a_planted_rule_by_angle_is_recovered(planted, monkeypatch):
    plant(monkeypatch, planted)
    cases = {"state": random_situations(20_000, seed=5)}
    rule = rlreach.thresholds(model="game", tables=cases, max_false_go=0.005, **FEW).rule
    assert rule == planted


def test_the_rule_by_angle_holds_in_rocketsims_flights():
    flights = pd.read_csv(CHECKOUT / "tests/data/aerial_flights.csv")
    cases = dict(flights.loc[:, :"T"])
    rule = rlreach.thresholds(model="game", tables={"flight": cases}, pilot="best").fitted
    go = says_go("game", cases, rule.t_b(turn_angles("game", cases)), rule.margin)
    # A flight of `flown` replays in RocketSim, so it shows an arrival as a recorded one does.
    flown = rlreach.solve(model="flown", maps="feasible", **cases)["feasible"]
    found = rates(go, flights["reached"].to_numpy(bool) | flown)
    assert found["missed"] <= 0.15 and found["false_go"] <= 0.01


def test_intervals_are_wilsons():
    from scipy.stats import binomtest

    for wrong, right in (0, 50), (3, 400), (20, 0):
        found = score(wrong, right, right)
        expected = binomtest(wrong, wrong + right).proportion_ci(method="wilson")
        assert (found["false_go_low"], found["false_go_high"]) == pytest.approx(expected, abs=1e-6)


def test_too_many_situations_are_sampled_by_seed(monkeypatch):
    monkeypatch.setattr(situations, "MOST_SITUATIONS", 300)
    huge = GRID | {"target_x": "-2000:2000:0.5", "target_y": "-2000:2000:0.5", **FEW}
    first, again, other = (rlreach.thresholds(huge, seed=seed) for seed in (1, 1, 2))
    assert f"Sampled 300 of the {8001**2 * 21:,} situations, with seed 1." in str(first)
    assert str(first) == str(again)
    assert not first.candidates.equals(other.candidates)


def test_rows_without_a_value_are_left_out():
    report = rlreach.thresholds(GRID, tables={"state": {"boost": [50, np.nan, 100]}}, **FEW)
    assert report.situations == 2 * 441 and "Left out 441 situations" in str(report)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"T": [0.1, 0.2]}, "None of the 294 situations is reachable"),
        ({"target_x": 0, "target_z": 600, "T": 2}, "a single situation"),
        ({"target_x": 0, "target_z": 900, "T": [0.1, 2]}, "Only one of the 2"),
    ],
)
def test_too_little_evidence_recommends_nothing(settings, words, tmp_path):
    report = rlreach.thresholds(GRID, **settings, output=tmp_path / "study")
    assert words in str(report) and report.rule is None and report.best is None
    assert not list(tmp_path.iterdir())


def test_when_nothing_qualifies_no_rule_is_left_behind(monkeypatch, tmp_path):
    (tmp_path / "rule.py").write_text("AERIAL_MARGIN = 1\n")
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(rlreach.InputError, match="rule.py exists"):
        rlreach.thresholds(GRID, output=tmp_path)
    monkeypatch.setattr("rlreach.tuning.against_pilot.fit_rule", lambda *_: None)
    report = rlreach.thresholds(GRID, t_b=0, margin=2, output=tmp_path, force=True)
    assert "No fixed candidate qualifies" in str(report) and "no rule to recommend" in str(report)
    assert {path.suffix for path in tmp_path.iterdir()} == {".csv", ".png", ".txt"}


def test_no_rule_is_fitted_to_a_truth_that_the_formula_cannot_see():
    cases = random_situations(2000, seed=6)
    easy = situations.Situations(
        2000, {"model": "game", "boost_accel": 1000}, cases | {"T": cases["T"] + 30}
    )
    coin = np.random.default_rng(6).random(2000) < 0.5
    assert fit_rule(Trial(easy, easy.solve("turn_angle"), coin), np.array([1.0]), 0.01) is None


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"model": "flown"}, "ideal or game"),
        ({"t_b": "auto"}, "t_b gives the candidates"),
        ({"max_false_go": 5}, "such as 0.01"),
    ],
)
def test_bad_input_is_named(settings, words):
    with pytest.raises(rlreach.InputError, match=words):
        rlreach.thresholds(GRID, **settings)
