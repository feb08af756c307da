// A time before which no play can get to the target, whatever the model.
#include "model/core/cells.h"
#include "model/world/step.h"

#define ROUNDING_UU 1.0f
#define KICKS_SPEED 1500.0f // uu/s, more than both jumps or a jump and a dodge can add at once
#define JUMPS_SPEED 1000.0f // uu/s, more than both jumps and the springs add upwards

// The least time in which a car can cover a distance. It moves before its speed is capped, so each
// tick's gain carries it a little further.
INLINE wide time_to_cover(Cells cells, wide distance) {
    wide speed = length(get_vec(cells, F_CAR_VX)) + KICKS_SPEED;
    wide accel = ENGINE_ACCEL + get(cells, F_BOOST_ACCEL) + wide_abs(get(cells, F_GRAVITY));
    distance = at_least(distance - speed * TICK, 0);
    return wide_max(distance / (TOP_SPEED + accel * TICK),
                    rising_root(0.5f * accel, speed, distance));
}

// The highest that the car can get without a wall.
INLINE wide highest_flight(Cells cells) {
    wide pull = -get(cells, F_GRAVITY) - AIR_THROTTLE_ACCEL;
    wide burn = at_most(get(cells, F_BURN_LIMIT), 60) + SHORTEST_BURN_TICKS * TICK;
    wide climb = wide_abs(get(cells, F_CAR_VZ)) + JUMPS_SPEED + get(cells, F_BOOST_ACCEL) * burn;
    return pick(pull > 0, get(cells, F_CAR_Z) + climb * climb / at_least(2 * pull, TINY),
                splat(INFINITY));
}

static void soonest(const Batch *batch) {
    const Arena arena = arena_of(batch->settings->arena);
    EACH_VECTOR (cells, batch) {
        Vec car = get_vec(cells, F_CAR_X), target = get_vec(cells, F_TARGET_X);
        wide slack =
            at_least(get(cells, F_TOLERANCE), CAR_REACH) + get(cells, F_BALL_RADIUS) + ROUNDING_UU;
        wide distance = length(sub(target, car));
        mask shut = get(cells, F_IN_GOAL) > 0, by_wall = target.z - slack > highest_flight(cells);
        if (arena.bounded) {
            shut |= within(&arena, car, splat(0)) | within(&arena, target, splat(0));
            wide detour = at_least(room_from_ramps(&arena, car) - CAR_REACH, 0) +
                          at_least(room_from_ramps(&arena, target) - CAR_REACH, 0);
            distance = wide_max(distance, only(by_wall, detour));
        } else {
            shut |= by_wall;
        }
        put(cells, F_SOONEST,
            pick(shut, splat(INFINITY),
                 at_least(time_to_cover(cells, distance - slack), 0.5f * TICK)));
    }
}

static const Stage stages[] = {
    {soonest,
     0,
     {XYZ(F_CAR_X), XYZ(F_CAR_VX), XYZ(F_TARGET_X), F_GRAVITY, F_BOOST_ACCEL, F_BURN_LIMIT,
      F_TOLERANCE, F_BALL_RADIUS, F_IN_GOAL},
     {F_SOONEST}},
};
const StageList PER_ISA(soonest_stages) = STAGE_LIST(stages);
