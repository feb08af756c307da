"""`open`: a result file as a lazy xarray Dataset."""

import os

import xarray as xr

from rlreach.config import FilePath
from rlreach.errors import InputError

FORMAT_VERSION = 1


def open(path: FilePath) -> xr.Dataset:
    """Opens a file that a sweep wrote. Values are read when they are used, and only those."""
    try:
        # Under its own lock, xarray shares one handle per path, and so would go on reading a file
        # that has been replaced. h5py locks for itself.
        dataset = xr.open_dataset(
            path, engine="h5netcdf", decode_timedelta=False, phony_dims="sort", lock=False
        )
    except OSError as error:
        why = os.strerror(error.errno) if error.errno else "it is not a whole HDF5 file"
        raise InputError(f"cannot open {os.fspath(path)}: {why}") from error
    if fault := _fault(dataset):
        dataset.close()
        raise InputError(f"{os.fspath(path)} {fault}")
    return dataset


def _fault(dataset: xr.Dataset) -> str | None:
    attrs = dataset.attrs
    if "rlreach_version" not in attrs or "format_version" not in attrs:
        return "was not written by rlreach"
    if int(attrs["format_version"]) > FORMAT_VERSION:
        return (
            f"has format {attrs['format_version']}, from rlreach {attrs['rlreach_version']}, and "
            f"this rlreach reads up to format {FORMAT_VERSION}: upgrade it"
        )
    if "shard" in attrs:
        return f"is only shard {attrs['shard']} of a sweep: join the parts with `rlreach merge`"
    return None
