"""What a car does in each tick of a play, read from the play's rows alone."""

import numpy as np
import pandas as pd

from rlreach import arenas

WHEELS_REACH = 30.0  # uu from the car's centre to a surface that it stands on
LEAST_UPRIGHT = 0.7  # the cosine between the roof and that surface's normal
LEAVING_SPEED = 200.0  # uu/s
REVERSING_SPEED = 25.0  # uu/s
DODGE_STICK = 0.5  # the least sum of the three sticks that makes a second jump a dodge
LEAST_KICK = 100.0  # uu/s in one tick, which only a new press gives
STICKS = ["pitch_input", "yaw_input", "roll_input"]
PLACE, VELOCITY, NOSE, ROOF = ([kind + axis for axis in "xyz"] for kind in ("", "v", "f", "u"))
NEEDED = ["tick", "jump", "boost_input", "handbrake", "boost"]
NEEDED += [*STICKS, *PLACE, *VELOCITY, *NOSE, *ROOF]


def moves_of(play: pd.DataFrame, arena: str) -> pd.DataFrame:
    """A column of flags for each move. The first four never overlap, and cover every tick."""
    normals, heights = arenas.nearest_facets(arena, play[PLACE])
    standing = (
        (abs(heights) < WHEELS_REACH)
        & ((play[ROOF] * normals).sum(axis=1) > LEAST_UPRIGHT)
        & ((play[VELOCITY] * normals).sum(axis=1) < LEAVING_SPEED)
    )
    sliding = standing & (play.handbrake > 0)
    backwards = (play[VELOCITY] * play[NOSE].to_numpy()).sum(axis=1) < -REVERSING_SPEED
    # The button may have been down before the first row, which only the lack of a kick shows.
    kick = np.linalg.norm(play[VELOCITY].diff().iloc[1:2])
    pressed = play.jump.diff().fillna(play.jump * (kick > LEAST_KICK)) > 0
    dodges = pressed & ~standing & (play[STICKS].abs().sum(axis=1) >= DODGE_STICK)
    return pd.DataFrame(
        {
            "driving": standing & ~sliding & ~backwards,
            "reversing": standing & ~sliding & backwards,
            "sliding": sliding,
            "in the air": ~standing,
            "boosting": ((play.boost_input > 0) & (play.boost > 0)) | (play.boost.diff(-1) > 0),
            "jump": pressed & ~dodges,
            "dodge": dodges,
        }
    )
