"""`flown` beside RocketSim, on one core each.

RocketSim is timed at its best: one Octane in the air, a sleeping ball, and many ticks in one call,
with no Python and no pilot between them. `flown` pays for its pilot and for starting each flight.
"""

import RocketSim as rs
from timing import fastest, show

from record.simulator import empty_arena, place_car
from validate.flown import known_flights, solve_flown

ROUNDS = 15
TICK_RATE = 120
SIMULATOR_TICKS = 50_000
GOALS = {"soccar": (100, 50), "none": (0, 0)}
TUMBLING = {"car_z": 1000, "pitch": 0, "yaw": 0, "roll": 0, "boost": 100, "gravity": 0}


def compare(arena_name):
    """Each measure, with the rates of `flown` and of RocketSim."""
    cases = known_flights()[0]
    # A case that arrives was flown to its end. Its ticks count once, however many tries it took.
    arriving = cases[solve_flown(cases, arena=arena_name)["feasible"]]
    arena = empty_arena(arena_name)
    place_car(arena, TUMBLING).set_controls(rs.CarControls(pitch=1, yaw=0.5))
    stepping, flying, settling = fastest(
        lambda: arena.step(SIMULATOR_TICKS),
        lambda: solve_flown(arriving, arena=arena_name, threads=1),
        lambda: solve_flown(cases, arena=arena_name, threads=1),
        rounds=ROUNDS,
    )
    their_ticks, our_ticks = SIMULATOR_TICKS / stepping, arriving["T"].sum() * TICK_RATE / flying
    their_cases, our_cases = their_ticks / (cases["T"].mean() * TICK_RATE), len(cases) / settling
    return [
        ("million car ticks a second", our_ticks / 1e6, their_ticks / 1e6),
        ("thousand hard aerials a second", our_cases / 1e3, their_cases / 1e3),
    ]


def main():
    print("`flown` against RocketSim")
    for arena_name, goals in GOALS.items():
        for (what, ours, theirs), goal in zip(compare(arena_name), goals, strict=True):
            figure = f"{ours:.0f} against {theirs:.2f}: {ours / theirs:.0f}×"
            show(f"arena {arena_name}, {what}", figure, f"at least {goal}×" if goal else "")


if __name__ == "__main__":
    main()
