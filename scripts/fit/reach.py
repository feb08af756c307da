"""Fits the networks of `game` to `flown`, and rewrites src/model/game/fitted_networks.h.

Every case is drawn here, so no recorded or real one is seen. Run it with `make fit-reach`.
"""

import functools
import multiprocessing
import sys
from pathlib import Path

import numpy as np

import rlreach.locations

# The imports below load the library, and are to take the one that is built for fitting.
# ruff: noqa: E402
rlreach.locations.NATIVE = Path(sys.argv[1]).resolve()

from fit import reach_network as network
from fit.reach_cases import Columns, Questions, draw_map_cells, draw_questions, driven_states
from fit.reach_edges import (
    draw_chases,
    draw_close_calls,
    draw_close_finishes,
    draw_drives,
    draw_slices,
)
from fit.reach_labels import (
    AIMED_KINDS,
    Answers,
    Examples,
    describe,
    description_sizes,
    examples_of,
    joined,
    settle,
)

HEADER = Path(__file__).resolve().parents[2] / "src" / "model" / "game" / "fitted_networks.h"
SEED = 1
STATES = 200_000  # for each process
QUESTIONS_ALIKE = 250  # that share their settings
LOTS = 110
# How many times a lot draws questions of each kind, in each way.
DRAWS = {
    draw_questions: {"touch": 29, "point": 16, "goal": 7, "drive": 3, "clear": 3, "posts": 2},
    draw_map_cells: {"touch": 6, "point": 6, "goal": 2},
    draw_drives: {"point": 8},
    draw_close_calls: {"touch": 17, "point": 6, "goal": 2, "clear": 1},
    draw_close_finishes: {"touch": 6, "point": 5, "goal": 2, "clear": 1},
    draw_chases: {"touch": 25, "goal": 16, "clear": 21, "posts": 2},
}
SHARE_IN_FULL = 0.2
ALWAYS_IN_FULL = draw_drives, draw_close_finishes  # whose labels must name the finish

WIDTHS = {"plain": (192, 128, 48, 48), "aimed": (128, 80, 32, 32), "sieve": (24, 16, 8, 8)}
# The examples, steps, rate and weight decay of each round of training. Labels with an aim are dear,
# so that network first learns from the others how a car moves.
ROUNDS = {
    "plain": [("plain", 56_000, 0.005, 0.05)],
    "aimed": [("plain", 20_000, 0.006, 0.04), ("aimed", 24_000, 0.003, 0.08)],
}
# Each network then splits in two, for cars on the ground and in the air, with a round for each.
LAST_ROUND = {"plain": (17_000, 0.0015, 0.1), "aimed": (10_000, 0.0015, 0.1)}
PLACES = {"ground": True, "air": False}
SIEVE_LOTS, SIEVE_QUESTIONS_ALIKE = 350, 2000
SIEVE_ROUND = (20_000, 0.006, 0.01)

Networks = dict[str, network.Layers]


def network_of(questions: Questions) -> str:
    return "aimed" if questions.kind in AIMED_KINDS else "plain"


def shape_of(name: str) -> network.Shape:
    plain, aimed, means = description_sizes()
    return network.Shape(plain if name == "plain" else aimed, means, WIDTHS[name])


@functools.cache
def _states() -> Columns:
    return driven_states(np.random.default_rng(SEED), STATES)


def settle_lot(lot: int) -> list[Answers]:
    """Draws and settles one lot of questions of every kind."""
    rng = np.random.default_rng([SEED, lot])
    return [
        settle(
            draw(rng, _states(), kind, QUESTIONS_ALIKE),
            in_full=draw in ALWAYS_IN_FULL or rng.random() < SHARE_IN_FULL,
        )
        for draw, kinds in DRAWS.items()
        for kind, times in kinds.items()
        for _ in range(times)
    ]


def examples_for(name: str, answers: list[Answers]) -> Examples:
    return joined([examples_of(part) for part in answers if network_of(part.questions) == name])


def fit(name: str, examples: dict[str, Examples]) -> Networks:
    """The two networks of one name."""
    shape, own = shape_of(name), examples[name]
    layers = network.first_layers(shape, np.random.default_rng(SEED))
    for source, steps, rate, decay in ROUNDS[name]:
        rows = examples[source].padded(shape.features)
        layers = network.train(shape, layers, rows, steps, rate, decay)
    return {
        f"{name}_{place}": network.train(
            shape, layers, own.chosen(own.on_ground == on_ground), *LAST_ROUND[name]
        )
        for place, on_ground in PLACES.items()
    }


def fit_sieve(networks: Networks) -> Networks:
    """The sieve learns from the aimed networks and not from `flown`, so its cases cost little."""
    rng, parts = np.random.default_rng(SEED), []
    for _ in range(SIEVE_LOTS):
        for draw in draw_slices, draw_map_cells, draw_questions:
            kind = rng.choice(["goal", "goal", "clear", "posts"])
            rows = describe(draw(rng, _states(), kind, SIEVE_QUESTIONS_ALIKE))
            parts.append(rows.chosen(rows.able.any(axis=1)))
    rows = joined(parts)
    verdicts = [network.verdicts(networks[f"aimed_{place}"], rows) for place in PLACES]
    rows = rows._replace(rank=np.where(rows.on_ground, *verdicts))
    shape = shape_of("sieve")
    layers = network.first_layers(shape, rng)
    return {"sieve": network.train(shape, layers, rows, *SIEVE_ROUND, loss=network.sieve_loss)}


def write_header(networks: Networks) -> None:
    lines = [
        "// The widths and weights of the networks in network.c, written by scripts/fit/reach.py.",
        "#ifndef MODEL_GAME_FITTED_NETWORKS_H\n#define MODEL_GAME_FITTED_NETWORKS_H\n",
        "#include <stdint.h>\n",
        "// clang-format off",
    ]
    for name, widths in WIDTHS.items():
        lines.append(f"static const int {name}_widths[] = {{{', '.join(map(str, widths))}}};")
    for name, layers in networks.items():
        weights = [f"{weight}," for weight in network.packed(layers)]
        lines.append(f"static const int16_t {name}_weights[] = {{")
        lines += ["".join(weights[first : first + 32]) for first in range(0, len(weights), 32)]
        lines.append("};")
    HEADER.write_text("\n".join([*lines, "// clang-format on\n\n#endif\n"]))


def main() -> None:
    # JAX's threads do not survive a fork.
    with multiprocessing.get_context("spawn").Pool() as pool:
        answers = [part for lot in pool.imap(settle_lot, range(LOTS)) for part in lot]
    print(f"Settled {sum(len(part.rank) for part in answers):,} cases", flush=True)
    examples = {name: examples_for(name, answers) for name in ROUNDS}
    networks = fit("plain", examples) | fit("aimed", examples)
    write_header(networks | fit_sieve(networks))


if __name__ == "__main__":
    main()
