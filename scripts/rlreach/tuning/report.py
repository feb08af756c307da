"""What a study found, as data and in words."""

import textwrap
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from rlreach.tuning.rates import best_of
from rlreach.tuning.rules import Rule

LINE_WIDTH = 100
KEPT_SHOWN = 11  # values of t_b
SCORE_HEADINGS = ["t_b (s)", "margin", "false go", "missed"]


@dataclass(repr=False, eq=False)
class Report:
    """Rates are shares: `false_go` of the goes, and `missed` of the reachable situations."""

    model: str
    max_false_go: float
    situations: int
    reachable: int
    notes: list[str]
    candidates: pd.DataFrame = field(default_factory=pd.DataFrame)  # a row per t_b and margin
    by_angle: pd.DataFrame = field(default_factory=pd.DataFrame)  # the same in each band of angle
    best: Any = None  # the recommended row of `candidates`
    fitted: Rule | None = None
    fitted_on: int = 0  # how many situations; the rest were held out
    rules: pd.DataFrame = field(default_factory=pd.DataFrame)  # scores on those held out
    rule: Rule | None = None  # the one to use: `fitted`, or else `best`
    too_few: bool = False  # there would be a rule, but on too few goes to trust
    own_verdict: Any = None  # the scores of the model's `feasible`, with t_b on auto
    kept: pd.Series = field(default_factory=pd.Series)  # by t_b: the reachable share that can wait
    window: tuple[float, float] | None = None  # the medians of t_b_min and t_b_max
    windows: pd.DataFrame = field(default_factory=pd.DataFrame)  # the same in each band of angle
    written: list[Path] = field(default_factory=list)

    @property
    def has_evidence(self) -> bool:
        return self.reachable >= 2

    @property
    def rule_score(self) -> Any:
        """The rates of `rule`."""
        return self.rules.iloc[0] if self.fitted else self.best

    def __repr__(self) -> str:
        if self.has_evidence:
            parts = [_opening, _fixed, _by_angle, _rules, _waiting, _advice]
        else:
            parts = [_no_evidence]
        lines = [*self.notes, *(line for part in parts for line in (*part(self), ""))]
        wrapped = (textwrap.fill(line, LINE_WIDTH, break_on_hyphens=False) for line in lines)
        return "\n".join(wrapped).rstrip()


def describe_rate(scores: Any, name: str) -> str:
    """Such as "0.83% (0.71-0.96)", with the 95% interval."""
    if np.isnan(scores[name]):
        return "-"
    digits = 2 if name == "false_go" else 1
    rate, low, high = (f"{100 * scores[name + end]:.{digits}f}" for end in ("", "_low", "_high"))
    return f"{rate}% ({low}-{high})"


def _limit(report: Report) -> str:
    return f"{100 * report.max_false_go:g}% false go"


def _score_cells(scores: Any) -> list[str]:
    t_b = scores["t_b"] if isinstance(scores["t_b"], str) else f"{scores['t_b']:g}"
    rates = [describe_rate(scores, name) for name in ("false_go", "missed")]
    return [t_b, f"{scores['margin']:g}", *rates]


def _table(*rows: list[str]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _no_evidence(report: Report) -> list[str]:
    if report.situations == 1:
        why = "The config gives a single situation"
    else:
        how_many = "Only one" if report.reachable else "None"
        why = f"{how_many} of the {report.situations:,} situations is reachable"
    return [
        f"{why}, so there is nothing to recommend, and nothing was written. "
        "Give a range of targets and times, with some in reach and some out of it."
    ]


def _opening(report: Report) -> list[str]:
    lines = [
        f"The {report.model} formula against flown: {report.situations:,} situations, "
        f"{report.reachable:,} of them reachable.",
        "False go is a share of the goes, missed of the reachable. Brackets hold 95% intervals.",
    ]
    if report.reachable == report.situations:
        lines.append("All are reachable, so no go can be false: add some that are out of reach.")
    return lines


def _fixed(report: Report) -> list[str]:
    if report.best is not None:
        return [
            f"The best of {len(report.candidates):,} fixed candidates within {_limit(report)}:",
            *_table(SCORE_HEADINGS, _score_cells(report.best)),
        ]
    verdict = f"No fixed candidate qualifies within {_limit(report)}."
    useful = report.candidates[report.candidates["missed"] < 1]
    if useful.empty:
        return [f"{verdict} None says go to a reachable situation."]
    nearest = useful.sort_values(["false_go", "missed"]).iloc[0]
    return [f"{verdict} The nearest is:", *_table(SCORE_HEADINGS, _score_cells(nearest))]


def _by_angle(report: Report) -> list[str]:
    rows = []
    for (low, high), scores in report.by_angle.groupby(["from_deg", "to_deg"]):
        best = best_of(scores, report.max_false_go)
        cells = ["none", "", "", ""] if best is None else _score_cells(best)
        rows.append([f"{low}-{high}", f"{scores['reachable'].iloc[0]:,}", *cells])
    headings = ["angle (deg)", "reachable", *SCORE_HEADINGS]
    return ["The best in each band of turn angle:", *_table(headings, *rows)]


def _rules(report: Report) -> list[str]:
    rows = [["common", *_score_cells(scores)] for _, scores in report.rules.iterrows()]
    if report.fitted:
        rows[0][0] = "fitted"
    rows.append(["model's", *_score_cells(report.own_verdict)])
    held_out = f"{report.situations - report.fitted_on:,}"
    return [
        f"Rules by angle (rad), scored on {held_out} situations that the fit never saw:"
        if report.fitted
        else f"No rule by angle qualifies within {_limit(report)}. On {held_out} situations:",
        *_table(["", *SCORE_HEADINGS], *rows),
    ]


def _waiting(report: Report) -> list[str]:
    places = np.linspace(0, len(report.kept) - 1, min(len(report.kept), KEPT_SHOWN))
    kept = report.kept.iloc[places.round().astype(int)]
    lines = [
        "The share of the reachable that still arrives if the boost is held off until t_b:",
        *_table(
            ["t_b (s)", *(f"{t_b:g}" for t_b in kept.index)],
            ["kept", *(f"{share:.0%}" for share in kept)],
        ),
    ]
    if report.window:
        lines.append(
            f"Where {report.model} finds a t_b that works, the median window is "
            f"{report.window[0]:.2f} to {report.window[1]:.2f} s."
        )
    return lines


def _advice(report: Report) -> list[str]:
    if report.too_few:
        lines = ["There are too few goes to recommend a rule. Give more situations."]
    elif report.rule is None:
        lines = ["There is no rule to recommend. Allow more false goes, or try smaller margins."]
    else:
        scores = report.rule_score
        lines = [
            f"Use t_b = {report.rule.formula()} and margin = {report.rule.margin:g}. "
            f"It takes {1 - scores['missed']:.1%} of the reachable aerials."
        ]
        if scores["false_go_low"] > report.max_false_go:
            lines.append(f"Beware: on unseen situations it went past {_limit(report)}.")
        elif scores["false_go_high"] > 2 * report.max_false_go:
            lines.append(
                f"With so few goes, up to {scores['false_go_high']:.2%} of them may be false: "
                "more situations would tell."
            )
        at_the_edge = report.rule.margin == report.candidates["margin"].max()
        if at_the_edge and scores["false_go_high"] < report.max_false_go / 2:
            lines.append("No larger margin was tried, and the limit has room: one may take more.")
    if report.written:
        names = ", ".join(path.name for path in report.written)
        lines.append(f"Wrote {names} in {report.written[0].parent}")
    return lines
