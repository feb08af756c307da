"""Finds the first shot, or else a clear, and follows that play for as long as it holds."""

import math
from typing import Any

import numpy as np
from rlbot_flatbuffers import ControllerState, GamePacket, MatchPhase

# Naming `play` loads pandas now, and not in the middle of a match.
from rlreach import from_rlbot, intercept, play

TICK_RATE = 120
HORIZON = 4 * TICK_RATE  # the furthest arrival that is tried
ARRIVAL_STEP = 12  # ticks between the arrivals that are tried
THINKING_TICKS = 12  # for which the last controls stay in force while a search runs
RETRY_TICKS = 30  # after a search that found nothing
MOST_DRIFT = 15.0  # uu, of the car or the ball from its predicted path
AIMS = [("orange", "away_from_blue"), ("blue", "away_from_orange")]  # by team, the best first
GOAL_Y = [-5120.0, 5120.0]  # uu, by team
STICKS = ["throttle", "steer", "pitch_input", "yaw_input", "roll_input"]
BUTTONS = ["jump", "boost_input", "handbrake"]

Case = dict[str, Any]


class Plan:
    """A play that starts on a given frame of the match."""

    def __init__(self, case: Case, aim: str, seconds: float, frame: int) -> None:
        rows = play(**case, aim=aim, T=seconds)
        self.start = frame
        self.sticks = rows[STICKS].to_numpy()
        self.buttons = rows[BUTTONS].to_numpy(bool)
        self.paths = {"car": rows[["x", "y", "z"]].to_numpy(), "ball": rows.attrs["ball"]}

    def holds(self, case: Case, frame: int) -> bool:
        """Whether the play has ticks left, and the car and the ball are where it expects them."""
        tick = frame - self.start
        return 0 <= tick < len(self.sticks) - 1 and all(
            math.dist(path[tick], [case[f"{who}_{axis}"] for axis in "xyz"]) <= MOST_DRIFT
            for who, path in self.paths.items()
        )

    def controls(self, frame: int) -> ControllerState:
        """The next row's controls, since RLBot applies an answer one tick after its packet."""
        row = frame - self.start + 1
        return ControllerState(*self.sticks[row].tolist(), *self.buttons[row].tolist())


class Striker:
    """The decisions of one car, packet by packet."""

    def __init__(self, index: int, team: int) -> None:
        self.index, self.team = index, team
        self.plan: Plan | None = None
        self.next_search = 0  # a frame

    def controls(self, packet: GamePacket) -> ControllerState:
        match = packet.match_info
        if match.match_phase not in (MatchPhase.Kickoff, MatchPhase.Active) or not packet.balls:
            self.plan, self.next_search = None, 0
            return ControllerState()
        case, frame = from_rlbot(packet, self.index), match.frame_num
        # A search costs milliseconds and a play needs no correction, so it is kept while it holds.
        if self.plan and not self.plan.holds(case, frame):
            self.plan, self.next_search = None, frame
        if not self.plan and frame >= self.next_search:
            self.plan, self.next_search = self.search(case, frame), frame + RETRY_TICKS
        return self.plan.controls(frame) if self.plan else self.retreat(case)

    def search(self, case: Case, frame: int) -> Plan | None:
        """The earliest play for the best aim that has one."""
        case = case | {"delay": THINKING_TICKS}
        # The arrivals are fixed on the match's clock, so a new search can keep the last one's.
        times = np.arange(ARRIVAL_STEP - frame % ARRIVAL_STEP, HORIZON, ARRIVAL_STEP) / TICK_RATE
        for aim in AIMS[self.team]:
            seconds = intercept(model="flown", aim=aim, **case, T=times)["T"]
            if not math.isnan(seconds):
                return Plan(case, aim, seconds, frame)
        return None

    def retreat(self, case: Case) -> ControllerState:
        """Drives towards a spot between the ball and the car's own goal."""
        x, y = case["ball_x"] / 2, (case["ball_y"] + GOAL_Y[self.team]) / 2
        bearing = math.atan2(y - case["car_y"], x - case["car_x"])
        turn = math.remainder(bearing - case["yaw"], math.tau)
        return ControllerState(throttle=1, steer=max(-1, min(3 * turn, 1)))
