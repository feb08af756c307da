// The `game` model in the air: jump, turn, burn at full thrust, and coast on the throttle.
#include "model/game/course.h"
#include "model/game/lead_in.h"
#include "model/game/packing.h"

#define SHORTEST_BURN (SHORTEST_BURN_TICKS * TICK)
#define LAST_DROP (0.5f * TICK) // s that a tank lasts beyond its contents, on average
#define T_B_HALVINGS 16

#define LEAD_IN                                                                                    \
    F_READY, XYZ(F_START_X), XYZ(F_START_VX), XYZ(F_UP_X), LED_AXES, F_EXTRA_SWING, F_DOUBT,       \
        F_LEAST_DELAY, JUMPS, F_STALL_FROM, F_STALL_UNTIL, F_ENGINE_SPEED, F_SECONDS_SPENT,        \
        F_NEAR_CAP, F_NEAR_SURFACE, F_STUCK
#define LED_AXES XYZ(F_LED_NOSE_X), XYZ(F_LED_RIGHT_X), XYZ(F_LED_ROOF_X)
#define JUMPS F_HOP, F_LEAST_HOLD, F_MOST_HOLD, F_SECOND_FROM, F_SECOND_UNTIL
#define LIFTS                                                                                      \
    F_FLIGHT_TIME, F_LEEWAY, F_FREE_TURN, F_LEAST_LIFT, F_HELD_LIFT, F_LIFT_HOLE, F_MOST_LIFT,     \
        F_SPEED_PER_LIFT, F_SPEED_PER_HELD_LIFT, F_TILT_PER_LIFT
#define BURN                                                                                       \
    F_T, F_HELD_LIFT, F_SPEED_PER_LIFT, F_SPEED_PER_HELD_LIFT, F_BOOST_ACCEL, XYZ(F_CAR_X),        \
        XYZ(F_START_X), XYZ(F_START_VX), XYZ(F_UP_X), XYZ(F_CONTACT_X), F_GRAVITY, F_TOLERANCE
#define CHECKS BURN, OPENING, GAP, F_BEELINE, F_SHUT_OUT, F_TANK
#define COURSE                                                                                     \
    BURN, OPENING, F_LEEWAY, F_NEAR_CAP, F_SHUT_OUT, LED_AXES, XYZ(F_FALL_X), F_EXTRA_SWING,       \
        F_ENGINE_SPEED, JUMPS, F_FLIGHT_TIME, F_FREE_TURN, F_LEAST_LIFT, F_LIFT_HOLE, F_MOST_LIFT, \
        F_TILT_PER_LIFT
#define COSTS F_SECONDS_SPENT, F_BURN_LIMIT, F_BOOST_DRAIN

static void simulated_lead_in(const Batch *batch) {
    const World world = world_of(batch->settings);
    EACH_VECTOR (cells, batch) {
        LeadIn lead;
        begin_lead_in(&lead, cells, &world);
        simulate_lead_in(&lead, &world, batch->settings->driven);
        put_lead_in(cells, &lead, &world.arena);
    }
}

static void lead_in(const Batch *batch) {
    static const Stage simulated = {simulated_lead_in, 0, {START_INPUTS}, {LEAD_IN}};
    const World world = world_of(batch->settings);
    Packing unusual = {batch, &simulated};
    EACH_VECTOR (cells, batch) {
        LeadIn lead;
        mask lanes = begin_lead_in(&lead, cells, &world);
        put_lead_in(cells, &lead, &world.arena);
        pack(&unusual, cells, lanes);
    }
    finish_packing(&unusual);
}

// The same for a car that nothing can make burn, so that the boost's axes stay out of the gap.
static void dry_lead_in(const Batch *batch) {
    static const float zeros[MAX_LANES];
    Batch dry = *batch;
    dry.in[F_BOOST] = dry.in[F_BOOST_ACCEL] = dry.in[F_BOOST_DRAIN] = (Operand){zeros, 0};
    lead_in(&dry);
}

static void fall(const Batch *batch) {
    EACH_VECTOR (cells, batch)
        put_vec(cells, F_FALL_X, fall_at(cells, at_least(get(cells, F_T), 0)));
}

static void lifts(const Batch *batch) {
    EACH_VECTOR (cells, batch)
        put_lifts(cells);
}

static void careful_course(const Batch *batch) {
    const Arena arena = arena_of(batch->settings->arena);
    EACH_VECTOR (cells, batch) {
        Gap gap = upright_gap(cells, true);
        lean_towards(&gap, cells, true);
        put_gap(cells, &gap);
        put_course(cells, &arena, false);
    }
}

