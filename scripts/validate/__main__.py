"""Prints every model's tables as Markdown, and fails if a score falls short of its goal."""

import os
import sys

from validate import touches
from validate.models import MODELS

# The user's touches come first, so that a slip in their file shows at once.
parts = {part.__name__.removeprefix("validate."): part for part in (touches, *MODELS)}
names = sys.argv[1:] or list(parts)
if unknown := [name for name in names if name not in parts]:
    sys.exit(f"There is no part named {unknown[0]}. The parts are {', '.join(parts)}.")
if "touches" in sys.argv[1:] and not os.environ.get("RLREACH_TOUCHES"):
    sys.exit("The part touches needs a table, as in `make validate TOUCHES=touches.csv`.")
if "game" in names:
    names = list(dict.fromkeys([*names, "midway", "close_calls"]))

shortfalls = []
for name in names:
    for table in parts[name].tables(quick=False):
        print(table, end="\n\n", flush=True)
        shortfalls += table.shortfalls
if shortfalls:
    sys.exit("Short of the goal:\n" + "\n".join(shortfalls))
