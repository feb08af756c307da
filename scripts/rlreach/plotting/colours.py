"""Turns a map's values into what is drawn: numbers with gaps, or numbered categories."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import xarray as xr
from matplotlib.colors import Colormap, ListedColormap, Normalize
from matplotlib.patches import Patch

from rlreach.errors import InputError
from rlreach.plotting import style
from rlreach.plotting.slices import is_categorical, verdicts_for

Limits = tuple[float | None, float | None]  # `vmin` and `vmax`, where None leaves one to the values

THROTTLE_TOP_SPEED, TOP_SPEED = 1410, 2300  # uu/s
SPEED_LINES = {THROTTLE_TOP_SPEED: ("--", "without boost"), TOP_SPEED: ("-", "with boost")}

# A `take_off` of infinity, in a cell that is reached. No part of the colour map is like this.
ON_WHEELS: dict[str, Any] = {"color": style.SAND, "label": "arrives on its wheels"}

CATEGORY_COLOURS = {
    "feasible": style.BLUE,
    "time": style.SKY,
    "accel": style.UNREACHABLE,
    "boost": style.ORANGE,
    "turn": style.PURPLE,
    "speed": style.GREEN,
    "arena": style.FAINT,
    "miss": style.YELLOW,
    "no_data": "white",
    "none": style.UNREACHABLE,
    "ground": style.GREEN,
    "jump": style.YELLOW,
    "double_jump": style.ORANGE,
    "dodge": style.PURPLE,
    "aerial": style.BLUE,
} | {f"row_{row}": colour for row, colour in enumerate(style.SERIES)}


@dataclass(frozen=True)
class Painted:
    """`values` are NaN where unreachable. With `categories`, they are indices into that."""

    values: xr.DataArray
    categories: dict[str, str]  # the colour of each, by name
    ground_speeds: xr.DataArray | None = None  # a required speed, in the unreachable cells too
    blank_means: str = "unreachable"
    scale: tuple[float, float] = (0, 1)  # the values at the ends of the colour map

    @property
    def is_ground_speed(self) -> bool:
        return self.ground_speeds is not None

    @property
    def blank_colour(self) -> str:
        """Grey, unless a category that occurs has that colour."""
        greys = [
            i for i, shade in enumerate(self.categories.values()) if shade == style.UNREACHABLE
        ]
        return "white" if self.values.isin(greys).any() else style.UNREACHABLE

    def colouring(self) -> dict[str, Any]:
        """The `cmap` and `norm` that every panel shares."""
        if self.categories:
            colours: Colormap = ListedColormap(list(self.categories.values()))
            colours = colours.with_extremes(bad=self.blank_colour)
            return {"cmap": colours, "norm": Normalize(-0.5, len(self.categories) - 0.5)}
        return {"cmap": style.COLOUR_MAP, "norm": Normalize(*self.scale)}

    def swatches(self) -> list[Patch]:
        """A legend's entries for the categories that occur, and for cells that have none."""
        shown = {
            name.replace("_", " "): colour
            for index, (name, colour) in enumerate(self.categories.items())
            if (self.values == index).any()
        }
        if self.categories and self.values.isnull().any():
            shown[self.blank_means] = self.blank_colour
        return [
            Patch(facecolor=colour, edgecolor=style.FAINT, lw=0.5, label=name)
            for name, colour in shown.items()
        ]


def paint(data: xr.Dataset, name: str) -> Painted:
    variable = data[name]
    if is_categorical(variable):
        return _paint_categories(variable)
    if name == "take_off":
        return _paint_take_off(data)
    kind, _, subject = str(variable.attrs.get("summary", "")).partition(" ")
    reachable = abs(variable) < np.inf
    if kind in ("count", "share"):
        reachable = variable > 0
    verdicts = verdicts_for(data, name)
    for verdict in verdicts:
        reachable = reachable & (data[verdict] == (0 if verdict == "reason" else 1))

    is_speed = "required_speed" in (name, subject)
    blank_means = (
        f"over {TOP_SPEED} uu/s" if is_speed and not verdicts else _lack_of(variable, verdicts)
    )
    if any(coordinate.isnull().any() for coordinate in variable.coords.values()):
        blank_means += ", or a row that lacks a value"
    ground_speeds = variable.broadcast_like(reachable) if is_speed else None
    return Painted(variable.where(reachable), {}, ground_speeds, blank_means)