// Short loops run faster than one long one, so each reads what the last wrote. The few cells that
// come near a surface are then done again with care.
static void course(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        Gap gap = upright_gap(cells, true);
        put_gap(cells, &gap);
    }
    static const FieldId written[] = {GAP, PROMPT_PATH};
    Batch again = *batch;
    for (size_t i = 0; i < sizeof written / sizeof *written; i++)
        again.in[written[i]] = (Operand){batch->out[written[i]], SIZE_MAX};
    const Arena arena = arena_of(batch->settings->arena);
    EACH_VECTOR (cells, &again) {
        Gap gap = get_gap(cells);
        if (lean_towards(&gap, cells, true))
            put_gap(cells, &gap);
    }
    static const Stage careful = {careful_course, 0, {COURSE}, {GAP, PROMPT_PATH}};
    Packing near_surface = {batch, &careful};
    EACH_VECTOR (cells, &again) {
        put_course(cells, &arena, true);
        Path path = get_prompt_path(cells);
        pack(&near_surface, cells, has_fault(&path, OPENING_DUE));
    }
    finish_packing(&near_surface);
}

static void turn_angle(const Batch *batch) {
    EACH_VECTOR (cells, batch)
        put(cells, F_TURN_ANGLE, angle_between(get_vec(cells, F_NOSE_X), get_vec(cells, F_FACE_X)));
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
    }
}

static void beeline(const Batch *batch) {
    EACH_VECTOR (cells, batch)
        put(cells, F_BEELINE,
            length(sub(get_vec(cells, F_CONTACT_X), get_vec(cells, F_CAR_X))) -
                get(cells, F_TOLERANCE));
}

// The game gives a whole tick of thrust for the last drop.
static void tank(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        wide drain = get(cells, F_BOOST_DRAIN);
        wide boost = at_least(get(cells, F_BOOST) - drain * get(cells, F_SECONDS_SPENT), 0);
        put(cells, F_TANK,
            tank_seconds(boost + BOOST_SLACK, drain) + only(boost > BOOST_SLACK, splat(LAST_DROP)));
    }
}

INLINE void put_judged(Cells cells, Verdict verdict) {
    put_verdict(cells, verdict.reason);
    put(cells, F_SECONDS_PAID, verdict.seconds_paid);
}

static void verdict(const Batch *batch) {
    const Arena arena = arena_of(batch->settings->arena);
    EACH_VECTOR (cells, batch)
        put_judged(cells, judge(cells, &arena, get(cells, F_T_B), get(cells, F_MARGIN)));
}

// Only a margin over 1 lets a burn arrive whose path has not been followed yet.
static void auto_verdict(const Batch *batch) {
    mask generous = {0};
    EACH_VECTOR (cells, batch) {
        put_judged(cells, judge_prompt(cells, get(cells, F_MARGIN)));
        generous |= get(cells, F_MARGIN) > 1;
    }
    if (any_lane(generous))
        verdict(batch);
}

// The last t_b at which the thrust is enough.
INLINE wide thrust_limit(Cells cells) {
    wide allowed = get(cells, F_MARGIN) * get(cells, F_BOOST_ACCEL);
    return get(cells, F_T) - wide_sqrt(least_window_squared(cells, get(cells, F_NEED), allowed));
}

// Halving finds where the verdict changes, so `t_b_max` cannot disagree with it.
INLINE wide last_feasible_t_b(Cells cells, const Arena *arena) {
    Gap gap = get_gap(cells);
    Burn burn = untimed_burn(cells, &gap);
    wide low = gap.turn_time, high = thrust_limit(cells), margin = get(cells, F_MARGIN);
    for (int halving = 0; halving < T_B_HALVINGS; halving++) {
        wide middle = 0.5f * (low + wide_max(high, low));
        mask arrives = burn_arrives(cells, gap.need, middle, margin);
        Path path = follow_burn(cells, burn, arena, &gap, middle, arrives, false);
        mask passes = judge_path(cells, middle, arrives, &path).reason == 0;
        low = pick(passes, middle, low);
        high = pick(passes, high, middle);
    }
    return low;
}

static void halve(const Batch *batch) {
    const Arena arena = arena_of(batch->settings->arena);
    EACH_VECTOR (cells, batch)
        put(cells, F_T_B_MAX, last_feasible_t_b(cells, &arena));
}

// Where no t_b works, it is the thrust's limit if that is the cause, and otherwise minus infinity.
// The other cells are packed into full vectors, since halving is dear.
static void t_b_max(const Batch *batch) {
    const Arena arena = arena_of(batch->settings->arena);
    static const Stage halving = {halve, 0, {CHECKS, F_MARGIN}, {F_T_B_MAX}};
    Packing feasible = {batch, &halving};
    EACH_VECTOR (cells, batch) {
        wide first = get(cells, F_TURN_TIME), limit = thrust_limit(cells);
        put(cells, F_T_B_MAX, pick(limit < first, limit, splat(-INFINITY)));
        pack(&feasible, cells, judge(cells, &arena, first, get(cells, F_MARGIN)).reason == 0);
    }
    finish_packing(&feasible);
}

