// What an aerial cannot choose: the delay, the wheels' last ticks, and any spin, burn or dodge that
// is under way. It depends on the car alone, so the first two are simulated.
#ifndef MODEL_GAME_LEAD_IN_H
#define MODEL_GAME_LEAD_IN_H

#include "model/game/aerial_fields.h"
#include "model/game/burn.h"
#include "model/game/fitted.h"
#include "model/game/lift.h"
#include "model/shared/start.h"
#include "model/shared/tank.h"
#include "model/world/hull.h"

// A car within these of rolling straight on the flat floor takes off in the usual way.
#define PLAIN_HEIGHT 2.5f // uu from an Octane's resting height, which covers every body
#define PLAIN_SLIP 10.0f  // uu/s
#define PLAIN_SPIN 0.1f   // rad/s
#define PLAIN_TILT 0.02f  // rad

// A car is near a surface if its fall takes it within this room in this time.
#define NEAR_ROOM 150.0f // uu
#define NEAR_SECONDS 1.0f

#define LATEST_PRESS_TICKS 4                               // before the second jump lapses
#define STALL_GLIDE (TICK * STALL_KEPT / (1 - STALL_KEPT)) // s of its climb that a stall lets pass

typedef struct {
    Start start;
    Footing footing;
    wide ticks; // that have passed
    wide first_tank;
    mask may_take_off;
    mask leaps; // the first jump is yet to start
    mask stuck;
} LeadIn;

// Whether a car is level and steady on the open floor, so that its take-off needs no simulation.
INLINE mask rolls_plainly(const Car *car, const Arena *arena) {
    Vec velocity = to_body(&car->axes, car->velocity);
    return (wide_abs(car->position.z - (float)RESTING_HEIGHT) < PLAIN_HEIGHT) &
           (car->axes.roof.z > 1 - 0.5f * PLAIN_TILT * PLAIN_TILT) & (velocity.x > -PLAIN_SLIP) &
           (wide_abs(velocity.y) < PLAIN_SLIP) & (wide_abs(car->velocity.z) < PLAIN_SLIP) &
           (dot(car->spin, car->spin) < PLAIN_SPIN * PLAIN_SPIN) &
           (room_from_ramps(arena, car->position) > CAR_REACH);
}

// Moves some lanes on by a tick, and feels the surfaces again.
static void lead_in_tick(LeadIn *lead, const Controls *controls, const World *world, mask adrift,
                         mask moving) {
    Car moved = lead->start.car;
    car_tick(&moved, controls, &lead->footing, &lead->start.mutators, &world->body);
    copy_lanes(&lead->start.car, &moved, sizeof moved, moving);
    PER_ISA(feel_surfaces)(&lead->footing, &lead->start.car, world, adrift);
    lead->stuck |= moving & (lead->footing.scraping | lead->footing.snagged);
}

// Plays the last controls out. A button that is still down must come up before the car can jump.
INLINE void wait_out_delay(LeadIn *lead, const World *world, mask adrift) {
    for (;;) {
        mask delayed = lead->ticks < lead->start.delay;
        mask moving =
            delayed | (lead->may_take_off & on_ground(&lead->footing) & lead->start.car.jump_down);
        if (!any_lane(moving))
            return;
        Controls controls = controls_pick(delayed, lead->start.last,
                                          (Controls){.throttle = splat(ROLLING_THROTTLE)});
        lead_in_tick(lead, &controls, world, adrift, moving);
        lead->ticks += as_flag(moving);
    }
}

// The seconds for which the first jump may yet be held, if it is let go after so many ticks.
INLINE wide hold_left(const LeadIn *lead, float last_tick) {
    const Car *car = &lead->start.car;
    wide last = pick(lead->leaps | car->jump_down, splat(last_tick), splat(SHORTEST_HOLD_TICKS));
    return only(lead->leaps | (car->hold_ticks > 0), at_least(last - car->hold_ticks, 0) * TICK);
}

// Holds the jump until the wheels are off. The car is then put back, with the spin that it got and
// whatever velocity the springs and tyres gave it beyond that of the usual take-off.
INLINE void leave_surface(LeadIn *lead, const World *world, mask adrift) {
    Car *car = &lead->start.car;
    LeadIn trial = *lead;
    trial.start.car.tank = splat(0);
    const Controls held = {.throttle = splat(ROLLING_THROTTLE),
                           .jump = lead->leaps | car->jump_down};
    wide seconds = splat(0);
    for (int tick = 0; tick < TAKE_OFF_TICKS && any_lane(trial.footing.touching); tick++) {
        seconds += only(trial.footing.touching, splat(TICK));
        lead_in_tick(&trial, &held, world, adrift, trial.footing.touching);
    }
    lead->stuck |= trial.stuck | trial.footing.touching;

    wide usual = only(lead->leaps, splat(HOP_SPEED)) +
                 JUMP_HOLD_ACCEL * wide_min(seconds, hold_left(lead, LONGEST_HOLD_TICKS));
    Vec expected = add_scaled(car->velocity, car->axes.roof, usual);
    expected.z += lead->start.mutators.gravity * seconds;
    Vec surplus = sub(trial.start.car.velocity, capped(expected, TOP_SPEED));
    car->velocity = vec_pick(seconds > 0, add(car->velocity, surplus), car->velocity);
    car->spin = vec_pick(seconds > 0, trial.start.car.spin, car->spin);
}

