"""Prints every model's tables as Markdown, and fails if a score falls short of its goal."""

import sys

from validate.models import MODELS

shortfalls = []
for model in MODELS:
    for table in model.tables(quick=False):
        print(table, end="\n\n", flush=True)
        shortfalls += table.shortfalls
if shortfalls:
    sys.exit("Short of the goal:\n" + "\n".join(shortfalls))
