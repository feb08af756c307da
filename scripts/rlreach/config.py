"""Hands Python values to the C library's config reader."""

import json
import os
from collections.abc import Iterable, Mapping
from ctypes import c_char_p, c_void_p
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rlreach.errors import InputError
from rlreach.library import Handle, call, core

FilePath = str | os.PathLike[str]
Source = FilePath | Mapping[str, Any]

NUMBER_KINDS = "biuf"  # of NumPy dtypes


class Config(Handle):
    """Config files and mappings, each overriding those before it."""

    def __init__(self, *sources: Source | None) -> None:
        super().__init__(core.rlreach_config_new(), core.rlreach_config_free)
        self._borrowed: list[object] = []  # what the library points into
        for source in sources:
            if isinstance(source, Mapping):
                for name, value in source.items():
                    self._set(name, value)
            elif isinstance(source, str | os.PathLike):
                call(core.rlreach_config_read, self, os.fsencode(os.path.expanduser(source)))
            elif source is not None:
                kind = type(source).__name__
                raise InputError(f"a config is a path or a dict, not a {kind}; rows go in tables=")

    def _set(self, name: str, value: Any) -> None:
        if name.lower() == "tables" and isinstance(value, Mapping):
            for table, entry in value.items():
                self._set_table(table, entry)
        elif (axis := _as_axis(value)) is not None:
            call(core.rlreach_config_set_axis, self, name.encode(), axis.ctypes.data, axis.size)
        else:
            self._set_text(name, value)

    def _set_text(self, name: str, value: Any) -> None:
        call(core.rlreach_config_set, self, name.encode(), as_text(value).encode())

    def _set_table(self, name: str, entry: Any) -> None:
        if not _holds_rows(entry):
            rows = entry.get("file") if isinstance(entry, Mapping) else None
            if not _holds_rows(rows):
                self._set_text("tables", {name: entry})
                return
            self._set_text("tables", {name: {k: v for k, v in entry.items() if k != "file"}})
            entry = rows
        self._set_rows(name, entry)

    def _set_rows(self, name: str, rows: Any) -> None:
        import pandas as pd

        try:
            frame = pd.DataFrame(rows)
        except ValueError as error:
            raise InputError(f"table {name}: {error}") from None
        if any(frame.index.names):  # frame.set_index("T") still has a T
            frame = frame.assign(
                **{
                    n: frame.index.get_level_values(n)
                    for n in frame.index.names
                    if _is_new(n, frame)
                }
            )
        columns = self._columns(name, frame)
        count = len(columns)
        headers = (c_char_p * count)(*(str(header).encode() for header in frame.columns))
        pointers = (c_void_p * count)(*(c if c is None else c.ctypes.data for c in columns))
        key = name.encode()
        self._borrowed += [key, headers, pointers, columns]
        call(core.rlreach_config_set_table, self, key, len(frame), count, headers, pointers)

    def _columns(self, table: str, frame: Any) -> list[NDArray[np.float64] | None]:
        return [_as_column(column) for _, column in frame.items()]


def as_text(value: Any) -> str:
    """A value as the library reads it: a string as on the command line, and the rest as JSON."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool | np.bool_):
        value = int(value)
    return _JSON.encode(value)


def as_numbers(value: Any) -> NDArray[np.float64]:
    """NumPy alone would drop a mask, and keep the values under it."""
    if hasattr(value, "filled"):
        value = value.astype(np.float64).filled(np.nan)
    return np.asarray(value, np.float64)


def _as_plain(value: Any) -> Any:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "__array__"):
        return np.asarray(value).tolist()
    if isinstance(value, Iterable):
        return list(value)
    raise InputError(f"a config cannot hold {value!r}")


_JSON = json.JSONEncoder(default=_as_plain, ensure_ascii=False)


def _as_axis(value: Any) -> NDArray[np.float64] | None:
    try:
        array = np.asarray(value)
    except ValueError:  # ragged, which the library will say in its own words
        return None
    if array.ndim != 1 or array.size == 0 or array.dtype.kind not in NUMBER_KINDS:
        return None
    return np.ascontiguousarray(as_numbers(value))


def _holds_rows(entry: Any) -> bool:
    """Whether this is a DataFrame, an array or a mapping of columns, and not a table's settings."""
    if isinstance(entry, Mapping):
        return not {"file", "columns"} & entry.keys()
    return entry is not None and not isinstance(entry, str | os.PathLike)


def _is_new(name: object, frame: Any) -> bool:
    return isinstance(name, str) and name not in frame.columns


def _as_column(column: Any) -> NDArray[np.float64] | None:
    """A pandas column as doubles, or None if it holds anything but numbers."""
    if column.dtype.kind not in NUMBER_KINDS + "O":
        return None
    try:
        return np.ascontiguousarray(column.to_numpy(np.float64, na_value=np.nan))
    except (TypeError, ValueError):
        return None
