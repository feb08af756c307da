// The `game` model's second question: whether any play gets there. A network gives the spans of T
// in which each finish does, once for a car and a target, and physical bounds are kept around them.
#include <float.h>

#include "model/core/fitting.h"
#include "model/game/network.h"
#include "model/shared/prompt_aerial.h"
#include "model/shared/wedge.h"
#include "model/world/step.h"

enum {
    F_SIEVED = F_PRIVATE, // s before which the spans do not count
    F_FIRST_PASS,         // each of these is the first of a field for each finish
    F_LAST_PASS = F_FIRST_PASS + FINISHES,
    F_COMES_ROUND = F_LAST_PASS + FINISHES,
    F_STRAYS_UNTIL = F_COMES_ROUND + FINISHES,
    F_RADIUS = F_STRAYS_UNTIL + FINISHES, // three for each finish
    F_DRIFT = F_RADIUS + 3 * FINISHES,    // three vectors in all
    F_LEAD = F_DRIFT + 9,
    F_BURN = F_LEAD + FINISHES, // three for each finish
    F_DASH_TIME = F_BURN + 3 * FINISHES,
};

static const float shot_of_finish[FINISHES] = {SHOT_GROUND, SHOT_JUMP, SHOT_DOUBLE_JUMP, SHOT_DODGE,
                                               SHOT_AERIAL};

INLINE Wedge wedge_of(const Settings *settings, Vec ball) {
    if (settings->demand == DEMAND_POSTS)
        return wedge_between(settings->left_post, settings->right_post, ball);
    // The far side of the goal line stands for the mouth, so that a ball on that line has one too.
    float end = settings->goal_end, y = end * (arena_of(settings->arena).back + 2 * BALL_RADIUS);
    return wedge_between((float[]){end * GOAL_HALF_WIDTH, y}, (float[]){-end * GOAL_HALF_WIDTH, y},
                         ball);
}

INLINE Question question_of(Cells cells) {
    const Settings *settings = cells.batch->settings;
    Question question = {settings->demand, .target = get_vec(cells, F_TARGET_X)};
    if (settings->demand != DEMAND_POINT)
        question.ball_velocity = get_vec(cells, F_TARGET_VX);
    if (has_direction(&question)) {
        Wedge wedge = wedge_of(settings, question.target);
        question.direction = wedge.middle;
        question.half_angle = wedge.half_angle;
    }
    return question;
}

// Whether the car has the means for a finish at all. One that starts in the air gets its jumps
// back.
INLINE mask has_means(Cells cells, const Description *description, int finish) {
    unsigned barred = cells.batch->settings->barred_moves;
    wide jumps = pick(get(cells, F_ON_GROUND) > 0, get(cells, F_JUMPS), splat(2));
    switch ((int)shot_of_finish[finish]) {
    case SHOT_GROUND:
        return description->headroom >= 0;
    case SHOT_JUMP:
        return (jumps >= 1) | (get(cells, F_ROOF_Z) < SQRT_HALF);
    case SHOT_DOUBLE_JUMP:
        return jumps >= 2;
    case SHOT_DODGE:
        return barred >> MOVE_DODGE & 1 ? (mask){0} : jumps >= 2;
    default:
        return barred >> MOVE_AERIAL & 1 ? (mask){0}
                                         : (get(cells, F_BURN_LIMIT) > 0) &
                                               ((jumps >= 1) | (get(cells, F_ROOF_Z) < SQRT_HALF));
    }
}

INLINE void put_costs(Cells cells, const Answer *answer, wide dash_time) {
    put(cells, F_DASH_TIME, dash_time);
    for (int finish = 0; finish < FINISHES; finish++) {
        put(cells, F_LEAD + finish, answer->costs[finish].lead);
        for (int power = 0; power < 3; power++)
            put(cells, F_BURN + 3 * finish + power, answer->costs[finish].burn[power]);
    }
}

