"""The modules that score a model. Each has `tables(quick)`, which yields validate.table.Table."""

from validate import ball, flown, game, plays, thresholds

MODELS = [flown, plays, game, ball, thresholds]
