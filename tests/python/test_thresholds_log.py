"""`thresholds` with a bot's own log."""

import ctypes
import os
import runpy
import subprocess

import numpy as np
import pandas as pd
import pytest

import rlreach
from program import CHECKOUT, ON_WINDOWS, needs_unix
from rlreach import commands
from rlreach.tuning.situations import read_question

pytestmark = pytest.mark.filterwarnings("error")

LOG = pd.read_csv(CHECKOUT / "tests/data/attempts_pd.csv").rename(columns={"reached": "hit"})
FEW = LOG.head(12)
MARGINS = [0.8, 0.9, 1]


def study(log, **options):
    options = {"outcome": "hit", "margin": MARGINS} | options
    return rlreach.thresholds(model="game", tables={"log": log}, **options)


def solve(name, log, **more):
    inputs = log.drop(columns="hit")
    return rlreach.solve(model="game", maps=[name], **inputs, **more)[name]


def says_go(log, t_b, margin):
    return np.isin(solve("reason", log, t_b=t_b, margin=margin), [0, 8])


def read(table, outcome="hit", **config):
    return read_question([{"model": "game", "tables": {"log": table}} | config], outcome, 0, 0)


def saved(log, folder, **options):
    log.to_csv(folder / "log.csv", index=False, **options)
    return folder / "log.csv"


@pytest.fixture(scope="module")
def pasted(tmp_path_factory):
    """What the command writes for half of a log, whose names would be code in a comment."""
    folder, header = tmp_path_factory.mktemp("log"), 'hit */ \\ {0} """ coding: rot13'
    path = saved(LOG.head(1500).rename(columns={"hit": header}), folder)
    line_end = " " if ON_WINDOWS else "\n"  # Windows allows none in a name.
    path = path.rename(folder / f"a{line_end}raise SystemExit #, b.csv")
    words = [str(path), "--outcome", header, "model=game", "-o", str(folder), "-q"]
    assert commands.run("thresholds", words) == 0
    return folder


def test_the_pasted_rules_hold_on_the_other_half(pasted):
    rule, unseen = runpy.run_path(pasted / "rule.py"), LOG.tail(1500)
    angles, worked = solve("turn_angle", unseen), unseen["hit"].to_numpy(bool)
    covered = list(map(rule["aerial_covers"], unseen["target_z"], unseen["T"], unseen["boost"]))
    taken = []
    for t_b in (
        map(rule["aerial_t_b"], angles),
        map(rule["aerial_t_b_by_height"], angles, unseen["target_z"]),
    ):
        go = says_go(unseen, list(t_b), rule["AERIAL_MARGIN"]) & covered
        assert np.mean(~worked[go]) <= 0.02
        taken.append(np.mean(go[worked]))
    assert 0.82 <= taken[0] < taken[1]


@needs_unix
def test_the_c_rule_is_the_python_one_and_neither_holds_the_users_text(pasted):
    arities = {"aerial_t_b": 1, "aerial_t_b_by_height": 2, "aerial_covers": 3}
    (pasted / "bot.c").write_text(
        '#include "rule.h"\n'
        "float aerial_t_b_(float a) { return aerial_t_b(a); }\n"
        "float aerial_t_b_by_height_(float a, float h) { return aerial_t_b_by_height(a, h); }\n"
        "float aerial_covers_(float h, float t, float b) { return aerial_covers(h, t, b) > 0; }\n"
    )
    flags = ["-std=c99", "-Wall", "-Wconversion", "-Werror", "-shared", "-fPIC"]
    command = [os.environ.get("CC", "cc"), *flags, "bot.c", "-o", "bot.so"]
    subprocess.run(command, cwd=pasted, check=True)
    c, python = ctypes.CDLL(str(pasted / "bot.so")), runpy.run_path(pasted / "rule.py")
    for row in np.random.default_rng(1).uniform(0, [3.2, 2000, 5, 100], (300, 4)).tolist():
        for name, arity in arities.items():
            function, values = c[name + "_"], row[arity == 3 :][:arity]
            function.restype, function.argtypes = ctypes.c_float, [ctypes.c_float] * arity
            assert function(*values) == pytest.approx(float(python[name](*values)), abs=1e-6)
    for name in "rule.py", "rule.h":
        assert not any(word in (pasted / name).read_text() for word in ("rot13", "SystemExit"))


def test_the_success_rates_are_the_logs_own(pasted):
    log, success = LOG.head(1500), pd.read_csv(pasted / "success.csv")
    values = {"angle": np.degrees(solve("turn_angle", log)), "height": log["target_z"]}
    values |= {"T": log["T"], "thrust": solve("accel", log) / (3175 / 3)}
    assert dict(success.groupby("quantity")["attempts"].sum()) == dict.fromkeys(values, 1500)
    for band in success.to_dict("records"):
        inside = (band["from"] <= values[band["quantity"]]) & (
            values[band["quantity"]] < band["to"]
        )
        assert band["success"] == pytest.approx(log["hit"][inside].mean())


