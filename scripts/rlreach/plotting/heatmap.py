"""A map over two axes: a view of the arena if both are places, else a plain chart."""

from math import radians
from typing import Any

import numpy as np
import xarray as xr
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from rlreach.plotting import style
from rlreach.plotting.arena import depth_axis, draw_arena, draw_car, draw_mark
from rlreach.plotting.colours import ON_WHEELS, SPEED_LINES, TOP_SPEED, Painted, extremes

WHOLE_ARENA_FROM = 0.6  # of the arena's extent: a map this large is shown with all the walls
VIEW_MARGIN = 0.02  # of the longer side
LONE_CELL = 0.025  # the width of an axis's only cell, which only t_b and margin can be
CONTOUR_COUNT = 8
DARK_UP_TO = 0.5  # the share of the colour map on which black lines would be lost


def view_of(x: str, y: str) -> str | None:
    """The arena's view, such as "yx", if both axes are parts of one position."""
    for who in ("target_", "ball_", "car_"):
        if {x, y} <= {who + axis for axis in "xyz"}:
            return x[-1] + y[-1]
    return None


def draw_heatmap(ax: Axes, values: xr.DataArray, painted: Painted, x: str, y: str) -> list[Artist]:
    """Draws one panel's `values`, and returns the entries for a legend."""
    values = values.transpose(y, x)
    across, up = cell_edges(values[x].values), cell_edges(values[y].values)
    shown = values.where(values <= TOP_SPEED) if painted.is_ground_speed else values
    ax.pcolorfast(across, up, np.ma.masked_invalid(shown.values), **painted.colouring())
    ax.set(xlabel=style.label(values[x]), ylabel=style.label(values[y]))

    entries: list[Artist] = [*painted.swatches()]
    if (
        not painted.categories
        and (shown.isnull() & ~values.coords.get("on_wheels", np.False_)).any()
    ):
        beneath = across[[0, -1, -1, 0]], up[[0, 0, -1, -1]]
        ax.fill(*beneath, color=style.UNREACHABLE, lw=0, zorder=-1)
        entries.append(Patch(color=style.UNREACHABLE, label=painted.blank_means))
    if "on_wheels" in values.coords and values["on_wheels"].any():
        stays = np.ma.masked_equal(values["on_wheels"].transpose(y, x).values.astype(int), 0)
        ax.pcolorfast(across, up, stays, cmap=ListedColormap([ON_WHEELS["color"]]))
        entries.append(Patch(**ON_WHEELS))
    ax.set(xlim=across[[0, -1]], ylim=up[[0, -1]])
    if view := view_of(x, y):
        entries += _draw_scene(ax, values, view, x[:-2])
    # Last, since labels are placed for the frame as it stands.
    if painted.is_ground_speed:
        entries += _draw_speed_lines(ax, values["ground_speed"], painted)
    elif style.unit(values) == "s" and values.name != "take_off":  # which jumps from play to play
        _draw_equal_times(ax, values, painted)
    return entries


def draw_colour_bar(axes: list[Axes], maps: list[Painted]) -> None:
    """Draws the maps' one scale, with a point at each end that some value lies beyond."""
    painted = maps[0]
    if painted.categories or all(each.values.isnull().all() for each in maps):
        return
    (least, greatest), (low, high) = extremes(maps), painted.scale
    bar = axes[0].figure.colorbar(
        ScalarMappable(**painted.colouring()),
        ax=axes,
        label=style.label(painted.values),
        pad=0.02,
        extend=("neither", "min", "max", "both")[(least < low) + 2 * (greatest > high)],
    )
    if painted.is_ground_speed and painted.scale == (0, TOP_SPEED):
        bar.set_ticks([0, 500, 1000, *SPEED_LINES])


