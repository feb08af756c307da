// The `game` model in the air: jump, turn, burn at full thrust, and coast on the throttle.
#include "model/core/cells.h"
#include "model/game/burn.h"
#include "model/game/lift.h"
#include "model/shared/tank.h"

#define SHORTEST_BURN (SHORTEST_BURN_TICKS * TICK)
#define LAST_DROP (0.5f * TICK) // s that a tank lasts beyond its contents, on average
#define T_B_HALVINGS 16

enum {
    // uu along the roof by T, from the lowest and the highest take-off. All between are possible.
    F_LEAST_LIFT = F_PRIVATE,
    F_MOST_LIFT,
    F_SPEED_PER_LIFT, // per s: the jump's speed for each uu of its lift
    F_TILT_PER_LIFT,  // s/uu; 0 unless the car jumps off a surface
    F_LIFT,           // uu: the lift of the take-off chosen
    F_LAUNCH_SHARE,   // the share of the take-off's velocity that the speed cap leaves
    F_NEED,           // uu that are left for the boost to cover
    F_STUCK,          // 1 if no aerial can start here
    F_SHUT_OUT,       // 1 if none can start, or none can end at the contact point
    F_BEELINE,        // uu that any path must cover
    F_TANK,           // s for which the tank gives thrust
    F_SECONDS_PAID,   // s of boost that the aerial burns, waste and detours included
};

// The range of lifts that the jumps left to the car can give by T.
static void take_offs(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        wide T = at_least(get(cells, F_T), 0), jumps = get(cells, F_JUMPS);
        mask leaps = (get(cells, F_ON_GROUND) > 0) & (jumps >= 1), twice = jumps >= 2;
        wide most = pick(leaps, first_jump_lift(T) + only(twice, second_jump_lift(T)),
                         only(jumps >= 1, JUMP_KICK * T));
        wide speed =
            pick(leaps, HELD_JUMP_SPEED + only(twice & (T > SECOND_PRESS), splat(JUMP_KICK)),
                 splat(JUMP_KICK));
        put(cells, F_LEAST_LIFT, only(leaps, wide_min(SHORT_HOP_SPEED * T, most)));
        put(cells, F_MOST_LIFT, most);
        put(cells, F_SPEED_PER_LIFT, speed / at_least(most, 1));
        put(cells, F_TILT_PER_LIFT,
            only(leaps, splat(1 / (HELD_JUMP_SPEED + JUMP_KICK - SHORT_HOP_SPEED))));
    }
}

INLINE wide nearest_lift(Cells cells, wide wanted) {
    return wide_min(wide_max(wanted, get(cells, F_LEAST_LIFT)), get(cells, F_MOST_LIFT));
}

INLINE Vec launch_velocity(Cells cells, wide lift) {
    return add_scaled(get_vec(cells, F_CAR_VX), get_vec(cells, F_ROOF_X),
                      lift * get(cells, F_SPEED_PER_LIFT));
}

// The time that a turn costs. It is less than the turn takes, since the car boosts before it has
// quite turned. The longer the flight, the more time there is to undo the drift that this causes.
INLINE wide turn_delay(wide angle, wide T) {
    wide free_turn = FREE_TURN * T / (T + HALF_FREE_TIME);
    return at_least(
        wide_min(SHORT_TURN_DELAY * (angle - free_turn), LONG_TURN_DELAY * angle + LONG_TURN_START),
        0);
}

// The jump pushes along the roof, which tilts as the turn starts. This is the speed that the tilt
// adds to a full double jump, towards a gap whose direction is given in the body frame.
INLINE wide tilt_speed(Vec face) {
    return LEAN_SPEED * at_least(-face.x - wide_abs(face.z), 0) + BANK_SPEED * face.y * face.y -
           face.z * (PITCH_SETBACK * face.x + PITCH_LOSS * face.z);
}

// The distance that the tilt gains. Only the part of the jump beyond a short hop is tilted, and for
// a wide gap the car jumps a little too high to get more of it.
INLINE wide tilt_distance(Cells cells, wide above, wide distance, Vec face) {
    wide lift = nearest_lift(cells, above + OVERJUMP * distance) - get(cells, F_LEAST_LIFT);
    return get(cells, F_TILT_PER_LIFT) * lift * tilt_speed(face);
}

// The share of the take-off's velocity that the speed cap leaves. The rest widens the gap.
INLINE wide cap_take_off(Cells cells, wide lift, Vec *gap) {
    Vec launch = launch_velocity(cells, CAPPED_JUMP_SHARE * lift);
    if (!any_lane(dot(launch, launch) > TOP_SPEED * TOP_SPEED))
        return splat(1);
    wide kept = TOP_SPEED / at_least(length(launch), TOP_SPEED);
    *gap = vec_pick(kept < 1, add_scaled(*gap, launch, (1 - kept) * get(cells, F_T)), *gap);
    return kept;
}