// Sets the time before which no play counts. If that is after `latest` in every lane, no network is
// asked and this returns false, unless a prompt aerial may yet arrive there and need its costs.
INLINE bool ask_networks(Answer *answer, Description *description, Cells cells, wide latest,
                         bool with_costs) {
    wide soonest = get(cells, F_SOONEST);
    bool always = with_costs && cells.batch->settings->demand == DEMAND_POINT;
    put(cells, F_SIEVED, soonest);
    if (!always && !any_lane(soonest <= latest))
        return false;
    Question question = question_of(cells);
    PER_ISA(describe_question)(description, &question, cells);
    if (has_direction(&question)) {
        soonest = wide_max(soonest, PER_ISA(sieve_times)(description));
        put(cells, F_SIEVED, soonest);
        if (!any_lane(soonest <= latest))
            return false;
    }
    PER_ISA(run_network)(answer, &question, description, with_costs ? WANT_COSTS : WANT_SPANS);
    return true;
}

// A vector that needs no network is left as it was, since F_SIEVED hides all its other fields.
INLINE void put_spans(Cells cells, wide latest) {
    Answer answer;
    Description description;
    bool with_costs = !cells.batch->unread[F_DASH_TIME];
    if (!ask_networks(&answer, &description, cells, latest, with_costs))
        return;
    if (with_costs)
        put_costs(cells, &answer, description.dash_time);
    for (int power = 0; power < 3; power++)
        put_vec(cells, F_DRIFT + 3 * power, answer.drift.gap[power]);
    for (int finish = 0; finish < FINISHES; finish++) {
        mask able = has_means(cells, &description, finish);
        const Spans *spans = &answer.spans[finish];
        put(cells, F_FIRST_PASS + finish, pick(able, spans->first, splat(INFINITY)));
        put(cells, F_LAST_PASS + finish, spans->last);
        put(cells, F_COMES_ROUND + finish,
            pick(able & spans->comes_round, spans->later, splat(INFINITY)));
        put(cells, F_STRAYS_UNTIL + finish, only(able, spans->until));
        for (int power = 0; power < 3; power++)
            put(cells, F_RADIUS + 3 * finish + power, spans->radius[power]);
    }
}

INLINE wide polynomial(Cells cells, int first, wide x) {
    return get(cells, first) + x * (get(cells, first + 1) + x * get(cells, first + 2));
}

static void spans_to_target(const Batch *batch) {
    EACH_VECTOR (cells, batch)
        put_spans(cells, splat(FLT_MAX));
}

// Where no two times share a question, T can rule cells out too.
static void spans_at_one_time(const Batch *batch) {
    EACH_VECTOR (cells, batch)
        put_spans(cells, get(cells, F_T));
}

static void shot(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        wide T = get(cells, F_T), shot = splat(SHOT_NONE);
        mask in_time = T >= get(cells, F_SIEVED);
        wide gap = length(
            add_scaled(get_vec(cells, F_DRIFT),
                       add_scaled(get_vec(cells, F_DRIFT + 3), get_vec(cells, F_DRIFT + 6), T), T));
#pragma GCC unroll 5
        for (int finish = FINISHES - 1; finish >= 0; finish--) {
            mask passes =
                (T >= get(cells, F_FIRST_PASS + finish)) & (T <= get(cells, F_LAST_PASS + finish));
            // A finish on the wheels goes by its spans alone, as `drive_time` does.
            if (finish > 0)
                passes |= (gap <= polynomial(cells, F_RADIUS + 3 * finish, T)) &
                          (T <= get(cells, F_STRAYS_UNTIL + finish));
            mask works = in_time & (passes | (T >= get(cells, F_COMES_ROUND + finish)));
            shot = pick(works, splat(shot_of_finish[finish]), shot);
        }
        shot = shot_with_prompt_aerial(cells, shot);
        put_shot(cells, shot);
        put(cells, F_REACHABLE, as_flag(shot > 0));
    }
}

