"""The modules that score a model. Each has `tables(quick)`, which yields validate.table.Table."""

from validate import ball, flown, game, plays

MODELS = [flown, plays, game, ball]
