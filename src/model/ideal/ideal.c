// The `ideal` model: a point mass that coasts while it turns, then accelerates evenly until T.
#include "model/core/cells.h"
#include "model/core/interval.h"
#include "model/shared/required_speed.h"
#include "model/shared/tank.h"
#include "model/world/constants.h"

#define PITCH_ACCEL 12.0f // rad/s²
#define YAW_ACCEL 9.0f    // rad/s²
#define IN_LINE 1e-4f     // the sine under which a turn has no direction

// Every check is a limit on t_b, so the t_b that work form one interval.
enum {
    F_GAP = F_PRIVATE,     // uu from where the car would coast to, to the contact point
    F_BURN_SQUARED_PER_UU, // s² of burn for each uu of gap, at the most thrust allowed
    F_EARLIEST_BY_BOOST,   // a burn that starts before this empties the tank

    // For a whole t_b axis: how many of its values pass each check and all those before it.
    F_PASS_TIME,
    F_PASS_ACCEL,
    F_PASS_BOOST,
    F_PASS_TURN,
    F_PASS_ALL,
    F_FIRST_BY_BOOST, // the index of the first value that the tank allows
    F_FIRST_FEASIBLE,
};

INLINE Vec gap_vector(Cells cells) {
    return sub(get_vec(cells, F_CONTACT_X), get_vec(cells, F_COAST_X));
}

// The car spins up and down evenly about its slower axis, and holds TOP_SPIN if it gets there.
INLINE wide time_to_turn(Cells cells) {
    Vec gap = gap_vector(cells);
    wide distance = get(cells, F_GAP);
    wide up = wide_abs(dot(gap, get_vec(cells, F_ROOF_X)));
    wide right = wide_abs(dot(gap, get_vec(cells, F_RIGHT_X)));
    wide aside = wide_sqrt(up * up + right * right);
    wide angle = only(distance > 0, wide_angle(aside, dot(gap, get_vec(cells, F_NOSE_X))));
    wide slower_axis = wide_max(up * (1 / PITCH_ACCEL), right * (1 / YAW_ACCEL));
    wide per_accel = pick(aside > IN_LINE * distance, slower_axis / aside, splat(1 / PITCH_ACCEL));
    return pick(angle <= TOP_SPIN * TOP_SPIN * per_accel, 2 * wide_sqrt(angle * per_accel),
                angle * (1 / TOP_SPIN) + TOP_SPIN * per_accel);
}

INLINE wide earliest_by_turn(wide turn_time) {
    return turn_time - TURN_SLACK;
}

INLINE wide burn_time(Cells cells) {
    return get(cells, F_T) - get(cells, F_T_B);
}

static void gap(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        wide distance = length(gap_vector(cells));
        put(cells, F_GAP, only(distance >= LEAST_GAP, distance));
    }
}

static void face(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        wide distance = get(cells, F_GAP);
        put_vec(cells, F_FACE_X,
                vec_pick(distance > 0, scale(gap_vector(cells), 1 / distance),
                         get_vec(cells, F_NOSE_X)));
    }
}

static void turn_angle(const Batch *batch) {
    EACH_VECTOR (cells, batch)
        put(cells, F_TURN_ANGLE, angle_between(get_vec(cells, F_FACE_X), get_vec(cells, F_NOSE_X)));
}

static void turn_time(const Batch *batch) {
    EACH_VECTOR (cells, batch)
        put(cells, F_TURN_TIME, time_to_turn(cells));
}

static void thrust_limit(const Batch *batch) {
    EACH_VECTOR (cells, batch)
        put(cells, F_BURN_SQUARED_PER_UU, 2 / (get(cells, F_MARGIN) * get(cells, F_BOOST_ACCEL)));
}

static void tank_limit(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        wide longest = tank_seconds(get(cells, F_BOOST) + BOOST_SLACK, get(cells, F_BOOST_DRAIN));
        put(cells, F_EARLIEST_BY_BOOST, get(cells, F_T) - longest);
    }
}

