// Follows the burn that starts as soon after the take-off as it can, and reconsiders the jumps.
#ifndef MODEL_GAME_COURSE_H
#define MODEL_GAME_COURSE_H

#include "model/game/checks.h"

#define SURE_LOSS 0.8f // of the second jump's lift towards the gap, that doing without it must cost
#define AMPLE_THRUST 0.7f // a margin; a burn that needs more is not slowed by a lower jump

typedef struct {
    Gap gap;
    Path path;
    mask arrives;
} Course;

// The course of the burn that closes a gap.
INLINE Course follow_gap(Cells cells, const Arena *arena, Gap gap, mask lanes, bool hasty) {
    mask arrives = lanes & burn_arrives(cells, gap.need, gap.turn_time, splat(1));
    return (Course){gap, follow_path(cells, arena, &gap, gap.turn_time, arrives, hasty), arrives};
}

// The seconds of boost that a course takes, or infinity if it does not get there.
INLINE wide seconds_if_clear(const Course *course) {
    mask clear = course->arrives & ~has_fault(&course->path, REASON_SPEED | REASON_ARENA);
    return pick(clear, course->path.flattened, splat(INFINITY));
}

// A second jump that narrows the gap can still do harm. It may carry the car into a surface or the
// speed cap, and in the air it may leave a longer turn.
INLINE mask may_do_better_without_second(const Course *course, Cells cells) {
    const Gap *gap = &course->gap;
    wide held = get(cells, F_HELD_LIFT);
    mask aloft = (held == 0) & (get(cells, F_MOST_LIFT) > 0);
    mask hindered = has_fault(&course->path, REASON_SPEED | REASON_ARENA) &
                    ((gap->lift > held) | (gap->leant > 0)) & (get(cells, F_MOST_LIFT) > held);
    if (!any_lane(hindered))
        return aloft;
    wide need = gap->need +
                SURE_LOSS * at_least(gap->lift - held, 0) * dot(gap->face, get_vec(cells, F_UP_X));
    wide margin = pick(has_fault(&course->path, REASON_SPEED), splat(AMPLE_THRUST), splat(1));
    return aloft | (hindered & (get(cells, F_SHUT_OUT) == 0) &
                    burn_arrives(cells, need, gap->turn_time, margin));
}

// Writes the course without a second jump, in those of the lanes where it is the cheaper.
static __attribute__((noinline)) void try_without_second(Cells cells, const Arena *arena,
                                                         wide seconds, mask lanes, bool hasty) {
    Gap gap = upright_gap(cells, false);
    lean_towards(&gap, cells, false);
    Course single = follow_gap(cells, arena, gap, lanes, hasty);
    Course best = {get_gap(cells), get_prompt_path(cells)};
    copy_lanes(&best, &single, sizeof single, seconds_if_clear(&single) < seconds);
    put_gap(cells, &best.gap);
    put_prompt_path(cells, &best.path);
}

// Writes PROMPT_PATH, and may better GAP. `cells` must read both from where it writes
// them.
INLINE void put_course(Cells cells, const Arena *arena, bool hasty) {
    Gap gap = get_gap(cells);
    Course course = follow_gap(cells, arena, gap, ~(mask){0}, hasty);
    put_prompt_path(cells, &course.path);
    mask doubtful = may_do_better_without_second(&course, cells);
    if (any_lane(doubtful))
        try_without_second(cells, arena, seconds_if_clear(&course), doubtful, hasty);
}

#endif
