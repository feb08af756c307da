"""`fly` and `play`: the controls behind one verdict of the `flown` model."""

from ctypes import POINTER, byref, c_char_p, c_double, c_float, c_int, c_size_t, c_void_p
from itertools import count, takewhile
from typing import Any

import numpy as np
import pandas as pd

from rlreach.config import Config
from rlreach.library import Handle, call, core, declare

declare("rlreach_fly", c_int, c_void_p, c_void_p, c_char_p)
declare("rlreach_play", c_int, c_void_p, c_void_p, c_char_p)
declare("rlreach_play_column", c_char_p, c_size_t)
declare("rlreach_play_ball", POINTER(c_float), c_void_p, c_void_p, c_void_p)
declare("rlreach_flight_free", None, c_void_p)
declare("rlreach_flight_column", c_char_p, c_size_t)
declare("rlreach_flight_rows", c_size_t, c_void_p)
declare("rlreach_flight_table", POINTER(c_float), c_void_p)
declare("rlreach_flight_clear_rows", c_size_t, c_void_p)
declare("rlreach_flight_fact", c_char_p, c_void_p, c_size_t, c_void_p)
declare("rlreach_flight_verdict", c_char_p, c_void_p)
declare("rlreach_flight_arena", c_char_p, c_void_p)

FLIGHT_COLUMNS, PLAY_COLUMNS = (
    [name.decode() for name in takewhile(bool, map(column, count()))]
    for column in (core.rlreach_flight_column, core.rlreach_play_column)
)
WHOLE_COLUMNS = ("tick", "jump", "boost_input", "handbrake")
FACT_TYPES = {"feasible": bool, "reachable": bool, "reason": int, "shot": int}


def fly(**inputs: Any) -> pd.DataFrame:
    """Flies one case, and returns a row per tick: the controls, and the state before they act.

    The keywords are a config's inputs and settings, each a single value. The last row is the state
    at T. `attrs` holds the `verdict` in words, its maps, the contact point, `tolerance`,
    `arena` and `touch_tick`: the tick at which the car touches the arena, or None.
    """
    return _record(core.rlreach_fly, FLIGHT_COLUMNS, inputs)


def play(**inputs: Any) -> pd.DataFrame:
    """Finds the play behind `reachable` for one case, or for a no the nearest play.

    The rows are those of `fly`, with `steer` and `handbrake` too. `attrs` holds the `verdict` in
    words, `reachable`, `shot`, `take_off`, `boost_used`, `hit_vx` to `hit_vz`, the target,
    `tolerance` and `arena`. With a ball it also holds `ball`, its place at each tick, and
    `hit_tick`.
    """
    return _record(core.rlreach_play, PLAY_COLUMNS, inputs)


def _record(function: Any, columns: list[str], inputs: dict[str, Any]) -> pd.DataFrame:
    pointer = c_void_p()
    call(function, Config(inputs), byref(pointer))
    flight = Handle(pointer.value, core.rlreach_flight_free)
    shape = core.rlreach_flight_rows(flight), len(columns)
    table = np.ctypeslib.as_array(core.rlreach_flight_table(flight), shape).T
    frame = pd.DataFrame(
        {
            name: values.astype(int if name in WHOLE_COLUMNS else float)
            for name, values in zip(columns, table, strict=True)
        }
    )
    frame.attrs = _facts(flight) | _ball(flight)
    return frame


def _facts(flight: Handle) -> dict[str, Any]:
    facts: dict[str, Any] = {}
    value = c_double()
    while name := core.rlreach_flight_fact(flight, len(facts), byref(value)):
        facts[name.decode()] = FACT_TYPES.get(name.decode(), float)(value.value)
    clear_rows = core.rlreach_flight_clear_rows(flight)
    return facts | {
        "verdict": core.rlreach_flight_verdict(flight).decode(),
        "arena": core.rlreach_flight_arena(flight).decode(),
        "touch_tick": clear_rows if clear_rows < core.rlreach_flight_rows(flight) else None,
    }


class BallPath(np.ndarray[Any, Any]):
    """An array that can stay in `attrs`. pandas copies those, and then compares them as a whole,
    which only works for an array that is still the same one."""

    def __deepcopy__(self, memo: object) -> "BallPath":
        return self

    def __getitem__(self, key: Any) -> Any:
        return np.asarray(self)[key]


def _ball(flight: Handle) -> dict[str, Any]:
    rows, hit_tick = c_size_t(), c_size_t()
    path = core.rlreach_play_ball(flight, byref(rows), byref(hit_tick))
    if not rows.value:
        return {}
    return {
        "ball": np.ctypeslib.as_array(path, (rows.value, 3)).astype(float).view(BallPath),
        "hit_tick": hit_tick.value if hit_tick.value < rows.value else None,
    }