def _lack_of(variable: xr.DataArray, verdicts: Sequence[str]) -> str:
    """What a cell without a value lacks. One that is not `feasible` may well be `reachable`."""
    flags = {*verdicts, *str(variable.attrs.get("long_name", "")).split()}
    if flags & {"feasible", "reason"}:
        return "not feasible"
    return "not drivable" if "drivable" in flags else "unreachable"


def on_one_scale(maps: Sequence[Painted], limits: Limits) -> list[Painted]:
    """Gives each map the scale that spans them all, except at an end that `limits` sets."""
    vmin, vmax = limits
    if maps[0].categories and limits != (None, None):
        raise InputError(f"{maps[0].values.name} is a flag or a code, so it takes no vmin or vmax")
    if vmin is not None and vmax is not None and vmin >= vmax:
        raise InputError(f"vmin must be less than vmax, but they are {vmin:g} and {vmax:g}")
    low, high = (0, TOP_SPEED) if maps[0].is_ground_speed else extremes(maps)
    low, high = low if vmin is None else vmin, high if vmax is None else vmax
    if low >= high:
        low, high = (low, low + 1) if vmax is None else (high - 1, high)
    return [replace(each, scale=(low, high)) for each in maps]


def extremes(maps: Sequence[Painted]) -> tuple[float, float]:
    """The least and the greatest value that gets a colour, or 0 and 0 if none does."""
    values = np.concatenate([each.values.values.ravel() for each in maps])
    known = values[values <= TOP_SPEED if maps[0].is_ground_speed else np.isfinite(values)]
    return (float(known.min()), float(known.max())) if known.size else (0, 0)


def _paint_take_off(data: xr.Dataset) -> Painted:
    """Infinity is a car that never takes off or never arrives, and only another map says which."""
    never = data["take_off"] == np.inf
    times = data["take_off"].where(~never)
    for verdict in verdicts_for(data, "take_off"):
        reached = data[verdict] < np.inf if verdict == "boost_used" else data[verdict] > 0
        on_wheels = never & reached
        return Painted(times.where(reached).assign_coords(on_wheels=on_wheels), {})
    return Painted(times, {}, blank_means="unreachable, or on its wheels")


def _paint_categories(variable: xr.DataArray) -> Painted:
    if variable.dtype == bool:
        colours = {f"not {variable.name}": style.UNREACHABLE, str(variable.name): style.BLUE}
        return Painted(variable.astype(np.uint8), colours)
    names = variable.attrs["flag_meanings"].split()
    codes = np.arange(256)
    if "flag_masks" in variable.attrs:
        # The cause is the first check that fails, but no boost or time would get past a wall.
        failed = [codes & mask > 0 for mask in variable.attrs["flag_masks"]]
        index_of = np.select(failed, range(1, len(names) + 1), 0)
        index_of[failed[names.index("arena")]] = names.index("arena") + 1
        names = ["feasible", *names]
    else:
        index_of = np.searchsorted(variable.attrs["flag_values"], codes)
    indices = variable.copy(data=index_of[variable.fillna(0).values.astype(int)])
    indices = indices.where(variable.notnull())  # a caller may have blanked some cells
    blank = _lack_of(variable, [])
    if names[0] == f"not_{names[-1]}":  # a flag's value
        colours = dict(zip(names, (style.ORANGE, style.BLUE), strict=True))
        return Painted(indices, colours, blank_means=blank)
    return Painted(indices, {name: CATEGORY_COLOURS[name] for name in names}, blank_means=blank)
