"""A result file as an xarray store, which gives that very file's values or raises.

xarray closes files when too many are open, and opens them again by name when they are next read.
By then the name may belong to another run.
"""

import contextlib
import os
import weakref
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

import h5netcdf
import h5py
import xarray as xr
from xarray.backends import BackendArray, CachingFileManager, H5NetCDFStore
from xarray.core import indexing

from rlreach.errors import Error, InputError


class Identity(NamedTuple):
    """What tells a file from another that takes its name, or is copied over it."""

    inode: int
    size: int
    modified_ns: int
    sweep: bytes  # An inode can be reused within one tick of a file system's clock.


@contextlib.contextmanager
def reading(path: str) -> Iterator[None]:
    """Turns the many errors that h5py, h5netcdf and xarray have for a damaged file into ours."""
    try:
        yield
    except (Error, MemoryError):
        raise
    except Exception as error:
        if isinstance(error, OSError) and error.errno:
            raise InputError(f"cannot read {path}: {os.strerror(error.errno)}") from error
        raise InputError(f"{path} is damaged, or is not a whole HDF5 file ({error})") from error


class _File:
    """An open file, and what it was when it was opened."""

    hdf5: h5py.File

    def __init__(self, path: str) -> None:
        # HDF5 shares its cache between all handles of one inode, however stale that has become.
        for reference in _open_files.valuerefs():
            if (other := reference()) and other.has_changed():
                other.hdf5.close()
        try:
            self.hdf5 = h5py.File(path)
        except BlockingIOError:  # Some program is writing to it.
            raise
        except OSError:
            # Many network file systems have no locks. To ask for none at first would clash with
            # any other handle that this process has on the file.
            self.hdf5 = h5py.File(path, locking=False)
        self.identity = Identity(*self._stamp(), self.hdf5.id.get_comment(b"/"))
        _open_files[id(self)] = self

    def _stamp(self) -> tuple[int, int, int]:
        found = os.fstat(self.hdf5.id.get_vfd_handle())
        return found.st_ino, found.st_size, found.st_mtime_ns

    def has_changed(self) -> bool:
        try:
            return self._stamp() != self.identity[:3]
        except (OSError, ValueError):  # NFS has lost it to another machine's run, or it is closed.
            return True


_open_files: weakref.WeakValueDictionary[int, _File] = weakref.WeakValueDictionary()


def _replaced(path: str) -> Error:
    return Error(f"{path} has been replaced or changed since it was opened: open it again")


class _NetCDF(h5netcdf.File):  # type: ignore[misc]
    """The netCDF view of a file, which must be the one that was first opened."""

    def __init__(self, path: str, identity: Identity, mode: str) -> None:
        self.source = _File(path)
        if self.source.identity != identity:
            self.close()
            raise _replaced(path)
        super().__init__(self.source.hdf5, mode, phony_dims="sort", decode_vlen_strings=True)

    def close(self) -> None:
        self.source.hdf5.close()

    def __del__(self) -> None:
        """h5py closes the file by itself. h5netcdf's own finaliser fails on a damaged one."""


class _Values(BackendArray):
    """A variable's values, read on demand."""

    def __init__(self, store: "Store", variable: xr.Variable) -> None:
        self.store, self.variable = store, variable
        self.shape, self.dtype = variable.shape, variable.dtype

    def __getitem__(self, key: indexing.ExplicitIndexer) -> Any:
        support = indexing.IndexingSupport.OUTER
        return indexing.explicit_indexing_adapter(key, self.shape, support, self._read)

    def _read(self, key: tuple[Any, ...]) -> Any:
        chosen = self.variable[key]
        with reading(self.store.path), self.store.unchanged():
            return chosen.values


class Store(H5NetCDFStore):
    """The file that `path` names now. Opening it checks its scalars."""

    def __init__(self, path: str) -> None:
        file = _File(path)
        with file.hdf5:
            _check_scalars(file.hdf5, path)
        self.path, self.identity = path, file.identity
        self.files = CachingFileManager(_NetCDF, path, self.identity, mode="r")
        super().__init__(self.files, mode="r", lock=False)

    @contextlib.contextmanager
    def unchanged(self) -> Iterator[None]:
        """Raises if the open file was written to, as `cp` does, before or during a read."""
        with self.files.acquire_context() as file:
            try:
                yield
            finally:
                if file.source.has_changed():
                    raise _replaced(self.path)

    def open_store_variable(self, name: str, var: Any) -> xr.Variable:
        plain = super().open_store_variable(name, var)  # type: ignore[no-untyped-call]
        values = indexing.LazilyIndexedArray(_Values(self, plain))
        return xr.Variable(plain.dims, values, plain.attrs, plain.encoding)


def _check_scalars(file: h5py.File, path: str) -> None:
    """HDF5 has no checksum for a scalar, so its comment holds ours. Release 0.1.0 needed none."""
    for name in file:
        comment = file.id.get_comment(name.encode())
        if comment.startswith(b"crc32 ") and comment != b"crc32 %08x" % zlib.crc32(file[name][...]):
            raise InputError(f"{path} is damaged: the value of {name} fails its checksum")
