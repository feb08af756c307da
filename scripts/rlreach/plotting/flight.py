"""A flight's path from above and from the side, with its burns marked."""

from math import asin, atan2, ceil

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Circle
from numpy.typing import NDArray

from rlreach.errors import InputError
from rlreach.plotting import style
from rlreach.plotting.arena import draw_arena, draw_car, draw_mark

SIZE_INCHES = 11.0, 5.0
TICK_RATE = 120
NOSE_EVERY = 24  # ticks
NOSE_SHARE = 0.045  # of the picture's width
MARGIN_SHARE = 0.12
LEAST_SPAN = 600.0  # uu
MOST_LEGEND_COLUMNS = 6
NEEDED = ("tick", "jump", "boost_input", "x", "y", "z", "fx", "fy", "fz")


def draw_flight(flight: pd.DataFrame) -> NDArray[np.object_]:
    """Draws what `rlreach.fly` returned, or a table that `rlreach fly` wrote."""
    if flight.empty or not set(NEEDED) <= set(flight.columns):
        raise InputError(f"a table to plot must be a flight, with rows of {', '.join(NEEDED)}")
    points = flight[["x", "y", "z"]]
    if "contact_x" in flight.attrs:
        points = pd.concat(
            [points, pd.DataFrame([point_of(flight, "contact")], columns=points.columns)]
        )
    low, high = points.min(), points.max()
    span = max((high - low).max(), LEAST_SPAN) * (1 + 2 * MARGIN_SHARE)
    starts = (low + high - span) / 2
    starts["z"] = max(starts.z, min(low.z, 0) - MARGIN_SHARE * span / 2)  # not far under the floor
    limits = {axis: (start, start + span) for axis, start in starts.items()}
    along = "x" if high.x - low.x > high.y - low.y else "y"

    axes = style.new_axes(1, 2, SIZE_INCHES)
    for ax, view in zip(axes, ("yx", along + "z"), strict=True):
        draw_arena(ax, flight.attrs.get("arena", "none"), view)
        entries = _draw_view(ax, flight, view, span)
        ax.set(xlim=limits[view[0]], ylim=limits[view[1]])
        ax.set(xlabel=f"{view[0]} (uu)", ylabel=f"{view[1]} (uu)")
    add_words(axes, flight, "flight", entries)
    return np.array(axes)


def add_words(axes: list[Axes], table: pd.DataFrame, noun: str, entries: list[Artist]) -> None:
    """Names the two views, and adds the verdict and a legend."""
    for ax, name in zip(axes, ("above", "the side"), strict=True):
        ax.set_title(f"From {name}", fontsize=10)
    figure, seconds = axes[0].figure, table.tick.iloc[-1] / TICK_RATE
    title = f"A {noun} of {seconds:.3g} s. {table.attrs.get('verdict', '')}"
    figure.suptitle(style.wrap(title.strip(), SIZE_INCHES[0]), fontsize=11)
    columns = ceil(len(entries) / ceil(len(entries) / MOST_LEGEND_COLUMNS))
    figure.legend(
        handles=entries, loc="outside lower center", ncols=columns, frameon=False, fontsize=9
    )


def point_of(table: pd.DataFrame, name: str) -> list[float]:
    """The point that `attrs` holds under a name, such as "contact"."""
    return [table.attrs[f"{name}_{axis}"] for axis in "xyz"]


def during(ticks: pd.Series) -> pd.Series:
    """The rows at either end of some ticks, since a tick acts between its row and the next."""
    return ticks | ticks.shift(1, fill_value=False)


def draw_start(ax: Axes, table: pd.DataFrame, view: str) -> Artist:
    start = table.iloc[0]
    heading = asin(np.clip(start.fz, -1, 1)), atan2(start.fy, start.fx)
    return draw_car(ax, view, (start.x, start.y, start.z), *heading)


def draw_target(ax: Axes, view: str, point: list[float], tolerance: float) -> Artist:
    across, up = (point["xyz".index(axis)] for axis in view)
    ax.add_patch(Circle((across, up), tolerance, fill=False, color=style.VERMILION))
    return draw_mark(ax, view, point, "X", "target and tolerance")


def _draw_view(ax: Axes, flight: pd.DataFrame, view: str, span: float) -> list[Artist]:
    across, up = flight[view[0]], flight[view[1]]
    touch_tick = flight.attrs.get("touch_tick")
    real = flight.tick <= (np.inf if touch_tick is None else touch_tick)
    burning = during(flight.boost_input > 0)
    pressed = flight.jump.diff().fillna(flight.jump) > 0

    entries: list[Artist] = [*ax.plot(across[real], up[real], color=style.BLUE, label="path")]
    if (burning & real).any():
        burns = across.where(burning & real), up
        entries += ax.plot(*burns, color=style.ORANGE, lw=5, zorder=1.5, label="burn")
    if pressed.any():
        jumps = across[pressed], up[pressed]
        entries += ax.plot(*jumps, "^", color=style.GREEN, mec="white", zorder=7, label="jump")
    if touch_tick is not None:
        after = flight.tick >= touch_tick
        entries += ax.plot(across[after], up[after], ":", color=style.FAINT, label="after a touch")
    entries += [draw_noses(ax, flight[real], view, span), draw_start(ax, flight, view)]
    if "contact_x" in flight.attrs:
        entries.append(
            draw_target(ax, view, point_of(flight, "contact"), flight.attrs["tolerance"])
        )
    return entries


def draw_noses(ax: Axes, table: pd.DataFrame, view: str, span: float) -> Artist:
    rows = table.iloc[NOSE_EVERY::NOSE_EVERY]
    gap = np.full(len(rows), np.nan)
    strokes = (
        np.column_stack([rows[a], rows[a] + NOSE_SHARE * span * rows["f" + a], gap]).ravel()
        for a in view
    )
    name = f"nose, every {NOSE_EVERY / TICK_RATE:g} s"
    return ax.plot(*strokes, color=style.INK, lw=1, zorder=1.9, label=name)[0]
