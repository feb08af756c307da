"""Decides which map, axes and slice a picture shows, and reads just that."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from math import ceil
from typing import Any

import numpy as np
import xarray as xr

from rlreach.config import Config
from rlreach.errors import InputError
from rlreach.plans import Plan
from rlreach.plotting.style import quantity

MOST_POINTS = 1500  # along one side of a map: a picture has no more pixels than that
MOST_CURVES = 6  # also how many panels are picked from a longer axis
MOST_PANELS = 24
# These describe a flight, and so mean nothing where there is none.
NEED_A_FLIGHT = ("boost_cost", "accel", "arrival_speed", "t_b_min", "t_b_max")
VERDICTS = {"required_speed": ("drivable",), "take_off": ("reachable", "shot", "boost_used")}
PLACED = ("target", "ball", "car")  # what has a position in the arena
VIEWS = [(f"{who}_{a}", f"{who}_{b}") for who in PLACED for a, b in ("yx", "yz", "xz")]
# Fixed inputs that a reader needs, to know what a picture is of.
PLACES = [f"{who}_{axis}" for who in ("ball", "target") for axis in "xyz"]
ALWAYS_NAMED = ("speed", "boost", *PLACES, "T", "t_b", "jumps")
# And these too, unless they have their defaults.
RULES = ("now", "gravity", "boost_accel", "boost_drain", "margin", "ball_radius", "tolerance")
MOTIONS = [f"{what}{axis}" for what in ("ball_v", "ball_w", "target_v") for axis in "xyz"]


@dataclass(frozen=True)
class Slice:
    data: xr.Dataset  # in memory, with no other dimensions than the three below
    names: list[str]  # the maps to draw; only a timeline has more than one
    x: str
    y: str | None
    several: str | None  # the axis of the panels, or of the curves
    facts: list[str]  # the model, and the inputs that are held
    rivals: list[xr.Dataset]  # the inputs of each car of a small table that the map has folded


def take_slice(
    dataset: xr.Dataset,
    name: str | None,
    roles: Mapping[str, str | None],
    selection: Mapping[str, Any],
) -> Slice:
    """`roles` names the axes for "x", "y" and "panels", or None to have them chosen."""
    for dim, size in _sizes(dataset).items():
        if size == 0:
            raise InputError(f"there is nothing to draw: {dim} has no values")
    dataset = _with_predicted_path(dataset, name)
    axes = {role: _find_axis(given, dataset) for role, given in roles.items() if given}
    picks = _pick(dataset, selection)
    if name is None:
        chosen = _choose_map(dataset, picks, axes.values())
    else:
        chosen = _find(name, dataset.data_vars, "map")
    names = [chosen] if name else _companions(dataset, chosen)
    data = dataset[names + verdicts_for(dataset, chosen)]
    _check_axes(data, chosen, axes, picks)
    picks = {dim: indices for dim, indices in picks.items() if dim in data.dims}

    several = _choose_several(data, axes.get("panels"), picks)
    free = [dim for dim in _free(data, picks) if dim != several]
    x, y = _choose_axes(data, free, axes.get("x"), axes.get("y"))
    if y and not axes and not several and _suits_curves(data[chosen], x, y):
        x, several = sorted((x, y), key=lambda dim: -data.sizes[dim])
        y = None

    held = {
        d: picks.get(d, [n // 2])[0] for d, n in _sizes(data).items() if d not in (x, y, several)
    }
    kept: dict[str, Any] = dict(held)
    steps = {dim: ceil(data.sizes[dim] / MOST_POINTS) for dim in ((x, y) if y else ())}
    kept |= {dim: slice(None, None, step) for dim, step in steps.items()}
    if several:
        kept[several] = picks.get(several) or _spread(data.sizes[several])
    data = data.isel(kept).compute()
    drawn = [x, y] if y else [x]
    data = data.drop_duplicates(drawn).sortby(drawn)
    facts = _facts(data, chosen, [*held, *selection], steps)
    return Slice(data, names, x, y, several, facts, _rivals(dataset, chosen))


def verdicts_for(dataset: xr.Dataset, name: str) -> list[str]:
    """The map, if the result has one, that says where this one's values count."""
    wanted = ("feasible", "reason") if name in NEED_A_FLIGHT else VERDICTS.get(name, ())
    maps = [each for each, values in dataset.items() if "summary" not in values.attrs]
    return [verdict for verdict in wanted if verdict in maps][:1]