// Chooses the jump, and finds the gap that it leaves and the turn towards that gap.
static void gap_and_turn(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        wide T = at_least(get(cells, F_T), 0);
        Axes axes = {get_vec(cells, F_NOSE_X), get_vec(cells, F_RIGHT_X), get_vec(cells, F_ROOF_X)};
        Vec gap = sub(get_vec(cells, F_CONTACT_X), get_vec(cells, F_COAST_X));
        // The game adds each tick's gravity before it moves the car.
        gap.z -= (0.5f * TICK) * get(cells, F_GRAVITY) * T;
        wide above = dot(gap, axes.roof), lift = nearest_lift(cells, above);
        gap = add_scaled(gap, axes.roof, -lift);
        put(cells, F_LIFT, lift);
        put(cells, F_LAUNCH_SHARE, cap_take_off(cells, lift, &gap));

        Vec seen = to_body(&axes, gap);
        wide distance = length(gap), per_distance = 1 / at_least(distance, LEAST_GAP);
        mask apart = distance >= LEAST_GAP, leaps = get(cells, F_TILT_PER_LIFT) > 0;
        wide angle = only(apart, wide_angle(wide_sqrt(seen.y * seen.y + seen.z * seen.z), seen.x));
        put_vec(cells, F_FACE_X, vec_pick(apart, scale(gap, per_distance), axes.nose));
        put(cells, F_TURN_ANGLE, angle);

        wide delay = turn_delay(angle, T) * pick(leaps, splat(TAKE_OFF_DELAY), splat(1));
        wide throttling = at_least(T - delay, 0);
        wide outside = only(apart, at_least(distance - get(cells, F_TOLERANCE), 0));
        // A small gap is not worth a tilt that sets the car back.
        wide tilt = wide_max(tilt_distance(cells, above, distance, scale(seen, per_distance)),
                             -0.5f * outside);
        wide need = outside - tilt - (0.5f * AIR_THROTTLE_ACCEL) * throttling * throttling;
        put(cells, F_NEED, at_least(need, 0));
        put(cells, F_TURN_TIME, only(need > 0, delay));
    }
}

static void stuck(const Batch *batch) {
    const Arena arena = arena_of(batch->settings->arena);
    EACH_VECTOR (cells, batch) {
        mask stuck = (get(cells, F_ON_GROUND) > 0) & (get(cells, F_JUMPS) < 1);
        if (arena.bounded)
            stuck |= within(&arena, get_vec(cells, F_CAR_X), splat(0));
        put(cells, F_STUCK, as_flag(stuck));
    }
}

static void shut_out(const Batch *batch) {
    const Arena arena = arena_of(batch->settings->arena);
    EACH_VECTOR (cells, batch) {
        Vec contact = get_vec(cells, F_CONTACT_X);
        wide tolerance = get(cells, F_TOLERANCE);
        mask shut = (get(cells, F_IN_GOAL) > 0) | (get(cells, F_STUCK) > 0);
        if (arena.bounded)
            shut |= within(&arena, contact, at_least(TARGET_CLEARANCE - STANDOFF * tolerance, 0));
        put(cells, F_SHUT_OUT, as_flag(shut));
        put(cells, F_BEELINE, length(sub(contact, get_vec(cells, F_CAR_X))) - tolerance);
    }
}

// The game gives a whole tick of thrust for the last drop.
static void tank(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        wide boost = get(cells, F_BOOST);
        put(cells, F_TANK,
            tank_seconds(boost + BOOST_SLACK, get(cells, F_BOOST_DRAIN)) +
                only(boost > 0, splat(LAST_DROP)));
    }
}

// The square of the shortest window in which a burn with this acceleration covers the need.
INLINE wide least_window_squared(Cells cells, wide accel) {
    wide throttle = throttle_accel(get(cells, F_BOOST_ACCEL));
    return 2 * get(cells, F_NEED) / at_least(accel - throttle, TINY);
}

// The shortest burn that covers the need, or all the time there is.
INLINE Burn burn_from(Cells cells, wide t_b) {
    wide T = get(cells, F_T), lift = get(cells, F_LIFT), accel = get(cells, F_BOOST_ACCEL);
    wide window = at_least(T - t_b, 0), least = least_window_squared(cells, accel);
    wide lag = lift - lift * get(cells, F_SPEED_PER_LIFT) * T;
    return (Burn){
        .car = get_vec(cells, F_CAR_X),
        .start = add_scaled(get_vec(cells, F_CAR_X), get_vec(cells, F_ROOF_X), lag),
        .velocity = scale(launch_velocity(cells, lift), get(cells, F_LAUNCH_SHARE)),
        .face = get_vec(cells, F_FACE_X),
        .target = get_vec(cells, F_CONTACT_X),
        .gravity = get(cells, F_GRAVITY),
        .accel = accel,
        .tolerance = get(cells, F_TOLERANCE),
        .T = at_least(T, 0),
        .t_b = only(least > 0, at_least(wide_min(t_b, T), 0)),
        .seconds = only(least > 0, window - wide_sqrt(at_least(window * window - least, 0))),
    };
}

