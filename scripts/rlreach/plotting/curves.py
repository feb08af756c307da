"""A map along one axis."""

import numpy as np
import xarray as xr
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from rlreach.plotting import style
from rlreach.plotting.colours import ON_WHEELS, SPEED_LINES, TOP_SPEED, Painted
from rlreach.plotting.heatmap import cell_edges

FASTEST_SHOWN = 1.5 * TOP_SPEED  # required speed grows without bound as T falls
DASHES = ("-", "--", "-.", ":", (0, (8, 2)))  # so that a curve shows beneath its equal
MOST_DOTTED = 60  # a curve with more points than this does not mark each


def draw_band(ax: Axes, values: xr.DataArray, painted: Painted) -> list[Artist]:
    """Draws a flag or a code as one row of colours, and returns the entries for a legend."""
    x = values[values.dims[0]]
    ax.pcolorfast(cell_edges(x.values), [0, 1], values.values[np.newaxis], **painted.colouring())
    ax.set(xlabel=style.label(x), yticks=[])
    return [*painted.swatches()]


def draw_curves(ax: Axes, values: xr.DataArray, painted: Painted, x: xr.DataArray) -> list[Artist]:
    """Draws a curve for each value of the other axis, if there is one. Returns legend entries."""
    others = [dim for dim in values.dims if dim not in x.dims]
    curves = list(values.transpose(*others, ...)) if others else [values]
    is_table = x.attrs.get("long_name") == "row of the table"  # nothing lies between its rows
    entries: list[Artist] = []
    for index, curve in enumerate(curves):
        (line,) = ax.plot(
            x.values,
            curve.values,
            color=style.SERIES[index % len(style.SERIES)],
            ls="" if is_table else DASHES[index % len(DASHES)],
            marker="." if is_table or x.size <= MOST_DOTTED else "",
        )
        if others:
            line.set_label(style.quantity(curve[others[0]]))
            entries.append(line)

    blank = values.isnull().all(others)
    on_wheels = blank & (values["on_wheels"].any(others) if "on_wheels" in values.coords else False)
    entries += _shade(ax, x, on_wheels, **ON_WHEELS)
    entries += _shade(ax, x, blank & ~on_wheels, style.UNREACHABLE, painted.blank_means)
    if painted.is_ground_speed:
        for speed, (dashes, meaning) in SPEED_LINES.items():
            name = f"{speed} uu/s, {meaning}"
            entries.append(ax.axhline(speed, color=style.INK, ls=dashes, lw=1, label=name))
        ax.set_ylim(0, FASTEST_SHOWN)
    ax.set(xlabel=style.label(x), ylabel=style.label(values))
    ax.set_xmargin(0.01)
    ax.grid(alpha=0.3)
    return entries


def _shade(ax: Axes, x: xr.DataArray, where: xr.DataArray, color: str, label: str) -> list[Artist]:
    if not where.any():
        return []
    known = np.isfinite(x.values)
    edges, heights = cell_edges(x.values[known]), np.append(where.values[known], 0)
    ax.fill_between(
        edges, heights, step="post", color=color, lw=0, transform=ax.get_xaxis_transform()
    )
    return [Patch(color=color, label=label)]
