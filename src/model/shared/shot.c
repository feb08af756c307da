// Where to hit the ball, and from which side, whatever the model.
#include "model/core/cells.h"
#include "model/world/ball.h"

#define SWING_PER_RADIAN 2560.0f // uu by which the steering point stands off
#define TIE 2e-7f                // a sine that is only rounding
#define MOVES_INSIDE 4           // each takes a point off one surface, and a corner has three

INLINE Vec car_to_ball(Cells cells) {
    return sub(get_vec(cells, F_TARGET_X), get_vec(cells, F_CAR_X));
}

INLINE Vec straight_approach(Vec to_ball) {
    return vec_pick(dot(to_ball, to_ball) > TINY * TINY, unit(to_ball), vec_splat(1, 0, 0));
}

INLINE Vec ball_to_post(Cells cells, const float post[3]) {
    return sub(vec_splat(post[0], post[1], post[2]), get_vec(cells, F_TARGET_X));
}

static void free_approach(const Batch *batch) {
    EACH_VECTOR (cells, batch)
        put_vec(cells, F_APPROACH_X, straight_approach(car_to_ball(cells)));
}

static void aimed_approach(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        Vec to_ball = car_to_ball(cells), straight = straight_approach(to_ball);
        Vec left = ball_to_post(cells, batch->settings->left_post);
        Vec right = ball_to_post(cells, batch->settings->right_post);
        // Signs are taken before any rounding to unit length, so that in-line cases are exact.
        mask past_left = flat_cross(left, to_ball) > 0;
        mask short_of_right = flat_cross(right, to_ball) < 0;
        mask reflex = flat_cross(left, right) < 0;
        mask inside = (past_left & short_of_right) | (reflex & (past_left | short_of_right)) |
                      (flat_dot(to_ball, to_ball) <= TINY * TINY);
        wide rounding = TIE * (wide_abs(to_ball.x) + wide_abs(to_ball.y));
        mask left_nearer = flat_dot(sub(flat_unit(left), flat_unit(right)), to_ball) >= -rounding;
        Vec post = unit(vec_pick(left_nearer, left, right));
        put_vec(cells, F_APPROACH_X, vec_pick(inside, straight, post));
        put(cells, F_CLAMPED, as_flag(~inside));
    }
}

static void contact(const Batch *batch) {
    EACH_VECTOR (cells, batch)
        put_vec(cells, F_CONTACT_X,
                add_scaled(get_vec(cells, F_TARGET_X), get_vec(cells, F_APPROACH_X),
                           -get(cells, F_BALL_RADIUS)));
}

static void steer(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        Vec to_ball = car_to_ball(cells), approach = get_vec(cells, F_APPROACH_X);
        wide across = flat_cross(to_ball, approach), along = flat_dot(to_ball, approach);
        // Rounding must not choose the side for a car in line with a post, behind the ball.
        mask leftwards = across >= -TIE * wide_abs(along);
        wide swing = get(cells, F_CLAMPED) * SWING_PER_RADIAN * wide_angle(wide_abs(across), along);
        Vec sideways = flat_unit((Vec){to_ball.y, -to_ball.x, to_ball.z});
        put_vec(cells, F_STEER_X,
                add_scaled(get_vec(cells, F_CONTACT_X), sideways, pick(leftwards, swing, -swing)));
    }
}

// The point ends at least as far from every surface as a car's centre is from the floor.
static void steer_inside(const Batch *batch) {
    const Arena arena = arena_of(batch->settings->arena);
    EACH_VECTOR (cells, batch) {
        Vec point = get_vec(cells, F_STEER_X);
        // A swing must not carry it into a goal.
        wide furthest = at_least(wide_abs(get(cells, F_CONTACT_Y)), arena.back);
        point.x = clamp(point.x, -arena.side, arena.side);
        point.y = between(point.y, -furthest, furthest);
        for (int move = 0; move < MOVES_INSIDE; move++)
            point = off_nearest_facet(&arena, point, (float)RESTING_HEIGHT);
        put_vec(cells, F_STEER_X, point);
    }
}

static void never_in_goal(const Batch *batch) {
    EACH_VECTOR (cells, batch)
        put(cells, F_IN_GOAL, splat(0));
}

static void in_textbook_goal(const Batch *batch) {
    EACH_VECTOR (cells, batch)
        put(cells, F_IN_GOAL, as_flag(wide_abs(get(cells, F_TARGET_Y)) >= GOAL_LINE));
}

static void in_real_goal(const Batch *batch) {
    const Arena arena = arena_of(batch->settings->arena);
    EACH_VECTOR (cells, batch)
        put(cells, F_IN_GOAL,
            as_flag(ball_in_goal(&arena, get(cells, F_TARGET_Y), get(cells, F_BALL_RADIUS))));
}

// A ball that has bounced out of a goal is out of play all the same.
static void in_goal_before(const Batch *batch) {
    EACH_VECTOR (cells, batch)
        put(cells, F_IN_GOAL, wide_max(get(cells, F_IN_GOAL), get(cells, F_SCORED)));
}

static const Stage stages[] = {
    {free_approach, WHEN_UNAIMED, {XYZ(F_CAR_X), XYZ(F_TARGET_X)}, {XYZ(F_APPROACH_X)}},
    {NULL, WHEN_UNAIMED, {XYZ(F_TARGET_X)}, {XYZ(F_CONTACT_X)}},
    {contact,
     WHEN_ANY_TOUCH,
     {XYZ(F_TARGET_X), XYZ(F_APPROACH_X), F_BALL_RADIUS},
     {XYZ(F_CONTACT_X)}},
    {NULL, WHEN_UNAIMED, {XYZ(F_CONTACT_X)}, {XYZ(F_STEER_X)}},
    {aimed_approach,
     WHEN_POINT_POSTS,
     {XYZ(F_CAR_X), XYZ(F_TARGET_X)},
     {XYZ(F_APPROACH_X), F_CLAMPED}},
    {contact, WHEN_AIMED, {XYZ(F_TARGET_X), XYZ(F_APPROACH_X), F_BALL_RADIUS}, {XYZ(F_CONTACT_X)}},
    {steer,
     WHEN_AIMED,
     {XYZ(F_CAR_X), XYZ(F_TARGET_X), XYZ(F_APPROACH_X), XYZ(F_CONTACT_X), F_CLAMPED},
     {XYZ(F_STEER_X)}},
    {steer_inside, WHEN_REAL_POSTS, {XYZ(F_STEER_X), F_CONTACT_Y}, {XYZ(F_STEER_X)}},
    {never_in_goal, 0, {NO_FIELD}, {F_IN_GOAL}},
    {in_textbook_goal, WHEN_TEXTBOOK_GOALS, {F_TARGET_Y}, {F_IN_GOAL}},
    {in_real_goal, WHEN_REAL_GOALS, {F_TARGET_Y, F_BALL_RADIUS}, {F_IN_GOAL}},
    {in_goal_before, WHEN_BALL_GIVEN, {F_IN_GOAL, F_SCORED}, {F_IN_GOAL}},
};
const StageList PER_ISA(shot_stages) = STAGE_LIST(stages);
