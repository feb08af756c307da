// A flight per lane: a car, its pilot and its clock, from the start to T or to the first touch.
#ifndef MODEL_FLOWN_FLIGHT_H
#define MODEL_FLOWN_FLIGHT_H

#include "model/flown/leaning_pilot.h"
#include "model/flown/simple_pilot.h"
#include "model/shared/start.h"
#include "model/world/hull.h"

#define AIM_OFF_SHARE 0.9f // of the tolerance, at most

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
    wide lean[LEAN_TRAIT_COUNT];
    Vec target;
    wide tolerance;
    wide give_up; // the shortfall at which a search drops the flight
    wide tick;
    wide room; // uu that the car may fly before the walls and ceiling need another look
    mask touched;
    mask simple; // the simple pilot flies it, as it then does every flight of the batch
} Flight;

// What matters only until the delay is over and the wheels are off.
typedef struct {
    Footing footing;
    Controls last;
    wide delay;
    mask adrift; // without an arena, only a car that starts on the ground has a floor
} TakeOff;

// What a flight reads, besides its aim point and F_T_B.
#define FLIGHT_INPUTS START_INPUTS, XYZ(F_CONTACT_X), F_T, F_TOLERANCE, F_IN_GOAL

// The widest miss that counts as arrived, so that a replay of a long flight arrives too.
INLINE wide allowed_miss(const Flight *flight) {
    wide time = flight->pilot.ticks * TICK;
    float sure = LONG_FLIGHT_TICKS * TICK;
    wide drift = DRIFT_PER_S3 * (time * time * time - sure * sure * sure);
    return flight->tolerance - only(flight->pilot.ticks > LONG_FLIGHT_TICKS, drift);
}

// Feels the surfaces. It gives the same answer for a lane that has not moved, however often it is
// asked.
INLINE void check_take_off(Flight *flight, TakeOff *take_off, const World *world) {
    const Footing *footing = &take_off->footing;
    PER_ISA(feel_surfaces)(&take_off->footing, &flight->car, world, take_off->adrift);
    flight->touched |= footing->scraping | footing->snagged |
                       (footing->touching & (flight->tick >= take_off->delay + TAKE_OFF_TICKS));
}

// Gives one lane's pilot a style.
INLINE void set_style(Flight *flight, int lane, const PilotParameters *style) {
    for (int i = 0; i < TRAIT_COUNT; i++)
        flight->pilot.traits[i][lane] = style->traits[i];
    for (int i = 0; i < LEAN_TRAIT_COUNT; i++)
        flight->lean[i][lane] = style->lean[i];
}

// Reads FLIGHT_INPUTS and F_T_B. The pilot's style is the caller's to set.
INLINE void prepare_flight(Flight *flight, const Start *start, Cells cells) {
    flight->car = start->car;
    flight->mutators = start->mutators;
    flight->target = get_vec(cells, F_CONTACT_X);
    flight->tolerance = get(cells, F_TOLERANCE);
    flight->pilot.ticks = whole_ticks(get(cells, F_T));
    flight->pilot.boost_from = get(cells, F_T_B) * TICK_RATE - 0.01f;
    flight->pilot.may_take_off = (get(cells, F_ON_GROUND) > 0) & (start->presses >= 1);
    flight->pilot.may_jump_again = start->presses >= 2;
    flight->tick = flight->room = splat(0);
    flight->simple = splat((float)(cells.batch->settings->pilot == PILOT_SIMPLE)) > 0;
}

// Close to a surface there is no room for the car, so the pilot aims off it, within the tolerance.
INLINE void choose_aim(Flight *flight, const Arena *arena) {
    Pilot *pilot = &flight->pilot;
    pilot->aim = flight->target;
    wide time = pilot->ticks * TICK;
    pilot->leeway = at_least(flight->tolerance - DRIFT_PER_S2 * time * time, 0);
    if (!arena->bounded)
        return;
    Facet nearest = facet_within(arena, flight->target, splat(CAR_REACH));
    wide shift =
        wide_min(at_least(CAR_REACH - nearest.height, 0), AIM_OFF_SHARE * allowed_miss(flight));
    pilot->aim = vec_pick(shift > 0, add_scaled(pilot->aim, nearest.normal, shift), pilot->aim);
    // A wide tolerance must not tempt it to fall short into the surface.
    wide room = nearest.height + at_least(shift, 0) - 0.5f * CAR_REACH;
    pilot->leeway = at_least(wide_min(pilot->leeway - at_least(shift, 0), room), 0);
}

