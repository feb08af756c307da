"""Has `flown` settle questions of reach, with the library that is built for fitting."""

import ctypes
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

import rlreach
from fit.reach_cases import Floats, Questions
from rlreach.library import core

RANK_OF_SHOT = np.array([0, 1, 2, 3, 5, 4])  # a dodge is simpler than an aerial
AIMED_KINDS = ("drive", "goal", "clear", "posts")  # for the network that takes a direction
# The members of question.h's Description after the means, and then a flag for each finish.
MEMBERS = {"dash_time": 1, "headroom": 1, "drift": 9, "fade": 1, "least_drive": 1}
MEMBERS |= {"on_ground": 1, "able": len(RANK_OF_SHOT) - 1}
NEAREST_MISS = "drive_time"  # the map in which the fitting build gives it
BALL_ROOM = 20.0  # uu, as in errand.h
ANY_RANK = -1  # for a yes whose simplest finish was not looked for


@dataclass
class Answers:
    """What `flown` found. Its costs are NaN where it was not asked, or found nothing."""

    questions: Questions
    rank: Floats
    boost_used: Floats
    take_off: Floats
    shortfall: Floats  # uu by which the nearest play failed, and 0 for a yes


def _solve(questions: Questions, model: str, maps: list[str]) -> dict[str, Any]:
    ctypes.c_float.in_dll(core, "fits_drives").value = questions.kind == "drive"
    ctypes.c_float.in_dll(core, "near_miss").value = 0
    given = questions.settings | questions.inputs
    return rlreach.solve(model=model, maps=maps, threads=1, progress=False, **given)


def settle(questions: Questions, in_full: bool) -> Answers:
    """The simplest finish and its cost take twice as long, so only some are settled `in_full`."""
    drives = questions.kind == "drive"
    maps = ["shot"] if drives else ["shot", "boost_used", "take_off"] if in_full else ["reachable"]
    found = _solve(questions, "flown", [*maps, NEAREST_MISS])
    rank = RANK_OF_SHOT[found["shot"]] if "shot" in found else ANY_RANK * found["reachable"]
    unknown = np.full(len(rank), np.nan)
    boost_used, take_off = (
        np.where(rank > 0, found.get(name, unknown), np.nan) for name in ("boost_used", "take_off")
    )
    allowed = questions.inputs["tolerance"] if questions.settings["aim"] == "none" else BALL_ROOM
    # A miss of 0 stands for a case in which no play was tried.
    shortfall = np.where(found[NEAREST_MISS] > 0, found[NEAREST_MISS] - allowed, np.inf)
    rank = rank == 1 if drives else rank
    return Answers(questions, rank, boost_used, take_off, np.where(rank == 0, shortfall, 0))


class Examples(NamedTuple):
    """What a network is told of each case, and what `flown` found."""

    features: Any
    means: Any
    dash_time: Any
    drift: Any  # the gap to the target, the car's velocity and its fall
    fade: Any  # of the level parts of a drift
    on_ground: Any
    able: Any  # by finish, whether the car has the means for it
    time: Any
    rank: Any
    in_full: Any
    lead: Any  # s from the take-off to T, or NaN
    burn: Any  # s of boost, or NaN
    shortfall: Any

    def chosen(self, rows: Any) -> "Examples":
        return Examples(*(column[rows] for column in self))

    def padded(self, features: int) -> "Examples":
        """The same, with 0 for the features that only a larger network takes."""
        more = features - self.features.shape[1]
        return self._replace(features=np.pad(self.features, ((0, 0), (0, more))))


def description_sizes() -> tuple[int, ...]:
    """How many features the plain network takes, how many the aimed one, and how many means."""
    return tuple((ctypes.c_int * 3).in_dll(core, "description_sizes"))


def describe(questions: Questions) -> Examples:
    """Has the library describe the cases, which are as yet without answers."""
    plain, aimed, means = description_sizes()
    time = questions.inputs["T"].astype(np.float32)
    widths = {"features": aimed, "means": means} | MEMBERS
    table = np.empty((len(time), sum(widths.values())), np.float32)
    cursor = ctypes.c_void_p.in_dll(core, "descriptions")
    cursor.value = table.ctypes.data
    _solve(questions, "game", ["miss"])
    assert cursor.value == table.ctypes.data + table.nbytes
    cursor.value = None
    told = dict(zip(widths, np.hsplit(table, np.cumsum([*widths.values()])[:-1]), strict=True))
    able = told["able"] > 0
    if questions.kind == "drive":
        able[:, 1:] = False
    return Examples(
        told["features"][:, : aimed if questions.kind in AIMED_KINDS else plain],
        told["means"],
        told["dash_time"][:, 0],
        told["drift"].reshape(-1, 3, 3),
        told["fade"],
        told["on_ground"][:, 0] > 0,
        able,
        time,
        *[time] * 5,
    )


def examples_of(answers: Answers) -> Examples:
    """The cases with their answers, less those that the bounds around a network settle."""
    inputs = answers.questions.inputs
    rows = describe(answers.questions)
    drain = np.where(inputs["boost_drain"] > 0, inputs["boost_drain"], np.nan)
    lead = np.where(np.isfinite(answers.take_off), inputs["T"] - answers.take_off, np.nan)
    rows = rows._replace(
        rank=answers.rank.astype(np.int8),
        in_full=np.full(len(lead), ANY_RANK not in answers.rank),
        lead=lead.astype(np.float32),
        burn=(answers.boost_used / drain).astype(np.float32),
        shortfall=answers.shortfall.astype(np.float32),
    )
    return rows.chosen(rows.able.any(axis=1))


def joined(parts: list[Examples]) -> Examples:
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))
