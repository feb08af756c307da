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
from fit.reach_cases import Columns, Questions, draw_questions, driven_states
from fit.reach_labels import (
    AIMED_KINDS,
    Answers,
    Examples,
    description_sizes,
    examples_of,
    joined,
    settle,
)

HEADER = Path(__file__).resolve().parents[2] / "src" / "model" / "game" / "fitted_networks.h"
SEED = 1
STATES = 100_000  # for each process
QUESTIONS_ALIKE = 250  # that share their settings
KINDS_A_LOT = ["touch"] * 10 + ["point"] * 5 + ["goal"] * 2 + ["drive", "clear", "posts"]
LOTS = 320
SHARE_IN_FULL = 0.25

WIDTHS = {"plain": (128, 96, 40, 40), "aimed": (96, 64, 24, 24)}
# The steps, the rate and the weight decay of each round of training.
ROUNDS = {
    "plain": [(60_000, 0.006, 0.1), (110_000, 0.003, 0.04), (40_000, 0.0015, 0.03)],
    "aimed": [(16_000, 0.006, 0.2), (20_000, 0.003, 0.15), (15_000, 0.0015, 0.1)],
}
# The seconds by which each network's spans are narrowed, since a wrong yes is the worse error.
CAUTION = {"plain": 0.0, "aimed": 0.03}

Networks = dict[str, network.Layers]


def network_of(questions: Questions) -> str:
    return "aimed" if questions.kind in AIMED_KINDS else "plain"


def shape_of(name: str) -> network.Shape:
    plain, aimed, means = description_sizes()
    return network.Shape(aimed if name == "aimed" else plain, means, WIDTHS[name])


@functools.cache
def _states() -> Columns:
    return driven_states(np.random.default_rng(SEED), STATES)


def settle_lot(lot: int) -> list[Answers]:
    """Draws and settles one lot of questions of every kind."""
    rng = np.random.default_rng([SEED, lot])
    drawn = (draw_questions(rng, _states(), kind, QUESTIONS_ALIKE) for kind in KINDS_A_LOT)
    return [settle(questions, rng.random() < SHARE_IN_FULL) for questions in drawn]


def examples_for(name: str, answers: list[Answers]) -> Examples:
    return joined([examples_of(part) for part in answers if network_of(part.questions) == name])


def fit(name: str, answers: list[Answers]) -> network.Layers:
    shape, examples = shape_of(name), examples_for(name, answers)
    layers = network.first_layers(shape, np.random.default_rng(SEED))
    for steps, rate, decay in ROUNDS[name]:
        layers = network.train(shape, layers, examples, steps, rate, decay)
    return layers


def write_header(networks: Networks) -> None:
    lines = [
        "// The widths and weights of the networks in network.c, written by scripts/fit/reach.py.",
        "#ifndef MODEL_GAME_FITTED_NETWORKS_H\n#define MODEL_GAME_FITTED_NETWORKS_H\n",
        "// clang-format off",
    ]
    for name, layers in networks.items():
        widths = ", ".join(str(len(layer["biases"])) for layer in layers[:2] + layers[3:-1])
        weights = [
            f"{weight:.4f}".rstrip("0") + "f,"
            for weight in network.packed(layers, CAUTION[name]) + 0.0
        ]
        lines.append(f"static const int {name}_widths[] = {{{widths}}};")
        lines.append(f"static const float {name}_weights[] = {{")
        lines += ["".join(weights[first : first + 16]) for first in range(0, len(weights), 16)]
        lines.append("};")
    HEADER.write_text("\n".join([*lines, "// clang-format on\n\n#endif\n"]))


def main() -> None:
    # JAX's threads do not survive a fork.
    with multiprocessing.get_context("spawn").Pool() as pool:
        answers = [part for lot in pool.imap(settle_lot, range(LOTS)) for part in lot]
    print(f"Settled {sum(len(part.rank) for part in answers):,} cases", flush=True)
    write_header({name: fit(name, answers) for name in WIDTHS})


if __name__ == "__main__":
    main()