def draw_rivals(ax: Axes, rivals: list[xr.Dataset], view: str) -> list[Artist]:
    """Marks each car with its row's number, and returns the entries for a legend."""
    marks: list[Artist] = []
    for row, car in enumerate(rivals):
        position = [_fixed(car, f"car_{axis}") for axis in "xyz"]
        marks = [mark := draw_car(ax, view, position, _angle(car, "pitch"), _angle(car, "yaw"))]
        ax.annotate(
            str(row), (0, 0), xycoords=mark, ha="right", va="top", path_effects=style.HALO, zorder=6
        )
    return marks


def cell_edges(centres: NDArray[np.float64]) -> NDArray[np.float64]:
    if centres.size == 1:
        return centres + LONE_CELL * np.array([-0.5, 0.5])
    padded = np.pad(centres, 1, "reflect", reflect_type="odd")
    return (padded[:-1] + padded[1:]) / 2


def _draw_speed_lines(ax: Axes, values: xr.DataArray, painted: Painted) -> list[Artist]:
    entries: list[Artist] = []
    for speed, (dashes, meaning) in SPEED_LINES.items():
        _draw_contours(ax, values, painted, [speed], linestyles=dashes, linewidths=1.2)
        entries.append(Line2D([], [], color=style.INK, ls=dashes, label=f"{speed} uu/s, {meaning}"))
    return entries


def _draw_equal_times(ax: Axes, values: xr.DataArray, painted: Painted) -> None:
    norm = painted.colouring()["norm"]
    levels = MaxNLocator(CONTOUR_COUNT, steps=[1, 2, 5, 10]).tick_values(norm.vmin, norm.vmax)
    _draw_contours(ax, values, painted, list(levels), text="%g s", linestyles="-", linewidths=0.6)


def _draw_contours(
    ax: Axes,
    values: xr.DataArray,
    painted: Painted,
    levels: list[float],
    text: str = "",
    **look: Any,
) -> None:
    crossed = [level for level in levels if values.min() < level < values.max()]
    if not crossed or min(values.shape) < 2:
        return
    y, x = (values[dim].values for dim in values.dims)
    norm = painted.colouring()["norm"]
    inks = ["white" if norm(level) < DARK_UP_TO else style.INK for level in crossed]
    lines = ax.contour(x, y, values.values, crossed, colors=inks, **look)
    if text:
        ax.clabel(lines, fmt=text, fontsize=8, inline=True)


def _draw_scene(ax: Axes, values: xr.DataArray, view: str, swept: str) -> list[Artist]:
    """Adds the arena and whichever of the car and its target is not `swept`, and frames them."""
    frame = np.array([ax.get_xlim(), ax.get_ylim()])
    marks: list[Artist] = []
    still = "car" if swept != "car" else "ball" if "ball_z" in values.coords else "target"
    position = [_fixed(values, f"{still}_{axis}") for axis in "xyz"]
    place = np.array([position["xyz".index(axis)] for axis in view])
    if np.isfinite(place).all():
        frame = np.column_stack([np.minimum(frame[:, 0], place), np.maximum(frame[:, 1], place)])
        if still == "car":
            marks.append(
                draw_car(ax, view, position, _angle(values, "pitch"), _angle(values, "yaw"))
            )
        else:
            marks.append(draw_mark(ax, view, position, "X", still))

    depth = _fixed(values, f"{swept}_{depth_axis(view)}")
    draw_arena(ax, values.attrs.get("arena", "none"), view, depth)
    everything = ax.dataLim.get_points().T
    large = np.ptp(frame, axis=1) >= WHOLE_ARENA_FROM * np.ptp(everything, axis=1)
    frame[large] = everything[large]
    frame += VIEW_MARGIN * np.ptp(frame, axis=1).max() * np.array([-1, 1])
    ax.set(xlim=frame[0], ylim=frame[1])
    return marks


def _fixed(values: xr.DataArray | xr.Dataset, name: str) -> float:
    """An input's value in this panel, or NaN if it has no single one."""
    return float(values[name]) if name in values.coords and not values[name].dims else np.nan


def _angle(values: xr.DataArray | xr.Dataset, name: str) -> float:
    in_degrees = f"{name}_deg"
    return (
        radians(_fixed(values, in_degrees)) if in_degrees in values.coords else _fixed(values, name)
    )
