"""Brings `solve`'s arrays to one shape without copying them, and cuts that shape into slabs."""

from collections.abc import Iterator, Mapping
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rlreach.errors import InputError

Arrays = dict[str, NDArray[np.float64]]


def broadcast(
    arrays: Arrays, given: Mapping[str, Any]
) -> tuple[tuple[int, ...], list[NDArray[np.float64]]]:
    """Returns the common shape, and a view of each array in it.

    `given` holds what each array was made from, which may have names for its dimensions.
    """
    labelled = {name: given[name] for name in arrays if _has_dims(given[name])}
    if len(labelled) > 1:
        arrays = _line_up(arrays, labelled)
    shapes = {array.shape for array in arrays.values()}
    if len(shapes) == 1:
        return shapes.pop(), list(arrays.values())
    try:
        shape = np.broadcast_shapes(*shapes)
    except ValueError:
        listed = ", ".join(f"{name} {array.shape}" for name, array in arrays.items())
        raise InputError(f"these shapes do not broadcast together: {listed}") from None
    return shape, [np.broadcast_to(array, shape) for array in arrays.values()]


def slabs(shape: tuple[int, ...], most: int) -> Iterator[tuple[Any, ...]]:
    """Yields indices that cut a shape into runs of at most `most` elements, in row-major order."""
    axis = next(axis for axis in range(len(shape)) if prod(shape[axis + 1 :]) <= most)
    step = most // prod(shape[axis + 1 :])
    for outer in np.ndindex(shape[:axis]):
        for start in range(0, shape[axis], step):
            yield *outer, slice(start, start + step)


def _has_dims(value: Any) -> bool:
    """Only the type is asked, since pandas is slow to say that it lacks an attribute."""
    return hasattr(type(value), "dims")


def _line_up(arrays: Arrays, labelled: dict[str, Any]) -> Arrays:
    """Gives every labelled array the same dimensions, so that NumPy's rules pair them by name."""
    import xarray as xr

    try:
        xr.align(*map(xr.DataArray, labelled.values()), join="exact", copy=False)
    except ValueError as error:
        raise InputError(
            f"{', '.join(labelled)} differ along a dimension that they share; use xarray.align "
            f"first ({error})"
        ) from None
    if len({value.dims for value in labelled.values()}) == 1:
        return arrays
    dims = list(dict.fromkeys(dim for value in labelled.values() for dim in value.dims))
    if plain := [name for name in arrays if name not in labelled]:
        raise InputError(f"{plain[0]} could lie along any of {dims}; make it a DataArray too")
    return {name: _with_dims(array, labelled[name].dims, dims) for name, array in arrays.items()}


def _with_dims(
    array: NDArray[np.float64], own: tuple[Any, ...], dims: list[Any]
) -> NDArray[np.float64]:
    in_order = array.transpose([own.index(dim) for dim in dims if dim in own])
    return np.expand_dims(in_order, [axis for axis, dim in enumerate(dims) if dim not in own])