static void accel(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        wide window = get(cells, F_T) - get(cells, F_T_B);
        put(cells, F_ACCEL,
            pick(window > 0, accel_needed(cells, get(cells, F_NEED), window), splat(INFINITY)));
    }
}

// A burn cannot be cut short, except by the tank running dry.
INLINE wide boost_burnt(Cells cells, wide paid) {
    wide spent = get(cells, F_SECONDS_SPENT);
    wide burnt = spent + only((paid > 0) & (spent == 0), at_least(SHORTEST_BURN - paid, 0)) + paid;
    burnt = pick(paid <= get(cells, F_TANK), wide_min(burnt, get(cells, F_BURN_LIMIT)), burnt);
    return get(cells, F_BOOST_DRAIN) * burnt;
}

static void boost_cost(const Batch *batch) {
    EACH_VECTOR (cells, batch)
        put(cells, F_BOOST_COST, boost_burnt(cells, get(cells, F_SECONDS_PAID)));
}

// Plays may burn when they like and as hard as they like, so `t_b` and `margin` have no say here.
static void prompt_verdict(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        Verdict verdict = judge_prompt(cells, splat(1));
        put(cells, F_PROMPT_AERIAL, as_flag(verdict.reason == 0));
        put(cells, F_PROMPT_BOOST, boost_burnt(cells, verdict.seconds_paid));
    }
}

static void arrival_speed(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        Gap gap = get_gap(cells);
        Burn burn = untimed_burn(cells, &gap);
        time_burn(&burn, get(cells, F_T_B));
        put(cells, F_ARRIVAL_SPEED, at_most(length(final_velocity(&burn)), TOP_SPEED));
    }
}

static const Stage stages[] = {
    {dry_lead_in, 0, {START_STATE, F_GRAVITY}, {LEAD_IN}},
    {lead_in, WHEN_BURN_MAY_BE_FORCED, {START_INPUTS}, {LEAD_IN}},
    {fall,
     0,
     {F_T, F_READY, XYZ(F_START_X), XYZ(F_START_VX), F_STALL_FROM, F_STALL_UNTIL, F_GRAVITY},
     {XYZ(F_FALL_X)}},
    {lifts, 0, {F_T, F_READY, JUMPS, F_DOUBT, F_TOLERANCE}, {LIFTS}},
    {shut_out, 0, {XYZ(F_CONTACT_X), F_TOLERANCE, F_IN_GOAL, F_STUCK}, {F_SHUT_OUT}},
    {beeline, 0, {XYZ(F_CAR_X), XYZ(F_CONTACT_X), F_TOLERANCE}, {F_BEELINE}},
    {course, 0, {COURSE}, {GAP, PROMPT_PATH}},
    {turn_angle, 0, {XYZ(F_NOSE_X), XYZ(F_FACE_X)}, {F_TURN_ANGLE}},
    {tank, 0, {F_BOOST, F_BOOST_DRAIN, F_SECONDS_SPENT}, {F_TANK}},
    // A later burn is a longer one, so the tank sets no earliest start.
    {NULL, 0, {F_TURN_TIME}, {F_T_B_MIN}},
    {NULL, WHEN_T_B_AUTO, {F_TURN_TIME}, {F_T_B}},
    {verdict, WHEN_T_B_GIVEN, {CHECKS, F_MARGIN, F_T_B}, {F_REASON, F_FEASIBLE, F_SECONDS_PAID}},
    {auto_verdict,
     WHEN_T_B_AUTO,
     {CHECKS, PROMPT_PATH, F_MARGIN, F_T_B},
     {F_REASON, F_FEASIBLE, F_SECONDS_PAID}},
    {t_b_max, 0, {CHECKS, F_MARGIN}, {F_T_B_MAX}},
    {accel, 0, {F_T, F_T_B, F_NEED, F_BOOST_ACCEL}, {F_ACCEL}},
    {boost_cost, 0, {F_SECONDS_PAID, F_TANK, COSTS}, {F_BOOST_COST}},
    {prompt_verdict, 0, {CHECKS, PROMPT_PATH, COSTS}, {F_PROMPT_AERIAL, F_PROMPT_BOOST}},
    {arrival_speed, 0, {BURN, GAP, F_T_B}, {F_ARRIVAL_SPEED}},
};
const StageList PER_ISA(game_stages) = STAGE_LIST(stages);
