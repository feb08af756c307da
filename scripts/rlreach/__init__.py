"""What a Rocket League car can reach: `solve` lists of cases, `sweep` grids, and `plot` them."""

import importlib
from typing import TYPE_CHECKING

from rlreach.errors import Error as Error
from rlreach.errors import InputError as InputError

# Each name is imported on first use: a bot that only solves should not wait for matplotlib.
_HOMES = {
    "Reason": "reasons",
    "__version__": "library",
    "fly": "flight",
    "from_rlbot": "adapters",
    "from_rlgym": "adapters",
    "from_rocketsim": "adapters",
    "intercept": "interception",
    "open": "files",
    "play": "flight",
    "plot": "plotting.picture",
    "solve": "cases",
    "sweep": "sweeps",
    "thresholds": "tuning.study",
}

if TYPE_CHECKING:
    from rlreach.adapters import from_rlbot as from_rlbot
    from rlreach.adapters import from_rlgym as from_rlgym
    from rlreach.adapters import from_rocketsim as from_rocketsim
    from rlreach.cases import solve as solve
    from rlreach.files import open as open
    from rlreach.flight import fly as fly
    from rlreach.flight import play as play
    from rlreach.interception import intercept as intercept
    from rlreach.library import __version__ as __version__
    from rlreach.plotting.picture import plot as plot
    from rlreach.reasons import Reason as Reason
    from rlreach.sweeps import sweep as sweep
    from rlreach.tuning.study import thresholds as thresholds
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'rlreach' has no attribute {name!r}")
        globals()[name] = getattr(importlib.import_module(f"rlreach.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *_HOMES})
