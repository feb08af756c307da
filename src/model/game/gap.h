// The gap between the contact point and where the jumps leave the car, and the turn towards it.
#ifndef MODEL_GAME_GAP_H
#define MODEL_GAME_GAP_H

#include "model/game/aerial_fields.h"
#include "model/game/fitted.h"
#include "model/game/lift.h"

#define LEAN_RANGE 500.0f       // uu of gap per s of flight, past which leaning seldom pays
#define SPARE_JUMP_RANGE 500.0f // more per s, if the jumps have lift to spare
#define TILT_PER_SPEED                                                                             \
    (1 / (JUMP_KICK + JUMP_HOLD_ACCEL * (LONGEST_HOLD_TICKS - SHORTEST_HOLD_TICKS) * TICK))

#define GAP XYZ(F_FACE_X), F_LIFT, F_LEANT, F_SWING, F_NEED, F_TURN_TIME

// A lift is the uu along F_UP_X that the jumps add by T.
typedef struct {
    wide least, held; // from the shortest and the longest first jump
    wide hole; // how far above that the lifts with a second start, since it cannot wait for ever
    wide most;
} Lifts;

typedef struct {
    Vec face;
    wide lift;  // of the take-off chosen
    wide leant; // uu that leaning takes off the need
    wide swing; // rad that the turn is worth, spin included
    wide need;  // uu that are left for the boost to cover
    wide turn_time;
} Gap;

// The seconds from the end of the delay until T.
INLINE wide flight_time(Cells cells) {
    return at_least(get(cells, F_T) - get(cells, F_READY), 0);
}

// Where the car is at a time from now, if it neither jumps nor burns.
INLINE Vec fall_at(Cells cells, wide T) {
    wide time = at_least(T - get(cells, F_READY), 0);
    wide from = at_least(get(cells, F_STALL_FROM) - time, 0);
    wide until = at_least(get(cells, F_STALL_UNTIL) - time, 0);
    Vec fall = add_scaled(get_vec(cells, F_START_X), get_vec(cells, F_START_VX), T);
    // The game adds each tick's gravity before it moves the car.
    fall.z += 0.5f * get(cells, F_GRAVITY) * (T * (T + TICK) + from * from - until * until);
    return fall;
}

// Writes the range of lifts that the jumps left to the car can give by T.
INLINE void put_lifts(Cells cells) {
    wide time = flight_time(cells), hop = get(cells, F_HOP), hold = get(cells, F_MOST_HOLD);
    mask twice = (get(cells, F_SECOND_UNTIL) >= get(cells, F_SECOND_FROM)) &
                 (time > get(cells, F_SECOND_FROM));
    wide least = jump_lift(hop, get(cells, F_LEAST_HOLD), time), held = jump_lift(hop, hold, time);
    wide most = held + only(twice, JUMP_KICK * (time - get(cells, F_SECOND_FROM)));
    wide latest = least + JUMP_KICK * (time - get(cells, F_SECOND_UNTIL));
    wide speed = hop + JUMP_HOLD_ACCEL * hold;
    put(cells, F_FLIGHT_TIME, time);
    put(cells, F_FREE_TURN, FREE_TURN * time / (time + HALF_FREE_TIME));
    put(cells, F_LEEWAY, get(cells, F_TOLERANCE) - get(cells, F_DOUBT) * time);
    put(cells, F_LEAST_LIFT, least);
    put(cells, F_HELD_LIFT, held);
    put(cells, F_LIFT_HOLE, only(twice, at_least(latest - held, 0)));
    put(cells, F_MOST_LIFT, most);
    put(cells, F_SPEED_PER_HELD_LIFT, speed / at_least(held, 1));
    put(cells, F_SPEED_PER_LIFT, JUMP_KICK / at_least(most - held, 1));
    put(cells, F_TILT_PER_LIFT, TILT_PER_SPEED * at_most(hold * (1 / TILTING_SECONDS), 1));
}

