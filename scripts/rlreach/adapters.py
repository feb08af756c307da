"""Turns the states of RocketSim, RLBot and RLGym into inputs, without importing any of them."""

import functools
from collections.abc import Callable, Hashable, Sequence
from itertools import chain
from math import atan2, copysign, cos, dist, hypot, nan, sin, sqrt
from typing import Any

import numpy as np

from rlreach.errors import InputError

Case = dict[str, Any]
Triple = Sequence[float]

TICK = 1 / 120  # s
LONGEST_HOLD = 0.2  # s, of the first jump
SECOND_JUMP_WINDOW = 1.25  # s after the first jump ends
NO_DEADLINE = 1000.0  # s, for a car that left its surface without jumping
DODGE_LENGTH = 114.5 * TICK  # until the pitch stick works again
SHORTEST_BURN = 0.1  # s
GRAVITY = -650.0  # uu/s²
BOOST_DRAIN = 100 / 3  # percent/s
STOPPED_SPEED = 25.0  # uu/s
RESTING_HEIGHT = 17.0  # uu
HIGHEST_ON_FLOOR = 40.0  # uu, past the reach of any body's wheels
HIGHEST_HELD_JUMP = 100.0  # uu, from the floor
JUMP_SPEED, JUMP_ACCEL = 270.0, 808.0  # of the parabola that a held jump from the floor follows

# The bodies in RLGym's order, with how far each box's length exceeds its width and its height.
# Those are the same whether or not a source counts the box's skin.
BODIES = {
    "octane": (33.8, 81.8),
    "dominus": (44.6, 96.6),
    "plank": (44.1, 99.4),
    "breakout": (51.0, 101.2),
    "hybrid": (44.8, 92.9),
    "merc": (44.0, 79.1),
}
RLGYM_BODIES = tuple(BODIES)
RLBOT_ON_GROUND, RLBOT_JUMPING = 0, 1  # of its AirState

# A demolished car is put where it reaches nothing, and keeps the names that a live one has.
DEMOLISHED = {"car_z": -10_000.0, "boost": 0.0, "on_ground": 0, "jumps": 0, "jump_time": 0.0}
# Inputs that a case holds only under a mutator.
UNMUTATED = {"gravity": GRAVITY, "boost_drain": BOOST_DRAIN}


def from_rocketsim(car_state: Any, ball_state: Any = None) -> Case:
    """The inputs for RocketSim's `CarState`, and for its `BallState` if one is given.

    Either may be a sequence, and the inputs are then arrays. `delay` and `body` are left to you.
    """
    if _is_many(car_state) or _is_many(ball_state):
        return _stack(from_rocketsim, car_state, ball_state)
    car, axes = car_state, car_state.rot_mat
    case = _place(car.pos.as_tuple(), car.vel.as_tuple(), car.ang_vel.as_tuple(), car.boost)
    _add_angles(case, axes.forward.as_tuple(), axes.up.as_tuple())
    # A state that has never been stepped claims to be on the ground wherever it is.
    on_ground = car.is_on_ground and (
        case["car_z"] < HIGHEST_ON_FLOOR or any(car.wheels_with_contact)
    )
    _add_simulated_jumps(case, car, on_ground, car.flip_rel_torque.as_tuple())
    case["boost_time"] = car.time_spent_boosting
    case["powerslide"] = car.handbrake_val
    _add_controller(case, car.last_controls)
    if car.is_demoed:
        case |= DEMOLISHED
    if (ball := ball_state) is not None:
        _add_ball(case, ball.pos.as_tuple(), ball.vel.as_tuple(), ball.ang_vel.as_tuple())
    return case


