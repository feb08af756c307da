#include "model/flown/ball_track.h"

#define ARC_TICKS 36        // back from T, over which an arc is likelier than a bounce
#define ROLLING_HEIGHT 5.0f // uu above the floor, and
#define ROLLING_CLIMB 50.0f // uu/s, under which a ball is taken to roll

static void store(float to[3], Vec vector) {
    to[0] = vector.x[0];
    to[1] = vector.y[0];
    to[2] = vector.z[0];
}

static void note_ball(BallTrack *track, const Ball *ball, Vec end, int tick, int ticks) {
    store(track->offset[tick], sub(ball->position, end));
    if (ticks - tick > TOUCH_WINDOW)
        return;
    store(track->velocity[ticks - tick], ball->velocity);
    store(track->spin[ticks - tick], ball->spin);
}

static void follow_given_ball(BallTrack *track, Cells cells, const Arena *arena, int ticks) {
    Ball ball = {get_vec(cells, F_BALL_X), get_vec(cells, F_BALL_VX), get_vec(cells, F_BALL_WX)};
    track->first_tick = 0;
    for (int tick = 0; tick <= ticks; tick++) {
        note_ball(track, &ball, get_vec(cells, F_TARGET_X), tick, ticks);
        ball_tick(&ball, arena, get(cells, F_GRAVITY), get(cells, F_BALL_RADIUS));
    }
}

static void trace_target_back(BallTrack *track, Cells cells, int ticks) {
    Vec end = get_vec(cells, F_TARGET_X), velocity = get_vec(cells, F_TARGET_VX);
    wide radius = get(cells, F_BALL_RADIUS);
    bool still = dot(velocity, velocity)[0] == 0;
    bool rolls = (end.z - radius)[0] < ROLLING_HEIGHT && fabsf(velocity.z[0]) < ROLLING_CLIMB;
    Ball ball = {end, velocity, vec_splat(0, 0, 0)};
    if (rolls) {
        ball.velocity.z = splat(0);
        ball.spin =
            scale(cross(vec_splat(0, 0, 1), velocity), 1 / at_least(radius, SMALLEST_BALL_RADIUS));
        ball_cap(&ball);
    }
    track->first_tick = still || rolls || ticks < ARC_TICKS ? 0 : ticks - ARC_TICKS;
    for (int tick = ticks; tick >= track->first_tick; tick--) {
        note_ball(track, &ball, end, tick, ticks);
        if (still)
            continue;
        ball.position = add_scaled(ball.position, ball.velocity, splat(-TICK));
        ball.velocity.z -= rolls ? splat(0) : get(cells, F_GRAVITY) * TICK;
        // An arc that would come out of the floor has bounced off it.
        if (ball.position.z[0] < radius[0] && ball.velocity.z[0] > 0)
            ball.velocity.z *= -1 / BALL_BOUNCE;
    }
}

void PER_ISA(track_ball)(BallTrack *track, Cells cells, const Arena *arena, int ticks) {
    if (cells.batch->settings->has_ball)
        follow_given_ball(track, cells, arena, ticks);
    else
        trace_target_back(track, cells, ticks);
}