// The lifts with the second jump, if the car has one, or without it.
INLINE Lifts get_lifts(Cells cells, bool second) {
    return (Lifts){get(cells, F_LEAST_LIFT), get(cells, F_HELD_LIFT),
                   second ? get(cells, F_LIFT_HOLE) : splat(0),
                   get(cells, second ? F_MOST_LIFT : F_HELD_LIFT)};
}

// The lift that the jumps can give which is nearest to the one wanted.
INLINE wide nearest_lift(const Lifts *lifts, wide wanted) {
    wide lift = between(wanted, lifts->least, lifts->most), held = lifts->held, hole = lifts->hole;
    if (!any_lane(hole > 0))
        return lift;
    return pick(lift < held + 0.5f * hole, wide_min(lift, held), wide_max(lift, held + hole));
}

// The speed that the jumps add with this lift. The second gives what the first cannot.
INLINE wide jump_speed(Cells cells, wide lift) {
    wide first = wide_min(lift, get(cells, F_HELD_LIFT));
    return first * get(cells, F_SPEED_PER_HELD_LIFT) +
           (lift - first) * get(cells, F_SPEED_PER_LIFT);
}

// The car's velocity with jumps that add this speed, as if they had all happened at once.
INLINE Vec launch_velocity(Cells cells, wide speed) {
    return add_scaled(get_vec(cells, F_START_VX), get_vec(cells, F_UP_X), speed);
}

// The velocity that an upright take-off with this lift brings to the speed cap.
INLINE Vec capped_launch(Cells cells, wide lift) {
    return launch_velocity(cells, CAPPED_JUMP_SHARE * jump_speed(cells, lift));
}

// The angle from the nose to a vector of the body frame, within 0.01 rad. Every cell of a map waits
// for it, and the fitted delay needs no more.
INLINE wide rough_angle(Vec seen) {
    wide ahead = wide_abs(seen.x), aside = wide_sqrt(seen.y * seen.y + seen.z * seen.z);
    wide share = (aside - ahead) / at_least(aside + ahead, TINY);
    wide angle = PI / 4 + share * (0.9675f + (PI / 4 - 0.9675f) * share * share);
    return pick(seen.x < 0, PI - angle, angle);
}

// The time that a turn costs. It is less than the turn takes, since the car boosts before it has
// quite turned. The longer the flight, the more time there is to undo the drift that this causes.
INLINE wide turn_delay(Cells cells, wide angle) {
    wide free_turn = get(cells, F_FREE_TURN);
    wide delay =
        between(SHORT_TURN_DELAY * (angle - free_turn), SLIGHT_TURN_DELAY * (angle - SLIGHT_TURN),
                LONG_TURN_DELAY * angle + LONG_TURN_START);
    return wide_max(delay * (1 + TAKE_OFF_DELAY * get(cells, F_MOST_HOLD)),
                    get(cells, F_LEAST_DELAY));
}

// The jump pushes along the roof, which tilts as the turn starts. This is the speed that the tilt
// adds to a full double jump, towards a gap whose direction is given in the body frame.
INLINE wide tilt_speed(Vec face) {
    return BACK_TILT_SPEED * at_least(-face.x - wide_abs(face.z), 0) +
           (BANK_SPEED - BANK_LOSS * face.z) * face.y * face.y -
           face.z * (PITCH_SETBACK * face.x + PITCH_LOSS * face.z);
}

// The distance that the tilt gains. Only the part of the jump beyond a short hop is tilted, and for
// a wide gap the car jumps a little too high to get more of it.
INLINE wide tilt_distance(Cells cells, const Lifts *lifts, wide wanted, Vec face) {
    wide lift = between(wanted, lifts->least, lifts->most) - lifts->least;
    return get(cells, F_TILT_PER_LIFT) * lift * tilt_speed(face);
}

// The share of a velocity that the speed cap leaves.
INLINE wide share_under_cap(Vec velocity) {
    if (!any_lane(dot(velocity, velocity) > TOP_SPEED * TOP_SPEED))
        return splat(1);
    return TOP_SPEED / at_least(length(velocity), TOP_SPEED);
}

