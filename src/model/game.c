// The `game` model in the air: jump, turn, burn at full thrust, and coast on the throttle.
#include "model/arena.h"
#include "model/fitted.h"
#include "model/kernel.h"
#include "model/lift.h"

#define SHORTEST_BURN (SHORTEST_BURN_TICKS * TICK) // s
#define LEAST_GAP 0.01f                            // uu; anything less is rounding

enum {
    F_LEAST_LIFT = F_PRIVATE, // uu along the roof by T, from the lowest and highest take-offs
    F_MOST_LIFT,
    F_SPEED_PER_LIFT,
    F_TIPPED_TIME, // s for which tipping the jump pays off
    F_LIFT,        // the take-off chosen
    F_NEED,        // uu that are left for the boost to cover
    F_SHUT_OUT,    // 1 if the arena rules out every path
    F_BEELINE,
};

static void take_offs(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        wide T = at_least(get(cells, F_T), 0), jumps = get(cells, F_JUMPS);
        mask leaps = (get(cells, F_ON_GROUND) > 0) & (jumps >= 1), twice = jumps >= 2;
        wide most = pick(leaps, first_jump_lift(T) + only(twice, second_jump_lift(T)),
                         only(jumps >= 1, JUMP_KICK * T));
        wide speed = pick(leaps, HELD_JUMP_SPEED + only(twice, splat(JUMP_KICK)), splat(JUMP_KICK));
        put(cells, F_LEAST_LIFT, only(leaps, wide_min(SHORT_HOP_SPEED * T, most)));
        put(cells, F_MOST_LIFT, most);
        put(cells, F_SPEED_PER_LIFT, speed / at_least(most, 1));
        put(cells, F_TIPPED_TIME, only(leaps, at_least(T - HELD_JUMP_SECONDS, 0)));
    }
}

INLINE wide turn_delay(wide angle) {
    return at_least(
        wide_min(SHORT_TURN_DELAY * (angle - FREE_TURN), LONG_TURN_DELAY * angle + LONG_TURN_START),
        0);
}

static void aim(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        wide T = get(cells, F_T);
        Vec nose = get_vec(cells, F_NOSE_X), roof = get_vec(cells, F_ROOF_X);
        Vec gap = sub(get_vec(cells, F_CONTACT_X), get_vec(cells, F_COAST_X));
        gap.z -= (0.5f / TICK_RATE) * get(cells, F_GRAVITY) * T;
        wide above = dot(gap, roof);
        wide lift = wide_min(wide_max(above, get(cells, F_LEAST_LIFT)), get(cells, F_MOST_LIFT));
        gap = add_scaled(gap, roof, -lift);
        wide distance = length(gap);
        Vec face = vec_pick(distance >= LEAST_GAP, scale(gap, 1 / distance), nose);
        wide ahead = dot(face, nose), up = dot(face, roof),
             right = dot(face, get_vec(cells, F_RIGHT_X));
        wide angle = wide_angle(wide_sqrt(up * up + right * right), ahead);
        wide delay = turn_delay(angle), straight = at_least(T - delay, 0);
        wide tipped = get(cells, F_TIPPED_TIME) *
                      (ROLL_GAIN * right * right - up * (PITCH_SETBACK * ahead + PITCH_LOSS * up));
        wide excess = at_least(distance - get(cells, F_TOLERANCE), 0);
        wide need = excess - wide_max(tipped, -0.5f * excess) -
                    0.5f * AIR_THROTTLE_ACCEL * straight * straight;
        put_vec(cells, F_FACE_X, face);
        put(cells, F_TURN_ANGLE, angle);
        put(cells, F_TURN_TIME, only(need > 0, delay));
        put(cells, F_LIFT, lift);
        put(cells, F_NEED, at_least(need, 0));
    }
}

static void shut_out(const Batch *batch) {
    const Arena arena = arena_of(batch->settings->arena);
    EACH_VECTOR (cells, batch) {
        Vec car = get_vec(cells, F_CAR_X), contact = get_vec(cells, F_CONTACT_X);
        wide tolerance = get(cells, F_TOLERANCE);
        mask shut = (get(cells, F_IN_GOAL) > 0) |
                    ((get(cells, F_ON_GROUND) > 0) & (get(cells, F_JUMPS) < 1));
        if (arena.bounded)
            shut |= (arena_clearance(&arena, contact) < at_least(CAR_CLEARANCE - tolerance, 0)) |
                    (arena_clearance(&arena, car) < 0);
        put(cells, F_SHUT_OUT, as_flag(shut));
        put(cells, F_BEELINE, length(sub(contact, car)) - tolerance);
    }
}