// Simulates a start that is not the usual one.
INLINE void simulate_lead_in(LeadIn *lead, const World *world, bool driven) {
    Start *start = &lead->start;
    if (world->arena.bounded)
        lead->stuck |= within(&world->arena, start->car.position, splat(0));
    mask adrift = set_down(start, &lead->footing, world, driven);
    lead->stuck |= lead->footing.scraping | lead->footing.snagged;
    wait_out_delay(lead, world, adrift);
    lead->leaps = lead->may_take_off & on_ground(&lead->footing);
    leave_surface(lead, world, adrift);
}

// The axes after the spin has gone on for a time.
INLINE Axes spun(const Car *car, wide seconds) {
    Axes axes = car->axes;
    // `turned` is for small angles.
    for (int part = 0; part < 4; part++)
        axes = turned(&axes, scale(capped(car->spin, TOP_SPIN), seconds * (TICK_RATE / 4)));
    return axes;
}

// A spin carries the car on for a while. That helps a turn which goes its way, and hinders others.
// Returns the direction of the jumps.
INLINE Vec put_spin(Cells cells, const LeadIn *lead) {
    const Car *car = &lead->start.car;
    Axes led = car->axes;
    Vec up = led.roof;
    wide swinging = car->spin.y * car->spin.y + car->spin.z * car->spin.z;
    mask spins = dot(car->spin, car->spin) > 0;
    if (any_lane(spins)) {
        Axes carried = spun(car, splat(SPIN_LEAD));
        copy_lanes(&led, &carried, sizeof led, spins);
        wide share = pick(lead->leaps, splat(LEAP_LEAD), splat(JUMP_LEAD));
        up = vec_pick(spins, spun(car, share * hold_left(lead, LONGEST_HOLD_TICKS)).roof, up);
    }
    put_vec(cells, F_UP_X, up);
    put_vec(cells, F_LED_NOSE_X, led.nose);
    put_vec(cells, F_LED_RIGHT_X, led.right);
    put_vec(cells, F_LED_ROOF_X, led.roof);
    wide pitch_lock =
        only(car->dodge_ticks > 0, at_least(PITCH_LOCK_TICKS - car->dodge_ticks, 0) * TICK);
    wide steep = at_most(2 * (1 - car->axes.roof.z), 1), curving = car->spin.y * car->spin.y;
    put(cells, F_DOUBT, only(lead->leaps, WALL_DOUBT * steep + CURVE_DOUBT * curving));
    put(cells, F_EXTRA_SWING,
        only(lead->leaps, splat(TAKE_OFF_SWING)) + SPIN_SWING * swinging +
            ROLL_SWING * wide_abs(car->spin.x) + PITCH_LOCK_SWING * pitch_lock);
    return up;
}

// Writes what is left of the two jumps after the lead-in.
INLINE void put_jumps(Cells cells, const LeadIn *lead) {
    const Car *car = &lead->start.car;
    wide hold = hold_left(lead, LONGEST_HOLD_TICKS);
    mask holds = lead->leaps | (car->hold_ticks > 0);
    wide window = pick(holds, splat(SECOND_JUMP_TICKS), car->second_jump_ticks);
    put(cells, F_HOP, only(lead->leaps, splat(HOP_SPEED)));
    put(cells, F_LEAST_HOLD, hold_left(lead, SHORTEST_HOLD_TICKS));
    put(cells, F_MOST_HOLD, hold);
    put(cells, F_SECOND_FROM, hold + only(holds | car->jump_down, splat(TICK)));
    put(cells, F_SECOND_UNTIL,
        pick(lead->start.presses >= 2, hold + (window - LATEST_PRESS_TICKS) * TICK, splat(-1)));
    put(cells, F_ENGINE_SPEED,
        only(lead->leaps, ENGINE_TIME * engine_accel(at_least(forward_speed(car), 0))));
}

// Finishes a burn that is too young to be stopped, and returns the seconds that it takes.
INLINE wide finish_burn(Car *car, const Mutators *mutators) {
    wide left = wide_min((SHORTEST_BURN_TICKS - car->burn_ticks) * TICK,
                         tank_seconds(car->tank, mutators->boost_drain));
    left = only(must_burn(car) & (car->tank > 0), left);
    car->velocity = add_scaled(car->velocity, car->axes.nose, mutators->boost_accel * left);
    car->position =
        add_scaled(car->position, car->axes.nose, -0.5f * mutators->boost_accel * left * left);
    return left;
}

