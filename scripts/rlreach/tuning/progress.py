"""Shows how far a study has got."""

import shutil
import sys
import time
from collections.abc import Collection, Iterator
from typing import Literal, TypeVar

from tqdm import tqdm

from rlreach.runs import BAR_FORMAT

LINE_SECONDS = 2.0  # between lines, so that a short study writes none

Style = Literal["bars", "lines", "none"]
Item = TypeVar("Item")


class Progress:
    """Bars are for a terminal, and lines for a command whose standard error is a pipe or a file."""

    def __init__(self, style: Style = "none") -> None:
        self._style = style
        self._last_line = time.monotonic()

    def __call__(self, items: Collection[Item], label: str) -> Iterator[Item]:
        """Yields the items, each of which is a like share of the step that the label names."""
        if self._style == "bars":
            # Given no size, tqdm hides its bar in a terminal that reports none, such as `script`'s.
            size = shutil.get_terminal_size()
            look = {"ncols": size.columns - 1, "nrows": size.lines, "leave": False}
            yield from tqdm(items, label, bar_format="{desc}: " + BAR_FORMAT, **look)
            return
        for done, item in enumerate(items):
            if self._style == "lines" and time.monotonic() - self._last_line >= LINE_SECONDS:
                print(f"{label}: {done / len(items):.0%}", file=sys.stderr, flush=True)
                self._last_line = time.monotonic()
            yield item


SILENT = Progress()
