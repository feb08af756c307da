"""`plot`: a slice of a result, as the kind of picture that suits it."""

from math import ceil, isfinite, nan
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from rlreach.errors import InputError
from rlreach.plotting import style
from rlreach.plotting.colours import Limits, Painted, on_one_scale, paint
from rlreach.plotting.comparison import Comparison, Results, compare
from rlreach.plotting.curves import draw_band, draw_curves
from rlreach.plotting.flight import draw_flight
from rlreach.plotting.heatmap import draw_colour_bar, draw_heatmap, draw_rivals, view_of
from rlreach.plotting.play import draw_play
from rlreach.plotting.slices import Slice, is_ball_path
from rlreach.plotting.timeline import draw_timeline
from rlreach.plotting.words import add_legend, add_title, name_panel

CHART_SHAPE = 0.55  # height over width, where nothing is to scale
FLAT_SHAPE = 0.22  # the field from the side
BAND_SHAPE = 0.08
PANEL_TITLE_INCHES = 0.3
WIDE_INCHES = 11.0
FURNITURE_INCHES = 1.8, 1.3  # the room for titles, labels, a bar and a legend: across, and up


def plot(
    result: Results | pd.DataFrame,
    map: str | None = None,
    *,
    x: str | None = None,
    y: str | None = None,
    panels: str | None = None,
    vmin: float | None = None,
    vmax: float | None = None,
    ax: Axes | None = None,
    **selection: Any,
) -> Any:
    """Draws one map or summary of a result or a file, and returns its Axes, or an array of them.

    `name=value` picks the nearest value of an axis, and `name=[a, b]` gives a panel or a curve for
    each. `x` and `y` name the picture's axes, and `x` alone gives curves. `panels` names an axis
    to spread over panels. Whatever is left out is chosen, and the title says what slice it is.
    A list of results, or a dict that names them, is drawn side by side on one scale. `vmin` and
    `vmax` are the ends of that scale.
    What `fly` or `play` returns is drawn from above and from the side, and takes no other argument.
    """
    if isinstance(result, pd.DataFrame):
        if selection or any(given is not None for given in (map, x, y, panels, vmin, vmax, ax)):
            raise InputError("a flight is drawn whole, so plot takes no other argument with one")
        return draw_controls(result)
    shown = compare(result, map, {"x": x, "y": y, "panels": panels}, selection)
    axes = draw(shown, read_limits(vmin, vmax), ax, as_panels=panels is not None)
    return axes[0] if len(axes) == 1 else np.array(axes)


def draw_controls(table: pd.DataFrame) -> Any:
    """Draws a play, which alone has a column for steering, or else a flight."""
    return draw_play(table) if "steer" in table else draw_flight(table)


def read_limits(vmin: float | str | None, vmax: float | str | None) -> Limits:
    """The ends of the scale as numbers, from Python or from the command line."""
    return _read_limit("vmin", vmin), _read_limit("vmax", vmax)


def _read_limit(name: str, given: float | str | None) -> float | None:
    if given is None:
        return None
    try:
        number = float(given)
    except (TypeError, ValueError):
        number = nan
    if not isfinite(number):
        raise InputError(f"{name} must be a finite number, not {given!r}")
    return number


def draw(
    compared: Comparison, limits: Limits, ax: Axes | None = None, as_panels: bool = False
) -> list[Axes]:
    """Draws the panels in `ax` or in a new figure, and returns them row by row."""
    first = compared.slices[0]
    maps = on_one_scale([paint(each.data, each.names[0]) for each in compared.slices], limits)
    # Curves can share a panel, but colours cannot.
    apart = first.several if as_panels or first.y or maps[0].categories else None
    picks = [{apart: i} for i in range(first.data.sizes[apart])] if apart else [{}]
    count = len(picks) * len(maps)
    if ax is not None and count > 1:
        raise InputError(f"ax= holds one panel, and {apart or 'the comparison'} needs {count}")
    axes = [ax] if ax is not None else _new_panels(first, count, maps)

    entries: dict[str, Artist] = {}
    for column, (shown, painted) in enumerate(zip(compared.slices, maps, strict=True)):
        layers = [painted, *(paint(shown.data, name) for name in shown.names[1:])]
        for panel, pick in zip(axes[column :: len(maps)], picks, strict=True):
            entries |= {str(e.get_label()): e for e in _draw_panel(panel, shown, layers, pick)}
            picked = [style.quantity(shown.data[dim][index]) for dim, index in pick.items()]
            name_panel(panel, [*compared.labels[column], *picked])
    _finish_scale(axes, first, maps, limits)
    if ax is None and first.y and view_of(first.x, first.y):  # the arena may have widened the frame
        _fit_height(axes[0], min(axes[0].get_data_ratio(), 1))
    add_title(axes, _title(compared), owns_figure=ax is None)
    add_legend(axes, list(entries.values()), owns_figure=ax is None)
    return axes


