"""The functions of rlreach.h, through ctypes, which releases the GIL for each call."""

import ctypes
import functools
import weakref
from collections.abc import Callable
from ctypes import c_bool, c_char_p, c_double, c_int, c_size_t, c_uint32, c_uint64, c_void_p
from typing import Any

from rlreach.errors import Error, InputError
from rlreach.locations import NATIVE
from rlreach.system import LIBRARY_SUFFIX

BAD_INPUT = 2
ERROR_SIZE = 2048
RESULT = c_size_t(-1).value
DTYPES = ("bool", "uint8", "float32", "float64", "int64", "uint16")  # by rlreach_type
Progress = ctypes.CFUNCTYPE(c_bool, c_double)  # it leaves the context unread

core = ctypes.CDLL(str(NATIVE / f"librlreach{LIBRARY_SUFFIX}"))


def declare(name: str, result: Any, *arguments: Any, library: ctypes.CDLL = core) -> Any:
    """Gives a function its signature, and returns it."""
    function = getattr(library, name)
    function.restype, function.argtypes = result, arguments
    return function


_text, _pointer, _size, _status = c_char_p, c_void_p, c_size_t, c_int
declare("rlreach_version", _text)
declare("rlreach_config_new", _pointer)
declare("rlreach_config_free", None, _pointer)
declare("rlreach_config_read", _status, _pointer, _text, _text)
declare("rlreach_config_set", _status, _pointer, _text, _text, _text)
declare("rlreach_config_set_axis", _status, _pointer, _text, _pointer, _size, _text)
declare(
    "rlreach_config_set_table", _status, _pointer, _text, _size, _size, _pointer, _pointer, _text
)
declare("rlreach_config_map", _text, _pointer, _size, _pointer)
declare("rlreach_plan_new", _status, _pointer, _pointer, _text)
declare("rlreach_plan_free", None, _pointer)
declare("rlreach_plan_notes", _text, _pointer)
declare("rlreach_variable_count", _size, _pointer)
declare("rlreach_variable_name", _text, _pointer, _size)
declare("rlreach_variable_type", c_int, _pointer, _size)
declare("rlreach_variable_axes", c_uint32, _pointer, _size)
declare("rlreach_variable_size", c_uint64, _pointer, _size)
declare("rlreach_variable_values", ctypes.POINTER(c_double), _pointer, _size)
declare("rlreach_attribute", _text, _pointer, _size, _size, _pointer, _pointer)
declare("rlreach_run_new", _pointer)
declare("rlreach_run_free", None, _pointer)
declare("rlreach_run_set_threads", None, _pointer, c_int)
declare("rlreach_run_set_progress", None, _pointer, Progress, _pointer)
declare("rlreach_run_set_force", None, _pointer, c_bool)
declare("rlreach_sweep", _status, _pointer, _pointer, _pointer, _text)
declare("rlreach_solve", _status, _pointer, _size, _size, *[_pointer] * 5, _text)
declare("rlreach_interceptor_new", _status, _pointer, _size, *[_pointer] * 3, _text)
declare("rlreach_interceptor_free", None, _pointer)
declare("rlreach_interceptor_set_times", _status, _pointer, c_double, _pointer, _size, _text)
declare("rlreach_intercept", _status, _pointer, _size, *[_pointer] * 4, _text)

__version__: str = core.rlreach_version().decode()


@functools.cache
def file_sink() -> ctypes.CDLL:
    """The library that writes files. Loaded late and locally, its HDF5 stays apart from h5py's."""
    sink = ctypes.CDLL(str(NATIVE / f"librlreach_hdf5{LIBRARY_SUFFIX}"), ctypes.RTLD_LOCAL)
    declare("rlreach_sweep_to_file", _status, _pointer, _text, _pointer, _text, library=sink)
    declare("rlreach_plan_fingerprint", c_uint64, _pointer, library=sink)
    return sink


def call(function: Callable[..., int], *arguments: object) -> None:
    """Calls a function whose last argument is an error, and raises that error."""
    error = ctypes.create_string_buffer(ERROR_SIZE)
    if status := function(*arguments, error):
        raise failure(status, error)


def failure(status: int, error: ctypes.Array[ctypes.c_char]) -> Error:
    """The exception for a call that has failed."""
    return (InputError if status == BAD_INPUT else Error)(error.value.decode(errors="replace"))


class Handle:
    """Owns a C object, and stands for its pointer in calls."""

    def __init__(self, pointer: int | None, free: Callable[[int], None]) -> None:
        if pointer is None:
            raise MemoryError
        self._as_parameter_ = c_void_p(pointer)
        # A daemon thread may still be using the object at exit.
        weakref.finalize(self, free, pointer).atexit = False
