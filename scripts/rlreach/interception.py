"""`intercept`: the first time at which each case is reachable, quick enough for every tick."""

import functools
from collections.abc import Collection
from ctypes import byref, c_void_p, create_string_buffer
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rlreach.broadcasting import Arrays, broadcast
from rlreach.cases import Columns, Signature, call_for_cases, pointers_to
from rlreach.errors import InputError
from rlreach.keywords import Names, Settings, as_array, sort_keywords
from rlreach.library import ERROR_SIZE, Handle, call, core, failure
from rlreach.runs import Run

# A case is hundreds of cells, so these are far lower than `solve`'s.
WATCHED_FROM = 8
SLAB_CASES = 1 << 14


class _Interceptor(Handle):
    """The library's, with room for one case and its answer. One thread uses it at a time."""

    def __init__(self, signature: Signature) -> None:
        pointer, names = c_void_p(), signature.names
        arguments = signature.config, len(names), names, signature.strides, byref(pointer)
        call(core.rlreach_interceptor_new, *arguments)
        super().__init__(pointer.value, core.rlreach_interceptor_free)
        self._signature = signature  # its config must outlive this
        self._clock: tuple[float, bool] = 0.0, False  # `now`, and whether times were listed
        self._numbers = signature.numbers_type()
        self._error = create_string_buffer(ERROR_SIZE)
        self._answer = self._new_answer(())
        self._one_case = self._arguments(1, [], self._answer.values())

    def set_times(self, now: float, times: NDArray[np.float64] | None) -> None:
        if times is not None or self._clock != (now, False):
            listed = (None, 0) if times is None else (times.ctypes.data, times.size)
            self._check(core.rlreach_interceptor_set_times(self, now, *listed, self._error))
            self._clock = now, times is not None

    def one(self, numbers: list[float]) -> dict[str, Any]:
        self._signature.packing.pack_into(self._numbers, 0, *numbers)
        self._check(core.rlreach_intercept(self, *self._one_case, None, self._error))
        return {name: array[()] for name, array in self._answer.items()}

    def many(
        self, numbers: list[float], shape: tuple[int, ...], arrays: Columns, run: Run | None
    ) -> dict[str, Any]:
        self._signature.packing.pack_into(self._numbers, 0, *numbers)
        answer = self._new_answer(shape)
        function = functools.partial(core.rlreach_intercept, self)
        call_for_cases(function, self._arguments, shape, arrays, answer.values(), run, SLAB_CASES)
        return answer if shape else {name: array[()] for name, array in answer.items()}

    def _check(self, status: int) -> None:
        if status:
            raise failure(status, self._error)

    def _new_answer(self, shape: tuple[int, ...]) -> dict[str, NDArray[Any]]:
        maps = {name: np.empty(shape, dtype) for name, dtype in self._signature.maps.items()}
        return {"T": np.empty(shape)} | maps

    def _arguments(
        self, count: int, columns: Columns, answer: Collection[NDArray[Any]]
    ) -> tuple[object, ...]:
        first, *maps = answer
        values = self._signature.values(self._numbers, columns)
        return count, values, first.ctypes.data, pointers_to(maps)


@functools.lru_cache(maxsize=16)
def _shared(
    settings: Settings, fixed: Names, varied: Names
) -> tuple[Signature, list[_Interceptor]]:
    """A signature, and those of its interceptors that no thread is using."""
    return Signature((("maps", "[]"), *settings), fixed, varied), []


def intercept(*, threads: int = 0, progress: bool | None = None, **given: Any) -> dict[str, Any]:
    """Finds the first `T` at which each case is `reachable`, and the `maps` at that time.

    The keywords are those of `solve`, and broadcast in the same way, except that `T` lists the
    times to try for every case, in any order. By default they are every tick up to 6 s after `now`.
    Where no time works, `T` and all numbers are NaN, and flags and `shot` are 0.
    """
    now, times = _take_clock(given)
    settings, fixed, numbers, varied = sort_keywords(given)
    signature, idle = _shared(settings, fixed, tuple(varied))
    try:
        interceptor = idle.pop()
    except IndexError:
        interceptor = _Interceptor(signature)
    interceptor.set_times(now, times)
    if varied or threads:
        answer = _many(interceptor, numbers, varied, given, threads, progress)
    else:
        answer = interceptor.one(numbers)
    idle.append(interceptor)
    return answer


def _many(
    interceptor: _Interceptor,
    numbers: list[float],
    varied: Arrays,
    given: dict[str, Any],
    threads: int,
    progress: bool | None,
) -> dict[str, Any]:
    shape, arrays = broadcast(varied, given)
    run = Run(threads, progress) if threads or prod(shape) >= WATCHED_FROM else None
    return interceptor.many(numbers, shape, arrays, run)


def _take_clock(given: dict[str, Any]) -> tuple[float, NDArray[np.float64] | None]:
    """Takes `now` and `T` out of the keywords, since they may differ from tick to tick."""
    now, times, is_range = 0.0, None, False
    for name in _clock_names(tuple(given)):
        value = given.pop(name)
        if name.lower() == "now":
            now = _as_now(value)
        elif isinstance(value, str | dict):  # a range, which the library reads
            given[name], is_range = value, True
        elif value is not None:
            times = np.ascontiguousarray(as_array("T", value))
            if times.ndim > 1:
                raise InputError(f"T lists the times for every case, so it cannot be {times.shape}")
    if is_range:
        given["now"] = now  # which the range is checked against
    return now, times


def _as_now(value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError):
        raise InputError(f"now must be one number, not {value!r}") from None


@functools.lru_cache(maxsize=64)
def _clock_names(names: Names) -> Names:
    return tuple(name for name in names if name.lower() in ("now", "t"))
