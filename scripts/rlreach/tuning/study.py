"""Scores a question's candidates and rules against `flown`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from rlreach.config import FilePath, Source
from rlreach.errors import InputError
from rlreach.tuning import export
from rlreach.tuning.rates import best_of, count_goes, score
from rlreach.tuning.report import Report
from rlreach.tuning.rules import COMMON_RULES, Rule, Trial, fit_rule
from rlreach.tuning.situations import Numbers, Question, read_question

BAND_DEGREES = 30
BAND_COUNT = 180 // BAND_DEGREES
MOST_FITTED = 100_000  # three constants need no more, and the rest narrow the intervals
MOST_DOUBT = 0.25  # a rule whose goes may be false this often is no advice
MOST_DELAYED = 1_000  # each of these is flown again at every t_b


def thresholds(
    config: Source | None = None,
    *,
    output: FilePath | None = None,
    force: bool = False,
    max_false_go: float | str = 0.01,
    seed: int = 0,
    threads: int = 0,
    **settings: Any,
) -> Report:
    """Finds the t_b and margin that miss the fewest aerials within a rate of false goes.

    The config, as for `sweep`, gives the situations, the bot's formula as `model`, and the
    candidates as `t_b` and `margin` axes. Print the report to read it. With `output`, that folder
    gets the tables, the picture and the rule as code; `force` lets them be replaced.
    """
    return study([config, settings], output, force, max_false_go, seed, threads)


def study(
    sources: Sequence[Source | None],
    output: FilePath | None,
    force: bool,
    max_false_go: float | str,
    seed: int,
    threads: int,
) -> Report:
    max_false_go = _as_share(max_false_go)
    folder = None if output is None else Path(output).expanduser()
    if not 0 <= max_false_go < 1:
        raise InputError(
            f"the most false goes allowed is a share under 1, such as 0.01, not {max_false_go:g}"
        )
    if seed < 0:
        raise InputError(f"the seed must be 0 or more, not {seed}")
    question = read_question(sources, seed, threads)
    if folder:
        export.check_folder(folder, force)

    situations = question.situations
    reachable = situations.solve("feasible", model="flown")
    model = situations.shared["model"]
    report = Report(model, max_false_go, situations.count, int(reachable.sum()), question.notes)
    if not report.has_evidence:
        if folder:
            export.remove_stale(report, folder)
        return report

    trial = Trial(situations, situations.solve("turn_angle").astype(float), reachable)
    shuffled = np.random.default_rng(seed).permutation(situations.count)
    _score_candidates(report, question, trial)
    _score_rules(report, question, trial, shuffled)
    _measure_delays(report, question.t_b, trial[shuffled[reachable[shuffled]]])
    if folder:
        export.write(report, folder, force)
    return report


def _as_share(rate: float | str) -> float:
    text = str(rate)
    try:
        return float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        raise InputError(f"the most false goes allowed is like 0.01 or 1%, not {text}") from None


def _score_candidates(report: Report, question: Question, trial: Trial) -> None:
    t_b, margin, bands = question.t_b, question.margin, trial.bins(BAND_COUNT)
    counts = count_goes(trial.situations, trial.reachable, bands, BAND_COUNT, t_b, margin)
    grid = {"t_b": np.repeat(t_b, margin.size), "margin": np.tile(margin, t_b.size)}
    false_goes, true_goes = counts.reshape(2, BAND_COUNT, -1)
    overall = score(false_goes.sum(axis=0), true_goes.sum(axis=0), report.reachable)
    report.candidates = pd.DataFrame(grid | overall)
    report.best = best_of(report.candidates, report.max_false_go)
    report.by_angle = pd.concat(
        [
            pd.DataFrame(
                {"from_deg": band * BAND_DEGREES, "to_deg": (band + 1) * BAND_DEGREES}
                | grid
                | score(false_goes[band], true_goes[band], trial.reachable[bands == band].sum())
            )
            for band in np.unique(bands)
        ],
        ignore_index=True,
    )


def _score_rules(report: Report, question: Question, trial: Trial, shuffled: Any) -> None:
    fitted, held_out = np.split(shuffled, [min(shuffled.size // 2, MOST_FITTED)])
    report.fitted_on = fitted.size
    report.fitted = fit_rule(trial[fitted], question.margin, report.max_false_go)
    rules = [rule for rule in (report.fitted, *COMMON_RULES) if rule]
    unseen = trial[held_out]
    false_goes, true_goes = np.transpose([unseen.goes(rule) for rule in rules])
    report.rules = pd.DataFrame(
        {"t_b": [rule.formula() for rule in rules], "margin": [rule.margin for rule in rules]}
        | score(false_goes, true_goes, unseen.reachable.sum())
    )
    report.rule = report.fitted
    if report.rule is None and report.best is not None:
        report.rule = Rule(0, float(report.best["t_b"]), float(report.best["margin"]))
    report.too_few = bool(report.rule and report.rule_score["false_go_high"] > MOST_DOUBT)
    if report.too_few:
        report.rule = None

    goes = unseen.situations.solve("feasible")
    false_goes, true_goes = np.bincount(unseen.reachable[goes], minlength=2)[:, np.newaxis]
    own = score(false_goes, true_goes, unseen.reachable.sum())
    report.own_verdict = pd.DataFrame({"t_b": ["auto"], "margin": [1]} | own).iloc[0]


def _measure_delays(report: Report, t_b: Numbers, reachable: Trial) -> None:
    """What waiting does to the reachable situations, which come in random order."""
    some = reachable.situations[np.arange(min(reachable.situations.count, MOST_DELAYED))]
    kept = some.sweep("feasible", model="flown", t_b=t_b).mean(axis=0)
    report.kept = pd.Series(kept, pd.Index(t_b, name="t_b"), name="kept")
    report.candidates = report.candidates.join(report.kept, on="t_b")

    ends = {name: reachable.situations.solve(name) for name in ("t_b_min", "t_b_max")}
    windows = pd.DataFrame({"from_deg": reachable.bins(BAND_COUNT) * BAND_DEGREES} | ends)
    windows = windows[reachable.situations.solve("feasible")]
    report.windows = windows.groupby("from_deg").median()
    if len(windows):
        report.window = float(windows["t_b_min"].median()), float(windows["t_b_max"].median())