def from_rlbot(packet: Any, index: Any, *, ball: bool = True) -> Case:
    """The inputs for one player of RLBot v5's `GamePacket`, and for its first ball if it has one.

    Either may be a sequence, and the inputs are then arrays. With `ball=False` you can give a
    target of your own. `delay` is 1.
    """
    if _is_many(packet) or _is_many(index):
        return _stack(lambda one, player: from_rlbot(one, player, ball=ball), packet, index)
    players = packet.players
    if not 0 <= index < len(players):
        raise InputError(f"the packet has no player {index}; it has {len(players)}")
    player = players[index]
    physics, pressed = player.physics, player.last_input
    case = _place(*_rlbot_motion(physics), player.boost)
    angles = physics.rotation
    case["pitch"], case["yaw"], case["roll"] = angles.pitch, angles.yaw, angles.roll
    _add_rlbot_jumps(case, player)
    # A packet tells neither, so a button that is down counts as having been down for a while.
    case["boost_time"] = SHORTEST_BURN if pressed.boost else 0.0
    case["powerslide"] = float(pressed.handbrake)
    _add_controller(case, pressed)
    case["delay"] = 1
    box = player.hitbox
    body = _nearest_body(box.length, box.width, box.height)
    # A packet that was made by hand has a gravity of zero, which no mutator gives.
    _add_rules(case, body, packet.match_info.world_gravity_z or GRAVITY)
    if player.demolished_timeout > 0:
        case |= DEMOLISHED
    if ball and (balls := packet.balls):
        _add_ball(case, *_rlbot_motion(balls[0].physics))
    return case


def from_rlgym(state: Any, agent: Any, *, ball: bool = True, last_action: Any = None) -> Case:
    """The inputs for one agent of RLGym 2's `GameState`, and for its ball.

    Either may be a sequence, and the inputs are then arrays. With `ball=False` you can give a
    target of your own. `delay` is 1. A state lacks the last controls, so they are guessed unless
    `last_action` gives the engine's eight numbers: one row, or a row for each case.
    """
    if _is_many(state) or not (isinstance(agent, Hashable) and agent in state.cars):
        return _from_rlgym_many(state, agent, ball, last_action)
    car, config = state.cars[agent], state.config
    case = _place(*_rlgym_motion(car.physics), float(car.boost_amount))
    nose, _, roof = car.physics.rotation_mtx.T.tolist()
    _add_angles(case, nose, roof)
    _add_simulated_jumps(case, car, car.on_ground, car.flip_torque.tolist())
    case["boost_time"] = float(car.boost_active_time)
    case["powerslide"] = float(car.handbrake)
    action = _guess_action(case, car, nose) if last_action is None else _last_row(last_action)
    _add_controls(case, *action)
    case["delay"] = 1
    _add_rules(case, RLGYM_BODIES[car.hitbox_type], GRAVITY * config.gravity)
    if config.boost_consumption != 1:
        case["boost_drain"] = BOOST_DRAIN * config.boost_consumption
    if car.is_demoed:
        case |= DEMOLISHED
    if ball:
        _add_ball(case, *_rlgym_motion(state.ball))
    return case


# ---- What all three share


def _place(position: Triple, velocity: Triple, spin: Triple, boost: float) -> Case:
    case: Case = {"boost": boost}
    case["car_x"], case["car_y"], case["car_z"] = position
    case["car_vx"], case["car_vy"], case["car_vz"] = velocity
    case["car_wx"], case["car_wy"], case["car_wz"] = spin
    return case


def _add_ball(case: Case, position: Triple, velocity: Triple, spin: Triple) -> None:
    case["ball_x"], case["ball_y"], case["ball_z"] = position
    case["ball_vx"], case["ball_vy"], case["ball_vz"] = velocity
    case["ball_wx"], case["ball_wy"], case["ball_wz"] = spin


def _add_angles(case: Case, nose: Triple, roof: Triple) -> None:
    """Straight up a wall the yaw is only rounding, so the roll is measured to make up for it."""
    x, y, z = nose
    level, yaw = hypot(x, y), atan2(y, x)
    east, north = cos(yaw), sin(yaw)
    upright = roof[2] * level - z * (roof[0] * east + roof[1] * north)
    case["pitch"], case["yaw"] = atan2(z, level), yaw
    case["roll"] = atan2(roof[1] * east - roof[0] * north, upright)