// Returns that share, and widens the gap by the rest.
INLINE wide cap_take_off(Vec launch, wide time, Vec *gap) {
    wide kept = share_under_cap(launch);
    *gap = vec_pick(kept < 1, add_scaled(*gap, launch, (1 - kept) * time), *gap);
    return kept;
}

// A vector of the world, in the body frame as the lead-in leaves it.
INLINE Vec in_led_frame(Cells cells, Vec world) {
    Axes axes = {get_vec(cells, F_LED_NOSE_X), get_vec(cells, F_LED_RIGHT_X),
                 get_vec(cells, F_LED_ROOF_X)};
    return to_body(&axes, world);
}

// How far the air throttle moves the car in this time.
INLINE wide throttle_reach(wide time) {
    return (0.5f * AIR_THROTTLE_ACCEL) * time * time;
}

// The gap before any jump, less what the wheels can close while they still touch.
INLINE Vec gap_after_wheels(Cells cells) {
    Vec gap = sub(get_vec(cells, F_CONTACT_X), get_vec(cells, F_FALL_X)),
        nose = get_vec(cells, F_LED_NOSE_X);
    wide most = get(cells, F_ENGINE_SPEED) * get(cells, F_FLIGHT_TIME);
    return add_scaled(gap, nose, -between(dot(gap, nose), splat(0), most));
}

// When the roof can have swung to this direction in the body frame, for the second jump.
INLINE wide leaning_press(Cells cells, Vec way, wide held_share) {
    wide chord = wide_sqrt(at_least(2 - 2 * way.z, 0));
    wide forward = way.x * way.x / at_least(flat_dot(way, way), TINY);
    wide swing = wide_sqrt(chord) * (ROLL_LEAN_TIME + PITCH_LEAN_TIME * forward) +
                 DOWN_LEAN_TIME * at_least(-way.z, 0) +
                 only(get(cells, F_HOP) > 0, splat(WHEELS_TIME));
    return wide_max(get(cells, F_SECOND_FROM) * held_share, swing);
}

// A car can turn its roof to the gap before its nose, and so aim its jumps. The burn then comes
// later and does less. This is the need of such a take-off, as one for a burn after `delay`.
INLINE wide leaning_need(Cells cells, const Lifts *lifts, wide delay) {
    Vec gap = gap_after_wheels(cells);
    wide above = dot(gap, get_vec(cells, F_UP_X));
    wide time = get(cells, F_FLIGHT_TIME), least = lifts->least;
    wide aside = wide_sqrt(at_least(dot(gap, gap) - above * above, 0));
    wide lift = between(above + LEAN_OVERJUMP * aside, least, lifts->held);
    wide speed = jump_speed(cells, lift);
    gap = add_scaled(gap, get_vec(cells, F_UP_X), -lift);
    wide kept = cap_take_off(launch_velocity(cells, CAPPED_HOLD_SHARE * speed), time, &gap);
    Vec direction = unit(gap), way = in_led_frame(cells, direction);

    wide press = leaning_press(cells, way, (lift - least) / at_least(lifts->held - least, 1));
    mask twice = (lifts->most > lifts->held) & (press < get(cells, F_SECOND_UNTIL));
    wide turn = LATE_TURN + LATE_AHEAD * way.x + LATE_BACK * at_least(-way.x, 0) +
                LATE_ASIDE * way.y * way.y - LATE_ABOVE * way.z;
    wide window =
        at_least(time - wide_max(pick(twice, press, get(cells, F_MOST_HOLD)) + turn, delay), 0);
    wide kick = only(twice, JUMP_KICK * at_least(time - press, 0));
    wide reach = kick + (lift - least) * (HOLD_PITCH * way.x * way.x + HOLD_BANK * way.y * way.y) +
                 throttle_reach(window) +
                 EARLY_THROTTLE * at_least(way.x, 0) * (time - window) * time;

    Vec launch =
        add_scaled(scale(launch_velocity(cells, CAPPED_LEAN_LIFT * speed), kept), direction,
                   CAPPED_LEAN_SHARE * wide_min(reach, length(gap)) / at_least(time, TICK));
    cap_take_off(launch, CAPPED_LEAN_TIME * time, &gap);
    wide distance = length(gap), overshoot = lifts->hole - distance - (reach - kick);
    wide need = at_least(wide_max(distance - reach, overshoot) - get(cells, F_LEEWAY), 0);
    wide ratio = at_least(time - delay, TICK) / at_least(window, TICK);
    return need * ratio * (LEAN_COST + LEAN_RUSH * (ratio - 1));
}

