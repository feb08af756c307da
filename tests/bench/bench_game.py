"""What a `game` verdict costs, as a multiple of an `ideal` one on the same grid, on one core."""

from functools import partial

from timing import fastest, show

import rlreach

CAR = {"car_y": -2500, "yaw_deg": 90, "speed": [0, 700, 1400]}
GRIDS = {
    "the field, height and T": {
        "target_x": "-4000:4000:160",
        "target_y": "-5000:5000:160",
        "target_z": "100:2000:100",
        "T": "0.5:4:0.05",
    },
    # With a single T, no two cells share a run of the network.
    "the field alone": {
        "target_x": "-4000:4000:8",
        "target_y": "-5000:5000:8",
        "target_z": 250,
        "T": 2.5,
    },
}
IDEAL = {"model": "ideal", "maps": ["feasible"]}
VERDICTS = {
    "aerial": ({"model": "game", "maps": ["feasible"]}, 4),
    "play": ({"model": "game", "maps": ["reachable"]}, None),
    "shot": ({"model": "game", "maps": ["reachable"], "aim": "orange"}, None),
}


def sweep(grid, settings):
    return rlreach.sweep(threads=1, progress=False, **CAR, **grid, **settings)


for grid_name, grid in GRIDS.items():
    cells = sweep(grid, IDEAL).feasible.size
    print(f"`game` against `ideal` on one core, over {grid_name} ({cells:,} cells)")
    for name, (settings, limit) in VERDICTS.items():
        ideal, game = fastest(partial(sweep, grid, IDEAL), partial(sweep, grid, settings))
        figure = f"{game / ideal:.1f}x the cost, {cells / game / 1e6:.0f} million a second"
        show(f"{name} verdict", figure, f"at most {limit}x" if limit else "")
