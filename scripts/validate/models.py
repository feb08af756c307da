"""The modules that score a model. Each has `tables(quick)`, which yields validate.table.Table."""

from validate import flown, game

MODELS = [flown, game]
