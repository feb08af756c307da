"""The adapters, on the real objects of RocketSim, RLBot and RLGym."""

import math
import subprocess
import sys

import numpy as np
import pytest
import rlbot_flatbuffers as flat
import RocketSim as rs

import rlreach
from record.simulator import MESH_FOLDER, empty_arena, fetch_meshes, place_car

# RLGym comes with the meshes, since it asks for an old NumPy. Python skips a folder for good if
# it is missing at the first look.
fetch_meshes()
sys.path.append(str(MESH_FOLDER))

CONTROLS = ("throttle", "steer", "pitch", "yaw", "roll", "jump", "boost", "handbrake")
START = {"car_x": 500, "car_y": -2000, "car_z": 17.01, "car_vy": 900, "yaw": 1.57, "boost": 60}
RUN_UP = [(20, {"throttle": 1})]
HOP = [*RUN_UP, (6, {"jump": 1}), (6, {})]
HIGH_JUMP = [*RUN_UP, (24, {"jump": 1}), (20, {})]  # from which a dodge does not scrape the floor
# Each is some ticks of one set of controls after another.
LEAD_INS = {
    "driving": [(30, {"throttle": 1, "steer": 0.6})],
    "short burn": [*RUN_UP, (3, {"throttle": 1, "boost": 1})],
    "sliding": [*RUN_UP, (18, {"throttle": 1, "steer": -1, "handbrake": 1})],
    "first tick of a jump": [*RUN_UP, (1, {"jump": 1})],
    "held jump": [*RUN_UP, (14, {"jump": 1, "pitch": 0.5})],
    "end of a held jump": [*RUN_UP, (24, {"jump": 1})],
    "tapped jump": [*RUN_UP, (1, {"jump": 1}), (3, {})],
    "after a jump": [*HOP, (25, {"roll": 0.3})],
    "double jump": [*HOP, (20, {"jump": 1})],
    "dodge": [*HIGH_JUMP, (1, {"jump": 1, "pitch": -0.8, "yaw": 0.6}), (10, {})],
    "late in a dodge": [*HIGH_JUMP, (60, {"jump": 1, "yaw": -1})],
}


def ticks_of(lead_in):
    return [
        [held.get(name, 0) for name in CONTROLS] for count, held in lead_in for _ in range(count)
    ]


def press(car, values):
    controls = rs.CarControls()
    for name, value in zip(CONTROLS, values, strict=True):
        setattr(controls, name, bool(value) if name in CONTROLS[5:] else value)
    car.set_controls(controls)
    empty_arena("soccar").step()


def driven(lead_in, start=START):
    car = place_car(empty_arena("soccar"), start)
    for values in ticks_of(lead_in):
        press(car, values)
    return car


def play_ahead(case, height):
    """A play to a point that is near to where the car is going."""
    x, y = (case[f"car_{axis}"] + 0.8 * case[f"car_v{axis}"] for axis in "xy")
    return rlreach.play(**case, target_x=x + 60, target_y=y, target_z=height, T=0.8)


def actions_of(play):
    return play.rename(columns={"boost": "tank", "boost_input": "boost"})[
        ["throttle", "steer", "pitch_input", "yaw_input", "roll_input", *CONTROLS[5:]]
    ].to_numpy()[:-1]


def worst_drift(play, car):
    path = []
    for values in actions_of(play):
        press(car, values)
        path.append(car.get_state().pos.as_tuple())
    return np.linalg.norm(path - play[["x", "y", "z"]].to_numpy()[1:], axis=1).max()


def physics_of(state):
    angles = state.rot_mat.as_angle()
    place, speed, spin = (
        flat.Vector3(*vector.as_tuple()) for vector in (state.pos, state.vel, state.ang_vel)
    )
    return flat.Physics(place, flat.Rotator(angles.pitch, angles.yaw, angles.roll), speed, spin)


def player_of(state, **changes):
    """What RLBot's schema says that it reports of such a car."""
    air_state = flat.AirState.OnGround if state.is_on_ground else flat.AirState.InAir
    if state.is_jumping or state.is_flipping:
        air_state = flat.AirState.Jumping if state.is_jumping else flat.AirState.Dodging
    waiting = state.has_jumped and not state.is_on_ground and state.has_flip_or_jump()
    fields = {
        "physics": physics_of(state),
        "air_state": air_state,
        "dodge_timeout": 1.25 - state.air_time_since_jump if waiting else -1,
        "demolished_timeout": -1,
        "boost": state.boost,
        "last_input": flat.ControllerState(*(getattr(state.last_controls, n) for n in CONTROLS)),
        "has_jumped": state.has_jumped,
        "has_double_jumped": state.has_double_jumped,
        "has_dodged": state.has_flipped,
        "dodge_elapsed": state.flip_time,
        "dodge_dir": flat.Vector2(state.flip_rel_torque.y, -state.flip_rel_torque.x),
    }
    return flat.PlayerInfo(**fields | changes)


