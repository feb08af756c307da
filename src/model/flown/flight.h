// A flight per lane: a car, its pilot and its clock, from the start to T or to the first touch.
#ifndef MODEL_FLOWN_FLIGHT_H
#define MODEL_FLOWN_FLIGHT_H

#include "model/core/cells.h"
#include "model/flown/pilot.h"
#include "model/world/hull.h"

#define FULL_TANK 100.0f
#define AIM_OFF_SHARE 0.9f // of the tolerance, at most
#define TAKE_OFF_TICKS 8   // a car whose wheels are not off by then has failed to jump

// A replay drifts from the flight, so the hull keeps a margin that grows from nothing to this.
#define DRIFT_MARGIN 1.0f    // uu
#define DRIFT_PER_TICK 0.01f // uu
#define DRIFT_PER_S2 0.012f  // uu per s² of flight, which the pilot keeps back from the tolerance
#define DRIFT_PER_S3 1.3e-4f // uu per s³ past LONG_FLIGHT_TICKS, by which a replay may end off

// Every member is a `wide` or a `mask`, so that a lane can be copied member by member.
typedef struct {
    Car car;
    Mutators mutators;
    Pilot pilot;
    Vec target;
    wide tolerance;
    wide give_up; // the shortfall at which a search drops the flight
    wide tick;
    wide room; // uu that the car may fly before the walls and ceiling need another look
    mask touched;
} Flight;

// What matters only until the wheels are off.
typedef struct {
    Surface surface, under[WHEEL_COUNT];
    Tyres tyres;
    wide wheels; // how many touch; 0 once they have all left
} TakeOff;

#define FLIGHT_INPUTS                                                                              \
    XYZ(F_CAR_X), XYZ(F_CAR_VX), XYZ(F_NOSE_X), XYZ(F_ROOF_X), XYZ(F_CAR_WX), XYZ(F_CONTACT_X),    \
        F_BOOST, F_ON_GROUND, F_JUMPS, F_T, F_GRAVITY, F_BOOST_ACCEL, F_BOOST_DRAIN, F_TOLERANCE,  \
        F_IN_GOAL

INLINE wide whole_ticks(wide seconds) {
    return wide_round(clamp(seconds * TICK_RATE, 0, 1e6f));
}

// The widest miss that counts as arrived, so that a replay of a long flight arrives too.
INLINE wide allowed_miss(const Flight *flight) {
    wide time = flight->pilot.ticks * TICK;
    float sure = LONG_FLIGHT_TICKS * TICK;
    wide drift = DRIFT_PER_S3 * (time * time * time - sure * sure * sure);
    return flight->tolerance - only(flight->pilot.ticks > LONG_FLIGHT_TICKS, drift);
}

// Gives the same answer for a lane that has not moved, however often it is asked.
INLINE void check_take_off(Flight *flight, const TakeOff *take_off, const Arena *arena) {
    mask on_wheels = take_off->wheels > 0;
    flight->touched |= on_wheels & (flight->tick >= TAKE_OFF_TICKS);
    if (!arena->bounded)
        return;
    const Car *car = &flight->car;
    flight->touched |=
        (on_wheels & (box_floor_clearance(car) < 0)) | (~on_wheels & (floor_clearance(car) < 0));
    flight->touched |= on_wheels & by_goal_rim(arena, &take_off->surface, car->position);
    mask near = free_room(arena, car->position) < 0;
    if (!any_lane(near))
        return;
    Surface under[WHEEL_COUNT];
    for (int i = 0; i < WHEEL_COUNT; i++)
        under[i] = (Surface){take_off->under[i].normal,
                             pick(on_wheels, take_off->under[i].offset, splat(INFINITY))};
    flight->touched |= near & (hull_clearance(arena, car, under) < 0);
}

// Counts the wheels that touch, in the lanes that are asked for.
INLINE void feel_ground(TakeOff *take_off, const Car *car, const Arena *arena, mask lanes) {
    find_surfaces_under(arena, car, &take_off->surface, take_off->under);
    take_off->wheels = pick(lanes, wheels_touching(car, take_off->under), take_off->wheels);
}

// Reads FLIGHT_INPUTS and F_T_B. The pilot's traits are the caller's to set.
INLINE void prepare_flight(Flight *flight, Cells cells) {
    Vec nose = get_vec(cells, F_NOSE_X), roof = get_vec(cells, F_ROOF_X);
    Axes axes = {nose, cross(roof, nose), roof};
    wide boost = get(cells, F_BOOST), drain = get(cells, F_BOOST_DRAIN);
    flight->car = (Car){.position = get_vec(cells, F_CAR_X),
                        .velocity = get_vec(cells, F_CAR_VX),
                        .axes = axes,
                        .spin = to_body(&axes, get_vec(cells, F_CAR_WX)),
                        .tank = pick((drain == 0) & (boost == 0), splat(FULL_TANK), boost)};
    flight->mutators = (Mutators){get(cells, F_GRAVITY), get(cells, F_BOOST_ACCEL), drain};
    flight->target = get_vec(cells, F_CONTACT_X);
    flight->tolerance = get(cells, F_TOLERANCE);
    flight->pilot.ticks = whole_ticks(get(cells, F_T));
    flight->pilot.boost_from = get(cells, F_T_B) * TICK_RATE - 0.01f;
    flight->tick = flight->room = splat(0);
}

