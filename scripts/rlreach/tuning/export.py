"""Writes a report's folder: the tables, the picture, and the rule as code."""

from pathlib import Path

from rlreach.errors import InputError
from rlreach.outputs import PICTURE_DPI, refuse_existing, staging
from rlreach.tuning.progress import Progress
from rlreach.tuning.report import Report
from rlreach.tuning.source_code import PYTHON, C, as_code

TABLES = ("candidates", "by_angle", "success")  # members of the report
FILES = ("rule.py", "rule.h", *(f"{name}.csv" for name in TABLES), "thresholds.png")


def check_folder(folder: Path, force: bool) -> None:
    for path in (folder, *folder.parents):
        if path.is_file():
            raise InputError(f"{path} is a file, where the output needs a folder")
    refuse_existing((folder / name for name in FILES), force)


def write(report: Report, folder: Path, force: bool, progress: Progress) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with staging(folder, force) as scratch:
        for name in progress(FILES, "Writing"):
            _write_file(report, scratch / name)
        report.written = [folder / name for name in FILES if (scratch / name).exists()]
    remove_stale(report, folder)


def _write_file(report: Report, path: Path) -> None:
    if path.suffix == ".png":
        from rlreach.plotting.tradeoff import draw_report

        draw_report(report).savefig(path, dpi=PICTURE_DPI)
    elif path.suffix == ".csv":
        getattr(report, path.stem).to_csv(path, index=False, float_format="%.7g")
    elif report.rule:
        code = as_code(report, report.rule, PYTHON if path.suffix == ".py" else C)
        path.write_text(code, encoding="utf-8")


def remove_stale(report: Report, folder: Path) -> None:
    """An earlier run's rule would pass for this one's."""
    for name in FILES:
        if folder / name not in report.written:
            (folder / name).unlink(missing_ok=True)
