// The `game` model's earliest drive to the spot beneath the contact point.
#include "model/game/network.h"
#include "model/shared/required_speed.h"
#include "model/world/wheels.h"

#define SPOT_HEIGHT 93.0f        // uu, of a ball on the floor
#define LEAST_SLIDE 10.0f        // uu/s
#define LEAST_TURNING 0.1f       // rad/s
#define USUAL_TURN_RADIUS 400.0f // uu

// A spot under a ramp is lifted onto it.
INLINE Question drive_to_spot(Cells cells, const Arena *arena, bool aimed) {
    Question question = {DEMAND_POINT,
                         aimed,
                         {get(cells, F_CONTACT_X), get(cells, F_CONTACT_Y), splat(SPOT_HEIGHT)}};
    question.target = off_nearest_facet(arena, question.target, (float)RESTING_HEIGHT);
    if (!aimed)
        return question;
    // An approach that is straight up or down has no heading, so the car's own will do.
    Vec approach = {get(cells, F_APPROACH_X), get(cells, F_APPROACH_Y), splat(0)};
    question.direction = flat_unit(add_scaled(approach, get_vec(cells, F_NOSE_X), splat(1e-9f)));
    question.half_angle = splat(HEADING_SLACK);
    return question;
}

// How much longer than the straight line a path is, that turns by this much at one end.
INLINE wide bend_length(Vec heading, Vec line) {
    wide angle = flat_angle_between(heading, line);
    return USUAL_TURN_RADIUS * (angle - wide_sincos(angle).sin);
}

// The path is no longer than the car could cover in its time.
INLINE wide path_length(Cells cells, const Question *question, wide beeline, wide time) {
    Vec line = sub(question->target, get_vec(cells, F_CAR_X));
    Vec course = add_scaled(get_vec(cells, F_CAR_VX), get_vec(cells, F_NOSE_X), splat(100));
    wide bends = bend_length(course, line) +
                 (question->on_heading ? bend_length(question->direction, line) : splat(0));
    wide fastest =
        clamp(length(get_vec(cells, F_CAR_VX)) + 0.5f * ENGINE_ACCEL * time, 0, TOP_SPEED);
    return wide_max(wide_min(beeline + bends, fastest * time), beeline);
}

// Whether a car on the floor passes over the spot if it only keeps straight on.
INLINE mask lies_dead_ahead(Cells cells, const Arena *arena, const Question *question) {
    Vec car = get_vec(cells, F_CAR_X), nose = get_vec(cells, F_NOSE_X),
        velocity = get_vec(cells, F_CAR_VX);
    Vec line = sub(question->target, car);
    mask rolls = (get(cells, F_ON_GROUND) > 0) & (car.z < SPOT_HEIGHT) &
                 (get(cells, F_DELAY) == 0) & (flat_dot(velocity, nose) >= 0) &
                 (wide_abs(flat_cross(velocity, nose)) < LEAST_SLIDE) &
                 (wide_abs(get(cells, F_CAR_WZ)) < LEAST_TURNING);
    if (arena->bounded)
        rolls &= (room_from_ramps(arena, car) > 0) & (room_from_ramps(arena, question->target) > 0);
    return rolls & (flat_dot(line, nose) > 0) &
           (wide_abs(flat_cross(line, nose)) <= 0.5f * get(cells, F_TOLERANCE));
}

INLINE void drive(const Batch *batch, bool aimed) {
    const Arena arena = arena_of(batch->settings->arena);
    EACH_VECTOR (cells, batch) {
        Question question = drive_to_spot(cells, &arena, aimed);
        Description description;
        Answer answer;
        PER_ISA(describe_question)(&description, &question, cells);
        PER_ISA(run_network)(&answer, &question, &description, WANT_DRIVE);
        Vec car = get_vec(cells, F_CAR_X),
            spot = {get(cells, F_CONTACT_X), get(cells, F_CONTACT_Y), splat(0.5f * GOAL_HEIGHT)};
        Vec line = sub(question.target, car);
        wide beeline = at_least(flat_length(line) - get(cells, F_TOLERANCE), 0);
        wide time = wide_max(wide_min(answer.spans[0].first, answer.spans[0].later),
                             beeline * (1 / TOP_SPEED));
        mask there = (beeline == 0) & (get(cells, F_ON_GROUND) > 0) & (car.z < SPOT_HEIGHT);
        mask on_heading = aimed ? flat_dot(question.direction, get_vec(cells, F_NOSE_X)) >=
                                      wide_sincos(question.half_angle).cos
                                : ~(mask){0};
        mask straight_on = lies_dead_ahead(cells, &arena, &question) & on_heading;
        time = pick(straight_on, wide_min(time, description.dash_time), time);
        mask shut = arena.bounded ? within(&arena, car, splat(0)) | within(&arena, spot, splat(0))
                                  : (mask){0};
        time = only(~(there & on_heading), time);
        put(cells, F_DRIVE_TIME, pick(shut, splat(INFINITY), time));
        put(cells, F_PATH_LENGTH,
            pick(shut, splat(INFINITY), path_length(cells, &question, beeline, time)));
    }
}

static void free_drive(const Batch *batch) {
    drive(batch, false);
}

static void aimed_drive(const Batch *batch) {
    drive(batch, true);
}

#define TRIP QUESTION_INPUTS, F_CONTACT_X, F_CONTACT_Y

static const Stage stages[] = {
    {free_drive, WHEN_UNAIMED, {TRIP}, {F_DRIVE_TIME, F_PATH_LENGTH}},
    {aimed_drive, WHEN_AIMED, {TRIP, F_APPROACH_X, F_APPROACH_Y}, {F_DRIVE_TIME, F_PATH_LENGTH}},
    REQUIRED_SPEED_STAGE,
};
const StageList PER_ISA(drive_stages) = STAGE_LIST(stages);