static void t_b_min(const Batch *batch) {
    EACH_VECTOR (cells, batch)
        put(cells, F_T_B_MIN,
            wide_max(get(cells, F_TURN_TIME), get(cells, F_T) - get(cells, F_BURN_LIMIT)));
}

static void t_b_max(const Batch *batch) {
    EACH_VECTOR (cells, batch)
        put(cells, F_T_B_MAX,
            get(cells, F_T) - wide_sqrt(get(cells, F_GAP) * get(cells, F_BURN_SQUARED_PER_UU)));
}

static void auto_t_b(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        wide earliest = get(cells, F_T_B_MIN);
        mask works = (earliest <= get(cells, F_T_B_MAX)) & (earliest < get(cells, F_T));
        put(cells, F_T_B, pick(works, earliest, get(cells, F_TURN_TIME)));
    }
}

static void accel(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        wide burn = burn_time(cells);
        wide needed = 2 * get(cells, F_GAP) / at_least(burn * burn, TINY);
        put(cells, F_ACCEL, pick(burn > 0, needed, splat(INFINITY)));
    }
}

static void arrival_speed(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        wide burn = burn_time(cells);
        wide gain = only((burn > 0) & (get(cells, F_GAP) > 0), 2 / at_least(burn, TINY));
        Vec velocity = add_scaled(get_vec(cells, F_CAR_VX), gap_vector(cells), gain);
        velocity.z += get(cells, F_GRAVITY) * get(cells, F_T);
        put(cells, F_ARRIVAL_SPEED, length(velocity));
    }
}

static void boost_cost(const Batch *batch) {
    EACH_VECTOR (cells, batch)
        put(cells, F_BOOST_COST, get(cells, F_BOOST_DRAIN) * at_least(burn_time(cells), 0));
}

static void verdict(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        wide t_b = get(cells, F_T_B);
        mask late = t_b >= get(cells, F_T);
        put_verdict(cells,
                    reason_if(late, REASON_TIME) +
                        reason_if(~late & (t_b > get(cells, F_T_B_MAX)), REASON_ACCEL) +
                        reason_if(t_b < get(cells, F_EARLIEST_BY_BOOST), REASON_BOOST) +
                        reason_if(t_b < earliest_by_turn(get(cells, F_TURN_TIME)), REASON_TURN) +
                        reason_if(get(cells, F_IN_GOAL) > 0, REASON_ARENA));
    }
}

static void interval_limits(const Batch *batch) {
    const RisingAxis *axis = &batch->settings->interval_axis;
    EACH_VECTOR (cells, batch) {
        put(cells, F_PASS_TIME, count_under(axis, get(cells, F_T), false));
        put(cells, F_FIRST_BY_BOOST, count_under(axis, get(cells, F_EARLIEST_BY_BOOST), false));
    }
}

static void interval_verdict(const Batch *batch) {
    const RisingAxis axis = batch->settings->interval_axis;
    EACH_VECTOR (cells, batch) {
        wide first = get(cells, F_FIRST_BY_BOOST);
        wide end =
            wide_min(get(cells, F_PASS_TIME), count_under(&axis, get(cells, F_T_B_MAX), true));
        put(cells, F_PASS_ACCEL, end);
        put(cells, F_PASS_BOOST, at_least(end - first, 0));
        // Most of a map is out of reach at any t_b, and there the costly turn does not matter.
        if (any_lane(end > first)) {
            wide earliest = earliest_by_turn(time_to_turn(cells));
            first = wide_max(first, count_under(&axis, earliest, false));
        }
        put(cells, F_PASS_TURN, at_least(end - first, 0));
        put(cells, F_FIRST_FEASIBLE, first);
    }
}

static void interval_in_goal(const Batch *batch) {
    EACH_VECTOR (cells, batch)
        put(cells, F_PASS_ALL, only(get(cells, F_IN_GOAL) == 0, get(cells, F_PASS_TURN)));
}

static void path_length(const Batch *batch) {
    EACH_VECTOR (cells, batch)
        put(cells, F_PATH_LENGTH, length(sub(get_vec(cells, F_STEER_X), get_vec(cells, F_CAR_X))));
}

