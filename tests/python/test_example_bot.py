"""The example bot plays in RocketSim, and sees it only through RLBot's packets."""

import math
from itertools import pairwise
from random import Random

import pytest
import rlbot_flatbuffers as flat
import RocketSim as rs

import striker
from program import CHECKOUT
from record.simulator import RESTING_HEIGHT, empty_arena, place_car
from test_adapters import CONTROLS, packet_of, physics_of, player_of

GOAL_LINE = 5215.5
FIRST_FRAME = 1001
TICKS = 8 * 120
LONGEST_SEARCH = striker.THINKING_TICKS - 2  # the play's first new controls need a packet before


class Match:
    """A car and a ball in the attacking half. Each answer acts a tick after its packet."""

    def __init__(self, seed, team=0):
        rng, self.side = Random(seed), 1 - 2 * team
        self.arena = empty_arena.__wrapped__("soccar")  # not the shared one, which has no ball
        yaw, speed = self.side * math.pi / 2 + rng.uniform(-0.7, 0.7), rng.uniform(0, 1200)
        start = {"car_x": rng.uniform(-1500, 1500), "car_y": self.side * rng.uniform(-500, 500)}
        start |= {"car_vx": speed * math.cos(yaw), "car_vy": speed * math.sin(yaw), "yaw": yaw}
        self.car = place_car(self.arena, start | {"car_z": RESTING_HEIGHT, "boost": 60})
        ball = rs.BallState()
        height = rng.choice([93.15, rng.uniform(200, 900)])
        ball.pos = rs.Vec(rng.uniform(-1200, 1200), self.side * rng.uniform(2000, 3000), height)
        ball.vel = rs.Vec(rng.uniform(-300, 300), rng.uniform(-200, 200), 0)
        self.arena.ball.set_state(ball)
        self.bot, self.frame, self.plans = striker.Striker(0, team), FIRST_FRAME, []

    def packet(self, phase=flat.MatchPhase.Active):
        return packet_of(
            player_of(self.car.get_state()),
            balls=[flat.BallInfo(physics_of(self.arena.ball.get_state()))],
            match_info=flat.MatchInfo(match_phase=phase, frame_num=self.frame),
        )

    def step(self, thinking=0):
        """The answer to a packet that needed a search comes `thinking` ticks late."""
        answer = self.bot.controls(self.packet())
        ticks = 1
        if self.bot.plan and self.bot.plan not in self.plans:
            self.plans.append(self.bot.plan)
            ticks += thinking
        self.arena.step(ticks)
        self.frame += ticks
        self.car.set_controls(rs.CarControls(**{name: getattr(answer, name) for name in CONTROLS}))

    def touches(self, thinking=0):
        while not self.car.get_state().ball_hit_info.is_valid and self.frame < FIRST_FRAME + TICKS:
            self.step(thinking)
        return self.car.get_state().ball_hit_info.is_valid

    def abandoned(self):
        """How many plays gave way to another before their last tick."""
        return sum(new.start < old.start + len(old.sticks) - 1 for old, new in pairwise(self.plans))

    def scores(self):
        for _ in range(TICKS):
            if abs(y := self.arena.ball.get_state().pos.y) > GOAL_LINE:
                return y * self.side > 0
            self.step()
        return False


@pytest.mark.parametrize("seed", range(6))
def test_it_scores_by_following_its_first_play(seed):
    match = Match(seed, team=seed % 2)
    assert match.touches(thinking=seed % 3 * LONGEST_SEARCH // 2)
    assert match.abandoned() == 0
    assert match.scores()


@pytest.mark.parametrize("pushed", ["car", "ball"])
def test_it_plans_again_when_either_leaves_its_path(pushed):
    match = Match(0)
    for _ in range(30):
        match.step()
    body = match.car if pushed == "car" else match.arena.ball
    state = body.get_state()
    state.pos = rs.Vec(state.pos.x + 300, state.pos.y, state.pos.z)
    body.set_state(state)
    assert match.touches()
    assert match.abandoned() == 1
    assert match.scores()


def test_it_drops_its_play_while_the_match_is_stopped():
    match = Match(0)
    match.step()
    assert match.bot.plan
    answer = match.bot.controls(match.packet(flat.MatchPhase.Replay))
    assert not match.bot.plan and not any(getattr(answer, name) for name in CONTROLS)


def test_without_a_play_it_drives_back_and_searches_only_now_and_then(monkeypatch):
    match, searches = Match(0), []
    monkeypatch.setattr(match.bot, "search", lambda case, frame: searches.append(frame))
    depths = []
    for _ in range(420):
        match.step()
        depths.append(match.car.get_state().pos.y)
    assert len(searches) == 420 // striker.RETRY_TICKS
    assert min(depths) < -1000


def test_rlbot_reads_the_toml_and_gets_the_strikers_answer():
    config = pytest.importorskip("rlbot.config", reason="RLBot v5 needs Python 3.11")
    from bot import ExampleBot

    folder = CHECKOUT / "examples/bot"
    settings = config.load_player_config(folder / "bot.toml", team=0).variety
    assert f'"{settings.agent_id}"' in (folder / settings.run_command.split()[-1]).read_text()
    bot = ExampleBot(settings.agent_id)
    bot.index = bot.team = 0
    bot.initialize()
    assert isinstance(bot.get_output(Match(0).packet()), flat.ControllerState)
    assert bot.striker.plan
