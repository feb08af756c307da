// A car on the ground at full throttle in a straight line, boosting while the tank lasts.
#ifndef MODEL_GAME_STRAIGHT_H
#define MODEL_GAME_STRAIGHT_H

#include "model/world/wheels.h"

// The throttle's push falls evenly with speed, so under THROTTLE_TOP_SPEED the speed closes
// exponentially on the one at which all push would be gone.
#define THROTTLE_FADE (ENGINE_ACCEL * (1 - ENGINE_FADE_SHARE) / ENGINE_FADE_SPEED) // per s
#define THROTTLE_LIMIT (ENGINE_ACCEL / THROTTLE_FADE)

// exp(-x) for x from 0 to 2.5, within 4e-4.
INLINE wide decay(wide x) {
    wide root = 1 + x * (-1.0f / 4 + x * (1.0f / 32 + x * (-1.0f / 384 + x * (1.0f / 6144))));
    return (root * root) * (root * root);
}

// log(a / b) for a / b from 1 to 11, within 3e-4: a series in atanh, of the ratio's square root.
INLINE wide log_ratio(wide a, wide b) {
    wide mean = wide_sqrt(a * b), t = (mean - b) / (mean + b), s = t * t;
    return t * (4 + s * (4.0f / 3 + s * (4.0f / 5 + s * (4.0f / 7 + s * 0.585f))));
}

// The time to reach THROTTLE_TOP_SPEED, while the speed closes on `limit`.
INLINE wide time_to_throttle_top(wide speed, wide limit) {
    if (!any_lane(speed < THROTTLE_TOP_SPEED))
        return splat(0);
    return log_ratio(limit - at_most(speed, THROTTLE_TOP_SPEED), limit - THROTTLE_TOP_SPEED) *
           (1 / THROTTLE_FADE);
}

// The distance covered in that phase, from its time and the speed that it gained.
INLINE wide fading_distance(wide limit, wide time, wide speed_gained) {
    return limit * time - speed_gained * (1 / THROTTLE_FADE);
}

// The time for a distance while the speed closes on `limit`. It comes from taking 1 - exp(-x) as
// x / (1 + 0.56 x), and a Newton step mends the rest.
INLINE wide fading_time(wide distance, wide speed, wide limit) {
    wide scaled = distance * THROTTLE_FADE;
    wide x = at_most(rising_root(0.56f * limit, speed - 0.56f * scaled, scaled), 2.5f);
    wide reached = limit - (limit - speed) * decay(x);
    x += (scaled - (limit * x - (reached - speed))) / at_least(reached, 10);
    return at_least(x, 0) * (1 / THROTTLE_FADE);
}

// The time for a distance in four legs, of which any may be empty: throttle and boost, boost alone,
// throttle alone, and cruising.
INLINE wide straight_time(wide distance, wide speed, wide tank, wide boost_accel) {
    wide boosted_limit = (ENGINE_ACCEL + boost_accel) * (1 / THROTTLE_FADE);
    wide time_1 = wide_min(tank, time_to_throttle_top(speed, boosted_limit));
    wide gain_1 = (boosted_limit - speed) * (1 - decay(time_1 * THROTTLE_FADE));
    wide speed_1 = speed + gain_1, end_1 = fading_distance(boosted_limit, time_1, gain_1);

    wide boosting = wide_min(tank - time_1, at_least(TOP_SPEED - speed_1, 0) / boost_accel);
    wide time_2 = time_1 + boosting, speed_2 = speed_1 + boost_accel * boosting;
    wide end_2 = end_1 + 0.5f * (speed_1 + speed_2) * boosting;

    wide limit = splat(THROTTLE_LIMIT);
    wide throttling = time_to_throttle_top(speed_2, limit);
    wide cruise = at_least(speed_2, THROTTLE_TOP_SPEED);
    wide end_3 = end_2 + fading_distance(limit, throttling, cruise - speed_2);

    wide time = time_2 + throttling + (distance - end_3) / cruise;
    mask in_1 = distance < end_1, in_2 = ~in_1 & (distance < end_2);
    mask fading = ~in_2 & (distance < end_3);
    if (any_lane(in_2))
        time =
            pick(in_2, time_1 + rising_root(0.5f * boost_accel, speed_1, distance - end_1), time);
    if (any_lane(fading)) {
        wide leg = fading_time(distance - only(~in_1, end_2), pick(in_1, speed, speed_2),
                               pick(in_1, boosted_limit, limit));
        time = pick(fading, only(~in_1, time_2) + leg, time);
    }
    return time;
}

#endif
