"""A rule as Python and as C. Only our own words and numbers go in, and never a user's text."""

from dataclasses import dataclass
from typing import Any

from rlreach.tuning.report import Report, describe_rate
from rlreach.tuning.rules import NEVER, Rule


@dataclass(frozen=True)
class Language:
    comment: str
    spelling: tuple[str, str, str]  # of a number, min and max, for Rule.formula
    file: str
    function: str
    guard: str
    covers: str
    parameter: str


PYTHON = Language(
    comment="#",
    spelling=("{!r}", "min", "max"),
    file="{comment}\nAERIAL_MARGIN = {margin!r}\n{functions}",
    function="\n\ndef {name}({parameters}) -> float:\n{guard}    return {t_b}\n",
    guard="""\
    if not {angle[0]!r} <= angle <= {angle[1]!r}:
        return {never!r}  # no go, since the log has no such turn
""",
    covers="""

def aerial_covers(height: float, T: float, boost: float) -> bool:
    return {height[0]!r} <= height <= {height[1]!r} and {T[0]!r} <= T <= {T[1]!r} \
and boost >= {boost[0]!r}
""",
    parameter="{}: float",
)

# Its own min and max need no library, and mean the same in C and C++.
C = Language(
    comment="//",
    spelling=("{!r}f", "aerial_min", "aerial_max"),
    file="""\
{comment}
#ifndef AERIAL_RULE_H
#define AERIAL_RULE_H

#define AERIAL_MARGIN {margin!r}f

static inline float aerial_min(float a, float b) {{ return a < b ? a : b; }}
static inline float aerial_max(float a, float b) {{ return a > b ? a : b; }}
{functions}
#endif
""",
    function="\nstatic inline float {name}({parameters}) {{\n{guard}    return {t_b};\n}}\n",
    guard="""\
    if (!(angle >= {angle[0]!r}f && angle <= {angle[1]!r}f))
        return {never!r}f; // no go, since the log has no such turn
""",
    covers="""
static inline int aerial_covers(float height, float T, float boost) {{
    return height >= {height[0]!r}f && height <= {height[1]!r}f && T >= {T[0]!r}f && \
T <= {T[1]!r}f && boost >= {boost[0]!r}f;
}}
""",
    parameter="float {}",
)


def as_code(report: Report, rule: Rule, language: Language) -> str:
    functions = _function("aerial_t_b", ["angle"], rule, language)
    if report.rule_by_height and rule.coverage:
        by_height = report.rule_by_height
        functions += _function("aerial_t_b_by_height", ["angle", "height"], by_height, language)
        functions += language.covers.format(**vars(rule.coverage))
    comment = "\n".join(f"{language.comment} {line}" for line in _comment(report))
    return language.file.format(comment=comment, margin=rule.margin, functions=functions)


def _function(name: str, parameters: list[str], rule: Rule, language: Language) -> str:
    return language.function.format(
        name=name,
        parameters=", ".join(map(language.parameter.format, parameters)),
        guard=language.guard.format(**vars(rule.coverage), never=NEVER) if rule.coverage else "",
        t_b=rule.formula(*language.spelling),
    )


def _comment(report: Report) -> list[str]:
    lines = [
        f"From rlreach thresholds, for the {report.model} formula and {report.judge}.",
        _rates("aerial_t_b", report.rule_score),
        "angle: turn_angle, the radians from the nose to the direction of the burn.",
        "Go if a burn from t_b s until T needs at most AERIAL_MARGIN of the boost's acceleration,",
        "and the formula's other checks pass, but for the one on the turn.",
    ]
    if report.rule_by_height:
        lines.insert(2, _rates("aerial_t_b_by_height", report.by_height_score))
        lines.append("Go only where aerial_covers is true, since the log tried nothing else.")
    return lines


def _rates(name: str, scores: Any) -> str:
    false_go, missed = (describe_rate(scores, rate) for rate in ("false_go", "missed"))
    return f"{name}: false go {false_go}, missed {missed}."