def _finish_scale(axes: list[Axes], shown: Slice, maps: list[Painted], limits: Limits) -> None:
    """A map's scale is a colour bar, and that of curves is the axis which their panels share."""
    if shown.y:
        draw_colour_bar(axes, maps)
    elif limits != (None, None):
        bottom, top = axes[0].get_ylim()
        low, high = maps[0].scale
        axes[0].set_ylim(
            min(bottom, low) if limits[0] is None else low,
            max(top, high) if limits[1] is None else high,
        )


def _draw_panel(
    ax: Axes, shown: Slice, layers: list[Painted], pick: dict[str, int]
) -> list[Artist]:
    parts = [layer.values.isel(pick, missing_dims="ignore") for layer in layers]
    values, painted = parts[0], layers[0]
    if shown.y:
        values = values.assign_attrs(arena=shown.data.attrs.get("arena", "none"))
        if painted.ground_speeds is not None:
            speeds = painted.ground_speeds.isel(pick, missing_dims="ignore")
            values = values.assign_coords(ground_speed=speeds)
        entries = draw_heatmap(ax, values, painted, shown.x, shown.y)
        view = view_of(shown.x, shown.y)
        return entries + draw_rivals(ax, shown.rivals, view) if view else entries
    if not is_ball_path(shown.data, shown.x):
        if painted.categories:
            return draw_band(ax, values, painted)
        return draw_curves(ax, values, painted, values[shown.x])
    if painted.categories:
        return draw_timeline(ax, list(zip(parts, layers, strict=True)))
    return draw_curves(ax, values, painted, values["T"])


def _new_panels(shown: Slice, count: int, maps: list[Painted]) -> list[Axes]:
    shape, width = CHART_SHAPE, style.WIDTH_INCHES
    if shown.y and view_of(shown.x, shown.y):
        across, up = (np.ptp(shown.data[dim].values) or 1 for dim in (shown.x, shown.y))
        shape = float(np.clip(up / across, FLAT_SHAPE, 1.0))
        width = WIDE_INCHES if shape < 2 * FLAT_SHAPE else width
    elif maps[0].categories and not shown.y and not is_ball_path(shown.data, shown.x):
        shape = BAND_SHAPE
    columns = 1 if count == 1 or shape < 1.5 * FLAT_SHAPE else 2 if count in (2, 4) else 3
    if 1 < len(maps) < count:  # each result keeps to a column
        columns = len(maps)
    rows = ceil(count / columns)
    width = WIDE_INCHES if columns > 1 else width
    axes = style.new_axes(rows, columns, (width, width))
    _fit_height(axes[0], shape)
    for spare in axes[count:]:
        spare.remove()
    for panel in axes[1:count]:
        panel.sharex(axes[0])
        panel.sharey(axes[0])
    for index, panel in enumerate(axes[:count]):  # only the outer edges carry words
        for axis, outer in (
            (panel.xaxis, index + columns >= count),
            (panel.yaxis, index % columns == 0),
        ):
            axis.set_tick_params(label1On=outer)
            axis.label.set_visible(outer)
    return axes[:count]


def _fit_height(panel: Axes, shape: float) -> None:
    """Gives the figure the height at which panels of this shape fill it."""
    figure, grid = panel.figure.figure, panel.get_gridspec()
    assert grid is not None
    height = (figure.get_figwidth() - FURNITURE_INCHES[0]) / grid.ncols * shape
    figure.set_figheight(grid.nrows * (height + PANEL_TITLE_INCHES) + FURNITURE_INCHES[1])


def _title(compared: Comparison) -> str:
    shown = compared.slices[0]
    name = shown.names[0]
    meaning = shown.data[name].attrs.get("long_name")
    if len(shown.names) > 1 and not shown.y:
        return f"Along the ball's path\n{compared.caption}"
    return f"{name}: {meaning}\n{compared.caption}" if meaning else f"{name}\n{compared.caption}"
