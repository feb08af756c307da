"""What a study found, as data and in words."""

import dataclasses
import itertools
import math
import textwrap
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from rlreach.tuning.logs import FOLDS, LEAST_GOES, shortfalls
from rlreach.tuning.rates import best_of
from rlreach.tuning.rules import COMMON_RULES, LATE_TICKS, Rule, Trial
from rlreach.tuning.situations import Flags
from rlreach.tuning.success import QUANTITIES

LINE_WIDTH = 100
KEPT_SHOWN = 11  # values of t_b
SCORE_HEADINGS = ["t_b (s)", "margin", "false go", "missed"]


@dataclass(repr=False, eq=False)
class Report:
    """Rates are shares: `false_go` of the goes, and `missed` of the reachable situations.

    For a log, the situations are its attempts, and the reachable ones those that worked.
    """

    model: str
    pilot: str | None  # None for a log
    max_false_go: float
    situations: int
    reachable: int
    notes: list[str]
    candidates: pd.DataFrame = field(default_factory=pd.DataFrame)  # a row per t_b and margin
    by_angle: pd.DataFrame = field(default_factory=pd.DataFrame)  # the same in each band of angle
    best: Any = None  # the recommended row of `candidates`
    fitted: Rule | None = None
    fitted_on: int = 0  # how many situations; a pilot's rule is scored on the rest
    rules: pd.DataFrame = field(default_factory=pd.DataFrame)  # scores on those held out
    rule: Rule | None = None  # the one to use: `fitted`, or else `best`
    rule_by_height: Rule | None = None  # for a log: the same with a term for the target's height
    by_height_score: Any = None  # its rates
    too_few: bool = False  # there would be a rule, but on too few goes to trust
    own_verdict: Any = None  # the scores of the model's `feasible`, with t_b on auto
    pilots: pd.DataFrame = field(default_factory=pd.DataFrame)  # each one's rule, flown by each
    success: pd.DataFrame = field(default_factory=pd.DataFrame)  # by angle, height, T and thrust
    kept: pd.Series = field(default_factory=pd.Series)  # by t_b: the reachable share that can wait
    window: tuple[float, float] | None = None  # the medians of t_b_min and t_b_max
    windows: pd.DataFrame = field(default_factory=pd.DataFrame)  # the same in each band of angle
    written: list[Path] = field(default_factory=list)

    @property
    def has_evidence(self) -> bool:
        return self.reachable >= 2 if self.pilot else not self.more_needed

    @property
    def more_needed(self) -> dict[str, int]:
        """How many attempts, successes or failures a log lacks."""
        return {} if self.pilot else shortfalls(self.situations, self.reachable)

    @property
    def judge(self) -> str:
        return f"the {self.pilot} pilot" if self.pilot else "the bot's log"

    @property
    def rule_score(self) -> Any:
        """The rates of `rule`."""
        return self.rules.iloc[0] if self.fitted else self.best

    def score_rules(self, trial: Trial, fitted_goes: Flags | None) -> None:
        """Fills in `rules`, with the fitted one first if there is one, and `own_verdict`."""
        tried = [(rule.formula(), rule.margin, trial.says_go(rule)) for rule in COMMON_RULES]
        if self.fitted and fitted_goes is not None:
            tried.insert(0, (self.fitted.formula(), self.fitted.margin, fitted_goes))
        tried.append(("auto", 1, trial.situations.solve("feasible")))
        scores = pd.DataFrame({"t_b": t_b, "margin": m} | trial.score(go) for t_b, m, go in tried)
        self.rules, self.own_verdict = scores.iloc[:-1], scores.iloc[-1]

    def __repr__(self) -> str:
        if not self.has_evidence:
            parts = [_no_evidence if self.pilot else _short_log]
        elif self.pilot:
            parts = [_opening, _fixed, _by_angle, _rules, _pilots, _success, _waiting, _advice]
        else:
            parts = [_opening, _rules, _success, _coverage, _advice]
        paragraphs = filter(None, (part(self) for part in parts))
        lines = [*self.notes, *(line for paragraph in paragraphs for line in (*paragraph, ""))]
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
        why = f"{how_many} of the {report.situations:,} situations is reachable by {report.judge}"
    return [
        f"{why}, so there is nothing to recommend, and nothing was written. "
        "Give a range of targets and times, with some in reach and some out of it."
    ]


