"""Ball prediction on one core: many balls beside RocketSim, and one ball alone."""

import sys
from functools import partial

import numpy as np
from timing import CHECKOUT, fastest, show

import rlreach

sys.path.insert(0, str(CHECKOUT / "scripts"))
from validate.ball import BALL, PLACE, draw_balls, simulate

SECONDS, TICKS = 6, 720
EVERY_TICK = np.arange(1, TICKS + 1) / 120
ALONE = {
    "bouncing": {"ball_z": 1500, "ball_vx": 300},
    "rolling": {"ball_z": 93.15, "ball_vx": 400},
    "sliding, and up two walls": {"ball_z": 93.15, "ball_vx": 2500, "ball_vy": 1000},
}
predict = partial(rlreach.solve, model="game", maps=PLACE)


def inputs(balls):
    return dict(zip(BALL, np.ascontiguousarray(balls.T), strict=True))


balls = draw_balls(1000, np.random.default_rng(1))
print(f"{len(balls):,} balls to {SECONDS} s, on one core")
ours, theirs = fastest(
    partial(predict, T=SECONDS, threads=1, **inputs(balls)), partial(simulate, balls, TICKS, TICKS)
)
show("RocketSim", f"{theirs / len(balls) * 1e6:.0f} us a ball")
figure = f"{ours / len(balls) * 1e6:.1f} us a ball, {theirs / ours:.0f}x as fast"
show("rlreach", figure, "at least 20x")

print(f"The same balls at 60 times each, as {len(balls) * 60:,} cases")
times = EVERY_TICK[11::12]
orders = {
    "ball by ball": (np.repeat(balls, len(times), axis=0), np.tile(times, len(balls))),
    "time by time": (np.tile(balls, (len(times), 1)), np.repeat(times, len(balls))),
}
for name, (rows, T) in orders.items():
    (seconds,) = fastest(partial(predict, T=T, threads=1, **inputs(rows)))
    show(name, f"{seconds / ours:.1f}x the cost of one time")

print(f"One ball, stepped to {SECONDS} s, less the cost of a call")
for name, ball in ALONE.items():
    jobs = (partial(predict, T=T, **ball) for T in (0, SECONDS, EVERY_TICK))
    now, last, each = fastest(*jobs, rounds=500)
    last, each = ((seconds - now) * 1e6 for seconds in (last, each))
    show(name, f"{last:.1f} us, or {each:.0f} with every tick as a map")
