"""The rule for one of `flown`'s pilots, beside that for the other."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from rlreach.tuning.fit import MOST_FITTED, fit_rule
from rlreach.tuning.progress import Progress
from rlreach.tuning.rates import best_of, in_parts
from rlreach.tuning.report import Report
from rlreach.tuning.rules import BAND_COUNT, BAND_DEGREES, LATE_TICKS, Rule, Trial
from rlreach.tuning.situations import Flags, Numbers, Question, Situations
from rlreach.tuning.success import success_rates

PILOTS = ("simple", "best")
LONGEST_DELAY = 30  # ticks that `delay` may be
CELLS_A_FLIGHT = 32  # about as slow as one flight, for cutting the work into parts
MOST_DOUBT = 0.25  # a rule whose goes may be false this often is no advice
MOST_DELAYED = 1_000  # each of these is flown again at every t_b


def fly(situations: Situations, pilot: str, progress: Progress) -> Flags:
    """Whether the pilot arrives, in each situation."""
    parts = progress(in_parts(situations.count, CELLS_A_FLIGHT), f"Flying with the {pilot} pilot")
    flights = [situations[rows].solve("feasible", model="flown", pilot=pilot) for rows in parts]
    return np.concatenate(flights)


def study_pilot(report: Report, question: Question, trial: Trial, progress: Progress) -> None:
    """Fills in the rules and what explains them. The trial comes in random order."""
    assert report.pilot
    trials = {report.pilot: trial}
    for other in set(PILOTS) - {report.pilot}:
        trials[other] = replace(trial, reachable=fly(trial.situations, other, progress))
    report.fitted_on = min(report.situations // 2, MOST_FITTED)
    seen, unseen = np.split(np.arange(report.situations), [report.fitted_on])
    rules = {
        pilot: _fit_for(pilot, trials[pilot][seen], question.margin, report.max_false_go)
        for pilot in progress(PILOTS, "Fitting the rules")
    }
    report.fitted = rules[report.pilot]
    report.pilots = _compare(rules, {pilot: trials[pilot][unseen] for pilot in PILOTS})
    held_out = trial[unseen]
    report.score_rules(held_out, held_out.says_go(report.fitted) if report.fitted else None)
    _recommend(report)
    report.success = success_rates(
        trial[np.flatnonzero(trial.situations.solve("feasible", model="game"))]
    )
    _measure_delays(report, question.t_b, trial[np.flatnonzero(trial.reachable)], progress)


def _fit_for(pilot: str, trial: Trial, margins: Numbers, max_false_go: float) -> Rule | None:
    """`simple` stands for many bots, so its rule must hold for one that is a little slower too."""
    if pilot == "simple":
        delay = np.minimum(trial.situations.value("delay") + LATE_TICKS, LONGEST_DELAY)
        late = trial.situations.solve("feasible", model="flown", pilot=pilot, delay=delay)
        trial = replace(trial, reachable=trial.reachable & late)
    return fit_rule(trial, margins, max_false_go)


def _compare(rules: dict[str, Rule | None], trials: dict[str, Trial]) -> pd.DataFrame:
    rows: list[dict[str, Any]] = [
        {"rule_for": owner, "flown_by": pilot, "t_b": rule.formula(), "margin": rule.margin}
        | trial.score(trial.says_go(rule))
        for owner, rule in rules.items()
        if rule
        for pilot, trial in trials.items()
    ]
    return pd.DataFrame(rows)


def _recommend(report: Report) -> None:
    report.best = best_of(report.candidates, report.max_false_go)
    report.rule = report.fitted
    if report.rule is None and report.best is not None:
        report.rule = Rule(0, float(report.best["t_b"]), float(report.best["margin"]))
    report.too_few = bool(report.rule and report.rule_score["false_go_high"] > MOST_DOUBT)
    if report.too_few:
        report.rule = None


def _measure_delays(report: Report, t_b: Numbers, reachable: Trial, progress: Progress) -> None:
    """What waiting does to the reachable situations, which come in random order."""
    count = min(reachable.situations.count, MOST_DELAYED)
    arrivals = np.zeros(t_b.size)
    for rows in progress(in_parts(count, CELLS_A_FLIGHT * t_b.size), "Holding the boost off"):
        some = reachable.situations[rows]
        (arrived,) = some.sweep(["feasible"], t_b, model="flown", pilot=report.pilot)
        arrivals += arrived.sum(axis=0)
    report.kept = pd.Series(arrivals / count, pd.Index(t_b, name="t_b"), name="kept")
    report.candidates = report.candidates.join(report.kept, on="t_b")

    ends = {name: reachable.situations.solve(name) for name in ("t_b_min", "t_b_max")}
    windows = pd.DataFrame({"from_deg": reachable.bins(BAND_COUNT) * BAND_DEGREES} | ends)
    windows = windows[reachable.situations.solve("feasible")]
    report.windows = windows.groupby("from_deg").median()
    if len(windows):
        report.window = float(windows["t_b_min"].median()), float(windows["t_b_max"].median())
