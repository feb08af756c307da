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
from rlreach.library import core, sweep_to_file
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
        run.call(sweep_to_file(), plan, path)
        return files.open(output)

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
    """The system would promise the memory, and then kill the process for using it."""
    needed = sum(prod(variable.shape) * variable.dtype.itemsize for variable in plan.variables)
    present = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    if needed > present:
        raise InputError(
            f"the result needs {needed / 1e9:,.1f} GB, and this machine has {present / 1e9:,.1f}: "
            "write it to a file with output=, or fold axes away with summaries="
        )