def is_ball_path(data: xr.Dataset, dim: str) -> bool:
    """Whether an axis is a table of targets in order of time."""
    if not all(name in data.coords and data[name].dims == (dim,) for name in ("T", "target_z")):
        return False
    times = data["T"].values
    times = times[np.isfinite(times)]
    return bool(times.size > 1 and times[-1] > times[0] and (np.diff(times) >= 0).all())


def is_categorical(variable: xr.DataArray) -> bool:
    return variable.dtype == bool or "flag_meanings" in variable.attrs


def _with_predicted_path(dataset: xr.Dataset, name: str | None) -> xr.Dataset:
    """One ball's predicted height is to a timeline what a table's column of heights is."""
    if "target_z" not in dataset.data_vars or dataset["target_z"].dims != ("T",):
        return dataset
    drawn = [_find(name, dataset.data_vars, "map")] if name else dataset.data_vars
    banded = any(is_categorical(dataset[each]) for each in drawn)
    return dataset.set_coords("target_z") if banded else dataset


def _rivals(dataset: xr.Dataset, name: str) -> list[xr.Dataset]:
    inputs = dataset.coords.to_dataset()
    tables = {dim for axis in ("car_x", "car_y") if axis in inputs for dim in inputs[axis].dims}
    if len(tables) != 1 or tables & {*dataset[name].dims}:
        return []
    (table,) = tables
    rows = inputs.sizes[table]
    return [inputs.isel({table: row}) for row in range(rows)] if rows <= MOST_CURVES else []


def _find(name: str, known: Iterable[Hashable], kind: str) -> str:
    names = [str(each) for each in known]
    for candidate in sorted(names, key=lambda each: each != name):
        if candidate.lower() == name.lower():
            return candidate
    hint = "".join(f" (`{near}`?)" for near in get_close_matches(name, names, 1))
    raise InputError(f"there is no {kind} `{name}`{hint}: the result has {', '.join(names)}")


def _find_axis(name: str, dataset: xr.Dataset) -> str:
    """A table's column stands for the table."""
    for known, coordinate in dataset.coords.items():
        if str(known).lower() == name.lower() and coordinate.dims:
            return str(coordinate.dims[0])
    return _find(name, dataset.dims, "axis")


def _sizes(data: xr.Dataset | xr.DataArray) -> dict[str, int]:
    return {str(dim): size for dim, size in data.sizes.items()}


def _free(data: xr.Dataset | xr.DataArray, picks: Mapping[str, list[int]]) -> list[str]:
    return [dim for dim, size in _sizes(data).items() if size > 1 and dim not in picks]


def _pick(dataset: xr.Dataset, selection: Mapping[str, Any]) -> dict[str, list[int]]:
    """For each axis that the selection names, the indices nearest to its values."""
    picks = {}
    for given, wanted in selection.items():
        is_input = given.lower() in (str(name).lower() for name in dataset.coords)
        coordinate = dataset[_find(given, dataset.coords if is_input else dataset.dims, "axis")]
        try:
            values = np.asarray(wanted, float).ravel()
        except (TypeError, ValueError):
            raise InputError(
                f"{given} must be a number or a list of them, not {wanted!r}"
            ) from None
        if not 1 <= values.size <= MOST_PANELS:
            raise InputError(f"{given} needs from 1 to {MOST_PANELS} values, not {values.size}")
        indices = [_nearest(coordinate, value) for value in values]
        if coordinate.dims:
            if (dim := str(coordinate.dims[0])) in picks:
                raise InputError(f"the axis {dim} is picked twice, the second time by {given}")
            picks[dim] = list(dict.fromkeys(indices))
    return picks


def _nearest(coordinate: xr.DataArray, value: float) -> int:
    values = coordinate.values.ravel()
    low, high = np.nanmin(values), np.nanmax(values)
    slack = (high - low) / (2 * values.size) + 1e-6 * abs(high)
    if not low - slack <= value <= high + slack:
        extent = f"runs from {low:g} to {high:g}" if high > low else f"is fixed at {low:g}"
        raise InputError(f"{coordinate.name} = {value:g} was not swept: it {extent}")
    return int(np.nanargmin(abs(values - value)))


def _choose_map(dataset: xr.Dataset, picks: Mapping[str, list[int]], axes: Iterable[str]) -> str:
    wanted = {*picks, *axes}

    def merit(name: str) -> tuple[object, ...]:
        variable = dataset[name]
        free = _free(variable, picks)
        fills_picture = len(free) > 1 or any(is_ball_path(dataset, dim) for dim in free)
        is_summary = "summary" in variable.attrs
        is_time = is_summary and variable.attrs.get("units") == "s"
        fits = wanted <= set(variable.dims)
        return bool(free), fits, fills_picture, is_time, is_summary, name == "reason"

    return max(map(str, dataset.data_vars), key=merit)


