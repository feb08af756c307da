"""A play's path from above and from the side, with what the car does, and the ball's path."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Circle
from numpy.typing import NDArray

from rlreach import arenas
from rlreach.errors import InputError
from rlreach.plotting import flight, style
from rlreach.plotting.arena import depth_axis, draw_arena
from rlreach.plotting.moves import NEEDED, PLACE, moves_of

Limits = dict[str, NDArray[np.float64]]  # by axis

BALL_RADIUS = 91.25  # uu
LEAST_MARGIN = 150.0  # uu
# The least and the most width over height, of the view from above and of that from the side.
SHAPES = (0.8, 1.3), (1.2, 1.8)
FURNITURE_INCHES = 1.6, 1.7  # the room for titles, labels and the legend: across, and up
PATHS: dict[str, dict[str, Any]] = {
    "driving": {"color": style.GREEN, "lw": 2.4},
    "reversing": {"color": style.PURPLE, "lw": 2.4},
    "sliding": {"color": style.INK, "lw": 4},
    "in the air": {"color": style.BLUE, "lw": 2.4},
    "boosting": {"color": style.ORANGE, "lw": 7, "zorder": 1.5, "alpha": 0.7},
}
PRESSES: dict[str, dict[str, Any]] = {
    "jump": {"marker": "^", "color": style.BLUE, "ms": 8},
    "dodge": {"marker": "*", "color": style.PURPLE, "ms": 14},
}


def draw_play(play: pd.DataFrame) -> NDArray[np.object_]:
    """Draws what `rlreach.play` returned, or a table that `rlreach play` wrote."""
    if play.empty or not set(NEEDED) <= set(play.columns):
        raise InputError(f"a play to plot needs rows of {', '.join(NEEDED)}")
    if not np.isfinite(play[NEEDED].to_numpy(float)).all():
        raise InputError("a play to plot needs a number in every cell")
    arena, points = _arena_of(play), _points_of(play)
    along = "x" if np.ptp(points[:, 0]) > np.ptp(points[:, 1]) else "y"
    views = "yx", along + "z"
    frames = [_frame(points, view, shapes) for view, shapes in zip(views, SHAPES, strict=True)]
    axes = _new_axes(frames)
    moves = moves_of(play, arena)
    for ax, view, limits in zip(axes, views, frames, strict=True):
        draw_arena(ax, arena, view, through=play[depth_axis(view)].iloc[-1])
        entries = _draw_moves(ax, play, moves, view)
        entries.append(flight.draw_noses(ax, play, view, np.ptp(limits[view[0]])))
        entries += [flight.draw_start(ax, play, view), *_draw_aim(ax, play, view)]
        ax.set(xlim=limits[view[0]], ylim=limits[view[1]])
        ax.set(xlabel=f"{view[0]} (uu)", ylabel=f"{view[1]} (uu)")
    flight.add_words(axes, play, "play", entries)
    return np.array(axes)


def _arena_of(play: pd.DataFrame) -> str:
    """A table from a file does not name its arena, which is soccar unless the car leaves that."""
    inside = (arenas.nearest_facets("soccar", play[PLACE])[1] > 0).all()
    return play.attrs.get("arena", "soccar" if inside else "none")


def _points_of(play: pd.DataFrame) -> NDArray[np.float64]:
    """All that the picture has to show."""
    target = [flight.point_of(play, "target")] if "target_x" in play.attrs else []
    points = np.vstack([play[PLACE], *target, play.attrs.get("ball", np.empty((0, 3)))])
    return points[np.isfinite(points).all(axis=1)]


def _frame(points: NDArray[np.float64], view: str, shapes: tuple[float, float]) -> Limits:
    shown = points[:, ["xyz".index(axis) for axis in view]]
    low, high = shown.min(axis=0), shown.max(axis=0)
    if view[1] == "z":
        low[1] = min(low[1], 0)
    margin = max(flight.MARGIN_SHARE * (high - low).max() / 1.5, LEAST_MARGIN)
    width, height = np.maximum(high - low + 2 * margin, flight.LEAST_SPAN)
    size = np.array([max(width, shapes[0] * height), max(height, width / shapes[1])])
    starts = (low + high - size) / 2
    if view[1] == "z":  # spare height goes above the floor
        starts[1] = low[1] - margin / 2
    return {axis: starts[i] + np.array([0, size[i]]) for i, axis in enumerate(view)}


def _new_axes(frames: list[Limits]) -> list[Axes]:
    """Two panels of one height, each as wide as its frame needs."""
    widths = [float(np.ptp(across) / np.ptp(up)) for across, up in map(dict.values, frames)]
    inches = flight.SIZE_INCHES[0]
    height = (inches - FURNITURE_INCHES[0]) / sum(widths) + FURNITURE_INCHES[1]
    return style.new_axes(1, 2, (inches, height), widths)


def _draw_moves(ax: Axes, play: pd.DataFrame, moves: pd.DataFrame, view: str) -> list[Artist]:
    across, up = play[view[0]], play[view[1]]
    entries: list[Artist] = []
    for name, look in PATHS.items():
        if moves[name].iloc[:-1].any():  # the last row is only the state at T
            entries += ax.plot(across.where(flight.during(moves[name])), up, label=name, **look)
    for name, look in PRESSES.items():
        if (at := moves[name]).any():
            entries += ax.plot(across[at], up[at], ls="", mec="white", zorder=7, label=name, **look)
    return entries


def _draw_aim(ax: Axes, play: pd.DataFrame, view: str) -> list[Artist]:
    """Draws the ball's path if the play has one, and else its target if it has that."""
    if "ball" in play.attrs:
        return _draw_ball(ax, play, view)
    if "target_x" in play.attrs:
        target = flight.point_of(play, "target")
        return [flight.draw_target(ax, view, target, play.attrs["tolerance"])]
    return []


def _draw_ball(ax: Axes, play: pd.DataFrame, view: str) -> list[Artist]:
    path = np.asarray(play.attrs["ball"])[:, ["xyz".index(axis) for axis in view]]
    hit_tick = play.attrs.get("hit_tick")
    hits = hit_tick is not None and 0 <= hit_tick < len(path)
    tick = int(hit_tick) if hits else min(len(play), len(path)) - 1
    before = path[: tick + 1] if hits else path
    name = "ball, before the hit" if hits else "ball"
    entries: list[Artist] = [*ax.plot(*before.T, ":", color=style.FAINT, lw=1.6, label=name)]
    ax.plot(*path[0], ".", color=style.FAINT)
    if hits:
        look: dict[str, Any] = {"color": style.VERMILION, "label": "ball, after the hit"}
        entries += ax.plot(*path[tick:].T, "--", lw=1.4, **look)
    name = "ball at the hit" if hits else "ball at T"
    ax.add_patch(Circle(path[tick], BALL_RADIUS, fc="white", ec=style.VERMILION, zorder=1.8))
    return [
        *entries,
        Line2D([], [], ls="", marker="o", mfc="white", mec=style.VERMILION, label=name),
    ]