def packet_of(*players, **fields):
    return flat.GamePacket.unpack(flat.GamePacket(players=list(players), **fields).pack())


def moving_ball():
    ball = rs.BallState()
    ball.pos, ball.vel, ball.ang_vel = rs.Vec(100, 200, 300), rs.Vec(40, 50, 60), rs.Vec(1, 2, 3)
    return ball


@pytest.fixture(scope="module")
def engine():
    empty_arena("soccar")  # it loads the meshes
    from rlgym.rocket_league.sim import RocketSimEngine

    return RocketSimEngine()


def kickoff(engine, body=0, **config):
    from rlgym.rocket_league.state_mutators import FixedTeamSizeMutator, KickoffMutator

    state = engine.create_base_state()
    FixedTeamSizeMutator(1, 1).apply(state, {})
    KickoffMutator().apply(state, {})
    state.ball.position = np.array([-3000, 3000, 93.15], np.float32)
    car = state.cars["blue-0"]
    car.hitbox_type, car.boost_amount = body, 60
    car.physics.position = np.array([500, -2000, 17.01], np.float32)
    car.physics.linear_velocity = np.array([0, 900, 0], np.float32)
    car.physics.euler_angles = np.array([0, 1.57, 0], np.float32)
    for name, value in config.items():
        setattr(state.config, name, value)
    return engine.set_state(state, {})


def step(engine, actions):
    actions = np.array(actions, float)
    return engine.step({"blue-0": actions, "orange-0": 0 * actions}, {})


@pytest.mark.parametrize("height", [93, 260])
@pytest.mark.parametrize("name", LEAD_INS)
def test_a_play_from_rocketsims_state_follows_rocketsim(name, height):
    car = driven(LEAD_INS[name])
    assert worst_drift(play_ahead(rlreach.from_rocketsim(car.get_state()), height), car) < 3


@pytest.mark.parametrize("name", LEAD_INS)
def test_a_packet_says_what_the_state_behind_it_does(name):
    state = driven(LEAD_INS[name]).get_state()
    case = rlreach.from_rlbot(packet_of(flat.PlayerInfo(), player_of(state)), 1)
    truth = rlreach.from_rocketsim(state) | {"delay": 1}
    assert case.pop("jump_time") == pytest.approx(truth.pop("jump_time"), abs=0.5 / 120)
    for guessed in ("boost_time", "powerslide"):
        assert (case.pop(guessed) > 0) == (truth.pop(guessed) > 0)
    assert case == pytest.approx(truth, abs=1e-4)


@pytest.mark.parametrize("body", [0, 1])
@pytest.mark.parametrize("name", LEAD_INS)
def test_a_play_from_rlgyms_state_follows_its_engine(engine, name, body):
    kickoff(engine, body)
    actions = ticks_of(LEAD_INS[name])
    state = step(engine, [*actions, actions[-1]])
    case = rlreach.from_rlgym(state, "blue-0", ball=False, last_action=actions)
    play = play_ahead(case, 260)
    # The engine itself repeats the last action, which is the play's first row.
    end = step(engine, [*actions_of(play)[1:], actions[-1]]).cars["blue-0"].physics.position
    assert math.dist(end, play[["x", "y", "z"]].iloc[-1]) < 3


def test_rlgym_without_an_action_keeps_the_buttons_and_the_throttle(engine):
    kickoff(engine)
    state = step(engine, ticks_of([(40, {"throttle": 1, "boost": 1, "handbrake": 1})]))
    told = rlreach.from_rlgym(state, "blue-0", last_action=[1, 0, 0, 0, 0, 0, 1, 1])
    assert rlreach.from_rlgym(state, "blue-0") == told
    assert rlreach.from_rlgym(step(engine, ticks_of([(4, {"jump": 1})])), "blue-0")["last_jump"]


def test_jumps_run_out_only_for_a_car_that_jumped():
    high = START | {"car_z": 1900, "car_vy": 0}
    fell = driven([(170, {})], high).get_state()
    jumped = driven([(170, {})], high | {"on_ground": 0, "jumps": 1}).get_state()
    for state, jumps in ((fell, 1), (jumped, 0)):
        for case in (
            rlreach.from_rocketsim(state),
            rlreach.from_rlbot(packet_of(player_of(state)), 0),
        ):
            assert (case["on_ground"], case["jumps"]) == (0, jumps)
            assert (case["jump_time_left"] > 60) == bool(jumps)
    assert not rlreach.from_rocketsim(driven([], high).get_state())["on_ground"]


@pytest.mark.parametrize("pitch", [0.3, math.pi / 2, -math.pi / 2])
def test_the_angles_give_the_same_axes_even_straight_up(pitch):
    state = rs.CarState()
    state.rot_mat = rs.Angle(2.0, pitch, -1.1).as_rot_mat()
    case = rlreach.from_rocketsim(state)
    again = rs.Angle(case["yaw"], case["pitch"], case["roll"]).as_rot_mat()
    np.testing.assert_allclose(again.as_numpy(), state.rot_mat.as_numpy(), atol=1e-5)


