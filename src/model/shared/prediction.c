// Where a given ball will be at T, whatever the model.
#include "model/core/cells.h"
#include "model/world/ball.h"

static void predict(const Batch *batch) {
    const Arena arena = arena_of(batch->settings->arena);
    EACH_VECTOR (cells, batch) {
        Ball ball = {get_vec(cells, F_BALL_X), get_vec(cells, F_BALL_VX),
                     get_vec(cells, F_BALL_WX)};
        wide radius = get(cells, F_BALL_RADIUS);
        wide ticks = wide_round(clamp(get(cells, F_T), 0, 60) * TICK_RATE);
        mask scored = ball_in_goal(&arena, ball.position.y, radius);
        for (; any_lane(ticks > 0); ticks -= 1) {
            Ball next = ball;
            ball_tick(&next, &arena, get(cells, F_GRAVITY), radius);
            copy_lanes(&ball, &next, sizeof ball, ticks > 0);
            scored |= ball_in_goal(&arena, ball.position.y, radius);
        }
        put_vec(cells, F_TARGET_X, ball.position);
        put_vec(cells, F_TARGET_VX, ball.velocity);
        put_vec(cells, F_TARGET_WX, ball.spin);
        put(cells, F_SCORED, as_flag(scored));
    }
}

static const Stage stages[] = {
    {predict,
     WHEN_BALL_GIVEN,
     {XYZ(F_BALL_X), XYZ(F_BALL_VX), XYZ(F_BALL_WX), F_GRAVITY, F_BALL_RADIUS, F_T},
     {XYZ(F_TARGET_X), XYZ(F_TARGET_VX), XYZ(F_TARGET_WX), F_SCORED}},
};
const StageList PER_ISA(prediction_stages) = STAGE_LIST(stages);