// Sets a flight at its first tick. A car stands on whatever its wheels reach.
INLINE void start_flight(Flight *flight, TakeOff *take_off, Cells cells, const World *world) {
    Start start;
    read_start(&start, cells);
    take_off->last = start.last;
    take_off->delay = start.delay;
    take_off->adrift = set_down(&start, &take_off->footing, world, cells.batch->settings->driven);
    prepare_flight(flight, &start, cells);
    choose_aim(flight, &world->arena);
    const Footing *footing = &take_off->footing;
    flight->touched = footing->scraping | footing->snagged |
                      (on_ground(footing) & ~flight->pilot.may_take_off & (start.delay == 0));
}

// Whether a flight has reached T, or touched the arena.
INLINE mask flight_over(const Flight *flight) {
    return flight->touched | (flight->tick >= flight->pilot.ticks);
}

// The miss at T. Before then, about the least that is still possible.
INLINE wide shortfall(const Flight *flight) {
    const Car *car = &flight->car;
    wide time_left = (flight->pilot.ticks - flight->tick) * TICK;
    wide burn = wide_min(burn_limit(car, &flight->mutators), time_left);
    wide jumps = as_flag(car->hold_ticks > 0) + as_flag(may_air_jump(&flight->pilot, car));
    wide reach = flight->mutators.boost_accel * burn * (time_left - 0.5f * burn) +
                 AIR_THROTTLE_ACCEL * displacement_per_accel(time_left - burn) +
                 JUMP_KICK * jumps * time_left;
    // A dodge that is under way holds up a fall.
    reach += only(dodging(car), (wide_abs(car->velocity.z) + DODGE_KICK) * time_left);
    return length(free_fall_gap(car, &flight->mutators, flight->target, time_left)) - reach;
}

// Notes a touch of the arena. It looks again only once the car has used up its free room.
INLINE void check_airborne(Flight *flight, const World *world, Vec step, mask in_use) {
    if (!world->arena.bounded)
        return;
    wide margin = at_most(flight->tick * DRIFT_PER_TICK, DRIFT_MARGIN);
    flight->touched |= floor_clearance(&flight->car, &world->body) < margin;
    flight->room -= wide_abs(step.x) + wide_abs(step.y) + wide_abs(step.z);
    if (!any_lane(in_use & (flight->room < 0)))
        return;
    flight->room = free_room(&world->arena, flight->car.position);
    if (any_lane(in_use & (flight->room < 0)))
        flight->touched |= (flight->room < 0) & (hull_clearance(world, &flight->car) < margin);
}

// The controls of each lane's pilot and style.
INLINE Controls pilot_controls(const Flight *flight, const Footing *footing, const World *world) {
    if (any_lane(flight->simple))
        return fly_simply(&flight->pilot, flight->target, &flight->car, &flight->mutators, footing,
                          flight->tick);
    const Pilot *pilot = &flight->pilot;
    const Car *car = &flight->car;
    Controls usual =
        fly_to_aim(pilot, car, &flight->mutators, footing, flight->tick, world->arena.ceiling);
    mask leaning = is_leaning(pilot, flight->lean, car, footing);
    if (!any_lane(leaning))
        return usual;
    return controls_pick(
        leaning, lean_to_aim(pilot, flight->lean, car, &flight->mutators, footing, flight->tick),
        usual);
}

// The pilot's controls, once the wheels are off.
INLINE Controls airborne_controls(const Flight *flight, const World *world) {
    return pilot_controls(flight, &IN_THE_AIR, world);
}

// Moves every lane by a tick, but looks after only those `in_use`.
INLINE void airborne_tick(Flight *flight, const Controls *controls, const World *world,
                          mask in_use) {
    Vec before = flight->car.position;
    car_tick(&flight->car, controls, &IN_THE_AIR, &flight->mutators, &world->body);
    flight->tick += 1;
    check_airborne(flight, world, sub(flight->car.position, before), in_use);
}

// Whether a flight still needs take_off_tick.
INLINE mask taking_off(const Flight *flight, const TakeOff *take_off) {
    return (take_off->footing.touching | (flight->tick < take_off->delay)) & ~flight_over(flight);
}

// Moves only the lanes that are taking off, and returns their controls.
INLINE Controls take_off_tick(Flight *flight, TakeOff *take_off, const World *world) {
    mask moving = taking_off(flight, take_off);
    Controls controls = controls_pick(flight->tick < take_off->delay, take_off->last,
                                      pilot_controls(flight, &take_off->footing, world));
    Car moved = flight->car;
    car_tick(&moved, &controls, &take_off->footing, &flight->mutators, &world->body);
    copy_lanes(&flight->car, &moved, sizeof moved, moving);
    flight->tick += as_flag(moving);
    check_take_off(flight, take_off, world);
    return controls;
}

#endif
