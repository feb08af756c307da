"""From a car and a ball to the first shot at goal: `intercept` beside virxerlu-rlib, on one core.

The peer reads a packet, predicts the ball for 6 s, and searches for a shot of any kind. It is timed
at its best: its packet is plain Python objects with one car, and it keeps no path for its shot.
"""

import re
import time
from functools import partial
from pathlib import Path
from random import Random
from types import SimpleNamespace

import numpy as np
import virx_erlu_rlib as peer
from timing import fastest, show

import rlreach
from record.starts import KINDS, random_start
from validate.ball import BALL, draw_balls
from validate.shots import draw_set_ups

PAIRS, BATCH, SAMPLE, ROUNDS = 500, 100_000, 2000, 3
POSTS = (800, 5120, 0), (-800, 5120, 0)
first_shot = partial(rlreach.intercept, model="game", aim="orange")


def in_attack():
    """The set-ups of the accuracy page: a car near midfield, and a ball in orange's half."""
    set_ups = draw_set_ups("orange", PAIRS)
    return [rlreach.from_rocketsim(one.start.drive().get_state(), one.ball) for one in set_ups]


def anywhere():
    """Cars on the floor, on walls, in goals and in the air, and fast balls all over the field."""
    rng = Random(0)
    return [
        random_start(rng, tuple(KINDS))[1] | dict(zip(BALL, ball, strict=True))
        for ball in draw_balls(PAIRS, np.random.default_rng(0)).tolist()
    ]


def packet_of(case):
    """What the peer reads of RLBot v4's GameTickPacket."""
    part = SimpleNamespace

    def physics(body):
        names = {"location": "", "velocity": "v", "angular_velocity": "w"}
        vectors = {
            name: part(**{axis: case[f"{body}_{kind}{axis}"] for axis in "xyz"})
            for name, kind in names.items()
        }
        return part(**vectors, rotation=part(**{n: case[n] for n in ("pitch", "yaw", "roll")}))

    car = part(
        physics=physics("car"),
        hitbox=part(length=118.0, width=84.2, height=36.2),
        hitbox_offset=part(x=13.9, y=0.0, z=20.8),
        boost=round(case["boost"]),
        is_demolished=False,
        has_wheel_contact=bool(case["on_ground"]),
        jumped=case["jumps"] < 2,
        double_jumped=case["jumps"] < 1,
    )
    unused = part(length=0.0, width=0.0, height=0.0, diameter=0.0)
    shape = part(type=1, sphere=part(diameter=182.5), box=unused, cylinder=unused)
    return part(
        game_info=part(seconds_elapsed=1.0, world_gravity_z=-650.0),
        game_ball=part(physics=physics("ball"), collision_shape=shape),
        game_cars=[car],
        num_cars=1,
    )


def peer_finds_shot(packet):
    peer.tick(packet)
    return peer.get_shot_with_target(peer.new_target(*POSTS, 0), temporary=True).found


def we_find_shot(case):
    return first_shot(**case)["T"] > 0


def time_each(search, questions):
    """By question, the seconds taken and whether there was a shot."""
    rows = []
    for question in questions:
        start = time.perf_counter()
        found = search(question)
        rows.append((time.perf_counter() - start, found))
    return np.transpose(rows)


def bench_single_pairs(cases):
    """A round takes every pair in turn, so no call repeats the last."""
    packets = [packet_of(case) for case in cases]
    rounds = [
        (time_each(we_find_shot, cases), time_each(peer_finds_shot, packets)) for _ in range(ROUNDS)
    ]
    (ours, we_found), (theirs, they_found) = np.min(rounds, axis=0)
    show("pairs with a shot", f"{we_found.mean():.0%}, and {they_found.mean():.0%} for the peer")
    median, their_median = np.median(ours) * 1e6, np.median(theirs) * 1e6
    figure = f"{median:.0f} us against {their_median:.0f}: {their_median / median:.1f}x"
    show("one pair, median", figure, ">= 3x")
    slow, their_slow = np.percentile([ours, theirs], 99, axis=1) * 1e6
    show("one pair, 99th percentile", f"{slow:.0f} us against {their_slow:.0f}", "< 1000 us")


def draw_batch(cases, count):
    """Each car meets many of the balls, and each ball is nudged, so that no path is shared."""
    random = np.random.default_rng(1)
    cars, balls = random.integers(len(cases), size=(2, count))
    columns = {}
    for name in sorted(set().union(*cases)):
        values = np.array([case.get(name, 0) for case in cases], float)
        columns[name] = values[balls if name in BALL else cars]
    columns["ball_x"] += random.uniform(-20, 20, count)
    return columns


def megabytes(entry):
    return int(re.search(rf"{entry}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1000


def run_batch(columns):
    """The seconds for each pair, and the megabytes by which the process grew at its peak."""
    Path("/proc/self/clear_refs").write_text("5")  # which resets the peak
    before = megabytes("VmRSS")
    (seconds,) = fastest(partial(first_shot, threads=1, progress=False, **columns), rounds=1)
    return seconds / len(columns["ball_x"]), megabytes("VmHWM") - before


def bench_batch(cases):
    """The peer takes one pair at a time, so its mean is that of a sample of the batch."""
    columns = draw_batch(cases, BATCH)
    sample = [packet_of({name: columns[name][i].item() for name in columns}) for i in range(SAMPLE)]
    theirs = time_each(peer_finds_shot, sample)[0].mean()
    ours, growth = run_batch(columns)
    figure = f"{ours * 1e6:.0f} us against {theirs * 1e6:.0f}: {theirs / ours:.1f}x"
    show(f"{BATCH:,} pairs, each", figure, ">= 6x")
    figure = f"{growth:.1f} MB, for an answer of {BATCH * 8 / 1e6:.1f} MB"
    show("  the memory that they add", figure, "the answer, and a workspace")


def main():
    peer.load_standard()
    for where, draw in ("in attack", in_attack), ("anywhere", anywhere):
        print(f"`intercept` against virxerlu-rlib on one core, {where}")
        cases = draw()
        bench_single_pairs(cases)
        bench_batch(cases)


if __name__ == "__main__":
    main()
