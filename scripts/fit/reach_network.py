"""The networks of `game` in JAX, as src/model/game/network.c runs them, and their training."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from numpy.typing import NDArray

from fit.reach_labels import ANY_RANK, Examples

Layers = list[dict[str, Any]]

FINISHES, GROUP = 5, 8
DRIFT_OUTPUTS, SPAN_OUTPUTS, COST_OUTPUTS = 8, 48, 24
DRIFT_UNIT = 300.0  # uu
STRAY_SPEED = 500.0  # uu/s, at which a distance counts as a time, and more in a long flight
STRAY_HEAD_START = 0.6  # s
WEIGHT_SCALE, BIAS_INPUT = 2048, 4.0
LARGEST_WEIGHT = 15.9  # that fits in 16 bits
HASTE_SECONDS, MOST_HASTE = 0.2, 1.3
BLUR = 0.07  # s; within about this of an edge, a verdict is a matter of luck
NEVER = 30.0  # s
RANK_WEIGHTS = jnp.array([1.0, 0.8, 0.8, 0.8, 1.0])
COST_WEIGHT = 0.15
SHORTFALLS = np.array([35, 110, 280])  # uu
NEARNESS_WEIGHT = 0.5
USUAL_WIDENING = 0.2  # s
SIEVE_WARINESS = 40  # times as bad as a no that it lets through is a yes that a sieve stops
BATCH = 2048


@dataclass(frozen=True)
class Shape:
    features: int
    means: int
    widths: tuple[int, int, int, int]

    def layers(self) -> Iterator[tuple[NDArray[np.bool_], int]]:
        """For each layer: which of its inputs must have positive weights, and its width."""
        first, second, third, fourth = self.widths

        def marks(*runs: tuple[int, bool]) -> NDArray[np.bool_]:
            return np.concatenate([np.full(length, mark) for length, mark in runs])

        yield marks((self.features, False)), first
        yield marks((first, False)), second
        yield marks((second, False)), DRIFT_OUTPUTS
        yield marks((self.means, True), (second, False)), third
        yield marks((second, False), (third, True)), fourth
        yield marks((second, False), (third + fourth, True)), SPAN_OUTPUTS + COST_OUTPUTS


def first_layers(shape: Shape, rng: np.random.Generator) -> Layers:
    """Random weights, whose spans start near the time of a straight dash."""
    layers = []
    for rising, width in shape.layers():
        weights = rng.normal(0, 1 / np.sqrt(len(rising)), (len(rising), width))
        weights[rising] = 0.3 * np.abs(weights[rising])
        layers.append({"weights": weights, "biases": np.zeros(width)})
    layers[-1]["weights"] *= 0.1
    layers[2]["weights"] *= 0.1
    spans = [-0.3, 1.0, 0.2, -1.0, 0.2, 0.4, 0.2, 0.3, 1.5]
    layers[-1]["biases"][: 9 * FINISHES] = np.tile(spans, FINISHES)
    return jax.tree.map(lambda values: jnp.asarray(values, jnp.float32), layers)


def _kept_in_bounds(shape: Shape, layers: Layers) -> Layers:
    kept = []
    for (rising, width), layer in zip(shape.layers(), layers, strict=True):
        bound = rising[:, None] & (
            np.arange(width) < (SPAN_OUTPUTS if layer is layers[-1] else width)
        )
        weights = jnp.clip(layer["weights"], np.where(bound, 0, -LARGEST_WEIGHT), LARGEST_WEIGHT)
        kept.append(layer | {"weights": weights})
    return kept


def _outputs(layers: Layers, features: Any, means: Any) -> Any:
    def summed(index: int, *inputs: Any) -> Any:
        return jnp.concatenate(inputs, axis=1) @ layers[index]["weights"] + layers[index]["biases"]

    def smooth(sums: Any) -> Any:
        return sums * jnp.clip(0.25 * sums + 0.5, 0, 1)

    def monotone(sums: Any) -> Any:
        return jnp.where(np.arange(sums.shape[1]) % 2, jnp.minimum(sums, 0), jnp.maximum(sums, 0))

    second = smooth(summed(1, smooth(summed(0, features))))
    third = monotone(summed(3, means, second))
    fourth = monotone(summed(4, second, third))
    return jnp.concatenate([summed(5, second, third, fourth), summed(2, second)], axis=1)


def _margins(outputs: Any, rows: Examples) -> Any:
    """By finish: the seconds by which it, or a simpler one, gets there at T."""
    spans = outputs[:, : 9 * FINISHES].reshape(-1, FINISHES, 9)
    time = rows.time[:, None]
    spare = time - rows.dash_time[:, None]
    passes = jnp.minimum(jnp.minimum(spare + spans[..., 0], spans[..., 1] - time), spans[..., 2])
    comes_round = jnp.minimum(spare + spans[..., 3], spans[..., 4])
    is_level = np.arange(DRIFT_OUTPUTS) % 3 < 2
    nudges = DRIFT_UNIT * outputs[:, -DRIFT_OUTPUTS:] * jnp.where(is_level, rows.fade, 1)
    velocity, fall = rows.drift[:, 1] + nudges[:, :3], rows.drift[:, 2] + nudges[:, 3:6]
    gap = jnp.sqrt(((rows.drift[:, 0] - time * (velocity + time * fall)) ** 2).sum(axis=1) + 1e-6)
    radius = DRIFT_UNIT * (spans[..., 5] + time * (spans[..., 6] + time * spans[..., 7]))
    strays = jnp.minimum(
        (radius - gap[:, None]) / (STRAY_SPEED * (STRAY_HEAD_START + time)), spans[..., 8] - time
    )
    passes = jnp.maximum(passes, jnp.where(np.arange(FINISHES) > 0, strays, -NEVER))
    return jax.lax.cummax(jnp.where(rows.able, jnp.maximum(passes, comes_round), -NEVER), axis=1)


def _doubt(margins: Any, verdicts: Any) -> Any:
    # An arcsinh has a long tail, so that a far miss still pulls, and a stray label not too hard.
    return optax.sigmoid_binary_cross_entropy(2.2 * jnp.arcsinh(margins / BLUR), verdicts)


def _verdict_loss(margins: Any, rows: Examples) -> Any:
    rank, ranks = rows.rank[:, None], np.arange(1, FINISHES + 1)
    known = (rank != ANY_RANK) | (ranks == FINISHES)
    losses = _doubt(margins, (rank != 0) & (rank <= ranks))
    # A no is known for every finish and a yes seldom is, so only those settled in full count.
    counted = known & (rows.in_full[:, None] | (ranks == FINISHES))
    return (losses * counted * RANK_WEIGHTS).sum(axis=1).mean()


def _cost_loss(outputs: Any, rows: Examples) -> Any:
    costs = outputs[:, SPAN_OUTPUTS : SPAN_OUTPUTS + 4 * FINISHES].reshape(-1, FINISHES, 4)
    chosen = (costs * (rows.rank[:, None] == np.arange(1, FINISHES + 1))[..., None]).sum(axis=1)
    haste = jnp.minimum((rows.dash_time + HASTE_SECONDS) / (rows.time + HASTE_SECONDS), MOST_HASTE)
    burn = chosen[:, 1] + haste * (chosen[:, 2] + haste * chosen[:, 3])
    errors = jnp.stack([chosen[:, 0] - jnp.nan_to_num(rows.lead), burn - jnp.nan_to_num(rows.burn)])
    return (jnp.abs(errors) * jnp.isfinite(jnp.stack([rows.lead, rows.burn]))).sum(axis=0).mean()


def _nearness_loss(outputs: Any, margins: Any, rows: Examples) -> Any:
    """How near a no came says more than its verdict. Outputs that C leaves unread widen the spans
    until they hold the cases within each of SHORTFALLS."""
    spare = outputs[:, SPAN_OUTPUTS + 4 * FINISHES :][:, : len(SHORTFALLS)]
    widened = margins[:, -1:] + USUAL_WIDENING * jnp.cumsum(jax.nn.softplus(spare), axis=1)
    shortfall = rows.shortfall[:, None]
    return (_doubt(widened, shortfall < SHORTFALLS) * (shortfall >= 0)).sum(axis=1).mean()


def reach_loss(layers: Layers, rows: Examples) -> Any:
    outputs = _outputs(layers, rows.features, rows.means)
    margins = _margins(outputs, rows)
    return (
        _verdict_loss(margins, rows)
        + COST_WEIGHT * _cost_loss(outputs, rows)
        + NEARNESS_WEIGHT * _nearness_loss(outputs, margins, rows)
    )


def sieve_loss(layers: Layers, rows: Examples) -> Any:
    """Of a sieve, whose one output gives a time before which there is hardly a yes."""
    margins = rows.time - rows.dash_time + _outputs(layers, rows.features, rows.means)[:, 0]
    return (_doubt(margins, rows.rank != 0) * jnp.where(rows.rank != 0, SIEVE_WARINESS, 1)).mean()


def _verdicts(layers: Layers, rows: Examples) -> Any:
    return _margins(_outputs(layers, rows.features, rows.means), rows)[:, -1] >= 0


verdicts = jax.jit(_verdicts)


def train(
    shape: Shape,
    layers: Layers,
    examples: Examples,
    steps: int,
    rate: float,
    decay: float,
    loss: Callable[[Layers, Examples], Any] = reach_loss,
) -> Layers:
    """Improves the layers by this many batches of the examples."""
    warm_up = steps // 30
    schedule = optax.join_schedules(
        [
            optax.linear_schedule(0, rate, warm_up),
            optax.linear_schedule(rate, rate / 100, steps - warm_up),
        ],
        [warm_up],
    )
    optimiser = optax.chain(
        optax.clip_by_global_norm(1),
        optax.contrib.muon(schedule, weight_decay=decay, consistent_rms=0.2),
    )

    def step(layers: Layers, state: Any, rows: Examples) -> tuple[Layers, Any]:
        updates, state = optimiser.update(jax.grad(loss)(layers, rows), state, layers)
        return _kept_in_bounds(shape, optax.apply_updates(layers, updates)), state

    compiled_step = jax.jit(step)
    state, rng = optimiser.init(layers), np.random.default_rng(steps)
    for _ in range(steps):
        layers, state = compiled_step(
            layers, state, examples.chosen(rng.integers(len(examples.time), size=BATCH))
        )
    return layers


def packed(layers: Layers) -> NDArray[np.int16]:
    """The weights in the order that C reads them."""
    parts = []
    for layer in layers:
        biases = np.array(layer["biases"])
        table = np.vstack([biases / BIAS_INPUT, 0 * biases, layer["weights"]])
        parts.append(
            table.reshape(-1, 2, len(biases) // GROUP, GROUP).transpose(2, 0, 3, 1).ravel()
        )
    weights = np.round(np.concatenate(parts) * WEIGHT_SCALE)
    assert np.abs(weights).max() < 2**15, "a weight is too large for 16 bits"
    return weights.astype(np.int16)