// Close to a surface there is no room for the car, so the pilot aims off it, within the tolerance.
INLINE void choose_aim(Flight *flight, const Arena *arena) {
    Pilot *pilot = &flight->pilot;
    pilot->aim = flight->target;
    wide time = pilot->ticks * TICK;
    pilot->leeway = at_least(flight->tolerance - DRIFT_PER_S2 * time * time, 0);
    if (!arena->bounded)
        return;
    wide clearance = arena_clearance(arena, flight->target);
    wide shift = wide_min(at_least(CAR_REACH - clearance, 0), AIM_OFF_SHARE * allowed_miss(flight));
    if (!any_lane(shift > 0))
        return;
    pilot->aim =
        vec_pick(shift > 0, add_scaled(pilot->aim, inwards(arena, pilot->aim), shift), pilot->aim);
    pilot->leeway = at_least(pilot->leeway - shift, 0);
}

// A car `on_ground` stands on whatever its wheels reach, and is in the air if they reach nothing.
INLINE TakeOff start_flight(Flight *flight, Cells cells, const Arena *arena) {
    prepare_flight(flight, cells);
    choose_aim(flight, arena);
    TakeOff take_off = {.surface = nearest_surface(arena, flight->car.position)};
    feel_ground(&take_off, &flight->car, arena, get(cells, F_ON_GROUND) > 0);
    Footing footing = footing_on(take_off.wheels);
    wide jumps = get(cells, F_JUMPS);
    flight->car.has_air_jump = jumps > as_flag(footing.touching);
    flight->touched = footing.touching & ~(footing.standing & (jumps > 0));
    check_take_off(flight, &take_off, arena);
    return take_off;
}

INLINE mask flight_over(const Flight *flight) {
    return flight->touched | (flight->tick >= flight->pilot.ticks);
}

// The miss at T. Before then, about the least that is still possible.
INLINE wide shortfall(const Flight *flight) {
    const Car *car = &flight->car;
    wide time_left = (flight->pilot.ticks - flight->tick) * TICK;
    wide burn = wide_min(burn_limit(car, &flight->mutators), time_left);
    wide jumps = as_flag(car->hold_ticks > 0) + as_flag(may_air_jump(car, flight->tick));
    wide reach = flight->mutators.boost_accel * burn * (time_left - 0.5f * burn) +
                 AIR_THROTTLE_ACCEL * displacement_per_accel(time_left - burn) +
                 JUMP_KICK * jumps * time_left;
    return length(free_fall_gap(car, &flight->mutators, flight->target, time_left)) - reach;
}

INLINE void check_airborne(Flight *flight, const Arena *arena, Vec step, mask in_use) {
    if (!arena->bounded)
        return;
    wide margin = at_most(flight->tick * DRIFT_PER_TICK, DRIFT_MARGIN);
    flight->touched |= floor_clearance(&flight->car) < margin;
    flight->room -= wide_abs(step.x) + wide_abs(step.y) + wide_abs(step.z);
    if (!any_lane(in_use & (flight->room < 0)))
        return;
    flight->room = free_room(arena, flight->car.position);
    if (any_lane(in_use & (flight->room < 0)))
        flight->touched |=
            (flight->room < 0) & (hull_clearance(arena, &flight->car, NULL) < margin);
}

INLINE Controls airborne_controls(const Flight *flight, const Arena *arena) {
    return steer(&flight->pilot, &flight->car, &flight->mutators, (Footing){0}, flight->tick,
                 arena->ceiling);
}

// Moves every lane, but looks after only those `in_use`.
INLINE void airborne_tick(Flight *flight, const Controls *controls, const Arena *arena,
                          mask in_use) {
    Vec before = flight->car.position;
    car_tick(&flight->car, controls, &flight->mutators, (Footing){0});
    flight->tick += 1;
    check_airborne(flight, arena, sub(flight->car.position, before), in_use);
}

INLINE mask taking_off(const Flight *flight, const TakeOff *take_off) {
    return (take_off->wheels > 0) & ~flight_over(flight);
}

// Moves only the lanes that are taking off.
INLINE Controls take_off_tick(Flight *flight, TakeOff *take_off, const Arena *arena) {
    mask moving = taking_off(flight, take_off);
    Footing footing = footing_on(take_off->wheels);
    union {
        Car car;
        wide members[sizeof(Car) / sizeof(wide)];
    } before = {flight->car}, after = before;
    Controls controls =
        steer(&flight->pilot, &after.car, &flight->mutators, footing, flight->tick, arena->ceiling);
    wheels_tick(&after.car, &take_off->tyres, &controls, take_off->under, take_off->wheels);
    car_tick(&after.car, &controls, &flight->mutators, footing);
    for (size_t i = 0; i < sizeof(Car) / sizeof(wide); i++)
        after.members[i] = pick(moving, after.members[i], before.members[i]);
    flight->car = after.car;
    flight->tick += as_flag(moving);
    feel_ground(take_off, &flight->car, arena, moving);
    check_take_off(flight, take_off, arena);
    return controls;
}

#endif
