"""A search over the few numbers of a program: random draws, and then mutations of the best."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Generic, TypeVar

from record.steering import clipped

Result = TypeVar("Result")

OVERHANG = 0.1  # of a range, at each end, so that the ends themselves are often drawn
USUAL_SPREAD = 0.12  # of a range
STEPS = (0.01, 0.03, 0.1, 0.1, 0.3, 0.6)  # of a range


class Numbers:
    """A program's numbers by name. Each is drawn when the program first asks for it."""

    def __init__(self, rng: Random, boldness: float = 1.0) -> None:
        """`boldness` is the chance that a draw ignores the number's usual value."""
        self._rng, self._boldness = rng, boldness
        self._shares: dict[str, float] = {}

    def __call__(self, name: str, low: float, high: float, usual: float | None = None) -> float:
        if name not in self._shares:
            if usual is None or self._rng.random() < self._boldness:
                self._shares[name] = self._rng.uniform(-OVERHANG, 1 + OVERHANG)
            else:
                spread = USUAL_SPREAD * self._boldness
                self._shares[name] = self._rng.gauss((usual - low) / (high - low), spread)
        return low + (high - low) * clipped(self._shares[name], 0, 1)

    def chance(self, name: str, usual: bool | None = None) -> bool:
        return self(name, 0, 1, None if usual is None else 0.25 + usual / 2) > 0.5

    def __len__(self) -> int:
        return len(self._shares)

    def beyond(self, parent: "Numbers") -> "Numbers":
        """As far again from a parent as these numbers are."""
        child = Numbers(self._rng, self._boldness)
        for name, share in self._shares.items():
            child._shares[name] = 2 * share - parent._shares.get(name, share)
        return child

    def mutated(self) -> "Numbers":
        child = Numbers(self._rng, self._boldness)
        child._shares = dict(self._shares)
        names, step = list(self._shares), self._rng.choice(STEPS)
        for name in self._rng.sample(names, min(len(names), self._rng.randint(1, 3))):
            child._shares[name] = clipped(self._rng.gauss(self._shares[name], step), 0, 1)
        return child


@dataclass
class Trial(Generic[Result]):
    score: float
    result: Result
    numbers: Numbers


class Search(Generic[Result]):
    """Keeps the trial with the highest score. It begins with the usual numbers."""

    def __init__(self, rng: Random, run: Callable[[Numbers], tuple[float, Result]]) -> None:
        self._rng, self._run = rng, run
        numbers = Numbers(rng, boldness=0)
        self.best = Trial(*run(numbers), numbers)

    def _try(self, numbers: Numbers) -> None:
        score, result = self._run(numbers)
        if score >= self.best.score:
            self.best = Trial(score, result, numbers)

    def draw(self, count: int) -> None:
        for _ in range(count):
            self._try(Numbers(self._rng, boldness=self._rng.random() ** 2))

    def mutate(self, count: int) -> None:
        """Goes on the same way after a mutation that gained."""
        before = self.best
        for _ in range(count):
            gained, numbers = self.best.score > before.score, self.best.numbers
            child = numbers.beyond(before.numbers) if gained else numbers.mutated()
            before = self.best
            self._try(child)