typedef struct {
    wide window, thrust, seconds, paid;
} Burn;

INLINE wide thrust_over_throttle(wide accel) {
    return wide_max(accel - AIR_THROTTLE_ACCEL, 0.5f * accel);
}

INLINE Burn burn_from(Cells cells, wide t_b) {
    wide window = at_least(get(cells, F_T) - t_b, 0),
         thrust = thrust_over_throttle(get(cells, F_BOOST_ACCEL));
    wide need = get(cells, F_NEED);
    wide seconds =
        only(need > 0, window - wide_sqrt(at_least(window * window - 2 * need / thrust, 0)));
    wide waste = TURN_WASTE * at_most(get(cells, F_TURN_ANGLE), 1);
    return (Burn){window, thrust, seconds,
                  wide_min(seconds + waste * seconds / at_least(window, TINY), window)};
}

INLINE wide accel_needed(Cells cells, wide window) {
    wide need = get(cells, F_NEED), accel = get(cells, F_BOOST_ACCEL);
    return only(need > 0,
                accel - thrust_over_throttle(accel) + 2 * need / at_least(window * window, TINY));
}

INLINE Vec launch_velocity(Cells cells) {
    return add_scaled(get_vec(cells, F_CAR_VX), get_vec(cells, F_ROOF_X),
                      get(cells, F_LIFT) * get(cells, F_SPEED_PER_LIFT));
}

INLINE Vec final_velocity(Cells cells, const Burn *burn) {
    wide gain =
        burn->thrust * burn->seconds + only(burn->seconds > 0, AIR_THROTTLE_ACCEL * burn->window);
    Vec velocity = add_scaled(launch_velocity(cells), get_vec(cells, F_FACE_X), gain);
    velocity.z += get(cells, F_GRAVITY) * get(cells, F_T);
    return velocity;
}

INLINE mask overshoots(wide room, wide speed, wide pull, wide thrust, wide t_b, wide seconds) {
    wide at_burn = speed + pull * t_b, left = room - 0.5f * (speed + at_burn) * t_b,
         braking = -(thrust + pull);
    return (at_burn > 0) & (at_burn < braking * seconds) & (at_burn * at_burn > 2 * braking * left);
}

INLINE wide reason_at(Cells cells, const Arena *arena, wide t_b) {
    wide T = get(cells, F_T), accel = get(cells, F_BOOST_ACCEL), gravity = get(cells, F_GRAVITY);
    Burn burn = burn_from(cells, t_b);
    mask late = t_b >= T,
         weak = ~late & (accel_needed(cells, burn.window) > get(cells, F_MARGIN) * accel);
    mask fast = ~late & (get(cells, F_BEELINE) > TOP_SPEED * T), shut = get(cells, F_SHUT_OUT) > 0;
    mask planned = ~late & ~weak;
    if (any_lane(planned)) {
        wide over = at_least(length(final_velocity(cells, &burn)) - TOP_SPEED, 0);
        fast |= planned & (CAP_LOSS * over * over > accel * get(cells, F_TOLERANCE));
        if (arena->bounded) {
            Vec car = get_vec(cells, F_CAR_X), v = launch_velocity(cells),
                a = scale(get_vec(cells, F_FACE_X), accel);
            wide sx = pick(v.x < 0, splat(-1), splat(1)), sy = pick(v.y < 0, splat(-1), splat(1));
            shut |= planned &
                    (overshoots(car.z, -v.z, -gravity, -a.z, t_b, burn.seconds) |
                     overshoots(arena->ceiling - car.z, v.z, gravity, a.z, t_b, burn.seconds) |
                     overshoots(arena->side - sx * car.x, sx * v.x, splat(0), sx * a.x, t_b,
                                burn.seconds) |
                     overshoots(arena->back - sy * car.y, sy * v.y, splat(0), sy * a.y, t_b,
                                burn.seconds));
        }
    }
    return reason_if(late, REASON_TIME) + reason_if(weak, REASON_ACCEL) +
           reason_if(burn.paid * get(cells, F_BOOST_DRAIN) > get(cells, F_BOOST) + BOOST_SLACK,
                     REASON_BOOST) +
           reason_if(t_b < get(cells, F_TURN_TIME) - TURN_SLACK, REASON_TURN) +
           reason_if(fast, REASON_SPEED) + reason_if(shut, REASON_ARENA);
}

