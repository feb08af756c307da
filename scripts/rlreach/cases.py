"""`solve`: lists of cases, with so little overhead that a bot can call it every tick."""

import functools
import re
import struct
from collections.abc import Callable, Collection, Iterable
from ctypes import Array, addressof, byref, c_char_p, c_double, c_int, c_size_t, c_void_p, sizeof
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rlreach.broadcasting import broadcast, slabs
from rlreach.config import Config
from rlreach.errors import InputError
from rlreach.keywords import Names, Settings, sort_keywords
from rlreach.library import DTYPES, call, core
from rlreach.runs import Run

# Fewer cases end before anyone could press Ctrl-C, so they are not worth a run's set-up.
WATCHED_FROM = 5_000
# This is 4 MB of each input, and still enough work to share among threads.
SLAB_CASES = 1 << 19

Columns = list[NDArray[np.float64]]
# Gives the arguments of a C call, up to its run, for a count of cases with their columns and maps.
Arguments = Callable[[int, Columns, Collection[NDArray[Any]]], tuple[object, ...]]


class Signature:
    """What calls with the same settings and the same input names share."""

    def __init__(self, settings: Settings, fixed: Names, varied: Names) -> None:
        self.config = Config(dict(settings))
        count = len(fixed) + len(varied)
        self.names = (c_char_p * count)(*(name.encode() for name in fixed + varied))
        self.strides = (c_size_t * count)(*[0] * len(fixed), *[1] * len(varied))
        self.numbers_type = c_double * len(fixed)
        self.packing = struct.Struct(f"{len(fixed)}d")  # many times as fast as ctypes
        self.maps: dict[str, np.dtype[Any]] = {}
        kind = c_int()
        while name := core.rlreach_config_map(self.config, len(self.maps), byref(kind)):
            self.maps[name.decode()] = np.dtype(DTYPES[kind.value])

    def values(self, numbers: Array[c_double], columns: Columns) -> Array[c_void_p]:
        """A pointer to each input. They point into the arrays, but own none."""
        first = addressof(numbers)
        return (c_void_p * len(self.names))(
            *range(first, first + sizeof(numbers), sizeof(c_double)),
            *[column.ctypes.data for column in columns],
        )


_shared_signature = functools.lru_cache(maxsize=64)(Signature)


def pointers_to(arrays: Iterable[NDArray[Any]]) -> Array[c_void_p]:
    """The arrays' addresses, as C takes them."""
    addresses = [array.ctypes.data for array in arrays]
    return (c_void_p * len(addresses))(*addresses)


def solve(*, threads: int = 0, progress: bool | None = None, **given: Any) -> dict[str, Any]:
    """Solves one case for each element of the inputs, which broadcast as in NumPy.

    xarray's DataArrays broadcast by name instead, with their dimensions in the order in which
    they first appear. The keywords are a config's inputs and settings, `model` and `maps` among
    them. Returns a NumPy array for each map, or a NumPy scalar if every input is a number. A NaN
    or a mask in an array gives that case the reason `no_data`.
    """
    settings, fixed, values, varied = sort_keywords(given)
    shared = _shared_signature(settings, fixed, tuple(varied))
    shape, arrays = broadcast(varied, given)
    maps = {name: np.empty(shape, dtype) for name, dtype in shared.maps.items()}
    numbers = shared.numbers_type.from_buffer_copy(shared.packing.pack(*values))

    def arguments(count: int, columns: Columns, outputs: Collection[Any]) -> tuple[object, ...]:
        inputs = shared.names, shared.values(numbers, columns), shared.strides
        return shared.config, count, len(shared.names), *inputs, pointers_to(outputs)

    run = Run(threads, progress) if threads or prod(shape) >= WATCHED_FROM else None
    call_for_cases(core.rlreach_solve, arguments, shape, arrays, maps.values(), run, SLAB_CASES)
    return maps if shape else {name: array[()] for name, array in maps.items()}


def call_for_cases(
    function: Callable[..., int],
    arguments: Arguments,
    shape: tuple[int, ...],
    arrays: Columns,
    maps: Collection[NDArray[Any]],
    run: Run | None,
    slab_cases: int,
) -> None:
    """The library reads a value for each case, so what is broadcast is copied a slab at a time.

    Without a run there are few cases, and they go in one call.
    """
    total = prod(shape)
    if run is None:
        columns = [np.ascontiguousarray(array) for array in arrays]
        call(function, *arguments(total, columns, maps), None)
        return
    in_place = all(array.flags.c_contiguous for array in arrays)

    def call_each(run: Run, error: object) -> int:
        done = 0
        for slab in [(...,)] if in_place else slabs(shape, slab_cases):
            columns = [np.ascontiguousarray(array[slab]) for array in arrays]
            count = columns[0].size if columns else 1
            run.stretch = done / max(total, 1), count / max(total, 1)
            outputs = [array[slab] for array in maps]
            if status := function(*arguments(count, columns, outputs), run, error):
                return int(status)
            done += count
        return 0

    try:
        run.call(call_each)
    except InputError as refusal:  # the library counts cases from the start of its slab
        first = round(run.stretch[0] * total)
        message = re.sub(r"(?<=^case )\d+", lambda case: str(first + int(case[0])), str(refusal))
        raise InputError(message) from None
