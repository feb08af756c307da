"""Scores a question's candidates and rules against a pilot of `flown`, or against a bot's log."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from rlreach.config import FilePath, Source
from rlreach.errors import InputError
from rlreach.runs import Run
from rlreach.tuning import export
from rlreach.tuning.against_log import study_log
from rlreach.tuning.against_pilot import fly, study_pilot
from rlreach.tuning.progress import Progress
from rlreach.tuning.rates import count_goes, score
from rlreach.tuning.report import Report
from rlreach.tuning.rules import BAND_COUNT, BAND_DEGREES, Trial
from rlreach.tuning.situations import Question, read_question


def thresholds(
    config: Source | None = None,
    *,
    outcome: str | int | None = None,
    output: FilePath | None = None,
    force: bool = False,
    max_false_go: float | str = 0.01,
    seed: int = 0,
    threads: int = 0,
    progress: bool | None = None,
    **settings: Any,
) -> Report:
    """Finds the t_b and margin that miss the fewest aerials within a rate of false goes.

    The config, as for `sweep`, gives the situations, the bot's formula as `model`, and the
    candidates as `t_b` and `margin` axes. The rule is for `pilot`, which is `simple` unless given.
    If `outcome` names a column of the config's table, the rule is for the bot that logged it. A CSV
    file may stand for the config. Print the report to read it. With `output`, that folder gets the
    tables, the picture and the rule as code; `force` lets them be replaced.
    """
    shown = Progress("bars" if Run(threads, progress).is_watched else "none")
    return study([config, settings], outcome, output, force, max_false_go, seed, threads, shown)


def study(
    sources: Sequence[Source | None],
    outcome: str | int | None,
    output: FilePath | None,
    force: bool,
    max_false_go: float | str,
    seed: int,
    threads: int,
    progress: Progress,
) -> Report:
    max_false_go = _as_share(max_false_go)
    folder = None if output is None else Path(output).expanduser()
    if seed < 0:
        raise InputError(f"the seed must be 0 or more, not {seed}")
    question = read_question(sources, _as_column(outcome), seed, threads)
    if folder:
        export.check_folder(folder, force)
    report = _answer(question, max_false_go, seed, progress)
    if folder and report.has_evidence:
        export.write(report, folder, force, progress)
    elif folder:
        export.remove_stale(report, folder)
    return report


def _as_share(rate: float | str) -> float:
    text = str(rate)
    try:
        share = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        raise InputError(f"the most false goes allowed is like 0.01 or 1%, not {text}") from None
    if not 0 <= share < 1:
        raise InputError(
            f"the most false goes allowed is a share under 1, such as 0.01, not {share:g}"
        )
    return share


def _as_column(outcome: object) -> str | None:
    if outcome is not None and not isinstance(outcome, str | int):
        raise InputError('the outcome names a column of the table, as in outcome="hit"')
    return None if outcome is None else str(outcome)


def _answer(question: Question, max_false_go: float, seed: int, progress: Progress) -> Report:
    situations, pilot, reachable = question.situations, question.pilot, question.outcomes
    if reachable is None:
        assert pilot
        reachable = fly(situations, pilot, progress)
    model, count = situations.shared["model"], situations.count
    report = Report(model, pilot, max_false_go, count, int(reachable.sum()), question.notes)
    if report.has_evidence:
        trial = Trial(situations, situations.solve("turn_angle").astype(float), reachable)
        _score_candidates(report, question, trial, progress)
        shuffled = np.random.default_rng(seed).permutation(count)
        (study_pilot if pilot else study_log)(report, question, trial[shuffled], progress)
    return report


def _score_candidates(report: Report, question: Question, trial: Trial, progress: Progress) -> None:
    t_b, margin, bands = question.t_b, question.margin, trial.bins(BAND_COUNT)
    counts = count_goes(trial.situations, trial.reachable, bands, BAND_COUNT, t_b, margin, progress)
    grid = {"t_b": np.repeat(t_b, margin.size), "margin": np.tile(margin, t_b.size)}
    false_goes, true_goes = counts.reshape(2, BAND_COUNT, -1)
    overall = score(false_goes.sum(axis=0), true_goes.sum(axis=0), report.reachable)
    report.candidates = pd.DataFrame(grid | overall)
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
