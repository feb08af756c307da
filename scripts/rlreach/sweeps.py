"""`sweep`: the product of a config's axes, as an xarray Dataset."""

import os
import sys
from ctypes import c_void_p
from math import prod
from typing import Any

import numpy as np
import xarray as xr
from numpy.typing import NDArray

from rlreach import files
from rlreach.config import Config, FilePath, Source
from rlreach.errors import InputError
from rlreach.library import core, file_sink
from rlreach.memory import memory_limit
from rlreach.outputs import tidy_ending
from rlreach.plans import Plan, Variable
from rlreach.runs import Run

# These tell a file's reader what a Dataset shows by its structure.
ENCODING_ATTRIBUTES = ("coordinates", "dtype")


def sweep(
    config: Source | None = None,
    *,
    output: FilePath | None = None,
    force: bool = False,
    threads: int = 0,
    progress: bool | None = None,
    **settings: Any,
) -> xr.Dataset:
    """Sweeps a config, given as a path or a dict, and as keywords that override it.

    A list or an array is an axis, and a table may be a DataFrame. The result is in memory, unless
    `output` names a file to write and open; `force` lets that file be replaced. `threads=0` takes
    every core. A long run shows its progress in a terminal or a notebook, or as `progress` says.
    """
    plan = Plan(Config(config, settings))
    run = Run(threads, progress, force)
    if run.is_watched and plan.notes:  # which of a table's columns were read
        print(plan.notes.rstrip(), file=sys.stderr)
    if output is not None:
        path = os.fsencode(os.path.expanduser(output))
        with tidy_ending():
            run.call(file_sink().rlreach_sweep_to_file, plan, path)
        return files.open_sweep(output, file_sink().rlreach_plan_fingerprint(plan))

    _check_memory(plan)
    arrays = [np.empty(v.shape, v.dtype) if v.values is None else v.values for v in plan.variables]
    pointers = (c_void_p * len(arrays))(*(array.ctypes.data for array in arrays))
    run.call(core.rlreach_sweep, plan, pointers)
    outputs: dict[str, xr.Variable] = {}
    coordinates: dict[str, xr.Variable] = {}
    for variable, array in zip(plan.variables, arrays, strict=True):
        (outputs if variable.values is None else coordinates)[variable.name] = _wrap(
            variable, array
        )
    return xr.Dataset(outputs, coordinates, plan.attrs)


def _wrap(variable: Variable, array: NDArray[Any]) -> xr.Variable:
    attrs = {k: v for k, v in variable.attrs.items() if k not in ENCODING_ATTRIBUTES}
    return xr.Variable(variable.dims, array, attrs)


def _check_memory(plan: Plan) -> None:
    needed = sum(prod(variable.shape) * variable.dtype.itemsize for variable in plan.variables)
    if needed > (limit := memory_limit()):
        raise InputError(
            f"the result needs {needed / 1e9:,.2f} GB, and the limit here is {limit / 1e9:,.2f}: "
            "write it to a file with output=, or fold axes away with summaries="
        )
