"""`solve`: lists of cases, with so little overhead that a bot can call it every tick."""

import functools
import re
from collections.abc import Collection, Mapping
from ctypes import Array, addressof, byref, c_char_p, c_double, c_int, c_size_t, c_void_p, sizeof
from math import prod
from types import NoneType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rlreach.broadcasting import broadcast, slabs
from rlreach.config import Config, as_numbers, as_text
from rlreach.errors import InputError
from rlreach.library import DTYPES, call, core
from rlreach.runs import Run

# Fewer cases end before anyone could press Ctrl-C, so they are not worth a run's set-up.
WATCHED_FROM = 5_000
# This is 4 MB of each input, and still enough work to share among threads.
SLAB_CASES = 1 << 19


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

    def arguments(
        self,
        count: int,
        numbers: Array[c_double],
        columns: list[NDArray[np.float64]],
        maps: Collection[NDArray[Any]],
    ) -> tuple[object, ...]:
        """Those of `rlreach_solve`, up to its run. They point into the arrays, but own none."""
        first = addressof(numbers)
        values = (c_void_p * len(self.names))(
            *range(first, first + sizeof(numbers), sizeof(c_double)),
            *[column.ctypes.data for column in columns],
        )
        outputs = (c_void_p * len(maps))(*[array.ctypes.data for array in maps])
        return self.config, count, len(values), self.names, values, self.strides, outputs


_shared_call = functools.lru_cache(maxsize=64)(_Call)


def solve(*, threads: int = 0, progress: bool | None = None, **given: Any) -> dict[str, Any]:
    """Solves one case for each element of the inputs, which broadcast as in NumPy.

    xarray's DataArrays broadcast by name instead, with their dimensions in the order in which
    they first appear. The keywords are a config's inputs and settings, `model` and `maps` among
    them. Returns a NumPy array for each map, or a NumPy scalar if every input is a number. A NaN
    or a mask in an array gives that case the reason `no_data`.
    """
    settings, fixed, varied = _sort(given)
    shared = _shared_call(settings, tuple(fixed), tuple(varied))
    shape, arrays = broadcast(varied, given)
    maps = {name: np.empty(shape, dtype) for name, dtype in shared.maps.items()}
    numbers = (c_double * len(fixed))(*fixed.values())
    if (count := prod(shape)) < WATCHED_FROM and not threads:
        columns = [np.ascontiguousarray(array) for array in arrays]
        call(core.rlreach_solve, *shared.arguments(count, numbers, columns, maps.values()), None)
    else:
        _solve_slabs(shared, numbers, shape, arrays, maps.values(), Run(threads, progress))
    return maps if shape else {name: array[()] for name, array in maps.items()}


def _solve_slabs(
    shared: _Call,
    numbers: Array[c_double],
    shape: tuple[int, ...],
    arrays: list[NDArray[np.float64]],
    maps: Collection[NDArray[Any]],
    run: Run,
) -> None:
    """The library reads a value for each case, so what is broadcast is copied a slab at a time."""
    in_place = all(array.flags.c_contiguous for array in arrays)
    total = prod(shape)

    def solve_each(run: Run, error: object) -> int:
        done = 0
        for slab in [(...,)] if in_place else slabs(shape, SLAB_CASES):
            columns = [np.ascontiguousarray(array[slab]) for array in arrays]
            count = columns[0].size if columns else 1
            run.stretch = done / max(total, 1), count / max(total, 1)
            arguments = shared.arguments(count, numbers, columns, [array[slab] for array in maps])
            if status := core.rlreach_solve(*arguments, run, error):
                return int(status)
            done += count
        return 0

    try:
        run.call(solve_each)
    except InputError as refusal:  # the library counts cases from the start of its slab
        first = round(run.stretch[0] * total)
        message = re.sub(r"(?<=^case )\d+", lambda case: str(first + int(case[0])), str(refusal))
        raise InputError(message) from None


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
