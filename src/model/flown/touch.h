// How a play meets the ball.
#ifndef MODEL_FLOWN_TOUCH_H
#define MODEL_FLOWN_TOUCH_H

#include "model/flown/play.h"
#include "model/world/hit.h"

#define FOLLOW_THROUGH_TICKS 12 // after T, in which the car coasts and may still push the ball

// Whether plays that have reached T need another tick, for the ball to leave the car.
INLINE bool follows_through(const Play *play, const Errand *errand) {
    return errand->demand != DEMAND_POINT &&
           (play->tick == errand->ticks ||
            (any_lane(play->hit) && play->tick < errand->ticks + FOLLOW_THROUGH_TICKS));
}

// Puts the ball on its track for this tick, in the lanes where no car has knocked it off.
INLINE void place_ball(Play *play, const Errand *errand) {
    const BallTrack *track = &errand->track;
    int left = errand->ticks - play->tick;
    if (left < 0)
        return;
    const float *offset = track->offset[play->tick];
    Ball ball = {
        add(add(errand->target, play->ball_error), vec_splat(offset[0], offset[1], offset[2]))};
    if (left <= TOUCH_WINDOW) {
        const float *velocity = track->velocity[left], *spin = track->spin[left];
        ball.velocity = vec_splat(velocity[0], velocity[1], velocity[2]);
        ball.spin = vec_splat(spin[0], spin[1], spin[2]);
    }
    copy_lanes(&play->ball, &ball, sizeof ball, ~play->hit);
}

// A tick of the ball, between the car's forces and its move. A touch that comes too early is only
// noted, so that the search sees how early.
INLINE void meet_ball(Play *play, const Errand *errand, Gain *pull) {
    if (play->tick < errand->track.first_tick)
        return;
    place_ball(play, errand);
    const Body *body = &errand->world.body;
    wide radius = splat(errand->ball_radius), now = splat((float)play->tick);
    Vec apart = sub(play->ball.position, play->car.position);
    mask near = dot(apart, apart) < (radius + CAR_REACH) * (radius + CAR_REACH);
    if (!any_lane(near | play->hit))
        return;
    Contact touch = box_against_ball(&play->car, body, play->ball.position, radius);
    mask first = play->first_touch == INFINITY;
    play->trod |=
        first & ~touch.touches & wheel_on_ball(&play->car, body, play->ball.position, radius);
    if (play->tick <= errand->ticks)
        play->first_touch = pick(first & touch.touches, now, play->first_touch);
    play->hit =
        (play->first_touch <= now) & (play->first_touch >= (float)(errand->ticks - TOUCH_WINDOW));
    play->hit_on_wheels |= first & play->hit & on_ground(&play->footing);
    if (!any_lane(play->hit))
        return;
    touch.touches &= play->hit;
    mask kicks = touch.touches & (now > play->last_kick + 1);
    play->last_kick = pick(kicks, now, play->last_kick);
    PER_ISA(hit_ball)
    (&play->ball, &play->car, pull, &touch, kicks, &errand->world, errand->start.mutators.gravity,
     radius);
    play->hit_velocity = vec_pick(touch.touches, play->ball.velocity, play->hit_velocity);
}

#endif