INLINE wide accel_needed(Cells cells, wide window) {
    wide need = get(cells, F_NEED);
    return only(need > 0, throttle_accel(get(cells, F_BOOST_ACCEL)) +
                              2 * need / at_least(window * window, TINY));
}

// The boost that is spent off line during the turn. It is most for a turn of 60°, where boosting
// early is tempting, and for a burn that fills its window.
INLINE wide seconds_wasted(wide angle, wide waited, wide seconds, wide window) {
    wide straightness = 1 - angle * (1 / PI);
    wide temptation = angle * straightness * straightness;
    wide avoidable = at_least(FULL_BURN_WASTE * temptation - at_least(waited, 0), 0);
    return SHORT_BURN_WASTE * temptation + avoidable * seconds / at_least(window, TINY);
}

typedef struct {
    wide reason, seconds_paid;
} Verdict;

// Every check of an aerial whose burn starts at t_b.
INLINE Verdict judge(Cells cells, const Arena *arena, wide t_b, wide margin) {
    wide T = get(cells, F_T), accel = get(cells, F_BOOST_ACCEL), tank = get(cells, F_TANK);
    wide window = at_least(T - t_b, 0), paid = window;
    mask late = t_b >= T;
    mask weak = ~late & (accel_needed(cells, window) > margin * accel);
    mask fast = ~late & (get(cells, F_BEELINE) > TOP_SPEED * T), shut = get(cells, F_SHUT_OUT) > 0;

    // Only a burn that arrives has a path to check, and most of a map has none.
    mask arrives = ~late & ~weak;
    if (any_lane(arrives)) {
        Burn burn = burn_from(cells, t_b);
        Hindrance cap = speed_cap_hindrance(&burn), walls = {0};
        if (arena->bounded)
            walls = arena_hindrance(&burn, arena);
        mask burns = burn.seconds > 0;
        wide wasted = seconds_wasted(get(cells, F_TURN_ANGLE), t_b - get(cells, F_TURN_TIME),
                                     burn.seconds, window);
        wide direct = only(burns, wide_min(burn.seconds + wasted, window));
        wide detour = only(burns, wide_max(cap.detour, walls.detour) / accel);
        wide flattened = wide_min(direct + detour, window);
        mask runs_dry = (direct <= tank) & (flattened > tank), by_cap = cap.detour > walls.detour;
        mask runs_late = burns & (walls.detour > accel * (window - burn.seconds));
        fast |= arrives & (cap.blocks | (runs_dry & by_cap));
        shut |= arrives & (walls.blocks | (runs_dry & ~by_cap) | runs_late);
        paid = pick(arrives, flattened, paid);
    }
    return (Verdict){reason_if(late, REASON_TIME) + reason_if(weak, REASON_ACCEL) +
                         reason_if(paid > tank, REASON_BOOST) +
                         reason_if(t_b < get(cells, F_TURN_TIME) - TURN_SLACK, REASON_TURN) +
                         reason_if(fast, REASON_SPEED) + reason_if(shut, REASON_ARENA),
                     paid};
}

static void verdict(const Batch *batch) {
    const Arena arena = arena_of(batch->settings->arena);
    EACH_VECTOR (cells, batch) {
        Verdict verdict = judge(cells, &arena, get(cells, F_T_B), get(cells, F_MARGIN));
        put_verdict(cells, verdict.reason);
        put(cells, F_SECONDS_PAID, verdict.seconds_paid);
    }
}

// Halving finds where the verdict changes, so this map cannot disagree with it. Where no t_b
// works, it is the thrust's limit if that is the cause, and otherwise minus infinity.
static void t_b_max(const Batch *batch) {
    const Arena arena = arena_of(batch->settings->arena);
    EACH_VECTOR (cells, batch) {
        wide low = get(cells, F_TURN_TIME), margin = get(cells, F_MARGIN);
        wide allowed = margin * get(cells, F_BOOST_ACCEL);
        wide high = get(cells, F_T) - wide_sqrt(least_window_squared(cells, allowed));
        wide otherwise = pick(high < low, high, splat(-INFINITY));
        mask works = judge(cells, &arena, low, margin).reason == 0;
        for (int halving = 0; halving < T_B_HALVINGS && any_lane(works); halving++) {
            wide middle = 0.5f * (low + wide_max(high, low));
            mask passes = judge(cells, &arena, middle, margin).reason == 0;
            low = pick(passes, middle, low);
            high = pick(passes, high, middle);
        }
        put(cells, F_T_B_MAX, pick(works, low, otherwise));
    }
}

