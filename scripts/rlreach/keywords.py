"""Parts the keywords of `solve` and `intercept` into settings, numbers and arrays."""

import functools
from collections.abc import Mapping
from itertools import compress
from types import NoneType
from typing import Any, NamedTuple

import numpy as np

from rlreach.broadcasting import Arrays
from rlreach.config import as_numbers, as_text
from rlreach.errors import InputError

Settings = tuple[tuple[str, str], ...]  # each name, with its value as text
Names = tuple[str, ...]

SETTINGS_OF_ANY_TYPE = ("aim", "arena", "body", "maps", "model", "moves", "now", "pilot")


class _Roles(NamedTuple):
    settings: Names
    numbers: Names
    is_number: tuple[bool, ...]  # by keyword
    others: Names


def sort_keywords(given: dict[str, Any]) -> tuple[Settings, Names, list[float], Arrays]:
    """Returns the settings, the names of the numbers, their values, and the arrays."""
    roles = _roles(tuple(given), tuple(map(type, given.values())))
    settings = tuple([(name, as_text(given[name])) for name in roles.settings])
    fixed, numbers, varied = roles.numbers, list(compress(given.values(), roles.is_number)), {}
    for name in roles.others:
        array = as_array(name, given[name])
        if array.ndim:
            varied[name] = array
        else:
            fixed += (name,)
            numbers.append(float(array))
    return settings, fixed, numbers, varied


def as_array(name: str, value: Any) -> np.ndarray[Any, np.dtype[np.float64]]:
    """An input's value as an array, or an error that names the input."""
    try:
        return as_numbers(value)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must be a number or an array of them: {error}") from None


@functools.lru_cache(maxsize=256)
def _roles(names: Names, types: tuple[type, ...]) -> _Roles:
    """A bot gives the same names and types every tick, so it pays only once to look at each."""
    settings, numbers, others = [], [], []
    for name, kind in zip(names, types, strict=True):
        if name.lower() in SETTINGS_OF_ANY_TYPE or issubclass(kind, (str, Mapping, NoneType)):
            settings.append(name)
        elif issubclass(kind, (float, int, np.floating, np.integer, np.bool_)):
            numbers.append(name)
        else:
            others.append(name)
    is_number = tuple(name in numbers for name in names)
    return _Roles(tuple(settings), tuple(numbers), is_number, tuple(others))