// Of an aerial, the cheaper of one with a run-up and one that starts now.
static void costs_of_play(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        wide T = at_least(get(cells, F_T), 0), shot = get(cells, F_SHOT), lead = splat(0),
             burn = lead;
        wide haste =
            at_most((get(cells, F_DASH_TIME) + HASTE_SECONDS) / (T + HASTE_SECONDS), MOST_HASTE);
        for (int finish = 0; finish < FINISHES; finish++) {
            mask chosen = shot == shot_of_finish[finish];
            lead = pick(chosen, get(cells, F_LEAD + finish), lead);
            burn = pick(chosen, polynomial(cells, F_BURN + 3 * finish, haste), burn);
        }
        mask flies = shot == (float)SHOT_AERIAL;
        burn = wide_max(burn, only(flies, splat(SHORTEST_BURN_TICKS * TICK)));
        wide boost = wide_min(wide_min(burn, T) * get(cells, F_BOOST_DRAIN), get(cells, F_BOOST));
        mask prompt =
            flies & (get(cells, F_PROMPT_AERIAL) > 0) & (get(cells, F_PROMPT_BOOST) <= boost);
        wide take_off = only(~prompt, at_least(T - at_least(lead, TICK), 0));
        put(cells, F_BOOST_USED,
            pick(shot > 0, pick(prompt, get(cells, F_PROMPT_BOOST), boost), splat(INFINITY)));
        put(cells, F_TAKE_OFF, pick(shot > (float)SHOT_GROUND, take_off, splat(INFINITY)));
    }
}

#ifdef RLREACH_FITTING
// The fit reads what the networks are told from here, where it has made room for every cell. With
// `fits_drives` it asks about a drive that ends on the heading of the target's velocity.
SET_BY_FIT float *descriptions, fits_drives;
SET_BY_FIT int description_sizes[] = {PLAIN_FEATURES, AIMED_FEATURES, MEANS_FEATURES};

static void write_descriptions(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        Question question = question_of(cells);
        if (fits_drives > 0)
            question = (Question){DEMAND_POINT, true, question.target,
                                  .direction = get_vec(cells, F_TARGET_VX), splat(HEADING_SLACK)};
        Description description = {0};
        PER_ISA(describe_question)(&description, &question, cells);
        mask open = get(cells, F_SOONEST) < INFINITY;
        const wide *members = (const wide *)&description;
        for (size_t lane = 0; descriptions && lane < LANES && cells.index + lane < batch->count;
             lane++) {
            for (size_t i = 0; i < sizeof description / sizeof(wide); i++)
                *descriptions++ = members[i][lane];
            for (int finish = 0; finish < FINISHES; finish++)
                *descriptions++ = (open & has_means(cells, &description, finish))[lane] != 0;
        }
        put(cells, F_MISS, splat(0));
    }
}
#endif

#define FIVE_FROM(first) (first), (first) + 1, (first) + 2, (first) + 3, (first) + 4
#define QUESTION QUESTION_INPUTS, XYZ(F_TARGET_X), XYZ(F_TARGET_VX)
#define SPANS                                                                                      \
    F_SIEVED, FIVE_FROM(F_FIRST_PASS), FIVE_FROM(F_LAST_PASS), FIVE_FROM(F_COMES_ROUND),           \
        FIVE_FROM(F_STRAYS_UNTIL), FIVE_FROM(F_RADIUS), FIVE_FROM(F_RADIUS + 5),                   \
        FIVE_FROM(F_RADIUS + 10), XYZ(F_DRIFT), XYZ(F_DRIFT + 3), XYZ(F_DRIFT + 6)
#define COSTS                                                                                      \
    FIVE_FROM(F_LEAD), FIVE_FROM(F_BURN), FIVE_FROM(F_BURN + 5), FIVE_FROM(F_BURN + 10), F_DASH_TIME

static const Stage stages[] = {
    {spans_to_target, 0, {QUESTION, F_SOONEST}, {SPANS, COSTS}},
    {spans_at_one_time, WHEN_T_ADDS_NO_AXIS, {QUESTION, F_SOONEST, F_T}, {SPANS, COSTS}},
    NO_PROMPT_AERIAL_STAGE,
    {shot, 0, {SPANS, PROMPT_SHOT_INPUTS, F_T}, {F_SHOT, F_REACHABLE, F_DRIVABLE}},
#ifdef RLREACH_FITTING
    {write_descriptions, 0, {QUESTION, F_SOONEST}, {F_MISS}},
#endif
    {costs_of_play,
     0,
     {COSTS, F_SHOT, F_PROMPT_AERIAL, F_PROMPT_BOOST, F_T, F_BOOST, F_BOOST_DRAIN},
     {F_BOOST_USED, F_TAKE_OFF}},
};
const StageList PER_ISA(reach_stages) = STAGE_LIST(stages);