def _add_jumps(case: Case, on_ground: bool, held: float, time_left: float) -> None:
    """`held` is 0 unless the first jump is under way, and `time_left` is 0 with no second one."""
    standing = on_ground and not held
    case["on_ground"] = 1 if standing else 0
    case["jumps"] = 2 if standing else 1 if time_left > 0 else 0
    case["jump_time"] = held
    case["jump_time_left"] = time_left


def _add_dodge(case: Case, dodged: bool, elapsed: float, forward: float, right: float) -> None:
    if dodged and elapsed < DODGE_LENGTH:
        case["dodge_time"] = max(elapsed, TICK)
        case["dodge_forward"], case["dodge_right"] = _stick(forward), _stick(right)
    else:
        case["dodge_time"] = case["dodge_forward"] = case["dodge_right"] = 0.0


def _add_simulated_jumps(case: Case, car: Any, on_ground: bool, torque: Triple) -> None:
    """RLGym's car has RocketSim's names for these."""
    dodged = car.has_flipped
    if dodged or car.has_double_jumped:
        time_left = NO_DEADLINE if on_ground else 0.0
    elif car.has_jumped:
        time_left = max(SECOND_JUMP_WINDOW - car.air_time_since_jump, 0.0)
    else:
        time_left = NO_DEADLINE
    _add_jumps(case, on_ground, _hold(car.jump_time) if car.is_jumping else 0.0, time_left)
    _add_dodge(case, dodged, car.flip_time, torque[1], -torque[0])


def _add_controller(case: Case, pressed: Any) -> None:
    """RLBot's controller has RocketSim's names."""
    sticks = pressed.throttle, pressed.steer, pressed.pitch, pressed.yaw, pressed.roll
    _add_controls(case, *sticks, pressed.jump, pressed.boost, pressed.handbrake)


def _add_controls(case: Case, *controls: float) -> None:
    throttle, steer, pitch, yaw, roll, jump, boost, handbrake = controls
    case["last_throttle"], case["last_steer"] = _stick(throttle), _stick(steer)
    case["last_pitch"], case["last_yaw"] = _stick(pitch), _stick(yaw)
    case["last_roll"] = _stick(roll)
    case["last_jump"] = 1 if jump else 0
    case["last_boost"] = 1 if boost else 0
    case["last_handbrake"] = 1 if handbrake else 0


def _add_rules(case: Case, body: str, gravity: float) -> None:
    if body != "octane":
        case["body"] = body
    if gravity != GRAVITY:
        case["gravity"] = gravity


def _stick(value: float) -> float:
    """The game takes a stick that is pushed too far as a full one."""
    return 1.0 if value > 1 else -1.0 if value < -1 else value


def _hold(seconds: float) -> float:
    return min(max(seconds, TICK), LONGEST_HOLD)


# ---- RLBot


def _rlbot_motion(physics: Any) -> tuple[Triple, Triple, Triple]:
    place, speed, spin = physics.location, physics.velocity, physics.angular_velocity
    return (place.x, place.y, place.z), (speed.x, speed.y, speed.z), (spin.x, spin.y, spin.z)


def _add_rlbot_jumps(case: Case, player: Any) -> None:
    air_state, dodged, held = int(player.air_state), player.has_dodged, 0.0
    if air_state == RLBOT_JUMPING:
        held, time_left = _rlbot_hold(case, player.dodge_timeout), SECOND_JUMP_WINDOW
    elif air_state == RLBOT_ON_GROUND:
        time_left = SECOND_JUMP_WINDOW if player.has_jumped else NO_DEADLINE
    elif dodged or player.has_double_jumped:
        time_left = 0.0
    else:
        time_left = max(player.dodge_timeout, 0.0) if player.has_jumped else NO_DEADLINE
    _add_jumps(case, air_state == RLBOT_ON_GROUND, held, time_left)
    direction = player.dodge_dir
    _add_dodge(case, dodged, player.dodge_elapsed, direction.x, direction.y)


