"""Reads the same slice of one result or of several, and says what sets each apart."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Any

import xarray as xr

from rlreach import files
from rlreach.config import FilePath
from rlreach.errors import InputError
from rlreach.plotting.slices import MOST_CURVES, Slice, take_slice

Result = xr.Dataset | xr.DataArray | FilePath
Results = Result | Sequence[Result] | Mapping[str, Result]
Roles = Mapping[str, str | None]

SETTINGS = ("pilot", "body", "arena")  # which a caption names only where the results differ


@dataclass(frozen=True)
class Comparison:
    slices: list[Slice]  # one for each result, of the same map over the same axes
    labels: list[list[str]]  # the facts that are each one's own
    caption: str  # and those that they share


def compare(
    results: Results, name: str | None, roles: Roles, selection: Mapping[str, Any]
) -> Comparison:
    """The first result settles whatever `name` and `roles` leave open."""
    if not isinstance(name, str | None):
        raise InputError(f"a picture shows one map, given by its name, and not {name!r}")
    named = _named(results)
    slices: list[Slice] = []
    for title, result in named:
        try:
            slices.append(_read_slice(result, name, roles, selection))
            _check_panels(slices[0], slices[-1])
        except InputError as error:
            raise InputError(f"{title}: {error}" if len(named) > 1 else str(error)) from None
        first = slices[0]
        name, roles = first.names[0], {"x": first.x, "y": first.y, "panels": first.several}
        if len(named) > 1 and len(first.names) > 1:  # the others may lack a timeline's other bands
            slices[0] = _read_slice(result, name, roles, selection)

    shared = [fact for fact in slices[0].facts if all(fact in each.facts for each in slices)]
    labels = [_own_facts(each, slices, shared) for each in slices]
    if _is_dict(results) or len({tuple(label) for label in labels}) < len(labels):
        labels = [[title, *label] for (title, _), label in zip(named, labels, strict=True)]
    return Comparison(slices, labels, ", ".join(shared))


def _is_dict(results: Results) -> bool:
    return isinstance(results, Mapping) and not isinstance(results, xr.Dataset)


def _named(results: Any) -> list[tuple[str, Any]]:
    if _is_dict(results):
        named = [(str(title), result) for title, result in results.items()]
    else:
        listed = results if isinstance(results, list | tuple) else [results]
        named = [
            (str(result) if isinstance(result, str | PathLike) else f"result {number}", result)
            for number, result in enumerate(listed, 1)
        ]
    if not 1 <= len(named) <= MOST_CURVES:
        raise InputError(f"plot compares from 1 to {MOST_CURVES} results, not {len(named)}")
    return named


def _read_slice(
    result: Result, name: str | None, roles: Roles, selection: Mapping[str, Any]
) -> Slice:
    if not isinstance(result, xr.DataArray | xr.Dataset | str | PathLike):
        kind = type(result).__name__
        raise InputError(f"plot draws a sweep, its file or a flight, and not a bare {kind}")
    if isinstance(result, xr.DataArray):
        result = result.to_dataset(name=result.name or "value")
    if isinstance(result, xr.Dataset):
        return take_slice(result, name, roles, selection)
    with files.open(result) as dataset:
        return take_slice(dataset, name, roles, selection)


def _check_panels(first: Slice, other: Slice) -> None:
    if (dim := first.several) and other.data.sizes[dim] != first.data.sizes[dim]:
        raise InputError(f"its values of {dim} are not the first result's, so pick some of both")


def _own_facts(shown: Slice, slices: list[Slice], shared: list[str]) -> list[str]:
    settings = [
        f"{key} = {shown.data.attrs[key]}"
        for key in SETTINGS
        if key in shown.data.attrs
        and len({each.data.attrs[key] for each in slices if key in each.data.attrs}) > 1
    ]
    return [fact for fact in shown.facts if fact not in shared] + settings
