// A cell's car, as its inputs describe it, for the stages that move it tick by tick.
#ifndef MODEL_SHARED_START_H
#define MODEL_SHARED_START_H

#include "model/core/cells.h"
#include "model/world/step.h"

#define FULL_TANK 100.0f
#define TAKE_OFF_TICKS 8 // a car whose wheels are not off by then has failed to jump

// What read_start reads.
#define START_STATE                                                                                \
    XYZ(F_CAR_X), XYZ(F_CAR_VX), XYZ(F_NOSE_X), XYZ(F_ROOF_X), XYZ(F_CAR_WX), F_ON_GROUND,         \
        F_JUMPS, F_JUMP_TIME, F_JUMP_TIME_LEFT, F_DODGE_TIME, F_DODGE_FORWARD, F_DODGE_RIGHT,      \
        F_BOOST_TIME, F_POWERSLIDE, F_LAST_THROTTLE, F_LAST_STEER, F_LAST_PITCH, F_LAST_YAW,       \
        F_LAST_ROLL, F_LAST_JUMP, F_LAST_BOOST, F_LAST_HANDBRAKE, F_DELAY
#define START_INPUTS START_STATE, F_BOOST, F_GRAVITY, F_BOOST_ACCEL, F_BOOST_DRAIN

typedef struct {
    Car car;
    Mutators mutators;
    Controls last; // these stay in force for `delay` ticks
    wide delay;
    wide presses; // of the jump button, that each take-off may use
} Start;

// The nearest whole number of ticks, and none for a time that is past.
INLINE wide whole_ticks(wide seconds) {
    return wide_round(clamp(seconds * TICK_RATE, 0, 1e6f));
}

// The car's place and motion alone, with nothing under way.
INLINE Car placed_car(Cells cells) {
    Vec nose = get_vec(cells, F_NOSE_X), roof = get_vec(cells, F_ROOF_X);
    return (Car){.position = get_vec(cells, F_CAR_X),
                 .velocity = get_vec(cells, F_CAR_VX),
                 .axes = {nose, cross(roof, nose), roof},
                 .hold_ticks = whole_ticks(get(cells, F_JUMP_TIME)),
                 .tyres.steering.cos = splat(1)};
}

// The controls that acted on the tick before the start.
INLINE Controls last_controls(Cells cells) {
    return (Controls){get(cells, F_LAST_THROTTLE),  get(cells, F_LAST_STEER),
                      get(cells, F_LAST_PITCH),     get(cells, F_LAST_YAW),
                      get(cells, F_LAST_ROLL),      get(cells, F_LAST_JUMP) > 0,
                      get(cells, F_LAST_BOOST) > 0, get(cells, F_LAST_HANDBRAKE) > 0};
}

// Reads START_INPUTS. The tyres are those of a car that was just placed, until set_down.
INLINE void read_start(Start *start, Cells cells) {
    Car *car = &start->car;
    wide boost = get(cells, F_BOOST), drain = get(cells, F_BOOST_DRAIN),
         jumps = get(cells, F_JUMPS);
    mask grounded = get(cells, F_ON_GROUND) > 0;
    *car = placed_car(cells);
    car->spin = to_body(&car->axes, get_vec(cells, F_CAR_WX));
    car->tank = pick((drain == 0) & (boost == 0), splat(FULL_TANK), boost);
    car->burn_ticks = whole_ticks(get(cells, F_BOOST_TIME));
    car->dodge_ticks = whole_ticks(get(cells, F_DODGE_TIME));
    car->dodge_forward = get(cells, F_DODGE_FORWARD);
    car->dodge_right = get(cells, F_DODGE_RIGHT);
    car->second_jump_ticks =
        only(jumps > as_flag(grounded), whole_ticks(get(cells, F_JUMP_TIME_LEFT)));
    car->powerslide = get(cells, F_POWERSLIDE);
    start->mutators = (Mutators){get(cells, F_GRAVITY), get(cells, F_BOOST_ACCEL), drain};
    start->last = last_controls(cells);
    start->delay = get(cells, F_DELAY);
    // A jump that is under way is held, unless the last controls say that it was let go.
    car->jump_down = cells.batch->settings->driven ? start->last.jump : car->hold_ticks > 0;
    // A car that lands gets its jumps back.
    start->presses = pick(grounded, jumps, pick(car->hold_ticks > 0, 1 + jumps, splat(2)));
}

// Finds a start's footing, and returns the lanes that have no floor. A car that was `driven` into
// its state gets the tyres that its last controls would have left.
INLINE mask set_down(Start *start, Footing *footing, const World *world, bool driven) {
    Car *car = &start->car;
    mask adrift = without_floor(car, &world->arena);
    PER_ISA(feel_surfaces)(footing, car, world, adrift);
    if (!driven)
        return adrift;
    for (int i = 0; i < WHEEL_COUNT; i++)
        car->tyres.side_grip[i] = car->tyres.rolling_grip[i] = splat(1);
    PER_ISA(set_drive)(car, &start->last, footing->standing);
    if (any_lane(footing->touching))
        PER_ISA(set_grip)(car, &start->last, footing, &world->body);
    return adrift;
}

// The first controls in the lanes where the condition holds, and the second elsewhere.
INLINE Controls controls_pick(mask condition, Controls a, Controls b) {
    return (Controls){pick(condition, a.throttle, b.throttle),
                      pick(condition, a.steer, b.steer),
                      pick(condition, a.pitch, b.pitch),
                      pick(condition, a.yaw, b.yaw),
                      pick(condition, a.roll, b.roll),
                      (condition & a.jump) | (~condition & b.jump),
                      (condition & a.boost) | (~condition & b.boost),
                      (condition & a.handbrake) | (~condition & b.handbrake)};
}

#endif
