"""A ball's path in time: its height, over a band for each flag or code."""

from collections.abc import Sequence

import numpy as np
import xarray as xr
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from rlreach.plotting import style
from rlreach.plotting.colours import Painted
from rlreach.plotting.heatmap import cell_edges

BAND_HEIGHT = 0.13  # of the ball's greatest height
TEXT_WIDTH = 0.33  # of the time axis, at most


def draw_timeline(ax: Axes, bands: Sequence[tuple[xr.DataArray, Painted]]) -> list[Artist]:
    """Draws each band's values for one panel, and returns the entries for a legend."""
    path = bands[0][0]
    timed = np.isfinite(path["T"].values)
    times, heights = path["T"].values[timed], path["target_z"].values[timed]
    top = max(np.nanmax(heights), 1.0)
    (ball,) = ax.plot(times, heights, color=style.INK, label="ball")
    ax.axhline(0, color=style.FAINT, lw=0.8)
    ticks = [tick for tick in ax.get_yticks() if 0 <= tick <= top]
    names = [f"{tick:g}" for tick in ticks]
    entries: list[Artist] = [ball]

    edges = cell_edges(times)
    for row, (band, painted) in enumerate(bands):
        values = band.broadcast_like(path).values[timed]
        span = -top * BAND_HEIGHT * (row + np.array([1.1, 0.25]))
        ax.pcolormesh(edges, span, values[np.newaxis], rasterized=True, **painted.colouring())
        ticks.append(span.mean())
        names.append(str(band.name))
        if f"not {band.name}" not in painted.categories:
            entries += painted.swatches()
        elif values.any():
            first = values.argmax()
            ax.vlines(times[first], span[0], heights[first], style.FAINT, ":", lw=1)
            ax.plot(times[first], heights[first], "o", color=style.VERMILION, mec="white")
            _write(ax, f"first at {times[first]:.2f} s", times[first], span.mean())
        else:
            _write(ax, "never", times[0], span.mean())

    ax.set_yticks(ticks, names)
    ax.set(xlabel=style.label(path["T"]), ylabel=style.label(path["target_z"]))
    ax.set(xlim=edges[[0, -1]], ylim=(-top * BAND_HEIGHT * (len(bands) + 0.25), top * 1.05))
    return entries


def _write(ax: Axes, text: str, time: float, height: float) -> None:
    """Writes beside a moment, before it if there is room."""
    leftward = time > np.quantile(ax.dataLim.intervalx, TEXT_WIDTH)
    ax.annotate(
        text,
        (time, height),
        xytext=(-6 if leftward else 6, 0),
        textcoords="offset points",
        ha="right" if leftward else "left",
        va="center",
        fontsize=9,
        color=style.INK,
        bbox={"boxstyle": "round,pad=0.2", "facecolor": "white", "lw": 0},
    )