static void verdict(const Batch *batch) {
    const Arena arena = arena_of(batch->settings->arena);
    EACH_VECTOR (cells, batch)
        put_verdict(cells, reason_at(cells, &arena, get(cells, F_T_B)));
}

static void t_b_max(const Batch *batch) {
    const Arena arena = arena_of(batch->settings->arena);
    EACH_VECTOR (cells, batch) {
        wide low = get(cells, F_TURN_TIME), high = get(cells, F_T);
        mask works = reason_at(cells, &arena, low) == 0;
        for (int i = 0; i < 18 && any_lane(works); i++) {
            wide middle = 0.5f * (low + high);
            mask passes = reason_at(cells, &arena, middle) == 0;
            low = pick(passes, middle, low);
            high = pick(passes, high, middle);
        }
        put(cells, F_T_B_MAX, pick(works, low, splat(-INFINITY)));
    }
}

static void accel(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        wide window = get(cells, F_T) - get(cells, F_T_B);
        put(cells, F_ACCEL, pick(window > 0, accel_needed(cells, window), splat(INFINITY)));
    }
}

static void boost_cost(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        wide paid = burn_from(cells, get(cells, F_T_B)).paid, tank = get(cells, F_BURN_LIMIT);
        wide least = pick(paid <= tank, at_most(tank, SHORTEST_BURN), splat(SHORTEST_BURN));
        put(cells, F_BOOST_COST, get(cells, F_BOOST_DRAIN) * only(paid > 0, wide_max(paid, least)));
    }
}

static void arrival_speed(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        Burn burn = burn_from(cells, get(cells, F_T_B));
        put(cells, F_ARRIVAL_SPEED, length(final_velocity(cells, &burn)));
    }
}

#define BURN F_T, F_NEED, F_BOOST_ACCEL, F_TURN_ANGLE
#define MOTION XYZ(F_CAR_VX), XYZ(F_ROOF_X), F_LIFT, F_SPEED_PER_LIFT, XYZ(F_FACE_X), F_GRAVITY
#define CHECKS                                                                                     \
    BURN, MOTION, XYZ(F_CAR_X), F_MARGIN, F_BEELINE, F_SHUT_OUT, F_TOLERANCE, F_BOOST,             \
        F_BOOST_DRAIN, F_TURN_TIME

static const Stage stages[] = {
    {take_offs,
     0,
     {F_T, F_JUMPS, F_ON_GROUND},
     {F_LEAST_LIFT, F_MOST_LIFT, F_SPEED_PER_LIFT, F_TIPPED_TIME}},
    {aim,
     0,
     {F_T, XYZ(F_NOSE_X), XYZ(F_ROOF_X), XYZ(F_RIGHT_X), XYZ(F_CONTACT_X), XYZ(F_COAST_X),
      F_GRAVITY, F_LEAST_LIFT, F_MOST_LIFT, F_TIPPED_TIME, F_TOLERANCE},
     {XYZ(F_FACE_X), F_TURN_ANGLE, F_TURN_TIME, F_LIFT, F_NEED}},
    {shut_out,
     0,
     {XYZ(F_CAR_X), XYZ(F_CONTACT_X), F_TOLERANCE, F_IN_GOAL, F_ON_GROUND, F_JUMPS},
     {F_SHUT_OUT, F_BEELINE}},
    {NULL, 0, {F_TURN_TIME}, {F_T_B_MIN}},
    {NULL, WHEN_T_B_AUTO, {F_TURN_TIME}, {F_T_B}},
    {t_b_max, 0, {CHECKS}, {F_T_B_MAX}},
    {accel, 0, {F_T, F_T_B, F_NEED, F_BOOST_ACCEL}, {F_ACCEL}},
    {boost_cost, 0, {BURN, F_T_B, F_BURN_LIMIT, F_BOOST_DRAIN}, {F_BOOST_COST}},
    {arrival_speed, 0, {BURN, MOTION, F_T_B}, {F_ARRIVAL_SPEED}},
    {verdict, 0, {CHECKS, F_T_B}, {F_REASON, F_FEASIBLE}},
};
const StageList PER_ISA(game_stages) = STAGE_LIST(stages);
