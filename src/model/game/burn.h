// The path of an aerial: free fall, one burn in a fixed direction, and a coast on the throttle.
#ifndef MODEL_GAME_BURN_H
#define MODEL_GAME_BURN_H

#include "model/game/fitted.h"
#include "model/world/arena.h"
#include "model/world/step.h"

#define LEAST_STEEPNESS 0.1f // a level burn is taken to rise by this sine, or its detour has no end

typedef struct {
    Vec car;
    Vec start, velocity; // as if the jumps had all happened at once
    Vec face, target;
    wide gravity, accel, tolerance;
    wide T, least_window_squared;
    wide t_b, seconds; // which time_burn sets
    wide opened;       // s until which the opening answers for the path, and `overshoots` does not
} Burn;

// What the arena or the speed cap does to a burn's path.
typedef struct {
    mask blocks;
    wide detour; // uu/s of thrust that a flatter arc takes on top
} Hindrance;

// The throttle's push in the air. It acts whenever the boost is off, so the formulas need it to be
// the weaker of the two, even under a tiny boost_accel.
INLINE wide throttle_accel(wide boost_accel) {
    return at_most(0.5f * boost_accel, AIR_THROTTLE_ACCEL);
}

// Makes it the shortest burn from t_b that arrives, or else one that takes all the time there is.
INLINE void time_burn(Burn *burn, wide t_b) {
    wide window = at_least(burn->T - t_b, 0), least = burn->least_window_squared;
    burn->t_b = only(least > 0, at_least(wide_min(t_b, burn->T), 0));
    burn->seconds = only(least > 0, window - wide_sqrt(at_least(window * window - least, 0)));
}

// The velocity when the burn ends, as if there were no speed cap.
INLINE Vec velocity_after_burn(const Burn *burn) {
    Vec velocity = add_scaled(burn->velocity, burn->face, burn->accel * burn->seconds);
    velocity.z += burn->gravity * (burn->t_b + burn->seconds);
    return velocity;
}

// The time from the end of the burn until T.
INLINE wide coasting_time(const Burn *burn) {
    return burn->T - burn->t_b - burn->seconds;
}

// The throttle's push after the burn. A car that needs no burn uses none.
INLINE wide coasting_accel(const Burn *burn) {
    return only(burn->seconds > 0, throttle_accel(burn->accel));
}

// The velocity at T, as if there were no speed cap.
INLINE Vec final_velocity(const Burn *burn) {
    wide coast = coasting_time(burn);
    Vec velocity = add_scaled(velocity_after_burn(burn), burn->face, coasting_accel(burn) * coast);
    velocity.z += burn->gravity * coast;
    return velocity;
}

// What the speed cap does. It takes away the distance that the path covers above it. A flatter arc
// wins some of that back, and so does a steep burn that gathers its speed first and its height
// later.
INLINE Hindrance speed_cap_hindrance(const Burn *burn) {
    Vec first = velocity_after_burn(burn), last = final_velocity(burn);
    if (!any_lane(wide_max(dot(first, first), dot(last, last)) > TOP_SPEED * TOP_SPEED))
        return (Hindrance){0};
    wide first_speed = length(first), peak = wide_max(first_speed, length(last));
    wide over = at_least(first_speed - TOP_SPEED, 0);
    wide mean_climb_squared = (first.z * (first.z + last.z) + last.z * last.z) * (1.0f / 3);
    wide coasting_speed = wide_sqrt(flat_dot(first, first) + ARC_KEPT * mean_climb_squared);
    wide lifting = burn->seconds * burn->face.z;
    wide spare = burn->tolerance + (TOP_SPEED - coasting_speed) * coasting_time(burn) +
                 RUSH_GAIN * burn->accel * lifting * lifting;
    return (Hindrance){(peak > TOP_SPEED) & (CAP_LOSS * over * over > burn->accel * spare),
                       CAP_DETOUR * at_least(peak - TOP_SPEED, 0)};
}

// About a point's clearance, and seldom more. Each ramp is one plane, and the goals are shut.
INLINE wide rough_room(const Arena *arena, Vec point) {
    wide wall = wall_clearance(arena, point) - CORNER_BULGE,
         level = level_facet(arena, point).height;
    wide ramp = pick(point.z > 0.5f * arena->ceiling, splat(CEILING_RAMP), splat(SIDE_RAMP));
    return wide_min(wide_min(wall, level), (wall + level - 0.75f * ramp) * SQRT_HALF);
}

// The room that the car's centre can use. A car that starts closer than it likes may stay there.
INLINE wide usable(wide room) {
    return wide_max(room - PATH_CLEARANCE, 0.25f * room);
}

// Whether the car passes a plane before the burn has turned it round. All is measured towards the
// plane: the room, the starting speed, gravity's pull and the burn's thrust.
INLINE mask overshoots(const Burn *burn, wide room, wide speed, wide pull, wide thrust) {
    wide at_burn = speed + pull * burn->t_b, braking = -(thrust + pull);
    wide left = room - 0.5f * (speed + at_burn) * burn->t_b;
    return (at_burn > at_least(braking * (burn->opened - burn->t_b), 0)) &
           (at_burn < braking * burn->seconds) & (at_burn * at_burn > 2 * braking * left);
}

