"""`open`: a result file as a lazy xarray Dataset."""

import contextlib
import os
from pathlib import Path

import xarray as xr

from rlreach.config import FilePath
from rlreach.errors import Error, InputError
from rlreach.stored import Store, reading

FORMAT_VERSION = 1


def open(path: FilePath) -> xr.Dataset:
    """Opens a file that a sweep wrote. Values are read when they are used, and only those.

    They are always this file's own. If it has been replaced and they are gone, a read raises.
    """
    return open_sweep(path, None)


def open_sweep(path: FilePath, fingerprint: int | None) -> xr.Dataset:
    """Opens a file, which must hold the sweep with that fingerprint if one is given."""
    name = os.fsdecode(path)
    whole_path = str(Path(os.path.expanduser(name)).absolute())
    with reading(name), contextlib.ExitStack() as on_failure:
        store = Store(whole_path)
        on_failure.callback(store.close)
        if fingerprint is not None and store.identity.sweep != b"sweep %016x" % fingerprint:
            raise Error(f"another run replaced {name} as soon as this one had written it")
        dataset = xr.open_dataset(store, decode_timedelta=False)
        if fault := _fault(dataset):
            raise InputError(f"{name} {fault}")
        on_failure.pop_all()
    dataset.encoding["source"] = whole_path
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
