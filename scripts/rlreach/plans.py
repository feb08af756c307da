"""A checked config, and the variables of its result."""

import ctypes
import itertools
from ctypes import byref, c_size_t, c_void_p
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rlreach.config import Config
from rlreach.library import DTYPES, RESULT, Handle, call, core


@dataclass(frozen=True)
class Variable:
    name: str
    dims: tuple[str, ...]
    shape: tuple[int, ...]
    dtype: np.dtype[Any]
    attrs: dict[str, Any]
    values: NDArray[Any] | None  # None for an output


class Plan(Handle):
    def __init__(self, config: Config) -> None:
        pointer = c_void_p()
        call(core.rlreach_plan_new, config, byref(pointer))
        super().__init__(pointer.value, core.rlreach_plan_free)
        self._config = config  # it must outlive the plan
        self.attrs = self._attributes(RESULT)
        self.notes: str = core.rlreach_plan_notes(self).decode(errors="replace")
        self.variables = [self._variable(i) for i in range(core.rlreach_variable_count(self))]

    def _name(self, index: int) -> str:
        return str(core.rlreach_variable_name(self, index).decode())

    def _variable(self, index: int) -> Variable:
        bits = core.rlreach_variable_axes(self, index)
        axes = [axis for axis in range(bits.bit_length()) if bits >> axis & 1]
        shape = tuple(core.rlreach_variable_size(self, axis) for axis in axes)
        values = None
        if pointer := core.rlreach_variable_values(self, index):
            size = core.rlreach_variable_size(self, index)
            values = np.ctypeslib.as_array(pointer, (size,)).reshape(shape).copy()
        dtype = np.dtype(DTYPES[core.rlreach_variable_type(self, index)])
        dims = tuple(map(self._name, axes))
        return Variable(self._name(index), dims, shape, dtype, self._attributes(index), values)

    def _attributes(self, variable: int) -> dict[str, Any]:
        found: dict[str, Any] = {}
        value, length = c_void_p(), c_size_t()
        wide = variable != RESULT and DTYPES[core.rlreach_variable_type(self, variable)] == "uint16"
        number = ctypes.POINTER(ctypes.c_uint16 if wide else ctypes.c_uint8)
        for index in itertools.count():
            name = core.rlreach_attribute(self, variable, index, byref(value), byref(length))
            if name is None:
                break
            if length.value:
                numbers = np.ctypeslib.as_array(ctypes.cast(value, number), (length.value,)).copy()
                found[name.decode()] = numbers if numbers.size > 1 else numbers[0]  # as netCDF does
            else:
                found[name.decode()] = ctypes.string_at(value).decode(errors="replace")
        return found