// The same for the two upright planes that lie `reach` from the centre spot along (x, y).
INLINE mask overshoots_walls(const Burn *burn, wide reach, float x, float y) {
    Vec normal = vec_splat(x, y, 0);
    wide speed = flat_dot(burn->velocity, normal);
    wide sign = pick(speed < 0, splat(-1), splat(1));
    wide room = reach - sign * flat_dot(burn->start, normal);
    return overshoots(burn, usable(room), wide_abs(speed), splat(0),
                      sign * burn->accel * flat_dot(burn->face, normal));
}

// Where the car is at a time from now.
INLINE Vec position_at(const Burn *burn, wide time) {
    wide since = at_least(time - burn->t_b, 0), burnt = wide_min(since, burn->seconds);
    wide throttle = coasting_accel(burn);
    wide pushed =
        (burn->accel - throttle) * burnt * (since - 0.5f * burnt) + 0.5f * throttle * since * since;
    Vec position = add_scaled(add_scaled(burn->start, burn->velocity, time), burn->face, pushed);
    position.z += 0.5f * burn->gravity * time * time;
    return position;
}

// Whether a path with one end in a goal hits its frame. It is in the goal at the time `inside`,
// and on the field at `outside`.
INLINE mask misses_goal_mouth(const Burn *burn, const Arena *arena, wide end_y, wide inside,
                              wide outside) {
    Vec crossing;
    for (int halving = 0; halving < 8; halving++) {
        wide time = 0.5f * (inside + outside);
        crossing = position_at(burn, time);
        mask in_goal = pick(end_y < 0, -crossing.y, crossing.y) > arena->back;
        inside = pick(in_goal, time, inside);
        outside = pick(in_goal, outside, time);
    }
    return wide_min(GOAL_HALF_WIDTH - wide_abs(crossing.x), GOAL_HEIGHT - crossing.z) <
           PATH_CLEARANCE;
}

// Whether the car could overshoot any wall. Until it turns round, it is slower than at the start.
INLINE mask nears_wall(const Burn *burn, const Arena *arena) {
    wide room = at_least(usable(wall_clearance(arena, burn->start)), 0);
    wide time = burn->t_b + burn->seconds;
    return flat_dot(burn->velocity, burn->velocity) * (burn->t_b + time) * (burn->t_b + time) >=
           4 * room * room;
}

// Whether the path meets a side, back or corner wall, or a goal's frame.
INLINE mask hits_wall(const Burn *burn, const Arena *arena) {
    mask starts_in = wide_abs(burn->car.y) > arena->back,
         ends_in = wide_abs(burn->target.y) > arena->back;
    wide back = pick(starts_in | ends_in, splat(GOAL_BACK), splat(arena->back));
    wide corner = splat(arena->corner * SQRT_HALF);
    mask hits = {0}, near = nears_wall(burn, arena);
    if (any_lane(near))
        hits = near & (overshoots_walls(burn, splat(arena->side), 1, 0) |
                       overshoots_walls(burn, back, 0, 1) |
                       overshoots_walls(burn, corner, SQRT_HALF, SQRT_HALF) |
                       overshoots_walls(burn, corner, SQRT_HALF, -SQRT_HALF));
    if (any_lane(starts_in | ends_in)) {
        mask apart = ~(starts_in & ends_in & (burn->car.y * burn->target.y > 0));
        hits |= apart & starts_in & misses_goal_mouth(burn, arena, burn->car.y, splat(0), burn->T);
        hits |= apart & ends_in & misses_goal_mouth(burn, arena, burn->target.y, burn->T, splat(0));
    }
    return hits;
}

// What the arena does. An arc that is too high can be flattened by burning later, unless the car's
// own momentum is what carries it up. Under upward gravity, the floor and the ceiling swap parts.
INLINE Hindrance arena_hindrance(const Burn *burn, const Arena *arena) {
    mask inverted = burn->gravity > 0;
    wide up = pick(inverted, splat(-1), splat(1)), base = only(inverted, splat(arena->ceiling));
    wide height = base + up * burn->start.z, climb = up * burn->velocity.z;
    wide pull = wide_abs(burn->gravity), steepness = up * burn->face.z;
    wide headroom = usable(arena->ceiling - height);

    // The arc is too high if it ends falling faster than a drop from the ceiling would.
    wide drop = usable(arena->ceiling - (base + up * burn->target.z));
    wide coasting_pull = at_least(pull - coasting_accel(burn) * steepness, 0);
    wide excess = -up * final_velocity(burn).z - wide_sqrt(2 * coasting_pull * at_least(drop, 0));
    excess = only(up * velocity_after_burn(burn).z > 0, at_least(excess, 0));
    mask carried_up = (climb > 0) & (climb * climb > 2 * pull * headroom) &
                      ((excess > 0) | (climb < pull * burn->t_b));
    mask hits_ceiling = overshoots(burn, headroom, climb, -pull, burn->accel * steepness);
    mask hits_floor =
        overshoots(burn, height - FLOOR_CLEARANCE, -climb, pull, -burn->accel * steepness);
    return (Hindrance){hits_wall(burn, arena) | carried_up | hits_ceiling | hits_floor,
                       excess / at_least(steepness, LEAST_STEEPNESS)};
}

#endif
