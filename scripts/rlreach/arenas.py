"""The arenas' shapes, from the library, so that pictures and checks share the models' own."""

import functools
from ctypes import byref, c_char_p, c_float, c_int, c_size_t, c_void_p
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rlreach.library import call, core, declare

Floats = NDArray[np.float32]

declare("rlreach_arena_sizes", c_int, c_char_p, c_void_p, c_void_p, c_char_p)
declare("rlreach_arena_facets", c_int, c_char_p, c_size_t, c_void_p, c_void_p, c_char_p)
declare(
    "rlreach_arena_outline", c_int, c_char_p, c_int, c_float, c_size_t, *[c_void_p] * 2, c_char_p
)


@dataclass(frozen=True)
class Sizes:
    """In uu from the centre spot. The goal's are zero in an arena that has none."""

    side: float
    back: float
    ceiling: float
    goal_side: float
    goal_back: float
    goal_height: float


def sizes(arena: str) -> Sizes:
    field, goal = (c_float * 3)(), (c_float * 3)()
    call(core.rlreach_arena_sizes, arena.encode(), field, goal)
    return Sizes(*field, *goal)


def nearest_facets(arena: str, points: ArrayLike) -> tuple[Floats, Floats]:
    """For each x, y, z: the nearest surface's inward normal, and its distance, negative outside."""
    places = np.ascontiguousarray(points, np.float32)
    if places.shape[-1:] != (3,):
        raise ValueError(f"points need an x, a y and a z each, not the shape {places.shape}")
    facets = np.empty((*places.shape[:-1], 4), np.float32)
    pointers = places.ctypes.data, facets.ctypes.data
    call(core.rlreach_arena_facets, arena.encode(), places.size // 3, *pointers)
    return facets[..., :3], facets[..., 3]


@functools.lru_cache(maxsize=32)
def outline(arena: str, axis: str, at: float) -> Floats:
    """The points of the closed line where the arena meets a plane, such as "z" = 256."""
    plane, count = (arena.encode(), "xyz".index(axis), at), c_size_t()
    call(core.rlreach_arena_outline, *plane, 0, None, byref(count))
    points = np.empty((count.value, 3), np.float32)
    call(core.rlreach_arena_outline, *plane, len(points), points.ctypes.data, byref(count))
    points.flags.writeable = False  # every caller gets this one array
    return points
