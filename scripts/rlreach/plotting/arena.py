"""The arena and the car, to scale.

A view is two letters: the world's axis that runs across the picture, then the one that runs up.
The game's axes are left-handed, so "yx" is the field as seen from above; "yz" and "xz" are from
the side and from behind a goal.
"""

from collections.abc import Sequence
from math import cos, hypot, sin
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import NDArray

from rlreach import arenas
from rlreach.plotting.style import BLUE, FAINT, HALO, INK, ORANGE, VERMILION

HEADING_POINTS = 26  # the arrow's length
LEAST_HEADING = 0.2  # a nose that points at the viewer gets no arrow
WIDEST_AT = {"x": 0.0, "y": 0.0, "z": 256.0}  # uu, where each axis cuts the largest outline
LINE: dict[str, Any] = {"lw": 1.4, "zorder": 4}
RAMP_FOOT = 0.5  # uu above the floor
GOAL_MOUTH = 50.0  # uu behind the back wall


def draw_arena(ax: Axes, arena: str, view: str, through: float = np.nan) -> None:
    """Draws the walls and the goals, and gives both axes one scale. "none" has only the scale.

    A thin line shows where the ramps start from above, and in other views the arena's outline
    `through` that value of the axis which points at the viewer.
    """
    ax.set_aspect("equal")
    depth, size = depth_axis(view), arenas.sizes(arena)
    walls = arenas.outline(arena, depth, WIDEST_AT[depth])
    _draw_line(ax, view, walls, color=INK)
    inner = RAMP_FOOT if depth == "z" else through
    _draw_line(ax, view, arenas.outline(arena, depth, inner), color=FAINT, lw=0.6, zorder=3.9)
    if not size.goal_back:
        return
    if depth == "y":  # seen along the field, the goals coincide, and lie far behind the map
        mouth = arenas.outline(arena, depth, size.back + GOAL_MOUTH)
        _draw_line(ax, view, mouth, color=FAINT, ls=":")
        return
    for colour, end in ((BLUE, -1), (ORANGE, 1)):
        in_goal = end * walls[:, 1:2] > size.back + 1
        _draw_line(ax, view, np.where(in_goal, walls, np.nan), color=colour, lw=1.8)


def depth_axis(view: str) -> str:
    """The axis that a view looks along."""
    return "xyz".replace(view[0], "").replace(view[1], "")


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


def _draw_line(ax: Axes, view: str, points: NDArray[Any], **look: Any) -> None:
    if len(points):
        across, up = (points[:, "xyz".index(axis)] for axis in view)
        ax.plot(across, up, **LINE | look)
