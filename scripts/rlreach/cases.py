"""`solve`: lists of cases, with so little overhead that a bot can call it every tick."""

import functools
from collections.abc import Mapping
from ctypes import addressof, byref, c_char_p, c_double, c_int, c_size_t, c_void_p, sizeof
from math import prod
from types import NoneType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rlreach.config import Config, as_numbers, as_text
from rlreach.errors import InputError
from rlreach.library import DTYPES, call, core
from rlreach.runs import Run

# Fewer cases end before anyone could press Ctrl-C, so they are not worth a run's set-up.
WATCHED_FROM = 5_000


class _Call:
    """What calls with the same settings and the same input names share."""

    def __init__(
        self, settings: tuple[tuple[str, str], ...], fixed: tuple[str, ...], varied: tuple[str, ...]
    ) -> None:
        self.config = Config(dict(settings))
        count = len(fixed) + len(varied)
        self.names = (c_char_p * count)(*(name.encode() for name in fixed + varied))
        self.strides = (c_size_t * count)(*[0] * len(fixed), *[1] * len(varied))
        self.maps: dict[str, np.dtype[Any]] = {}
        kind = c_int()
        while name := core.rlreach_config_map(self.config, len(self.maps), byref(kind)):
            self.maps[name.decode()] = np.dtype(DTYPES[kind.value])


_shared_call = functools.lru_cache(maxsize=64)(_Call)


def solve(*, threads: int = 0, progress: bool | None = None, **given: Any) -> dict[str, Any]:
    """Solves one case for each element of the inputs, which broadcast as in NumPy.

    The keywords are a config's inputs and settings, `model` and `maps` among them. Returns an
    array for each map, or a NumPy scalar if every input is a number. A NaN or a mask in an
    array gives that case the reason `no_data`.
    """
    settings, fixed, varied = _sort(given)
    shared = _shared_call(settings, tuple(fixed), tuple(varied))
    shape, columns = _broadcast(varied)
    maps = {name: np.empty(shape, dtype) for name, dtype in shared.maps.items()}
    numbers = (c_double * len(fixed))(*fixed.values())
    count = prod(shape)
    first = addressof(numbers)
    values = (c_void_p * len(shared.names))(
        *range(first, first + sizeof(numbers), sizeof(c_double)),
        *[column.ctypes.data for column in columns],
    )
    outputs = (c_void_p * len(maps))(*[array.ctypes.data for array in maps.values()])
    arguments = shared.config, count, len(values), shared.names, values, shared.strides, outputs
    if count < WATCHED_FROM and not threads:
        call(core.rlreach_solve, *arguments, None)
    else:
        Run(threads, progress).call(core.rlreach_solve, *arguments)
    return maps if shape else {name: array[()] for name, array in maps.items()}


def _sort(
    given: dict[str, Any],
) -> tuple[tuple[tuple[str, str], ...], dict[str, float], dict[str, NDArray[np.float64]]]:
    """Parts the keywords into settings as text, numbers and arrays."""
    settings, fixed, varied = [], {}, {}
    for name, value in given.items():
        if name.lower() in ("maps", "now"):
            settings.append((name, as_text(value)))
        elif isinstance(value, (float, int)):
            fixed[name] = value
        elif not isinstance(value, np.ndarray) and isinstance(value, (str, Mapping, NoneType)):
            settings.append((name, as_text(value)))
        else:
            try:
                array = as_numbers(value)
            except (TypeError, ValueError) as error:
                raise InputError(f"{name} must be a number or an array of them: {error}") from None
            if array.ndim:
                varied[name] = array
            else:
                fixed[name] = float(array)
    return tuple(settings), fixed, varied


def _broadcast(
    arrays: dict[str, NDArray[np.float64]],
) -> tuple[tuple[int, ...], list[NDArray[np.float64]]]:
    shapes = {array.shape for array in arrays.values()}
    if len(shapes) == 1:
        return shapes.pop(), [np.ascontiguousarray(array) for array in arrays.values()]
    try:
        shape = np.broadcast_shapes(*shapes)
    except ValueError:
        listed = ", ".join(f"{name} {array.shape}" for name, array in arrays.items())
        raise InputError(f"these shapes do not broadcast together: {listed}") from None
    return shape, [np.ascontiguousarray(np.broadcast_to(a, shape)) for a in arrays.values()]
