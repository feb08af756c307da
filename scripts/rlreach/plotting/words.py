"""The titles and the legend of a picture, kept clear of its data."""

from math import ceil
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes

from rlreach.plotting import style

SWATCH_CHARACTERS = 5  # the room that a legend's entry takes beside its words
BELOW_LABEL = 4.2  # in the legend's font sizes, from a panel's edge to beneath its axis's label
GAP_INCHES = 0.1  # beneath that legend
LAYOUT_PASSES = 3  # one drawing leaves too little room around a panel that is to scale
MOST_YIELDED = 0.5  # of a panel's height, to make room for its legend


def name_panel(panel: Axes, facts: list[str]) -> None:
    """Says what sets one panel apart from the others."""
    panel.set_title(style.wrap(", ".join(facts), _inches(panel)), fontsize=10, parse_math=False)


def add_title(axes: list[Axes], title: str, owns_figure: bool) -> None:
    """Titles a lone panel, or else the figure."""
    inches = _inches(axes[0], whole_figure=owns_figure)
    if len(axes) == 1:
        axes[0].set_title(style.wrap(title, inches), fontsize=10, parse_math=False)
    else:
        axes[0].figure.suptitle(style.wrap(title, inches), fontsize=11, parse_math=False)


def add_legend(axes: list[Axes], entries: list[Artist], owns_figure: bool) -> None:
    """Puts the legend beneath the figure, or beneath a panel that is the caller's."""
    if not entries:
        return
    room = _inches(axes[0], whole_figure=owns_figure) * style.TITLE_CHARACTERS_PER_INCH
    rows = ceil(sum(len(str(e.get_label())) + SWATCH_CHARACTERS for e in entries) / room)
    look: dict[str, Any] = {
        "handles": entries,
        "ncols": ceil(len(entries) / rows),
        "frameon": False,
    }
    if owns_figure:
        axes[0].figure.legend(loc="outside lower center", fontsize=9, **look)
        return
    legend = axes[0].legend(
        loc="upper center", bbox_to_anchor=(0.5, 0), borderaxespad=BELOW_LABEL, fontsize=8, **look
    )
    figure = axes[0].figure.figure
    if engine := figure.get_layout_engine():
        for _ in range(LAYOUT_PASSES):
            engine.execute(figure)
    else:
        _yield_room(axes[0], legend.get_window_extent().height + GAP_INCHES * figure.dpi)


def _yield_room(panel: Axes, pixels: float) -> None:
    """Raises a panel's lower edge, or its legend would fall off the figure or on to a neighbour."""
    box = panel.get_position(original=True)
    room = min(pixels / panel.figure.bbox.height, MOST_YIELDED * box.height)
    panel.set_position((box.x0, box.y0 + room, box.width, box.height - room))
    panel.set_in_layout(True)  # so that a later `tight_layout` still places it


def _inches(panel: Axes, whole_figure: bool = False) -> float:
    inches = panel.figure.bbox.width / panel.figure.dpi
    return inches if whole_figure else inches * panel.get_position(original=True).width