def test_a_rule_goes_no_further_than_a_cautious_bot_tried():
    """This bot's few failures have nothing to do with reach, so no rule would look wrong."""
    angles = solve("turn_angle", LOG)
    tried = says_go(LOG, 0.8, 0.9) & (angles < 2) & (LOG["target_z"] < 1200)
    log = LOG[tried].assign(hit=lambda rows: np.arange(len(rows)) % 25 > 0)
    report = study(log, max_false_go=0.1)
    for rule in report.rule, report.rule_by_height:
        t_b = rule.t_b(angles, LOG["target_z"])
        go = says_go(LOG, t_b, rule.margin) & rule.coverage.holds(height=LOG["target_z"])
        assert go[tried].mean() > 0.8 and np.mean(~tried[go]) < 0.02
        assert not go[angles > 2].any() and not go[LOG["target_z"] > 1200].any()
    boldest = report.candidates.query("t_b == 0 and margin == 1").iloc[0]
    assert boldest["false_go"] < 0.1 and np.mean(~tried[says_go(LOG, 0, 1)]) > 0.5
    assert report.best is None and "400-1200" in str(report)


@pytest.mark.parametrize(
    ("worked", "failed", "words"),
    [
        (110, 40, "needs 50 more attempts."),
        (400, 7, "needs 13 more failures."),
        (30, 0, "needs 170 more attempts and 70 more successes and 20 more failures."),
    ],
)
def test_a_short_log_is_told_what_it_needs(worked, failed, words, tmp_path):
    log = pd.concat([LOG[LOG["hit"] == 1].head(worked), LOG[LOG["hit"] == 0].head(failed)])
    report = study(log, output=tmp_path / "rule")
    assert words in " ".join(str(report).split())
    assert report.rule is None and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("hits", "words"),
    [
        (1 - LOG["hit"], "Does the outcome's column mark the failures?"),
        (LOG["hit"] * (LOG.index % 5 > 0), "Allow more than that with --max-false-go"),
    ],
)
def test_a_log_without_a_rule_is_told_why(hits, words):
    report = study(LOG.assign(hit=hits).head(800))
    assert report.rule is None and words in " ".join(str(report).split())


@pytest.mark.parametrize(
    "words",
    [(0, 1), (0.0, 1.0), (False, True), ("FALSE", "TRUE"), ("no", "Yes"), ("miss", " hit ")],
)
def test_outcomes_are_read_as_people_write_them(words, tmp_path):
    outcomes = [None, *(words[hit] for hit in FEW["hit"][1:])]
    log = FEW.assign(hit=outcomes, t_b=0.4, margin=0.9, note="it's, odd")
    log.loc[3, "boost"] = np.nan
    whole = FEW.drop(index=[0, 3])
    for table in log, log.convert_dtypes(), saved(log, tmp_path, sep=";", decimal=","):
        question = read(table, "HIT")
        assert list(question.outcomes) == list(whole["hit"] == 1)
        assert list(question.situations.varied["T"]) == list(whole["T"])
        assert "Left out 1 attempts whose outcome is empty" in question.notes[-1]


def test_outcomes_stay_in_step_through_titles_and_repeated_headers(tmp_path):
    parts = (f"My bot\n{part.to_csv(index=False)}\n" for part in (FEW.head(5), FEW.tail(7)))
    (tmp_path / "log.csv").write_text("".join(parts))
    by_number = {"T": list(FEW).index("T") + 1, "target_z": list(FEW).index("target_z") + 1}
    for columns in {"T": "T", "target_z": "target_z"}, by_number:
        for outcome in "hit", str(len(FEW.columns)):
            question = read({"file": tmp_path / "log.csv", "columns": columns}, outcome)
            assert list(question.outcomes) == list(FEW["hit"] == 1)


@pytest.mark.parametrize(
    ("log", "config", "words"),
    [
        (FEW.assign(hit=["hit"] * 11 + ["timeout"]), {}, r"\(hit\): `timeout` is not an outcome"),
        (FEW.assign(hit=37.5), {}, "37.5.*true/false"),
        (FEW.rename(columns={"hit": "hits"}), {}, "no column is named `hit`.*nearest is `hits`"),
        (FEW.rename(columns={"car_x": "pos_x"}), {}, "does not read `pos_x`(?s:(?!.*outcome))"),
        (FEW, {"tolerance": [50, 90]}, "`tolerance` cannot be an axis"),
        (FEW, {"tables": {}}, "just that one table, and it has 0"),
    ],
)
def test_a_bad_log_gets_its_cause(log, config, words, tmp_path):
    for table in log, saved(log, tmp_path):
        with pytest.raises(rlreach.InputError, match=words):
            read(table, **config)
