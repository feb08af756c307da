// What a surface does to a car through its wheels.
#ifndef MODEL_WORLD_WHEELS_H
#define MODEL_WORLD_WHEELS_H

#include "model/world/footing.h"

#define BRAKE_ACCEL 3500.0f       // uu/s²
#define COASTING_SHARE 0.15f      // of that, with no throttle
#define STOPPED_SPEED 25.0f       // uu/s, under which throttle never brakes
#define ENGINE_ACCEL 1600.0f      // uu/s², at rest
#define ENGINE_FADE_SPEED 1400.0f // uu/s, by which it has fallen evenly to ENGINE_FADE_SHARE
#define ENGINE_FADE_SHARE 0.1f
#define ROLLING_THROTTLE 0.01f // keeps the wheels from braking
#define POWERSLIDE_RISE 5.0f   // per s
#define POWERSLIDE_FALL 2.0f

// A tick's changes to a car's velocity, in the world, and to its spin, in the body frame.
typedef struct {
    Vec velocity, spin;
} Gain;

// What the springs and tyres give at once, and what the pull of the surface adds during the tick.
// Only a collision of the box tells the two apart.
typedef struct {
    Gain kick, pull;
} WheelGains;

// The acceleration that full throttle gives at a speed of zero or more.
INLINE wide engine_accel(wide speed) {
    wide fading = 1 - speed * ((1 - ENGINE_FADE_SHARE) / ENGINE_FADE_SPEED);
    wide ending = (THROTTLE_TOP_SPEED - speed) *
                  (ENGINE_FADE_SHARE / (THROTTLE_TOP_SPEED - ENGINE_FADE_SPEED));
    return ENGINE_ACCEL * at_least(wide_min(fading, ending), 0);
}

// The curvature, per uu, of a settled turn at full steer and a speed of zero or more.
INLINE wide tightest_curvature(wide speed) {
    static const float speeds[] = {0, 500, 1000, 1500, 1750, 2300};
    static const float per_uu[] = {0.0069f, 0.00398f, 0.00235f, 0.00138f, 0.0011f, 0.00088f};
    return highest_line(speeds, per_uu, 6, speed);
}

// The gains of a tick on a surface, from the tyres as the tick before left them.
void PER_ISA(wheel_gains)(WheelGains *gains, Car *car, const Controls *controls,
                          const Footing *footing, const Body *body);

// Sets the grip of each tyre that touches, for the next tick.
void PER_ISA(set_grip)(Car *car, const Controls *controls, const Footing *footing,
                       const Body *body);

// Sets the engine, the brakes and the steering for the next tick.
void PER_ISA(set_drive)(Car *car, const Controls *controls, mask standing);

#endif
