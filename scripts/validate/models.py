"""The modules that score a model. Each has `tables(quick)`, which yields validate.table.Table."""

from validate import (
    ball,
    close_calls,
    flown,
    game,
    midway,
    plays,
    recoveries,
    rollouts,
    shots,
    thresholds,
)

MODELS = [flown, rollouts, plays, recoveries, shots, game, midway, close_calls, ball, thresholds]