def _companions(dataset: xr.Dataset, name: str) -> list[str]:
    """A timeline has room for every flag and one code, where other pictures show one map."""
    variable = dataset[name]
    if not is_categorical(variable) or not any(is_ball_path(dataset, d) for d in _sizes(variable)):
        return [name]
    others = {
        str(n): v for n, v in dataset.items() if n != name and set(v.dims) <= {*variable.dims}
    }
    flags = [n for n, v in others.items() if v.dtype == bool]
    codes = [n for n, v in others.items() if is_categorical(v) and n not in flags]
    return [name, *flags, *(codes[:1] if variable.dtype == bool else [])]


def _check_axes(
    data: xr.Dataset, name: str, axes: Mapping[str, str], picks: Mapping[str, list[int]]
) -> None:
    # A map without an axis is the same all along it. A summary has folded it, and is not.
    needed = [*axes.values(), *(picks if "summary" in data[name].attrs else ())]
    for dim in needed:
        if dim not in data.dims:
            raise InputError(
                f"{name} has no axis {dim}: it has {', '.join(_sizes(data)) or 'none'}"
            )
    for dim in (axes[role] for role in ("x", "y") if role in axes):
        if data.sizes[dim] == 1:
            raise InputError(f"{dim} has a single value, so it cannot be an axis of the picture")
    uses = [*axes.values(), *(dim for dim in picks if dim != axes.get("panels"))]
    for dim in uses:
        if uses.count(dim) > 1:
            raise InputError(f"{dim} can be only one of x, y, panels and a picked value")
    if not any(dim != axes.get("panels") for dim in _free(data, picks)):
        raise InputError(f"there is nothing to draw: {name} has no axis left with two values")


def _choose_several(
    data: xr.Dataset, panels: str | None, picks: Mapping[str, list[int]]
) -> str | None:
    dims = {dim for dim, indices in picks.items() if len(indices) > 1} | {*filter(None, [panels])}
    if len(dims) > 1:
        raise InputError(f"only one axis can have several values, not {' and '.join(sorted(dims))}")
    return dims.pop() if dims else None


def _choose_axes(
    data: xr.Dataset, free: list[str], x: str | None, y: str | None
) -> tuple[str, str | None]:
    if x:
        return x, y
    longest = sorted((dim for dim in free if dim != y), key=lambda dim: -data.sizes[dim])
    if y:
        return (longest[0], y) if longest else (y, None)
    for dim in free:
        if is_ball_path(data, dim):
            return dim, None
    views = [view for view in VIEWS if set(view) <= set(free)]
    if views:  # the first that is more than a few stripes
        return max(views, key=lambda view: min(MOST_CURVES + 1, *(data.sizes[d] for d in view)))
    if len(longest) == 1:
        return longest[0], None
    x, y = sorted(longest[:2], key=lambda dim: dim.endswith("_z"))
    return x, y


def _suits_curves(variable: xr.DataArray, x: str, y: str) -> bool:
    few = min(variable.sizes.get(x, np.inf), variable.sizes.get(y, np.inf)) <= MOST_CURVES
    return few and (x, y) not in VIEWS and not is_categorical(variable)


def _spread(size: int) -> list[int]:
    return [round(index) for index in np.linspace(0, size - 1, min(size, MOST_CURVES))]


@cache
def _defaults(model: str) -> dict[str, Any]:
    plan = Plan(Config({"model": model, "target_z": 0, "T": 0}))
    return {variable.name: variable.values for variable in plan.variables}


def _facts(data: xr.Dataset, name: str, held: list[str], steps: Mapping[str, int]) -> list[str]:
    scalars = {str(n).lower(): value for n, value in data.coords.items() if not value.dims}
    defaults = _defaults("ideal" if data.attrs.get("model") == "ideal" else "game")
    unusual = [n for n in (*MOTIONS, *RULES) if n in scalars and scalars[n] != defaults.get(n, 0)]
    named = dict.fromkeys(each.lower() for each in (*held, *ALWAYS_NAMED, *unusual))
    parts = [quantity(scalars[each]) for each in named if each in scalars]
    parts += [f"one {dim} in {step}" for dim, step in steps.items() if step > 1]
    if data.attrs.get("aim", "none") != "none":
        parts.append(f"aim = {data.attrs['aim']}")
    if name in NEED_A_FLIGHT and not verdicts_for(data, name):
        parts.append("failed aerials not marked (that needs the map `feasible`)")
    model = [f"{data.attrs['model']} model"] if "model" in data.attrs else []
    return model + parts
