"""Scores both models on rollouts: do they find the places that a car reached in RocketSim?"""

from collections.abc import Iterator

import pandas as pd

from validate.plays import Scores, is_reachable, read_rollouts
from validate.table import Table

# By model, the least share of the interior, of the frontier and of each family.
LEAST_FOUND = {"flown": (0.97, 0.85, 0.70), "game": (0.96, 0.80, None)}


def found(rows: pd.DataFrame, model: str, quick: bool) -> Table:
    table = Scores(f"Rollouts that `{model}` finds", ["Rows", "Found"], quick)
    interior, frontier, of_a_family = LEAST_FOUND[model]
    yes = is_reachable(rows, model)
    table.score(["all"], yes)
    if "frontier" in rows:
        table.score(["interior"], yes[rows.frontier == 0], interior)
        table.score(["frontier"], yes[rows.frontier == 1], frontier)
    if "manoeuvre" in rows:
        for family, places in rows.groupby("manoeuvre").indices.items():
            table.score([f"`{family}`"], yes[places], of_a_family)
    return table


def tables(quick: bool) -> Iterator[Table]:
    for model in LEAST_FOUND:
        yield found(read_rollouts(quick), model, quick)
