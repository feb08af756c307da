"""Writes a report's folder: the tables, the picture, and the rule as code."""

from pathlib import Path

from rlreach.errors import InputError
from rlreach.outputs import PICTURE_DPI, refuse_existing, staging
from rlreach.tuning.report import Report, describe_rate
from rlreach.tuning.rules import Rule

FILES = ("rule.py", "rule.h", "candidates.csv", "by_angle.csv", "thresholds.png")

PYTHON = """\
{comment}
AERIAL_MARGIN = {rule.margin!r}


def aerial_t_b(angle: float) -> float:
    return max(0.0, {rule.slope!r} * angle {sign} {offset!r})
"""

HEADER = """\
{comment}
#ifndef AERIAL_RULE_H
#define AERIAL_RULE_H

#define AERIAL_MARGIN {rule.margin!r}f

static inline float aerial_t_b(float angle) {{
    float t_b = {rule.slope!r}f * angle {sign} {offset!r}f;
    return t_b > 0.0f ? t_b : 0.0f;
}}

#endif
"""


def check_folder(folder: Path, force: bool) -> None:
    for path in (folder, *folder.parents):
        if path.is_file():
            raise InputError(f"{path} is a file, where the output needs a folder")
    refuse_existing((folder / name for name in FILES), force)


def write(report: Report, folder: Path, force: bool) -> None:
    from rlreach.plotting.tradeoff import draw_report

    python, header, candidates, by_angle, picture = FILES
    folder.mkdir(parents=True, exist_ok=True)
    with staging(folder, force) as scratch:
        if report.rule:
            (scratch / python).write_text(_as_code(PYTHON, "#", report, report.rule))
            (scratch / header).write_text(_as_code(HEADER, "//", report, report.rule))
        report.candidates.to_csv(scratch / candidates, index=False, float_format="%.7g")
        report.by_angle.to_csv(scratch / by_angle, index=False, float_format="%.7g")
        draw_report(report).savefig(scratch / picture, dpi=PICTURE_DPI)
        report.written = [folder / name for name in FILES if (scratch / name).exists()]
    remove_stale(report, folder)


def remove_stale(report: Report, folder: Path) -> None:
    """An earlier run's rule would pass for this one's."""
    for name in FILES:
        if folder / name not in report.written:
            (folder / name).unlink(missing_ok=True)


def _as_code(template: str, comment_mark: str, report: Report, rule: Rule) -> str:
    false_go, missed = (describe_rate(report.rule_score, name) for name in ("false_go", "missed"))
    lines = [
        f"From rlreach thresholds, for the {report.model} formula.",
        f"False go {false_go}, missed {missed}.",
        "angle: turn_angle, the radians from the nose to the direction of the burn.",
        "Go if a burn from t_b s until T needs at most AERIAL_MARGIN of the boost's acceleration,",
        "and the formula's other checks pass, but for the one on the turn.",
    ]
    comment = "\n".join(f"{comment_mark} {line}" for line in lines)
    sign = "-" if rule.offset < 0 else "+"
    return template.format(comment=comment, rule=rule, sign=sign, offset=abs(rule.offset))
