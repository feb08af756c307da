"""`plot`: a slice of a result, as the kind of picture that suits it."""

from math import ceil
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from rlreach import files
from rlreach.config import FilePath
from rlreach.errors import InputError
from rlreach.plotting import style
from rlreach.plotting.colours import Painted, paint
from rlreach.plotting.curves import draw_band, draw_curves
from rlreach.plotting.flight import draw_flight
from rlreach.plotting.heatmap import draw_colour_bar, draw_heatmap, view_of
from rlreach.plotting.play import draw_play
from rlreach.plotting.slices import Slice, is_ball_path, take_slice
from rlreach.plotting.timeline import draw_timeline

CHART_SHAPE = 0.55  # height over width, where nothing is to scale
FLAT_SHAPE = 0.22  # the field from the side
BAND_SHAPE = 0.08
PANEL_TITLE_INCHES = 0.3
WIDE_INCHES = 11.0
SWATCH_CHARACTERS = 5  # the room that a legend's entry takes beside its words
FURNITURE_INCHES = 1.8, 1.3  # the room for titles, labels, a bar and a legend: across, and up


def plot(
    result: xr.Dataset | xr.DataArray | pd.DataFrame | FilePath,
    map: str | None = None,
    *,
    x: str | None = None,
    y: str | None = None,
    panels: str | None = None,
    ax: Axes | None = None,
    **selection: Any,
) -> Any:
    """Draws one map or summary of a result or a file, and returns its Axes, or an array of them.

    `name=value` picks the nearest value of an axis, and `name=[a, b]` gives a panel or a curve for
    each. `x` and `y` name the picture's axes, and `x` alone gives curves. `panels` names an axis
    to spread over panels. Whatever is left out is chosen, and the title says what slice it is.
    What `fly` or `play` returns is drawn from above and from the side, and takes no other argument.
    """
    if isinstance(result, pd.DataFrame):
        if selection or any(given is not None for given in (map, x, y, panels, ax)):
            raise InputError("a flight is drawn whole, so plot takes no other argument with one")
        return draw_controls(result)
    shown = read_slice(result, map, {"x": x, "y": y, "panels": panels}, selection)
    axes = draw(shown, ax, as_panels=panels is not None)
    return axes[0] if len(axes) == 1 else np.array(axes)


def draw_controls(table: pd.DataFrame) -> Any:
    """Draws a play, which alone has a column for steering, or else a flight."""
    return draw_play(table) if "steer" in table else draw_flight(table)


def read_slice(
    result: xr.Dataset | xr.DataArray | FilePath,
    name: str | None,
    roles: dict[str, str | None],
    selection: dict[str, Any],
) -> Slice:
    if not isinstance(name, str | None):
        raise InputError(f"a picture shows one map, given by its name, and not {name!r}")
    if not isinstance(result, xr.DataArray | xr.Dataset | str | PathLike):
        raise InputError(f"plot draws a sweep, its file or a flight, not a {type(result).__name__}")
    if isinstance(result, xr.DataArray):
        result = result.to_dataset(name=result.name or "value")
    if isinstance(result, xr.Dataset):
        return take_slice(result, name, roles, selection)
    with files.open(result) as dataset:
        return take_slice(dataset, name, roles, selection)


def draw(shown: Slice, ax: Axes | None = None, as_panels: bool = False) -> list[Axes]:
    layers = [paint(shown.data, name) for name in shown.names]
    # Curves can share a panel, but colours cannot.
    apart = shown.several if as_panels or shown.y or layers[0].categories else None
    picks = [{apart: i} for i in range(shown.data.sizes[apart])] if apart else [{}]
    if ax is not None and len(picks) > 1:
        raise InputError(f"ax= holds one panel, and {apart} needs {len(picks)}")
    axes = [ax] if ax is not None else _new_panels(shown, len(picks), bool(layers[0].categories))

    entries: dict[str, Artist] = {}
    for panel, pick in zip(axes, picks, strict=True):
        entries |= {str(e.get_label()): e for e in _draw_panel(panel, shown, layers, pick)}
        if apart:
            panel.set_title(style.quantity(shown.data[apart].isel(pick)), fontsize=10)
    if shown.y:
        draw_colour_bar(axes, layers[0])
        if ax is None and view_of(shown.x, shown.y):  # the arena may have widened the frame
            _fit_height(axes[0], min(axes[0].get_data_ratio(), 1))
    _add_words(axes, _title(shown), list(entries.values()), owns_figure=ax is None)
    return axes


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
        return draw_heatmap(ax, values, painted, shown.x, shown.y)
    if not is_ball_path(shown.data, shown.x):
        if painted.categories:
            return draw_band(ax, values, painted)
        return draw_curves(ax, values, painted, values[shown.x])
    if painted.categories:
        return draw_timeline(ax, list(zip(parts, layers, strict=True)))
    return draw_curves(ax, values, painted, values["T"])


def _new_panels(shown: Slice, count: int, categorical: bool) -> list[Axes]:
    shape, width = CHART_SHAPE, style.WIDTH_INCHES
    if shown.y and view_of(shown.x, shown.y):
        across, up = (np.ptp(shown.data[dim].values) or 1 for dim in (shown.x, shown.y))
        shape = float(np.clip(up / across, FLAT_SHAPE, 1.0))
        width = WIDE_INCHES if shape < 2 * FLAT_SHAPE else width
    elif categorical and not shown.y and not is_ball_path(shown.data, shown.x):
        shape = BAND_SHAPE
    columns = 1 if count == 1 or shape < 1.5 * FLAT_SHAPE else 2 if count in (2, 4) else 3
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


def _title(shown: Slice) -> str:
    name = shown.names[0]
    meaning = shown.data[name].attrs.get("long_name")
    if len(shown.names) > 1 and not shown.y:
        return f"Along the ball's path\n{shown.caption}"
    return f"{name}: {meaning}\n{shown.caption}" if meaning else f"{name}\n{shown.caption}"


def _add_words(axes: list[Axes], title: str, entries: list[Artist], owns_figure: bool) -> None:
    figure = axes[0].figure
    inches = figure.bbox.width / figure.dpi
    if len(axes) == 1:
        inches *= 1 if owns_figure else axes[0].get_position(original=True).width
        axes[0].set_title(style.wrap(title, inches), fontsize=10, parse_math=False)
    else:
        figure.suptitle(style.wrap(title, inches), fontsize=11, parse_math=False)
    if entries and owns_figure:
        room = inches * style.TITLE_CHARACTERS_PER_INCH
        rows = ceil(sum(len(str(e.get_label())) + SWATCH_CHARACTERS for e in entries) / room)
        columns = ceil(len(entries) / rows)
        figure.legend(
            handles=entries, loc="outside lower center", ncols=columns, frameon=False, fontsize=9
        )
    elif entries:
        axes[0].legend(handles=entries, fontsize=8)