def test_each_gives_the_ball_unless_told_not_to(engine):
    car, ball = driven(RUN_UP).get_state(), moving_ball()
    names = [f"ball_{kind}{axis}" for kind in ("", "v", "w") for axis in "xyz"]
    packet = packet_of(player_of(car), balls=[flat.BallInfo(physics_of(ball))])
    state = kickoff(engine)
    state.ball.position, state.ball.linear_velocity = ball.pos.as_numpy(), ball.vel.as_numpy()
    state.ball.angular_velocity = ball.ang_vel.as_numpy()
    for case in (
        rlreach.from_rocketsim(car, ball),
        rlreach.from_rlbot(packet, 0),
        rlreach.from_rlgym(state, "blue-0"),
    ):
        assert [case[name] for name in names] == [100, 200, 300, 40, 50, 60, 1, 2, 3]
    for case in (
        rlreach.from_rocketsim(car),
        rlreach.from_rlbot(packet, 0, ball=False),
        rlreach.from_rlbot(packet_of(player_of(car)), 0),
        rlreach.from_rlgym(state, "blue-0", ball=False),
    ):
        assert not case.keys() & names


@pytest.mark.parametrize("model", ["game", "flown"])
def test_a_demolished_car_reaches_nothing(engine, model):
    alive, dead = driven(RUN_UP).get_state(), driven(RUN_UP).get_state()
    dead.is_demoed = True
    packet = packet_of(player_of(alive), player_of(alive, demolished_timeout=2))
    states = kickoff(engine), kickoff(engine)
    states[1].cars["blue-0"].demo_respawn_timer = 2
    maps = ["feasible", "reachable"] if model == "flown" else ["feasible"]
    target = {"target_x": 500, "target_y": 500, "target_z": 400, "T": 3}
    for case in (
        rlreach.from_rocketsim([alive, dead]),
        rlreach.from_rlbot(packet, range(2)),
        rlreach.from_rlgym(states, "blue-0", ball=False),
    ):
        found = rlreach.solve(model=model, maps=maps, **case | {"boost_drain": 0}, **target)
        assert [found[name].tolist() for name in maps] == [[True, False]] * len(maps)


def test_bodies_and_mutators_are_named_only_where_they_differ(engine):
    car = driven(RUN_UP).get_state()
    for number, body in enumerate(["octane", "dominus", "plank", "breakout", "hybrid", "merc"]):
        box = flat.BoxShape(*rs.CarConfig(number).hitbox_size.as_tuple())
        for case in (
            rlreach.from_rlbot(packet_of(player_of(car, hitbox=box)), 0),
            rlreach.from_rlgym(kickoff(engine, number), "blue-0"),
        ):
            assert case.get("body") == (body if number else None)
            assert not case.keys() & {"gravity", "boost_drain"}
    low = packet_of(player_of(car), match_info=flat.MatchInfo(world_gravity_z=-325))
    assert rlreach.from_rlbot([low, packet_of(player_of(car))], 0)["gravity"].tolist() == [
        -325,
        -650,
    ]
    case = rlreach.from_rlgym(kickoff(engine, gravity=0.5, boost_consumption=0), "blue-0")
    assert (case["gravity"], case["boost_drain"]) == (-325, 0)


def test_sequences_give_arrays_of_the_single_cases(engine):
    cars = [driven(lead_in).get_state() for lead_in in LEAD_INS.values()]
    state, rows = kickoff(engine), np.eye(8)[:2]
    for many, singles in (
        (
            rlreach.from_rocketsim(cars, moving_ball()),
            [rlreach.from_rocketsim(car, moving_ball()) for car in cars],
        ),
        (
            rlreach.from_rlgym(state, state.cars.keys(), last_action=rows),
            [
                rlreach.from_rlgym(state, agent, last_action=row)
                for agent, row in zip(state.cars, rows, strict=True)
            ],
        ),
    ):
        assert {name: values.tolist() for name, values in many.items()} == {
            name: [case[name] for case in singles] for name in singles[0]
        }


def test_slips_are_named(engine):
    car = rs.CarState()
    for call, words in (
        (lambda: rlreach.from_rlbot(flat.GamePacket(), 0), "no player 0"),
        (lambda: rlreach.from_rlgym(kickoff(engine), "blue"), "no agent 'blue'.*blue-0"),
        (lambda: rlreach.from_rlgym(kickoff(engine), "blue-0", last_action=[17]), "8 controls"),
        (lambda: rlreach.from_rocketsim([car] * 2, [moving_ball()] * 3), r"\[2, 3\]"),
    ):
        with pytest.raises(rlreach.InputError, match=words):
            call()


def test_they_import_only_numpy():
    heavy = {"RocketSim", "rlgym", "rlbot_flatbuffers", "pandas", "matplotlib"}
    code = f"import rlreach, sys; rlreach.from_rlbot; assert not {heavy} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", code], check=True)
