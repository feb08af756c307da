"""The picture of a thresholds report."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.lines import Line2D

from rlreach.plotting import style
from rlreach.plotting.heatmap import cell_edges
from rlreach.tuning.rates import best_of
from rlreach.tuning.report import Report
from rlreach.tuning.rules import COMMON_RULES, NEVER
from rlreach.tuning.success import QUANTITIES

COMMON_LOOKS = ((style.ORANGE, "s", "--"), (style.PURPLE, "D", ":"))  # colour, marker, dashes
LINEAR_UNDER_PERCENT = 0.1  # a log scale has no room for no false goes at all


def draw_report(report: Report) -> Figure:
    figure = Figure(figsize=(14, 8), layout="constrained")
    rows = figure.add_gridspec(2, height_ratios=(2, 1))
    rules, failures = figure.add_subfigure(rows[0]), figure.add_subfigure(rows[1])
    trade_off, grid, by_angle = rules.subplots(1, 3, gridspec_kw={"wspace": 0.07})
    _draw_trade_off(trade_off, report)
    _draw_grid(grid, report)
    _draw_by_angle(by_angle, report)
    if len(report.success):
        _draw_success(failures, report)
    counted = f"{report.situations:,} {'situations' if report.pilot else 'attempts'}"
    figure.suptitle(f"The {report.model} formula against {report.judge}, {counted}")
    return figure


def _legend(ax: Axes, *extra: Line2D) -> None:
    handles = [*ax.get_legend_handles_labels()[0], *extra]
    ax.legend(
        handles=handles,
        ncols=2,
        frameon=False,
        fontsize=8,
        loc="upper center",
        bbox_to_anchor=(0.5, -0.15),
    )


def _mark_best(ax: Axes, x: float, y: float) -> None:
    ax.plot(x, y, "o", color=style.VERMILION, mec="white", ms=9, clip_on=False, label="best fixed")


def _draw_trade_off(ax: Axes, report: Report) -> None:
    rates = ["false_go", "missed"]
    points = 100 * report.candidates[rates].dropna().sort_values(rates)
    ax.plot(*points.values.T, ".", color="#bbbbbb", ms=3, label="fixed candidates")
    frontier = points["false_go"], points["missed"].cummin()
    ax.step(*frontier, where="post", color=style.INK, lw=1, label="the best of them")
    ax.axvline(100 * report.max_false_go, color=style.FAINT, ls="--", label="the limit")
    if report.best is not None:
        _mark_best(ax, *100 * report.best[rates])
    scores = 100 * report.rules[rates].values
    if report.fitted:
        ax.plot(*scores[0], "*", color=style.BLUE, mec="white", ms=16, label="fitted rule")
    common = zip(COMMON_RULES, COMMON_LOOKS, scores[-len(COMMON_RULES) :], strict=True)
    for rule, (colour, marker, _), point in common:
        name = f"t_b = {rule.formula()}, margin {rule.margin:g}"
        ax.plot(*point, marker, color=colour, mec="white", ms=8, clip_on=False, label=name)
    ax.set_xscale("symlog", linthresh=LINEAR_UNDER_PERCENT, linscale=0.5)
    ax.xaxis.set_major_formatter("{x:g}")
    ax.set(xlim=(-0.02, None), ylim=(0, None), title="The trade-off")
    ax.set(xlabel="false go (% of goes)", ylabel="missed (% of reachable)")
    ax.grid(alpha=0.3)
    _legend(ax)


def _draw_grid(ax: Axes, report: Report) -> None:
    table = report.candidates.pivot(index="margin", columns="t_b")
    missed = 100 * table["missed"].where(table["false_go"] <= report.max_false_go)
    edges = [cell_edges(axis.to_numpy()) for axis in (missed.columns, missed.index)]
    cells = ax.pcolormesh(*edges, missed.values, cmap=style.COLOUR_MAP)
    if missed.notna().any(axis=None):
        ax.figure.colorbar(cells, ax=ax, label="missed (% of reachable)")
    if report.best is not None:
        _mark_best(ax, report.best["t_b"], report.best["margin"])
    ax.set(xlabel="t_b (s)", ylabel="margin (share of boost_accel)", title="Fixed candidates")
    ax.set_facecolor(style.UNREACHABLE)
    name = "over the limit, or never goes"
    _legend(ax, Line2D([], [], color=style.UNREACHABLE, lw=8, label=name))


def _draw_by_angle(ax: Axes, report: Report) -> None:
    width = (report.by_angle["to_deg"] - report.by_angle["from_deg"]).iloc[0]
    if len(report.windows):
        low, high = report.windows["t_b_min"], report.windows["t_b_max"]
        name = "median window that works"
        ax.bar(low.index, high - low, width, low, align="edge", color=style.UNREACHABLE, label=name)
    degrees = np.linspace(0, 180, 181)
    for common, (colour, _, dashes) in zip(COMMON_RULES, COMMON_LOOKS, strict=True):
        t_b = common.t_b(np.radians(degrees))
        ax.plot(degrees, t_b, color=colour, ls=dashes, label=common.formula())
    if rule := report.rule:
        t_b = np.ma.masked_equal(rule.t_b(np.radians(degrees)), NEVER)
        ax.plot(degrees, t_b, color=style.BLUE, lw=2, label=rule.formula())
        # Only at one margin can one band's t_b be compared with another's.
        bands = report.by_angle[report.by_angle["margin"] == rule.margin].groupby("from_deg")
        bests = [best_of(scores, report.max_false_go) for _, scores in bands]
        points = [(b["from_deg"] + width / 2, b["t_b"]) for b in bests if b is not None]
        name = f"each band's best at margin {rule.margin:g}"
        ax.plot(*np.reshape(points, (-1, 2)).T, "o", color=style.INK, clip_on=False, label=name)
    ax.set(xlim=(0, 180), ylim=(0, None), xticks=range(0, 181, width), title="t_b by turn angle")
    ax.set(xlabel="turn_angle (°)", ylabel="t_b (s)")
    _legend(ax)


def _draw_success(figure: SubFigure, report: Report) -> None:
    axes = figure.subplots(1, len(QUANTITIES), sharey=True)
    for ax, (quantity, bands) in zip(
        axes, report.success.groupby("quantity", sort=False), strict=True
    ):
        spans = bands["to"] - bands["from"]
        widths = spans.where(np.isfinite(spans), QUANTITIES[quantity].width)
        share, low, high = (100 * bands[f"success{end}"] for end in ("", "_low", "_high"))
        ax.bar(bands["from"], share, widths, align="edge", color=style.BLUE, ec="white")
        ax.vlines(bands["from"] + widths / 2, low, high, color=style.INK)
        ax.set(xlabel=QUANTITIES[quantity].label, ylim=(0, 100))
    whole = "game's feasible" if report.pilot else "attempts"
    axes[0].set(ylabel=f"success (% of {whole})")
