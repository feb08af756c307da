"""Scores the rules of `thresholds` on the logs of plain bots, flown in RocketSim."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

import rlreach
from record.bot_logs import BOTS
from rlreach.tuning.rules import COMMON_RULES, Rule, TextbookRule, Trial
from rlreach.tuning.situations import Flags, Situations
from validate.records import read_records
from validate.table import Table

CONFIG = Path(__file__).resolve().parents[2] / "configs" / "thresholds.yaml"
SCORED = ("pd", "feathering")  # the other bots are checks, with no goal
# The most false goes, and the least share of the successes taken.
GOALS = {"The default": (0.05, 0.60), "Fitted, with height": (0.02, 0.82)}


def _goes(rule: Rule | TextbookRule | None, log: pd.DataFrame) -> Flags:
    if rule is None:
        return np.zeros(len(log), bool)
    inputs = {name: log[name].to_numpy(float) for name in log.columns.drop("reached")}
    attempts = Situations(len(log), {"model": "game", "now": 0}, inputs)
    trial = Trial(attempts, attempts.solve("turn_angle"), log["reached"].to_numpy(bool))
    return trial.says_go(rule)


def _fitted_goes(log: pd.DataFrame) -> dict[str, Flags]:
    """Each half of the log is judged by the rules that were fitted to the other half."""
    halves = log.iloc[: len(log) // 2], log.iloc[len(log) // 2 :]
    by_angle, by_height = [], []
    for unseen, seen in halves, halves[::-1]:
        tables = {"log": seen}
        report = rlreach.thresholds(model="game", tables=tables, outcome="reached", progress=False)
        by_angle.append(_goes(report.rule, unseen))
        by_height.append(_goes(report.rule_by_height, unseen))
    return {"Fitted": np.concatenate(by_angle), "Fitted, with height": np.concatenate(by_height)}


def tables(quick: bool) -> Iterator[Table]:
    """The quick table leaves out the fits, and the rules and the bot that have no goal."""
    rules: dict[str, Rule | TextbookRule | None] = {
        "The default": rlreach.thresholds(CONFIG, progress=False).rule
    }
    if not quick:
        rules["For `pilot: best`"] = rlreach.thresholds(CONFIG, pilot="best", progress=False).rule
        rules[f"`{COMMON_RULES[-1].formula()}`"] = COMMON_RULES[-1]
    table = Table("Rules on plain bots' logs", ["Bot", "Rule", "False go", "Successes taken"])
    for bot in SCORED if quick else BOTS:
        log = read_records(f"attempts_{bot}")
        worked = log["reached"].to_numpy(bool)
        goes = {name: _goes(rule, log) for name, rule in rules.items()}
        for name, go in (goes if quick else goes | _fitted_goes(log)).items():
            false_go, taken = (go & ~worked).sum() / max(go.sum(), 1), go[worked].mean()
            goal = GOALS.get(name) if bot in SCORED else None
            holds = goal is None or (false_go <= goal[0] and taken >= goal[1])
            table.add(f"`{bot}`", name, f"{false_go:.1%}", f"{taken:.1%}", meets_goal=holds)
    yield table