def _short_log(report: Report) -> list[str]:
    needed = report.more_needed
    more = " and ".join(f"{count:,} more {kind}" for kind, count in needed.items())
    lines = [
        f"The log has {report.situations:,} attempts, of which {report.reachable:,} worked and "
        f"{report.situations - report.reachable:,} failed. That is too few for a rule, so nothing "
        f"was written: it needs {more}."
    ]
    if "failures" in needed:
        lines.append("Failures show where the bot's reach ends, so let it try harder aerials.")
    return lines


def _opening(report: Report) -> list[str]:
    counted = (
        "situations, {:,} of them reachable" if report.pilot else "attempts, of which {:,} worked"
    )
    whole = "reachable" if report.pilot else "successes"
    lines = [
        f"The {report.model} formula against {report.judge}: {report.situations:,} "
        f"{counted.format(report.reachable)}.",
        f"False go is a share of the goes, missed of the {whole}. Brackets hold 95% intervals.",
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
    if report.rule and report.rule_by_height:
        scores = {"t_b": "with height, as below", "margin": report.rule.margin}
        rows.insert(1, ["fitted", *_score_cells(scores | report.by_height_score)])
    rows.append(["model's", *_score_cells(report.own_verdict)])
    held_out = f"{report.situations - report.fitted_on:,} situations"
    if not report.fitted:
        scored = held_out if report.pilot else "the log"
        title = f"No rule by angle qualifies within {_limit(report)}. On {scored}:"
    elif report.pilot:
        title = f"Rules by angle (rad), scored on {held_out} that the fit never saw:"
    else:
        title = (
            f"Rules by angle (rad), on the log. The fitted are cross-validated in {FOLDS} folds:"
        )
    return [title, *_table(["", *SCORE_HEADINGS], *rows)]


def _pilots(report: Report) -> list[str]:
    lines = []
    for owner, flights in (
        report.pilots.groupby("rule_for", sort=False) if len(report.pilots) else ()
    ):
        t_b, margin = flights.iloc[0][["t_b", "margin"]]
        rows = [
            [row["flown_by"], f"{row['reachable']:,}", *_score_cells(row)[2:]]
            for _, row in flights.iterrows()
        ]
        lines += [
            f"The rule for pilot: {owner} is t_b = {t_b} and margin = {margin:g}:",
            *_table(["flown by", "reachable", *SCORE_HEADINGS[2:]], *rows),
        ]
    return lines


def _success(report: Report) -> list[str]:
    if report.success.empty:
        return []
    columns = []
    for quantity, bands in report.success.groupby("quantity", sort=False):
        cells = [[QUANTITIES[quantity].heading, ""]]
        for low, high, share, count in bands[["from", "to", "success", "attempts"]].values:
            span = f"{low:g}-{high:g}" if math.isfinite(high) else f"{low:g}+"
            cells.append([span, f"{share:4.0%} of {count:,.0f}"])
        columns.append(cells)
    rows = [sum(cells, []) for cells in itertools.zip_longest(*columns, fillvalue=["", ""])]
    title = (
        f"How often {report.judge} arrives where game says feasible"
        if report.pilot
        else "How often the bot's attempts worked"
    )
    return [f"{title}, by degrees, uu, s and share of thrust:", *_table(*rows)]


def _coverage(report: Report) -> list[str]:
    if not (report.rule and (covered := report.rule.coverage)):
        return []
    return [
        "The log holds only what the bot tried, so the rule says no outside these, and asks for no "
        "more thrust than the log has tried at each angle:",
        *_table(
            ["angle (rad)", "height (uu)", "T (s)", "boost"],
            [f"{low:g}-{high:g}" for low, high in dataclasses.astuple(covered)],
        ),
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
    if report.rule:
        lines = [*_recommendation(report, report.rule), *_cautions(report, report.rule)]
    elif not report.pilot:
        lines = _why_the_log_has_no_rule(report)
    elif report.too_few:
        lines = ["There are too few goes to recommend a rule. Give more situations."]
    else:
        lines = ["There is no rule to recommend. Allow more false goes, or try smaller margins."]
    if report.written:
        names = ", ".join(path.name for path in report.written)
        lines.append(f"Wrote {names} in {report.written[0].parent}")
    return lines


def _recommendation(report: Report, rule: Rule) -> list[str]:
    taken = "the reachable aerials" if report.pilot else "the successes"
    whom = {
        "simple": "This is for pilot: simple, the controller that most bots have. For your own "
        "bot's rule, log its attempts and give --outcome.",
        "best": "This is for pilot: best, which few bots match. A plain one fails far more.",
        None: "This is for the bot that wrote the log, from starts like those in it.",
    }
    lines = [
        f"Use t_b = {rule.formula()} and margin = {rule.margin:g}. "
        f"It takes {1 - report.rule_score['missed']:.1%} of {taken}."
    ]
    if report.rule_by_height and report.rule_by_height != rule:
        lines.append(
            f"With the target's height, use t_b = {report.rule_by_height.formula()}. "
            f"It takes {1 - report.by_height_score['missed']:.1%}."
        )
    return [*lines, whom[report.pilot]]


def _cautions(report: Report, rule: Rule) -> list[str]:
    scores = report.rule_score
    if report.by_height_score:
        scores = max(scores, report.by_height_score, key=lambda either: either["false_go"])
    if scores["false_go_low"] > report.max_false_go:
        return [
            f"Beware: on unseen situations it went past {_limit(report)}. "
            "For a safer rule, lower the limit."
        ]
    if scores["false_go_high"] > 2 * report.max_false_go:
        return [
            f"With so few goes, up to {scores['false_go_high']:.2%} of them may be false: "
            f"more {'situations' if report.pilot else 'attempts'} would tell."
        ]
    if report.pilot == "simple" and report.fitted:
        return [
            f"It keeps to the limit for a bot that acts {LATE_TICKS} ticks later than that, too."
        ]
    at_the_edge = rule.margin == report.candidates["margin"].max()
    if report.pilot and at_the_edge and scores["false_go_high"] < report.max_false_go / 2:
        return ["No larger margin was tried, and the limit has room: one may take more."]
    return []


def _why_the_log_has_no_rule(report: Report) -> list[str]:
    lines = ["There is no rule to recommend."]
    if report.too_few and (goes := report.rule_score["goes"]):
        more = math.ceil(report.situations * (LEAST_GOES / goes - 1))
        lines[0] += (
            f" The fitted one says go to {goes} attempts, and {LEAST_GOES} are wanted:"
            f" that needs about {more:,} more attempts like these."
        )
    useful = report.candidates[report.candidates["goes"] >= LEAST_GOES]
    safest, overall = useful["false_go"].min(), 1 - report.reachable / report.situations
    cautious = report.rules.iloc[-1]
    if cautious["false_go_low"] > overall and cautious["false_go"] > 0.5:
        lines.append("The easy attempts fail most. Does the outcome's column mark the failures?")
    elif useful.empty:
        lines.append(
            f"{report.model} refuses nearly all the attempts. Check the log's units, or try more "
            "margins: ideal knows no jump, so from the floor it needs margins above 1."
        )
    elif safest > report.max_false_go:
        lines.append(
            f"The safest fixed candidate with {LEAST_GOES} goes has {safest:.1%} false go. "
            "Allow more than that with --max-false-go."
        )
    else:
        lines.append("Let the bot try harder aerials at each angle, or give smaller margins.")
    return lines
