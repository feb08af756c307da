"""The rules for the bot that wrote a log."""

import numpy as np

from rlreach.tuning.fit import MOST_FITTED, fit_rule
from rlreach.tuning.logs import FOLDS, LEAST_GOES
from rlreach.tuning.progress import Progress
from rlreach.tuning.report import Report
from rlreach.tuning.rules import Rule, Trial
from rlreach.tuning.situations import Flags, Numbers, Question
from rlreach.tuning.success import success_rates


def study_log(report: Report, question: Question, trial: Trial, progress: Progress) -> None:
    """Fills in the rules and what explains them. The trial comes in random order.

    Attempts are scarce, so a rule is fitted to all of them. Its scores are those of the same fit
    made again without each fold, on that fold.
    """
    folds = np.arange(report.situations) % FOLDS
    fits = [
        _fit(
            trial[np.flatnonzero(folds != fold)[:MOST_FITTED]], question.margin, report.max_false_go
        )
        for fold in progress(range(FOLDS + 1), "Fitting the rules")  # the last leaves none out
    ]
    go, go_by_height = (_unseen_goes(trial, rules) for rules in zip(*fits[:FOLDS], strict=True))
    report.fitted, by_height = fits[FOLDS]
    report.fitted_on = min(report.situations, MOST_FITTED)
    report.score_rules(trial, go)
    report.success = success_rates(trial)
    report.too_few = bool(report.fitted and go.sum() < LEAST_GOES)
    if report.fitted and not report.too_few:
        report.rule, report.rule_by_height = report.fitted, by_height
        report.by_height_score = trial.score(go_by_height)


def _fit(trial: Trial, margins: Numbers, max_false_go: float) -> tuple[Rule | None, Rule | None]:
    """The rule by angle, and one by height too that has the same margin and takes no fewer."""
    rule = fit_rule(trial, margins, max_false_go, is_log=True)
    if rule is None:
        return None, None
    by_height = fit_rule(trial, np.array([rule.margin]), max_false_go, is_log=True, by_height=True)
    return rule, max(rule, by_height or rule, key=lambda either: trial.goes(either)[1])


def _unseen_goes(trial: Trial, rules: tuple[Rule | None, ...]) -> Flags:
    """What each fold's rule says on the attempts that it was not fitted to."""
    go = np.zeros(trial.situations.count, bool)
    for fold, rule in enumerate(rules):
        if rule:
            go[fold::FOLDS] = trial[np.arange(fold, go.size, FOLDS)].says_go(rule)
    return go
