// A play's doubt: the uu by which a replay with no feedback may end off, after a jolt that the
// physics knows only roughly. It counts as part of the miss, so a search prefers smooth plays.
#ifndef MODEL_FLOWN_DOUBT_H
#define MODEL_FLOWN_DOUBT_H

#include "model/flown/play.h"

// The share of a jolt to the velocity that a replay may get wrong: when the box hits the floor,
// when it hits anything else, when it does either in a dodge's tumble, and when a car that began in
// the air lands sideways, on tyres whose last grip is unknown.
#define FLOOR_DOUBT 0.005f
#define WALL_DOUBT 0.015f
#define TUMBLE_DOUBT 0.2f
#define FIRST_GRIP_DOUBT 0.015f
// Those shares count this many times where the ball must go somewhere, as a near miss is no use.
#define SHOT_WARINESS 3.0f

// A car may start too near a wall to miss it, or too low to land straight. Such a jolt brings the
// doubt to at most a share of the tolerance, or that car could reach nothing a few seconds away.
#define COMMITTED_TICKS 60
#define MOST_COMMITTED_DOUBT 0.3f

// Whether the car has had no time to avoid what it meets. A dodge under way has to end first.
INLINE mask is_committed(const Play *play, const Errand *errand) {
    wide tick = splat((float)play->tick), age = errand->start.car.dodge_ticks;
    mask chose_to_dodge = (play->car.dodge_ticks > 0) & (play->car.dodge_ticks <= tick + 1);
    return ~chose_to_dodge &
           (tick < COMMITTED_TICKS + only(age > 0, at_least(DODGE_TICKS - age, 0)));
}

// Adds the doubt of a tick that changes the car's `velocity` to `after`.
INLINE void note_doubt(Play *play, const Errand *errand, Vec velocity, Vec after) {
    const Car *car = &play->car;
    mask lands = play->footing.touching & play->grip_unknown, scrapes = play->footing.scraping;
    if (!any_lane(lands | scrapes))
        return;
    wide share = pick(car->scrape.z > 0.9999f, splat(FLOOR_DOUBT), splat(WALL_DOUBT));
    share = pick(car->dodge_ticks > 0, splat(TUMBLE_DOUBT), share);
    wide error = only(lands, FIRST_GRIP_DOUBT * wide_abs(dot(velocity, car->axes.right))) +
                 only(scrapes, share * length(sub(after, velocity)));
    float wariness = errand->demand > DEMAND_TOUCH ? SHOT_WARINESS : 1;
    wide more = error * (wariness * (float)(errand->ticks - play->tick) * TICK);
    wide room = at_least(MOST_COMMITTED_DOUBT * errand->tolerance - play->doubt, 0);
    play->doubt += pick(is_committed(play, errand), wide_min(more, room), more);
}

#endif
