"""The situations and the candidates that a config describes."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import prod
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rlreach.cases import solve
from rlreach.config import Config, Source
from rlreach.errors import InputError
from rlreach.plans import Plan, Variable
from rlreach.reasons import Reason
from rlreach.sweeps import sweep
from rlreach.tuning.logs import LogConfig, read_outcomes

DEFAULT_CANDIDATES = {"t_b": "0:1:0.025", "margin": "0.7:1:0.025"}
LOG_MARGINS = "0.5:1:0.025"  # a cautious bot's log may end well short of full thrust
SETTINGS = ("model", "aim", "arena", "body")  # those that an aerial depends on, besides the pilot
TABLE_SUFFIXES = (".csv", ".tsv")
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

    def value(self, name: str) -> Numbers:
        """An input of each situation. With a ball, the target's place is a map."""
        given = self.shared | self.varied
        return np.broadcast_to(given[name], self.count) if name in given else self.solve(name)

    @property
    def height(self) -> Numbers:
        return self.value("target_z")

    @property
    def time(self) -> Numbers:
        return self.value("T") - self.value("now")

    @property
    def boost(self) -> Numbers:
        return self.value("boost")

    def solve(self, name: str, **overrides: Any) -> NDArray[Any]:
        """One map, with a value for each situation."""
        given: dict[str, Any] = self.shared | self.varied | overrides
        return np.broadcast_to(solve(**given, maps=[name], progress=False)[name], self.count)

    def sweep(self, names: list[str], t_b: Numbers, **overrides: Any) -> Iterator[NDArray[Any]]:
        """Some maps, each by [situation, t_b]."""
        # The values were checked as a whole, and a few nearly empty tanks need no second look.
        columns = {name: {"column": name, "scale": 1} for name in self.varied}
        tables = {"situation": {"file": self.varied, "columns": columns}}
        given = self.shared | overrides
        result = sweep(**given, t_b=t_b, tables=tables, maps=names, progress=False)
        return (
            result[n].broadcast_like(result).transpose("situation", "t_b").values for n in names
        )

    def says_go(self, t_b: ArrayLike, margin: float) -> Flags:
        return is_go(self.solve("reason", t_b=t_b, margin=margin))

    def thrust_needed(self) -> Numbers:
        """The share of boost_accel that a burn needs if it starts as the turn ends."""
        return self.solve("accel", t_b=self.solve("turn_time")) / self.value("boost_accel")


@dataclass(frozen=True)
class Question:
    situations: Situations
    t_b: Numbers
    margin: Numbers
    pilot: str | None  # None where a log's outcomes take the pilot's place
    outcomes: Flags | None
    notes: list[str]


def is_go(reason: NDArray[np.uint8]) -> Flags:
    turn = Reason.TURN.value  # a bot's check leaves this to its choice of t_b
    return np.equal(reason | turn, turn)


def read_question(
    sources: Sequence[Source | None], outcome: str | None, seed: int, threads: int
) -> Question:
    plan = _plan([_as_config(source) for source in sources], outcome)
    coordinates = {v.name: v for v in plan.variables if v.values is not None}
    t_b, margin = (_candidates(coordinates.pop(name, None), name) for name in DEFAULT_CANDIDATES)
    lengths = {v.name: v.shape[0] for v in coordinates.values() if v.dims == (v.name,)}
    outcomes = None if outcome is None else read_outcomes(plan, lengths)

    notes = plan.notes.splitlines()
    numbers = _sample(prod(lengths.values()), seed, notes)
    settings = {name: plan.attrs[name] for name in SETTINGS} | {"threads": threads}
    situations = _situations(list(coordinates.values()), lengths, numbers, settings)
    whole = np.ones(numbers.size, bool)
    for values in situations.varied.values():
        whole &= ~np.isnan(values)
    if not whole.all():
        notes.append(f"Left out {(~whole).sum():,} situations whose table rows lack a value.")
    if outcomes is None:
        pilot = plan.attrs["pilot"]
        return Question(situations[np.flatnonzero(whole)], t_b, margin, pilot, None, notes)

    outcomes = outcomes[numbers]
    if empty := (whole & np.isnan(outcomes)).sum():
        notes.append(
            f"Left out {empty:,} attempts whose outcome is empty. If that means a miss, write 0."
        )
    rows = np.flatnonzero(whole & ~np.isnan(outcomes))
    return Question(situations[rows], t_b, margin, None, outcomes[rows] > 0, notes)


def _as_config(source: Source | None) -> Source | None:
    """A table's file stands for a config that has only that table."""
    if isinstance(source, str | os.PathLike) and Path(source).suffix.lower() in TABLE_SUFFIXES:
        return {"tables": {"log": os.path.expanduser(source)}}
    return source


def _plan(sources: list[Source | None], outcome: str | None) -> Plan:
    if outcome is None:
        plan = Plan(Config(DEFAULT_CANDIDATES | {"pilot": "simple"}, *sources))
    else:
        plan = Plan(LogConfig(outcome, DEFAULT_CANDIDATES | {"margin": LOG_MARGINS}, *sources))
    if plan.attrs["model"] == "flown":
        raise InputError(
            "`model` is the formula that the bot uses, ideal or game; flown is what judges it"
        )
    return plan


def _sample(total: int, seed: int, notes: list[str]) -> NDArray[np.int64]:
    if total <= MOST_SITUATIONS:
        return np.arange(total)
    notes.append(f"Sampled {MOST_SITUATIONS:,} of the {total:,} situations, with seed {seed}.")
    return np.sort(np.random.default_rng(seed).choice(total, MOST_SITUATIONS, replace=False))


def _situations(
    coordinates: list[Variable],
    lengths: dict[str, int],
    numbers: NDArray[np.int64],
    settings: dict[str, Any],
) -> Situations:
    """The cells with these numbers, in the product of the axes whose lengths are given."""
    tables = {v.dims[0] for v in coordinates if v.dims and v.dims != (v.name,)}
    places = np.unravel_index(numbers, tuple(lengths.values())) if lengths else ()
    indices = dict(zip(lengths, places, strict=True))
    shared, varied = dict(settings), {}
    for variable in coordinates:
        assert variable.values is not None
        if not variable.dims:
            shared[variable.name] = float(variable.values)
        elif variable.name not in tables:
            varied[variable.name] = variable.values[indices[variable.dims[0]]]
    return Situations(numbers.size, shared, varied)


def _candidates(variable: Variable | None, name: str) -> Numbers:
    if variable is None or variable.values is None or variable.dims not in ((), (name,)):
        raise InputError(
            f"{name} gives the candidates to choose from: make it a number, a list or a range "
            f'such as "{DEFAULT_CANDIDATES[name]}", or leave it out'
        )
    return np.unique(variable.values)
