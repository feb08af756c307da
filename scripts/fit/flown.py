"""Fits the pilots' styles to seeded random aerials, and rewrites src/model/roster.h.

The first style is fitted to arrive often and cheaply. Each later one is fitted to the cases that
all before it miss, and is then given the narrowest gates that keep nearly all of its finds. No
recorded flight is used, so all of those are left for `make validate`. Run it with `make fit-flown`.
"""

import ctypes
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import rlreach.locations
from validate.aerials import Floats, aerials, solve_flown

HEADER = Path(__file__).resolve().parents[2] / "src" / "model" / "roster.h"
ROSTER_SIZE = 12
SEED = 1

# In the order of src/model/style.h: a first guess, how far to search around it, and the limits.
TRAITS = {
    "CONE_AT_EASE": (0.96, 0.03, 0.5, 1.1),
    "CONE_AT_LIMIT": (0.1, 0.3, -1.5, 0.9),
    "TURN_DARING": (1.1, 0.15, 0.3, 2),
    "TURN_LEAD": (0.3, 0.2, 0, 2),
    "ROLL_GAIN": (3, 1.5, -8, 8),
    "BANK_GAIN": (8, 3, -10, 15),
    "THROTTLE_TRUST": (0.6, 0.2, -1, 3),
    "TOLERANCE_USE": (0.8, 0.2, 0, 0.95),
    "BURN_BAR": (1, 0.25, 0.3, 3),
    "HOLD_BAR": (0.3, 0.6, -3, 3),
    "AIR_JUMP_BAR": (0.6, 0.6, -3, 5),
    "LOFT": (0, 0.15, -1, 1),
    "EARLY_LOFT": (0, 0.25, -1, 1),
    "EARLY_CLIMB": (0.1, 0.25, -1, 1),
    "EARLY_RUSH": (0, 0.1, -0.5, 0.5),
    "CAP_CARE": (0, 0.15, -1, 1),
    "HEADROOM": (140, 50, -200, 400),
}
GUESS, SPREAD, LOW, HIGH = np.array(list(TRAITS.values())).T

CASES = {
    "air": 8000,
    "floor": 8000,
    "mutators": 2500,
    "spin, skid, late burn": 3000,
    "by walls and goals": 2500,
    "off a wall": 800,
    "4 to 10 s": 600,
    "whole field": 36000,
}
FIRST_STYLE_CASES = 4000
BOOST_PER_FIND = 30.0  # the first style would rather miss than burn this much more
SCOUTS = 100  # random styles that show which cases can be flown at all
GATES = (-1e6, 0, 0.005, 0.01, 0.02, 0.04, 0.07, 0.1, 0.15, 0.25, 0.4, 0.7)  # s; first is shut
KEPT_BY_GATE = 0.94
GENERATIONS, POPULATION, ELITE = 25, 32, 8

rng = np.random.default_rng(SEED)
# The package loads its library on first use, and is to take the one whose roster can be changed.
rlreach.locations.NATIVE = Path(sys.argv[1]).resolve()
library = ctypes.CDLL(str(rlreach.locations.NATIVE / "librlreach.so"))
roster = np.ctypeslib.as_array(
    (ctypes.c_float * (2 + len(TRAITS)) * ROSTER_SIZE).in_dll(library, "roster")
)


def fly(cases: pd.DataFrame, styles: list[Floats]) -> dict[str, Any]:
    """Solves with these rows of the roster: each is its two gates, and then its traits."""
    roster[:, :2] = GATES[0]
    roster[: len(styles)] = styles
    return solve_flown(cases, threads=1)


def alone(traits: Floats) -> list[Floats]:
    return [np.r_[0, 0, traits]]


def draw(centre: Floats, spread: Floats, count: int) -> Floats:
    return np.round(rng.normal(centre, spread, (count, len(TRAITS))).clip(LOW, HIGH), 3)


def best_traits(score: Callable[[Floats], float], spread: Floats) -> Floats:
    """The cross-entropy method: draw styles, and move the draw towards the best of them."""
    centre, tried = GUESS, []
    for _ in range(GENERATIONS):
        drawn = draw(centre, spread, POPULATION)
        scores = np.array([score(traits) for traits in drawn])
        elite = drawn[np.argsort(-scores, kind="stable")[:ELITE]]
        tried.append((scores.max(), elite[0]))
        spread = 0.6 * spread + 0.4 * np.sqrt(((elite - centre) ** 2).mean(axis=0))
        centre = elite.mean(axis=0)
    return max(tried, key=lambda entry: entry[0])[1]


def first_style(cases: pd.DataFrame) -> Floats:
    sample = cases.sample(FIRST_STYLE_CASES, random_state=rng)
    worth = fly(sample, alone(GUESS))["boost_cost"].clip(0, sample.boost) + BOOST_PER_FIND

    def score(traits: Floats) -> float:
        answers = fly(sample, alone(traits))
        return float((worth - answers["boost_cost"])[answers["feasible"]].sum())

    return alone(best_traits(score, SPREAD))[0]


def next_style(missed: pd.DataFrame, styles: list[Floats]) -> Floats:
    def finds(style: Floats) -> float:
        return float(fly(missed, [*styles, style])["feasible"].sum())

    def score(traits: Floats) -> float:
        return float(fly(missed, alone(traits))["feasible"].sum())

    style = np.r_[GATES[-1], GATES[-1], best_traits(score, 2 * SPREAD)]
    for gate in (0, 1):
        wanted = KEPT_BY_GATE * finds(style)
        for style[gate] in GATES:
            if finds(style) >= wanted:
                break
    return style


def flyable(cases: pd.DataFrame, centre: Floats) -> pd.DataFrame:
    found = []
    for traits in draw(centre, 1.5 * SPREAD, SCOUTS):
        arrived = fly(cases, alone(traits))["feasible"]
        found.append(cases[arrived])
        cases = cases[~arrived]
    return pd.concat(found)


def write(styles: list[Floats]) -> None:
    rows = ""
    for style in styles:
        numbers = [f"{value:g}" + ("" if value == round(value) else "f") for value in style]
        rows += f"    {{{', '.join(numbers[:2])},\n     {{{', '.join(numbers[2:11])},\n"
        rows += f"      {', '.join(numbers[11:])}}}}},\n"
    HEADER.write_text(re.sub(r"(?s)(?<=\] = \{\n).*(?=\};)", rows, HEADER.read_text()))


def main() -> None:
    cases = pd.concat([aerials(*entry, SEED) for entry in CASES.items()], ignore_index=True)
    styles = [first_style(flyable(cases.sample(5 * FIRST_STYLE_CASES, random_state=rng), GUESS))]
    arrived = fly(cases, styles)["feasible"]
    missed = flyable(cases[~arrived], styles[0][2:])
    print(f"The first style finds {arrived.sum()} flights, and others could find {len(missed)}")
    while len(styles) < ROSTER_SIZE:
        styles.append(next_style(missed, styles))
        missed = missed[~fly(missed, styles)["feasible"]]
        print(f"{len(styles)} styles leave {len(missed)}", flush=True)
    write(styles)


main()