// What the tolerance, the tilt and the throttle leave to the boost after an upright take-off.
INLINE wide upright_need(wide outside, wide tilt, wide window) {
    wide need = at_least(outside - throttle_reach(window), 0);
    // A short burn is not worth a tilt that sets the car back, and is no cause for a large one.
    return need - between(tilt, -MOST_SETBACK * need, MOST_TILT * need);
}

// Chooses an upright take-off's jumps, and finds the gap that they leave and the turn towards it.
INLINE Gap upright_gap(Cells cells, bool second_jump) {
    Lifts lifts = get_lifts(cells, second_jump);
    Vec whole = gap_after_wheels(cells), up = get_vec(cells, F_UP_X);
    wide time = get(cells, F_FLIGHT_TIME), above = dot(whole, up),
         lift = nearest_lift(&lifts, above);
    Vec left = add_scaled(whole, up, -lift);
    mask near_cap = get(cells, F_NEAR_CAP) > 0;
    if (any_lane(near_cap))
        cap_take_off(capped_launch(cells, lift), only(near_cap, time), &left);

    Vec seen = in_led_frame(cells, left);
    wide distance = length(left), per_distance = 1 / at_least(distance, LEAST_GAP);
    mask apart = distance >= LEAST_GAP;
    wide swing = rough_angle(seen) + get(cells, F_EXTRA_SWING);
    wide delay = turn_delay(cells, swing);
    wide tilt =
        tilt_distance(cells, &lifts, above + OVERJUMP * distance, scale(seen, per_distance));
    wide need = upright_need(only(apart, at_least(distance - get(cells, F_LEEWAY), 0)), tilt,
                             at_least(time - THROTTLE_DELAY * delay, 0));

    Vec face = vec_pick(apart, scale(left, per_distance), get_vec(cells, F_NOSE_X));
    return (Gap){face, lift, splat(0), swing, need, only(need > 0, get(cells, F_READY) + delay)};
}

// Narrows an upright take-off's gap where a leaning one does better. False if no lane could.
INLINE bool lean_towards(Gap *gap, Cells cells, bool second_jump) {
    Lifts lifts = get_lifts(cells, second_jump);
    wide time = get(cells, F_FLIGHT_TIME), upright = gap->need;
    wide range = LEAN_RANGE + only(gap->lift < lifts.most, SPARE_JUMP_RANGE * time);
    mask may_lean = (upright > 0) & (upright < range * time) & (lifts.most > 0);
    if (!any_lane(may_lean))
        return false;
    wide leaning = leaning_need(cells, &lifts, gap->turn_time - get(cells, F_READY));
    gap->need = pick(may_lean, wide_min(leaning, upright), upright);
    gap->leant = upright - gap->need;
    gap->turn_time = only(gap->need > 0, gap->turn_time);
    return true;
}

// Reads GAP.
INLINE Gap get_gap(Cells cells) {
    return (Gap){get_vec(cells, F_FACE_X), get(cells, F_LIFT), get(cells, F_LEANT),
                 get(cells, F_SWING),      get(cells, F_NEED), get(cells, F_TURN_TIME)};
}

// Writes GAP.
INLINE void put_gap(Cells cells, const Gap *gap) {
    put_vec(cells, F_FACE_X, gap->face);
    put(cells, F_LIFT, gap->lift);
    put(cells, F_LEANT, gap->leant);
    put(cells, F_SWING, gap->swing);
    put(cells, F_NEED, gap->need);
    put(cells, F_TURN_TIME, gap->turn_time);
}

#endif