// A dodge stops the car's climb or fall, and drops it from that height when the tumble ends.
INLINE void stall(Cells cells, LeadIn *lead) {
    Car *car = &lead->start.car;
    wide gravity = lead->start.mutators.gravity, ticks = car->dodge_ticks;
    wide until = (pick(gravity < 0, splat(DODGE_TICKS), splat(STALL_UNTIL_TICKS)) - ticks) * TICK;
    wide from = pick(ticks < STALL_UNTIL_TICKS - 1, at_least(STALL_FROM_TICKS - ticks, 0) * TICK,
                     at_least(car->velocity.z, 0) / at_least(-gravity, 1));
    mask stalls = (ticks > 0) & (from < until);
    from = only(stalls, from);
    until = only(stalls, until);
    wide climb = car->velocity.z + gravity * from, sink = gravity * STALL_GLIDE;
    wide height = car->position.z + 0.5f * (car->velocity.z + climb) * from + climb * STALL_GLIDE;
    lead->stuck |= stalls & (height < DODGE_CLEARANCE) & (until > DODGE_GRACE);
    car->position.z =
        pick(stalls, height - sink * from + 0.5f * gravity * until * until, car->position.z);
    car->velocity.z = pick(stalls, sink - gravity * until, car->velocity.z);
    put(cells, F_STALL_FROM, from);
    put(cells, F_STALL_UNTIL, until);
}

// Whether a car in the air could meet the arena before it has turned and its burn has told.
INLINE mask nears_surface(const LeadIn *lead, const Arena *arena) {
    const Car *car = &lead->start.car;
    if (!arena->bounded || !any_lane(~lead->leaps))
        return (mask){0};
    wide room = rough_room(arena, car->position);
    for (int half = 1; half <= 2; half++) {
        float time = 0.5f * NEAR_SECONDS * (float)half;
        Vec place = add_scaled(car->position, car->velocity, splat(time));
        place.z += lead->start.mutators.gravity * (0.5f * time * time);
        room = wide_min(room, rough_room(arena, place));
    }
    return ~lead->leaps & (room < NEAR_ROOM);
}

// Writes the place and velocity now from which free fall leads through the car's own.
INLINE void put_start(Cells cells, const LeadIn *lead, Vec up) {
    const Car *car = &lead->start.car;
    wide ready = lead->ticks * TICK, gravity = lead->start.mutators.gravity;
    Vec velocity = car->velocity;
    velocity.z -= gravity * ready;
    Vec position = add_scaled(car->position, velocity, -ready);
    position.z -= 0.5f * gravity * ready * (ready + TICK);
    put(cells, F_READY, ready);
    put_vec(cells, F_START_X, position);
    put_vec(cells, F_START_VX, velocity);
    // The upright jumps add the most speed when they are full.
    Vec launch = add_scaled(velocity, up, splat(HELD_JUMP_SPEED + JUMP_KICK));
    put(cells, F_NEAR_CAP, as_flag(wide_max(length(velocity), length(launch)) > TOP_SPEED - 1));
}

// Whether a car in the air surely touches nothing.
INLINE mask flies_clear(const Car *car, const World *world) {
    const Arena *arena = &world->arena;
    Facet level = level_facet(arena, car->position);
    wide clearance = clearance_from(&world->body, to_body(&car->axes, level.normal), level.height);
    return pick(room_from_ramps(arena, car->position) > CAR_REACH, clearance,
                rough_room(arena, car->position) - 2 * CAR_REACH) > HULL_SKIN;
}

// Reads the car, and returns the lanes whose start is not the usual one.
INLINE mask begin_lead_in(LeadIn *lead, Cells cells, const World *world) {
    read_start(&lead->start, cells);
    const Car *car = &lead->start.car;
    mask grounded = get(cells, F_ON_GROUND) > 0, usual = {0};
    lead->ticks = splat(0);
    lead->first_tank = car->tank;
    lead->leaps = lead->may_take_off = grounded & (lead->start.presses >= 1);
    lead->stuck = grounded & ~lead->may_take_off;
    if (any_lane(grounded))
        usual = grounded & rolls_plainly(car, &world->arena) & ~car->jump_down;
    if (any_lane(~grounded))
        usual |= ~grounded & flies_clear(car, world);
    return ~usual | (lead->start.delay > 0);
}

// Writes the lead-in's fields.
INLINE void put_lead_in(Cells cells, LeadIn *lead, const Arena *arena) {
    Car *car = &lead->start.car;
    wide burnt = (lead->first_tank - car->tank) / at_least(lead->start.mutators.boost_drain, TINY);
    wide burning = finish_burn(car, &lead->start.mutators);
    wide tumble = only(car->dodge_ticks > 0,
                       DODGE_SHARE * (DODGE_TICKS - car->dodge_ticks) * TICK + DODGE_RECOVERY);
    put(cells, F_SECONDS_SPENT, burnt + burning);
    put(cells, F_LEAST_DELAY, wide_max(burning, tumble));
    Vec up = put_spin(cells, lead);
    put_jumps(cells, lead);
    put(cells, F_NEAR_SURFACE, as_flag(nears_surface(lead, arena)));
    stall(cells, lead);
    put_start(cells, lead, up);
    put(cells, F_STUCK, as_flag(lead->stuck));
}

#endif
