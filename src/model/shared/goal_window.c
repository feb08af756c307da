// Where to hit a real ball, for a named aim. The textbook's posts are points that a ball of any
// size would strike. Here the ball must pass the posts and the crossbar with room to spare.
#include "model/core/cells.h"
#include "model/world/car.h"

#define SPARE_ROOM 60.0f // uu, which also clear the ramp at a post's foot
#define MOST_SLANT 1.5f  // rad; a ball in the goal's mouth must still move inwards
#define LEAST_RUN 0.01f  // uu; it keeps a slope finite

// The directions that do what the aim asks.
enum {
    F_MIDDLE_X = F_PRIVATE, // their middle, seen from above
    F_MIDDLE_Y,
    F_HALF_SINE, // of the angle from there to either edge
    F_HALF_COSINE,
    F_LEAST_SLOPE, // of a shot, in uu of rise for each uu along y
    F_MOST_SLOPE,
};

// The angles from the x axis between which a line from the origin passes too near a point.
typedef struct {
    wide least, most;
} Shadow;

INLINE Shadow shadow_of(wide x, wide y, wide clearance) {
    wide centre = signed_angle(y, x);
    wide half =
        wide_angle(clearance, wide_sqrt(at_least(x * x + y * y - clearance * clearance, 0)));
    return (Shadow){centre - half, centre + half};
}

// Where the posts' shadows overlap, the window is the one direction between them.
static void sideways_window(const Batch *batch) {
    float end = batch->settings->goal_end, back = arena_of(ARENA_SOCCAR).back;
    bool clear = batch->settings->demand == DEMAND_CLEAR;
    EACH_VECTOR (cells, batch) {
        wide x = get(cells, F_TARGET_X), depth = back - end * get(cells, F_TARGET_Y);
        wide clearance = get(cells, F_BALL_RADIUS) + SPARE_ROOM;
        Shadow first = shadow_of(depth, -GOAL_HALF_WIDTH - x, clearance);
        Shadow second = shadow_of(depth, GOAL_HALF_WIDTH - x, clearance);
        wide from = clear ? wide_max(first.most, second.most) : at_least(first.most, -MOST_SLANT);
        wide to = clear ? wide_min(first.least, second.least) + 2 * PI
                        : at_most(second.least, MOST_SLANT);
        SinCos middle = wide_sincos(0.5f * (from + to));
        SinCos half = wide_sincos(at_least(0.5f * (to - from), 0));
        put(cells, F_MIDDLE_X, middle.sin);
        put(cells, F_MIDDLE_Y, end * middle.cos);
        put(cells, F_HALF_SINE, half.sin);
        put(cells, F_HALF_COSINE, half.cos);
    }
}

// The hit's speed is not known, so a shot's straight line must pass under the crossbar. It must not
// meet the floor before the goal either, since a hard bounce would lift it again.
static void upright_window(const Batch *batch) {
    float end = batch->settings->goal_end, back = arena_of(ARENA_SOCCAR).back;
    EACH_VECTOR (cells, batch) {
        wide z = get(cells, F_TARGET_Z), radius = get(cells, F_BALL_RADIUS);
        wide depth = at_least(back - end * get(cells, F_TARGET_Y), LEAST_RUN);
        SinCos under = wide_sincos(shadow_of(depth, GOAL_HEIGHT - z, radius + SPARE_ROOM).least);
        put(cells, F_LEAST_SLOPE, at_most(radius - z, 0) / depth);
        put(cells, F_MOST_SLOPE, under.sin / at_least(under.cos, LEAST_RUN));
    }
}

static void approach(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        Vec to_ball = sub(get_vec(cells, F_TARGET_X), get_vec(cells, F_CAR_X));
        Vec middle = {get(cells, F_MIDDLE_X), get(cells, F_MIDDLE_Y), splat(0)};
        wide run = flat_length(to_ball), cosine = get(cells, F_HALF_COSINE);
        mask beneath = run < LEAST_RUN;
        mask clamped = ~beneath & (flat_dot(to_ball, middle) < run * cosine);
        wide sine = get(cells, F_HALF_SINE);
        sine = pick(flat_cross(middle, to_ball) < 0, -sine, sine);
        Vec edge = add_scaled(scale(middle, cosine), (Vec){-middle.y, middle.x, splat(0)}, sine);
        Vec way = vec_pick(beneath, scale(middle, splat(LEAST_RUN)),
                           vec_pick(clamped, scale(edge, run), to_ball));
        way.z = to_ball.z;
        if (batch->settings->demand == DEMAND_GOAL) {
            wide onwards = wide_abs(way.y);
            way.z = between(way.z, onwards * get(cells, F_LEAST_SLOPE),
                            onwards * get(cells, F_MOST_SLOPE));
        }
        put_vec(cells, F_APPROACH_X, unit(way));
        put(cells, F_CLAMPED, as_flag(clamped));
    }
}

#define SIDEWAYS F_MIDDLE_X, F_MIDDLE_Y, F_HALF_SINE, F_HALF_COSINE
#define UPRIGHT F_LEAST_SLOPE, F_MOST_SLOPE

static const Stage stages[] = {
    {sideways_window, WHEN_REAL_POSTS, {F_TARGET_X, F_TARGET_Y, F_BALL_RADIUS}, {SIDEWAYS}},
    {upright_window, WHEN_REAL_POSTS, {F_TARGET_Y, F_TARGET_Z, F_BALL_RADIUS}, {UPRIGHT}},
    {approach,
     WHEN_REAL_POSTS,
     {XYZ(F_CAR_X), XYZ(F_TARGET_X), SIDEWAYS, UPRIGHT},
     {XYZ(F_APPROACH_X), F_CLAMPED}},
};
const StageList PER_ISA(goal_window_stages) = STAGE_LIST(stages);
