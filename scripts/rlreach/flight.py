"""`fly`: the flight behind one verdict of the `flown` model."""

from ctypes import POINTER, byref, c_char_p, c_double, c_float, c_int, c_size_t, c_void_p
from itertools import count, takewhile
from typing import Any

import numpy as np
import pandas as pd

from rlreach.config import Config
from rlreach.library import Handle, call, core, declare

declare("rlreach_fly", c_int, c_void_p, c_void_p, c_char_p)
declare("rlreach_flight_free", None, c_void_p)
declare("rlreach_flight_column", c_char_p, c_size_t)
declare("rlreach_flight_rows", c_size_t, c_void_p)
declare("rlreach_flight_table", POINTER(c_float), c_void_p)
declare("rlreach_flight_clear_rows", c_size_t, c_void_p)
declare("rlreach_flight_fact", c_char_p, c_void_p, c_size_t, c_void_p)
declare("rlreach_flight_verdict", c_char_p, c_void_p)
declare("rlreach_flight_arena", c_char_p, c_void_p)

COLUMNS = [name.decode() for name in takewhile(bool, map(core.rlreach_flight_column, count()))]
WHOLE_COLUMNS = ("tick", "jump", "boost_input")


def fly(**inputs: Any) -> pd.DataFrame:
    """Flies one case, and returns a row per tick: the controls, and the state before they act.

    The keywords are a config's inputs and settings, each a single value. The last row is the state
    at T. `attrs` holds the `verdict` in words, its maps, the contact point, `tolerance`,
    `arena` and `touch_tick`: the tick at which the car touches the arena, or None.
    """
    pointer = c_void_p()
    call(core.rlreach_fly, Config(inputs), byref(pointer))
    flight = Handle(pointer.value, core.rlreach_flight_free)
    shape = core.rlreach_flight_rows(flight), len(COLUMNS)
    table = np.ctypeslib.as_array(core.rlreach_flight_table(flight), shape).T
    frame = pd.DataFrame(
        {
            name: values.astype(int if name in WHOLE_COLUMNS else float)
            for name, values in zip(COLUMNS, table, strict=True)
        }
    )
    frame.attrs = _facts(flight)
    return frame


def _facts(flight: Handle) -> dict[str, Any]:
    facts: dict[str, Any] = {}
    value = c_double()
    while name := core.rlreach_flight_fact(flight, len(facts), byref(value)):
        facts[name.decode()] = value.value
    clear_rows = core.rlreach_flight_clear_rows(flight)
    return facts | {
        "feasible": bool(facts["feasible"]),
        "reason": int(facts["reason"]),
        "verdict": core.rlreach_flight_verdict(flight).decode(),
        "arena": core.rlreach_flight_arena(flight).decode(),
        "touch_tick": clear_rows if clear_rows < core.rlreach_flight_rows(flight) else None,
    }