def _rlbot_hold(case: Case, dodge_timeout: float) -> float:
    """A packet does not say for how long a jump has been held. Over the floor, the height does."""
    if case["car_z"] < HIGHEST_HELD_JUMP:
        risen = max(case["car_z"] - RESTING_HEIGHT, 0.0)
        return _hold((sqrt(JUMP_SPEED**2 + 2 * JUMP_ACCEL * risen) - JUMP_SPEED) / JUMP_ACCEL)
    if dodge_timeout > SECOND_JUMP_WINDOW:  # it includes what is left of the hold
        return _hold(SECOND_JUMP_WINDOW + LONGEST_HOLD - dodge_timeout)
    return LONGEST_HOLD / 2


@functools.lru_cache(maxsize=32)
def _nearest_body(length: float, width: float, height: float) -> str:
    if not length:  # a packet that was made by hand
        return "octane"
    return min(BODIES, key=lambda body: dist(BODIES[body], (length - width, length - height)))


# ---- RLGym


def _rlgym_motion(physics: Any) -> tuple[Triple, Triple, Triple]:
    place, speed, spin = physics.position, physics.linear_velocity, physics.angular_velocity
    return place.tolist(), speed.tolist(), spin.tolist()


def _guess_action(case: Case, car: Any, nose: Triple) -> Sequence[float]:
    """A car that rolls is taken to be driving that way, with its sticks centred."""
    speed = case["car_vx"] * nose[0] + case["car_vy"] * nose[1] + case["car_vz"] * nose[2]
    throttle = copysign(1, speed) if case["on_ground"] and abs(speed) > STOPPED_SPEED else 0.0
    return throttle, 0.0, 0.0, 0.0, 0.0, car.is_holding_jump, car.is_boosting, car.handbrake >= 1


def _last_row(action: Any) -> Sequence[float]:
    """The engine takes a row for each tick of a step, and the last one stays in force."""
    rows = np.asarray(action, float)
    if rows.shape[-1:] != (8,) or not rows.size:
        raise InputError(f"last_action needs the engine's 8 controls, not the shape {rows.shape}")
    return rows.reshape(-1, 8)[-1].tolist()


def _from_rlgym_many(states: Any, agents: Any, ball: bool, actions: Any) -> Case:
    if not _is_many(states) and not _is_many(agents):
        raise InputError(f"the state has no agent {agents!r}; it has {list(states.cars)}")

    def convert(state: Any, agent: Any, action: Any = actions) -> Case:
        return from_rlgym(state, agent, ball=ball, last_action=action)

    return _stack(convert, states, agents, *([actions] if np.ndim(actions) > 1 else []))


# ---- Sequences


def _is_many(value: object) -> bool:
    return hasattr(value, "__iter__") and not isinstance(value, str)


def _stack(convert: Callable[..., Case], *arguments: Any) -> Case:
    """Converts the sequences' items side by side. A case that lacks a ball gets NaN for it."""
    listed = [list(value) if _is_many(value) else None for value in arguments]
    lengths = sorted({len(items) for items in listed if items is not None})
    if len(lengths) > 1 or not lengths[0]:
        raise InputError(f"the sequences need one length, above zero, but have {lengths}")
    columns = [items or [one] * lengths[0] for items, one in zip(listed, arguments, strict=True)]
    cases = list(map(convert, *columns))
    bodies = {case.pop("body", "octane") for case in cases}
    names = dict.fromkeys(chain.from_iterable(cases))
    stacked: Case = {
        name: np.array([case.get(name, UNMUTATED.get(name, nan)) for case in cases], float)
        for name in names
    }
    if len(bodies) == 1:  # `body` is a setting, which one call cannot vary
        _add_rules(stacked, bodies.pop(), GRAVITY)
    return stacked