static void drivable(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        wide top = pick(get(cells, F_BURN_LIMIT) > 0, splat(TOP_SPEED), splat(THROTTLE_TOP_SPEED));
        put(cells, F_DRIVABLE,
            as_flag((get(cells, F_REQUIRED_SPEED) <= top) & (get(cells, F_IN_GOAL) == 0)));
    }
}

#define GAP_ENDS XYZ(F_CONTACT_X), XYZ(F_COAST_X)
#define CAR_FRAME XYZ(F_NOSE_X), XYZ(F_ROOF_X), XYZ(F_RIGHT_X)

static const Stage stages[] = {
    {gap, 0, {GAP_ENDS}, {F_GAP}},
    {face, 0, {GAP_ENDS, F_GAP, XYZ(F_NOSE_X)}, {XYZ(F_FACE_X)}},
    {turn_angle, 0, {XYZ(F_FACE_X), XYZ(F_NOSE_X)}, {F_TURN_ANGLE}},
    {turn_time, 0, {GAP_ENDS, F_GAP, CAR_FRAME}, {F_TURN_TIME}},
    {thrust_limit, 0, {F_MARGIN, F_BOOST_ACCEL}, {F_BURN_SQUARED_PER_UU}},
    {tank_limit, 0, {F_T, F_BOOST, F_BOOST_DRAIN}, {F_EARLIEST_BY_BOOST}},
    {t_b_min, 0, {F_TURN_TIME, F_T, F_BURN_LIMIT}, {F_T_B_MIN}},
    {t_b_max, 0, {F_GAP, F_T, F_BURN_SQUARED_PER_UU}, {F_T_B_MAX}},
    {auto_t_b, WHEN_T_B_AUTO, {F_T_B_MIN, F_T_B_MAX, F_T, F_TURN_TIME}, {F_T_B}},
    {accel, 0, {F_GAP, F_T, F_T_B}, {F_ACCEL}},
    {arrival_speed, 0, {GAP_ENDS, F_GAP, XYZ(F_CAR_VX), F_GRAVITY, F_T, F_T_B}, {F_ARRIVAL_SPEED}},
    {boost_cost, 0, {F_T, F_T_B, F_BOOST_DRAIN}, {F_BOOST_COST}},
    {verdict,
     0,
     {F_T, F_T_B, F_T_B_MAX, F_EARLIEST_BY_BOOST, F_TURN_TIME, F_IN_GOAL},
     {F_REASON, F_FEASIBLE}},
    {interval_limits, 0, {F_T, F_EARLIEST_BY_BOOST}, {F_PASS_TIME, F_FIRST_BY_BOOST}},
    {interval_verdict,
     0,
     {GAP_ENDS, CAR_FRAME, F_GAP, F_T_B_MAX, F_PASS_TIME, F_FIRST_BY_BOOST},
     {F_PASS_ACCEL, F_PASS_BOOST, F_PASS_TURN, F_FIRST_FEASIBLE}},
    {NULL, 0, {F_PASS_TURN}, {F_PASS_ALL}},
    {interval_in_goal, WHEN_GOALS_COUNT, {F_PASS_TURN, F_IN_GOAL}, {F_PASS_ALL}},
    {path_length, 0, {XYZ(F_STEER_X), XYZ(F_CAR_X)}, {F_PATH_LENGTH}},
    REQUIRED_SPEED_STAGE,
    {drivable, 0, {F_REQUIRED_SPEED, F_BURN_LIMIT, F_IN_GOAL}, {F_DRIVABLE}},
};
const StageList PER_ISA(ideal_stages) = STAGE_LIST(stages);

const IntervalRule PER_ISA(ideal_interval) = {
    .input = F_T_B,
    .first = F_FIRST_FEASIBLE,
    .count = F_PASS_ALL,
    .passed = {[BIT_OF_REASON_TIME] = F_PASS_TIME,
               [BIT_OF_REASON_ACCEL] = F_PASS_ACCEL,
               [BIT_OF_REASON_BOOST] = F_PASS_BOOST,
               [BIT_OF_REASON_TURN] = F_PASS_TURN,
               [BIT_OF_REASON_ARENA] = F_PASS_ALL},
};
