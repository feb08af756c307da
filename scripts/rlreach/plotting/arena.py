"""The arena and the car, to scale.

A view is two letters: the world's axis that runs across the picture, then the one that runs up.
The game's axes are left-handed, so "yx" is the field as seen from above; "yz" and "xz" are from
the side and from behind a goal.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import cos, hypot, sin

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from rlreach.plotting.style import BLUE, FAINT, HALO, INK, ORANGE, VERMILION

HEADING_POINTS = 26  # the arrow's length
LEAST_HEADING = 0.2  # a nose that points at the viewer gets no arrow


@dataclass(frozen=True)
class Outline:
    """In uu from the centre spot. The corners are the planes |x| + |y| = `corner`."""

    side: float
    back: float
    ceiling: float
    corner: float


OUTLINES = {"soccar": Outline(4096, 5120, 2044, 8064), "hoops": Outline(2966.67, 3581, 1820, 5782)}
GOAL_POST_X, GOAL_HEIGHT, GOAL_DEPTH = 892.755, 642.775, 880.0  # soccar's, in uu


def draw_arena(ax: Axes, arena: str, view: str) -> None:
    """Draws the walls and the goals, and gives both axes one scale. "none" has only the scale."""
    ax.set_aspect("equal")
    if arena not in OUTLINES:
        return
    size = OUTLINES[arena]
    if "z" in view:
        x, y = np.array([-1, 1, 1, -1]) * size.side, np.array([-1, 1, 1, -1]) * size.back
        _draw_loop(ax, view, INK, x=x, y=y, z=[0, 0, size.ceiling, size.ceiling])
    else:
        x = np.array([size.side, size.corner - size.back])
        x = np.concatenate([x, -x[::-1], -x, x[::-1]])
        y = (size.corner - abs(x)) * np.repeat([1, -1], 4)
        _draw_loop(ax, view, INK, x=x, y=y)
    if arena == "soccar":
        _draw_goal(ax, view, BLUE, -1)
        _draw_goal(ax, view, ORANGE, 1)


def draw_car(ax: Axes, view: str, position: Sequence[float], pitch: float, yaw: float) -> Line2D:
    """Marks the car, with an arrow along its nose. Returns the mark, for a legend."""
    place = _project(view, position)
    across, up = _project(view, (cos(pitch) * cos(yaw), cos(pitch) * sin(yaw), sin(pitch)))
    if (length := hypot(across, up)) > LEAST_HEADING:
        ax.annotate(
            "",
            place,
            xytext=(across / length * HEADING_POINTS, up / length * HEADING_POINTS),
            textcoords="offset points",
            arrowprops={"arrowstyle": "<|-", "color": VERMILION, "lw": 1.6, "path_effects": HALO},
            zorder=5,
        )
    return draw_mark(ax, view, position, "o", "car and its heading")


def draw_mark(ax: Axes, view: str, position: Sequence[float], marker: str, name: str) -> Line2D:
    (mark,) = ax.plot(
        *_project(view, position), marker, color=VERMILION, mec="white", ms=8, zorder=6, label=name
    )
    return mark


def _project(view: str, point: Sequence[float]) -> tuple[float, float]:
    return point["xyz".index(view[0])], point["xyz".index(view[1])]


def _draw_goal(ax: Axes, view: str, colour: str, end: int) -> None:
    """One face of the goal's box: the first axis of the view changes, then the second."""
    back = OUTLINES["soccar"].back
    spans = {
        "x": (-GOAL_POST_X, GOAL_POST_X),
        "y": (end * back, end * (back + GOAL_DEPTH)),
        "z": (0, GOAL_HEIGHT),
    }
    across, up = (np.array(spans[axis]) for axis in view)
    corners = {view[0]: across[[0, 1, 1, 0]], view[1]: up[[0, 0, 1, 1]]}
    outline = _draw_loop(ax, view, colour, **corners)
    if "y" not in view:  # seen along the field, the goals coincide, and lie far behind the map
        outline.set(color=FAINT, linestyle=":")


def _draw_loop(ax: Axes, view: str, colour: str, **corners: ArrayLike) -> Line2D:
    across, up = (np.asarray(corners[axis]) for axis in view)
    return ax.plot([*across, across[0]], [*up, up[0]], color=colour, lw=1.4, zorder=4)[0]
