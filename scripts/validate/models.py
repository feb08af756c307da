"""The modules that score a model. Each has `tables(quick)`, which yields validate.table.Table."""

from validate import ball, flown, game, midway, plays, rollouts, shots, thresholds

MODELS = [flown, rollouts, plays, shots, game, midway, ball, thresholds]
