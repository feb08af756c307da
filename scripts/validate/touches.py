"""Scores both models on real touches of the ball, from the table that RLREACH_TOUCHES names."""

import os
import sys
from collections.abc import Iterator

import numpy as np
import pandas as pd

import rlreach
from record.aerial_cases import TARGET
from record.simulator import TICK_RATE
from validate.plays import Scores, is_reachable
from validate.records import read_table
from validate.table import Table

SEED = 2030
REQUIRED = [*TARGET, "T"]
# By model, the least share of yeses in all, and from each surface.
LEAST_FOUND = {"flown": (0.92, 0.85), "game": (0.95, 0.88)}
# By aim, the least agreement, and the least share of `game`'s yeses that `flown` confirms.
LEAST_ALIKE = {"any": (0.95, 0.96), "orange": (0.90, 0.90)}
MOST_HURRIED = {"any": 10_000, "orange": 2_000}  # rows, since `flown` is slow to refuse a shot


def read_touches(path: str) -> pd.DataFrame:
    """The rows that used no boost pad, and that lack no input."""
    touches = read_table(path, "touches")
    if missing := [name for name in REQUIRED if name not in touches]:
        sys.exit(f"{path} lacks {', '.join(missing)}. A touch needs the ball's centre and its time")
    try:
        read = rlreach.sweep(model="game", maps="reason", tables={"row": touches}, progress=False)
    except rlreach.InputError as error:
        sys.exit(f"Cannot read the touches in {path}: {error}")
    scored = touches[[name for name in read.coords if name in touches]].notna().all(axis=1)
    if "used_pad" in touches:
        scored &= touches["used_pad"] != 1
    if not scored.any():
        sys.exit(f"Every row of {path} used a pad or lacks an input")
    return touches[scored]


def found(touches: pd.DataFrame, quick: bool) -> Table:
    table = Scores("Real touches that are a yes", ["Model", "From", "Yes"], quick)
    for model, (in_all, from_each) in LEAST_FOUND.items():
        yes = is_reachable(touches, model, aim="any")
        table.score([f"`{model}`", "all"], yes, in_all)
        if "start_surface" in touches:
            for surface, places in touches.groupby("start_surface").indices.items():
                table.score([f"`{model}`", surface], yes[places], from_each)
    return table


def hurried(touches: pd.DataFrame, quick: bool) -> Table:
    """Every real touch is possible, so only these harder cases catch a model that just says yes."""
    table = Scores(
        "`game` against `flown`, on those touches with T cut by up to half",
        ["Aim", "Of", "Share"],
        quick,
    )
    rng = np.random.default_rng(SEED)
    ticks = np.ceil(touches["T"] * rng.uniform(0.5, 1, len(touches)) * TICK_RATE)
    shuffled = touches.assign(T=ticks / TICK_RATE).sample(frac=1, random_state=rng)
    for aim, (agreement, confirmed) in LEAST_ALIKE.items():
        rows = shuffled.head(MOST_HURRIED[aim])
        flown, game = (is_reachable(rows, model, aim=aim) for model in ("flown", "game"))
        table.score([f"`{aim}`", "all, `flown` says yes"], flown)
        table.score([f"`{aim}`", "all, the two agree"], game == flown, agreement)
        table.score([f"`{aim}`", "`game`'s yeses, `flown` confirms"], flown[game], confirmed)
    return table


def tables(quick: bool) -> Iterator[Table]:
    if path := os.environ.get("RLREACH_TOUCHES"):
        touches = read_touches(path)
        yield found(touches, quick)
        yield hurried(touches, quick)
