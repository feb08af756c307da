"""The situations and the candidates that a config describes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import prod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rlreach.cases import solve
from rlreach.config import Config, Source
from rlreach.errors import InputError
from rlreach.plans import Plan, Variable
from rlreach.reasons import Reason
from rlreach.sweeps import sweep

DEFAULT_CANDIDATES = {"t_b": "0:1:0.025", "margin": "0.7:1:0.025"}
MOST_SITUATIONS = 1_000_000

Numbers = NDArray[np.float64]
Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Situations:
    count: int
    shared: dict[str, Any]  # the settings, and the inputs that never vary
    varied: dict[str, Numbers]  # a value for each situation

    def __getitem__(self, rows: NDArray[np.intp]) -> "Situations":
        varied = {name: values[rows] for name, values in self.varied.items()}
        return replace(self, count=len(rows), varied=varied)

    def solve(self, name: str, **overrides: Any) -> NDArray[Any]:
        """One map, with a value for each situation."""
        given: dict[str, Any] = self.shared | self.varied | overrides
        return np.broadcast_to(solve(**given, maps=[name])[name], self.count)

    def sweep(self, name: str, **overrides: Any) -> NDArray[Any]:
        """One map, over the situations and then whichever of t_b and margin are overridden."""
        given = self.shared | overrides
        result = sweep(**given, tables={"situation": self.varied}, maps=[name], progress=False)
        dims = ["situation", *(axis for axis in DEFAULT_CANDIDATES if axis in overrides)]
        return result[name].broadcast_like(result).transpose(*dims).values

    def says_go(self, t_b: ArrayLike, margin: float) -> Flags:
        return is_go(self.solve("reason", t_b=t_b, margin=margin))


@dataclass(frozen=True)
class Question:
    situations: Situations
    t_b: Numbers
    margin: Numbers
    notes: list[str]


def is_go(reason: NDArray[np.uint8]) -> Flags:
    turn = Reason.TURN.value  # a bot's check leaves this to its choice of t_b
    return np.equal(reason | turn, turn)


def read_question(sources: Sequence[Source | None], seed: int, threads: int) -> Question:
    plan = Plan(Config(DEFAULT_CANDIDATES, *sources))
    if plan.attrs["model"] == "flown":
        raise InputError(
            "`model` is the formula that the bot uses, ideal or game; flown is what judges it"
        )
    coordinates = {v.name: v for v in plan.variables if v.values is not None}
    t_b, margin = (_candidates(coordinates.pop(name, None), name) for name in DEFAULT_CANDIDATES)
    lengths = {v.name: v.shape[0] for v in coordinates.values() if v.dims == (v.name,)}
    tables = {v.dims[0] for v in coordinates.values() if v.dims and v.dims != (v.name,)}

    notes = plan.notes.splitlines()
    total = prod(lengths.values())
    if total > MOST_SITUATIONS:
        numbers = np.sort(np.random.default_rng(seed).choice(total, MOST_SITUATIONS, replace=False))
        notes.append(f"Sampled {MOST_SITUATIONS:,} of the {total:,} situations, with seed {seed}.")
    else:
        numbers = np.arange(total)
    places = np.unravel_index(numbers, tuple(lengths.values())) if lengths else ()
    indices = dict(zip(lengths, places, strict=True))

    shared = {name: plan.attrs[name] for name in ("model", "aim", "arena")} | {"threads": threads}
    varied = {}
    whole = np.ones(numbers.size, bool)
    for name, variable in coordinates.items():
        assert variable.values is not None
        if not variable.dims:
            shared[name] = float(variable.values)
        elif name not in tables:
            varied[name] = variable.values[indices[variable.dims[0]]]
            whole &= ~np.isnan(varied[name])
    situations = Situations(numbers.size, shared, varied)
    if not whole.all():
        notes.append(f"Left out {(~whole).sum():,} situations whose table rows lack a value.")
        situations = situations[np.flatnonzero(whole)]
    return Question(situations, t_b, margin, notes)


def _candidates(variable: Variable | None, name: str) -> Numbers:
    if variable is None or variable.values is None or variable.dims not in ((), (name,)):
        raise InputError(
            f"{name} gives the candidates to choose from: make it a number, a list or a range "
            f'such as "{DEFAULT_CANDIDATES[name]}", or leave it out'
        )
    return np.unique(variable.values)
