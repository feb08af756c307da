"""What a `game` verdict costs, as a multiple of an `ideal` one on the same grid, on one core."""

import sys
import time

import rlreach

CAR = {"car_y": -2500, "yaw_deg": 90, "speed": [0, 700, 1400]}
GRIDS = {
    "field, height and T": {
        "target_x": "-4000:4000:160",
        "target_y": "-5000:5000:160",
        "target_z": "100:2000:100",
        "T": "0.5:4:0.05",
    },
    # With a single T, no two cells share a drive.
    "field alone": {
        "target_x": "-4000:4000:8",
        "target_y": "-5000:5000:8",
        "target_z": 250,
        "T": 2.5,
    },
}
IDEAL = {"model": "ideal", "maps": ["feasible"]}
VERDICTS = {
    "aerial": ({"model": "game", "maps": ["feasible"]}, 4),
    "ground": ({"model": "game", "maps": ["drivable"]}, 15),
    "ground, aimed": ({"model": "game", "maps": ["drivable"], "aim": "orange"}, 45),
}
ROUNDS = 5


def seconds_per_cell(grid, settings):
    start = time.process_time()
    result = rlreach.sweep(threads=1, progress=False, **CAR, **grid, **settings)
    return (time.process_time() - start) / result[settings["maps"][0]].size


def main():
    print("| Grid | Verdict | Million a second | Cost against `ideal` | Limit |")
    print("|---|---|---|---|---|")
    within_limits = True
    for grid_name, grid in GRIDS.items():
        for name, (settings, limit) in VERDICTS.items():
            pairs = [
                (seconds_per_cell(grid, IDEAL), seconds_per_cell(grid, settings))
                for _ in range(ROUNDS)
            ]
            ideal, game = (min(times) for times in zip(*pairs, strict=True))
            print(f"| {grid_name} | {name} | {1e-6 / game:.0f} | {game / ideal:.1f}× | {limit}× |")
            within_limits &= game <= limit * ideal
    return 0 if within_limits else "A `game` verdict costs more than its limit."


if __name__ == "__main__":
    sys.exit(main())