static void accel(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        wide window = get(cells, F_T) - get(cells, F_T_B);
        put(cells, F_ACCEL, pick(window > 0, accel_needed(cells, window), splat(INFINITY)));
    }
}

// A burn cannot be cut short, except by the tank running dry.
INLINE wide boost_burnt(Cells cells, wide paid) {
    wide burnt = at_least(paid, SHORTEST_BURN);
    burnt = pick(paid <= get(cells, F_TANK), wide_min(burnt, get(cells, F_BURN_LIMIT)), burnt);
    return get(cells, F_BOOST_DRAIN) * only(paid > 0, burnt);
}

static void boost_cost(const Batch *batch) {
    EACH_VECTOR (cells, batch)
        put(cells, F_BOOST_COST, boost_burnt(cells, get(cells, F_SECONDS_PAID)));
}

// Plays may burn when they like and as hard as they like, so `t_b` and `margin` have no say here.
static void prompt_verdict(const Batch *batch) {
    const Arena arena = arena_of(batch->settings->arena);
    EACH_VECTOR (cells, batch) {
        Verdict verdict = judge(cells, &arena, get(cells, F_TURN_TIME), splat(1));
        put(cells, F_PROMPT_AERIAL, as_flag(verdict.reason == 0));
        put(cells, F_PROMPT_BOOST, boost_burnt(cells, verdict.seconds_paid));
    }
}

static void arrival_speed(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        Burn burn = burn_from(cells, get(cells, F_T_B));
        put(cells, F_ARRIVAL_SPEED, at_most(length(final_velocity(&burn)), TOP_SPEED));
    }
}

#define TAKE_OFFS F_LEAST_LIFT, F_MOST_LIFT, F_SPEED_PER_LIFT, F_TILT_PER_LIFT
#define BURN                                                                                       \
    F_T, F_NEED, F_BOOST_ACCEL, XYZ(F_CAR_X), XYZ(F_CAR_VX), XYZ(F_ROOF_X), F_LIFT,                \
        F_LAUNCH_SHARE, F_SPEED_PER_LIFT, XYZ(F_FACE_X), XYZ(F_CONTACT_X), F_GRAVITY, F_TOLERANCE
#define CHECKS BURN, F_TURN_ANGLE, F_TURN_TIME, F_BEELINE, F_SHUT_OUT, F_TANK

static const Stage stages[] = {
    {take_offs, 0, {F_T, F_JUMPS, F_ON_GROUND}, {TAKE_OFFS}},
    {gap_and_turn,
     0,
     {F_T, XYZ(F_NOSE_X), XYZ(F_ROOF_X), XYZ(F_RIGHT_X), XYZ(F_CONTACT_X), XYZ(F_COAST_X),
      XYZ(F_CAR_VX), F_GRAVITY, TAKE_OFFS, F_TOLERANCE},
     {XYZ(F_FACE_X), F_TURN_ANGLE, F_TURN_TIME, F_LIFT, F_LAUNCH_SHARE, F_NEED}},
    {stuck, 0, {XYZ(F_CAR_X), F_ON_GROUND, F_JUMPS}, {F_STUCK}},
    {shut_out,
     0,
     {XYZ(F_CAR_X), XYZ(F_CONTACT_X), F_TOLERANCE, F_IN_GOAL, F_STUCK},
     {F_SHUT_OUT, F_BEELINE}},
    {tank, 0, {F_BOOST, F_BOOST_DRAIN}, {F_TANK}},
    // A later burn is a longer one, so the tank sets no earliest start.
    {NULL, 0, {F_TURN_TIME}, {F_T_B_MIN}},
    {NULL, WHEN_T_B_AUTO, {F_TURN_TIME}, {F_T_B}},
    {verdict, 0, {CHECKS, F_MARGIN, F_T_B}, {F_REASON, F_FEASIBLE, F_SECONDS_PAID}},
    {t_b_max, 0, {CHECKS, F_MARGIN}, {F_T_B_MAX}},
    {accel, 0, {F_T, F_T_B, F_NEED, F_BOOST_ACCEL}, {F_ACCEL}},
    {boost_cost, 0, {F_SECONDS_PAID, F_TANK, F_BURN_LIMIT, F_BOOST_DRAIN}, {F_BOOST_COST}},
    {prompt_verdict, 0, {CHECKS, F_BURN_LIMIT, F_BOOST_DRAIN}, {F_PROMPT_AERIAL, F_PROMPT_BOOST}},
    {arrival_speed, 0, {BURN, F_T_B}, {F_ARRIVAL_SPEED}},
};
const StageList PER_ISA(game_stages) = STAGE_LIST(stages);
