"""Fits the pilots' styles to seeded random aerials, and rewrites src/model/flown/fitted_pilots.h.

The first style is fitted to arrive often and cheaply. Each later one is fitted to the cases that
all before it miss, and is then given the narrowest gates that keep nearly all of its finds. No
recorded flight is used, so all of those are left for `make validate`. Run it with `make fit-flown`.
With `ONLY=jumping` it keeps all but the styles for small tanks.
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
from record.aerial_cases import Floats, aerials
from validate.flown import solve_flown

HEADER = Path(__file__).resolve().parents[2] / "src" / "model" / "flown" / "fitted_pilots.h"
GENERAL_STYLES = 14
HOVERING_STYLES = 2  # for flights far longer than a tank
# For those with too little boost to mend a poor jump: whether each leans, and whether it burns.
JUMPING_STYLES = [
    *((leans, False) for leans in (True, True, True, False)),
    *((leans, True) for leans in (True, True, True, False)),
]
PILOT_COUNT = GENERAL_STYLES + HOVERING_STYLES + len(JUMPING_STYLES)
SEED = 1

# In the order of pilot_parameters.h: a first guess, how far to search around it, and the limits.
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
    "CAP_CARE": (0, 0.15, -1, 1),
    "HEADROOM": (140, 50, -200, 400),
    "HORIZON": (60, 0, 0.3, 60),
}
LEAN_TRAITS = {
    "LEAN_DARING": (1.5, 0.7, 0.3, 6),
    "LEAN_HOLD_CONE": (0.3, 0.3, -1, 1),
    "LEAN_SPARE": (0.9, 0.25, 0, 2),
    "LEAN_JUMP_BAR": (1, 0.15, 0.3, 2),
    "LEAN_PATIENCE": (0.7, 0.4, 0, 3),
}
NAMES = [*TRAITS, *LEAN_TRAITS]
LEANING, LEAN_SPREAD, LOW, HIGH = np.array([*TRAITS.values(), *LEAN_TRAITS.values()]).T
GUESS, SPREAD = (np.where(np.isin(NAMES, [*TRAITS]), row, 0) for row in (LEANING, LEAN_SPREAD))

CASES = {
    "air": 8000,
    "floor": 8000,
    "mutators": 2500,
    "spin, skid, late burn": 3000,
    "by walls and goals": 2500,
    "off a wall": 800,
    "tolerance 1 to 10": 2500,
    "whole field": 60000,
}
LONG_CASES = {"4 to 10 s": 600, "10 to 60 s": 100}
LOW_TANK_CASES = 30000
FIRST_STYLE_CASES = 5000
BOOST_PER_FIND = 20.0  # the first style would rather miss than burn this much more
SCOUTS = 100  # random styles that show which cases can be flown at all
GATE_COUNT = 3  # after_miss, after_touch and least_time
LINE_BREAKS = GATE_COUNT, 12, GATE_COUNT + len(TRAITS)  # in a row of the header
HOVERING_GATES = 3, 3, 4
NEVER_JUMP = NEVER_BURNS = 1000
SHUT = -1e6
GATES = (SHUT, -1, -0.3, 0, 0.005, 0.01, 0.02, 0.04, 0.07, 0.1, 0.15, 0.25, 0.3, 0.4, 0.7)  # s
KEPT_BY_GATE = 0.97
GENERATIONS, POPULATION, ELITE = 25, 32, 8

rng = np.random.default_rng(SEED)
# The package loads its library on first use, and must take the one whose pilots can be changed.
rlreach.locations.NATIVE = Path(sys.argv[1]).resolve()
library = ctypes.CDLL(str(rlreach.locations.NATIVE / "librlreach.so"))
fitted_pilots = np.ctypeslib.as_array(
    (ctypes.c_float * (GATE_COUNT + len(NAMES)) * PILOT_COUNT).in_dll(library, "fitted_pilots")
)


def fly(cases: pd.DataFrame, styles: list[Floats]) -> dict[str, Any]:
    """Solves with these rows of the fitted_pilots: each is its gates, and then its traits."""
    fitted_pilots[:, :2] = SHUT
    fitted_pilots[: len(styles)] = styles
    return solve_flown(cases, threads=1)


def arrivals(cases: pd.DataFrame, styles: list[Floats], dry: bool) -> Any:
    """Which cases arrive, and with `dry` burn nothing."""
    answers = fly(cases, styles)
    return answers["feasible"] & ~(dry & (answers["boost_cost"] > 0))


def alone(traits: Floats) -> list[Floats]:
    return [np.r_[np.zeros(GATE_COUNT), traits]]


def draw(centre: Floats, spread: Floats, count: int) -> Floats:
    """A trait without a spread stays as it is, even outside its limits."""
    drawn = rng.normal(centre, spread, (count, len(NAMES))).clip(LOW, HIGH)
    return np.asarray(np.where(spread > 0, drawn, centre).round(3), dtype=float)


def best_traits(score: Callable[[Floats], float], centre: Floats, spread: Floats) -> Floats:
    """The cross-entropy method: draw styles, and move the draw towards the best of them."""
    tried = []
    for _ in range(GENERATIONS):
        drawn = draw(centre, spread, POPULATION)
        scores = np.array([score(traits) for traits in drawn])
        elite = drawn[np.argsort(-scores, kind="stable")[:ELITE]]
        tried.append((scores.max(), elite[0]))
        scatter = np.sqrt(((elite - centre) ** 2).mean(axis=0))
        spread = np.where(spread > 0, 0.6 * spread + 0.4 * scatter, 0)
        centre = elite.mean(axis=0)
    return max(tried, key=lambda entry: entry[0])[1]


def changed(traits: Floats, **values: float) -> Floats:
    return np.array([values.get(name, old) for name, old in zip(NAMES, traits, strict=True)])


def first_style(cases: pd.DataFrame) -> Floats:
    sample = cases.sample(FIRST_STYLE_CASES, random_state=rng)
    worth = fly(sample, alone(GUESS))["boost_cost"].clip(0, sample.boost) + BOOST_PER_FIND

    def score(traits: Floats) -> float:
        answers = fly(sample, alone(traits))
        return float((worth - answers["boost_cost"])[answers["feasible"]].sum())

    # It does not aim off, so that a free fall onto the target never costs boost.
    return alone(best_traits(score, GUESS, changed(SPREAD, LOFT=0, EARLY_LOFT=0)))[0]


def finder(cases: pd.DataFrame, centre: Floats, spread: Floats) -> Floats:
    """The traits that arrive most often."""
    return best_traits(lambda t: float(fly(cases, alone(t))["feasible"].sum()), centre, spread)


def gated(traits: Floats, missed: pd.DataFrame, styles: list[Floats], dry: bool = False) -> Floats:
    style = np.r_[GATES[-1], GATES[-1], 0, traits]
    for gate in (0, 1):
        wanted = KEPT_BY_GATE * arrivals(missed, [*styles, style], dry).sum()
        for width in GATES:
            style[gate] = width
            if arrivals(missed, [*styles, style], dry).sum() >= wanted:
                break
    return style


def left_by(styles: list[Floats], cases: pd.DataFrame, dry: bool = False) -> pd.DataFrame:
    cases = cases[~arrivals(cases, styles, dry)]
    print(f"{len(styles)} styles leave {len(cases)} cases", flush=True)
    return cases


def flyable(cases: pd.DataFrame, centre: Floats, spread: Floats = 1.5 * SPREAD) -> pd.DataFrame:
    found = []
    for traits in draw(centre, spread, SCOUTS):
        arrived = fly(cases, alone(traits))["feasible"]
        found.append(cases[arrived])
        cases = cases[~arrived]
    return pd.concat(found)


def with_jumping_styles(styles: list[Floats]) -> list[Floats]:
    cases = aerials("little or no boost", LOW_TANK_CASES, SEED)
    # One that lets go of the first jump early leaves a kick to the second.
    upright = changed(GUESS, HOLD_BAR=1, AIR_JUMP_BAR=-1)
    for leans, burns in JUMPING_STYLES:
        centre, spread = (LEANING, LEAN_SPREAD) if leans else (upright, 2 * SPREAD)
        tanks = cases[cases.boost > 0]
        if not burns:
            # Without a lead in its turns, it flies alike with any tank.
            centre = changed(centre, BURN_BAR=NEVER_BURNS, TURN_LEAD=0)
            spread = changed(spread, BURN_BAR=0, TURN_LEAD=0)
            tanks = cases.assign(boost=np.resize([0.0, 0, 3, 10, 100], len(cases)))
        missed = flyable(left_by(styles, tanks, not burns), centre, spread)
        styles = [*styles, gated(finder(missed, centre, spread), missed, styles, not burns)]
    left_by(styles, cases)
    return styles


def write(styles: list[Floats]) -> None:
    rows = ""
    for style in styles:
        numbers = [f"{value:.7g}" + ("" if value == round(value) else "f") for value in style]
        gates, first, rest, lean = map(", ".join, np.split(np.array(numbers), LINE_BREAKS))
        lean = f",\n     {{{lean}}}" if style[LINE_BREAKS[-1]] else ""
        rows += f"    {{{gates},\n     {{{first},\n      {rest}}}{lean}}},\n"
    HEADER.write_text(re.sub(r"(?s)(?<=\] = \{\n).*(?=\};)", rows, HEADER.read_text()))


def flying_styles() -> list[Floats]:
    cases = pd.concat([aerials(*entry, SEED) for entry in CASES.items()], ignore_index=True)
    styles = [first_style(flyable(cases.sample(6 * FIRST_STYLE_CASES, random_state=rng), GUESS))]
    first = styles[0][GATE_COUNT:]
    missed = flyable(left_by(styles, cases), first)
    # A jump to spare should not cost a flight that works without it.
    styles.append(gated(changed(first, AIR_JUMP_BAR=NEVER_JUMP), missed, styles))
    while len(styles) < GENERAL_STYLES:
        missed = left_by(styles, missed)
        styles.append(gated(finder(missed, GUESS, 2 * SPREAD), missed, styles))

    missed = pd.concat([aerials(*entry, SEED) for entry in LONG_CASES.items()], ignore_index=True)
    hovering = changed(GUESS, HORIZON=1.5, LOFT=-0.5), changed(2 * SPREAD, HORIZON=0.5)
    for _ in range(HOVERING_STYLES):
        missed = left_by(styles, missed)
        styles.append(np.r_[HOVERING_GATES, finder(missed, *hovering)])
    return styles


def main() -> None:
    kept = fitted_pilots[: GENERAL_STYLES + HOVERING_STYLES].astype(float).round(3)
    write(with_jumping_styles([*kept] if sys.argv[2:] == ["jumping"] else flying_styles()))


main()
