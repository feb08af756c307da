// The opening of an aerial that comes near a surface. There the real course of the turn and the
// car's own size decide, so it is flown in coarse steps, and held against the arena's facets.
#ifndef MODEL_GAME_OPENING_H
#define MODEL_GAME_OPENING_H

#include "model/game/burn.h"
#include "model/game/gap.h"
#include "model/world/hull.h"

// What it reads, besides what a burn does.
#define OPENING                                                                                    \
    F_NEAR_SURFACE, F_READY, F_LEAST_DELAY, F_STALL_FROM, F_STALL_UNTIL, XYZ(F_NOSE_X),            \
        XYZ(F_ROOF_X), XYZ(F_CAR_WX)

#define OPENING_STEP 0.1f // s
#define OPENING_GLANCES 5
#define GLANCE_STEP 0.25f // s
#define OPENING_SECONDS (OPENING_GLANCES * GLANCE_STEP)
#define GLANCE_ROOM 120.0f // uu within which a glance finds a surface near
#define WARY_ROOM 200.0f   // uu within which a wall bears on the flight

// It heads for the contact point itself, so that a wider tolerance cannot make it worse.
typedef struct {
    Vec gap;           // that the jumps leave at T
    Vec push, pushing; // the uu and the uu/s that the boost has added
    Vec nose, roof;
    Vec swing;           // the nose's velocity
    Facet facet;         // the nearest
    wide time, light;    // s from now: the present, and the first at which it may burn
    wide headroom, rise; // uu under the ceiling, and uu/s towards it
    wide ease;           // the share of the time left that needs no boost
    wide capped_doubt;   // uu/s, for a path that the speed cap would have flatter
    wide forgone;        // uu at T that the ceiling has kept the boost from adding
} Opening;

// The s from F_READY for which a burn's path must be flown, or 0 if it keeps well clear.
INLINE wide seconds_near_surface(const Burn *burn, const Arena *arena, wide ready) {
    wide seconds = splat(0);
    for (int glance = 1; glance <= OPENING_GLANCES; glance++) {
        wide time = wide_min(ready + GLANCE_STEP * (float)glance, burn->T);
        mask near = rough_room(arena, position_at(burn, time)) < GLANCE_ROOM;
        seconds = pick(near, splat(GLANCE_STEP * ((float)glance + 0.5f)), seconds);
    }
    return at_most(seconds, OPENING_SECONDS);
}

// Where the car is at a time from now if it only jumps, with each jump taken as one kick.
INLINE Vec jump_at(Cells cells, wide lift, wide time) {
    wide left = get(cells, F_T) - time, first = wide_min(lift, get(cells, F_HELD_LIFT));
    wide lifted =
        wide_max(first - jump_speed(cells, first) * left, lift - jump_speed(cells, lift) * left);
    return add_scaled(fall_at(cells, time), get_vec(cells, F_UP_X), at_least(lifted, 0));
}

// How far the pilot aims up or down from a surface, as a share of the drop that gravity has yet to
// give.
INLINE wide bend_from(Vec normal, wide ease) {
    return normal.z *
           pick(normal.z > 0, FLOOR_BEND + EASY_FLOOR_BEND * ease, EASY_CEILING_BEND * ease);
}

// Turns the nose for a step, as fast as it can still stop on `way`.
INLINE void swing_nose(Opening *opening, Vec way) {
    wide ahead = dot(way, opening->nose), chord = wide_sqrt(at_least(2 - 2 * ahead, 0));
    // The roof gives a side to a gap that lies straight behind.
    Vec aside = add_scaled(add_scaled(way, opening->nose, -ahead), opening->roof, splat(1e-3f));
    wide rate = wide_min(SWING_DARING * wide_sqrt(chord), SWING_SETTLING * chord);
    Vec change = capped(sub(scale(unit(aside), rate), opening->swing), SWING_ACCEL * OPENING_STEP);
    Vec mean = add_scaled(opening->swing, change, splat(0.5f)), swing = add(opening->swing, change);
    Vec nose = opening->nose = unit(add_scaled(opening->nose, mean, splat(OPENING_STEP)));
    opening->swing = add_scaled(swing, nose, -dot(swing, nose));
    opening->roof = unit(add_scaled(opening->roof, nose, -dot(opening->roof, nose)));
}

// The share of a step for which the pilot burns. It starts sooner if that lifts it off the floor,
// and with time to spare it waits while its nose is towards a surface.
INLINE wide burn_share(Vec nose, Vec way, Vec normal, wide ease) {
    wide outwards = dot(nose, normal), floor = at_least(normal.z, 0);
    wide over_floor = EASY_FLOOR_CONE * ease - FLOOR_HASTE - RISING_HASTE * at_least(outwards, 0);
    wide cone = floor * over_floor + (1 - floor) * EASY_CONE * ease -
                EASY_SHYNESS * ease * at_most(outwards, 0);
    return clamp(0.5f + CONE_EDGE * (dot(nose, way) - cone), 0, 1);
}

// The part of a gain in speed along the nose that would not carry the car up to the ceiling.
INLINE wide under_ceiling(const Opening *opening, wide gain, wide steepness, wide gravity,
                          wide left) {
    wide room = at_least(opening->headroom, 0);
    wide fastest = wide_max(wide_sqrt(2 * at_least(-gravity, 0) * room), room / left) + HOVER_SPEED;
    wide most = at_least(fastest - opening->rise, 0) / at_least(steepness + LEVEL_SHYNESS, TINY);
    return pick(steepness > 0, wide_min(gain, most), gain);
}

// Steers and burns for a step.
INLINE void thrust_step(Opening *opening, Cells cells) {
    wide left = at_least(get(cells, F_T) - opening->time, OPENING_STEP);
    wide accel = get(cells, F_BOOST_ACCEL), gravity = get(cells, F_GRAVITY);
    Vec gap = add_scaled(sub(opening->gap, opening->push), opening->pushing, -left);
    wide per_accel = 0.5f * left * left, distance = length(gap);
    wide ease = opening->ease = wide_sqrt(at_least(1 - distance / (accel * per_accel), 0));
    Vec normal = opening->facet.normal, before = opening->nose;
    gap.z += bend_from(normal, ease) * wide_abs(gravity) * per_accel;
    Vec way = unit(gap);
    swing_nose(opening, way);
    Vec nose = scale(add(before, opening->nose), splat(0.5f));

    opening->time += OPENING_STEP;
    wide seconds = wide_min(OPENING_STEP * burn_share(nose, way, normal, ease),
                            at_least(opening->time - opening->light, 0));
    wide wanted = wide_min(accel * seconds, distance / left);
    wide gain = under_ceiling(opening, wanted, nose.z, gravity, left);
    opening->forgone += (wanted - gain) * left;
    opening->push = add_scaled(opening->push, add_scaled(opening->pushing, nose, 0.5f * gain),
                               splat(OPENING_STEP));
    opening->pushing = add_scaled(opening->pushing, nose, gain);
}

// Finds the car's surroundings after a step.
INLINE void look_round(Opening *opening, Cells cells, const Arena *arena, wide lift) {
    Vec place = add(jump_at(cells, lift, opening->time), opening->push);
    wide headroom = arena->ceiling - place.z;
    opening->rise = (opening->headroom - headroom) * (1 / OPENING_STEP) +
                    0.5f * OPENING_STEP * get(cells, F_GRAVITY);
    opening->headroom = headroom;
    opening->facet = facet_within(arena, place, splat(WARY_ROOM));
}

// The hull's clearance, less what the coarse steps may be out by. `flown` has several ways past a
// wall or the ceiling, but over the floor it has few, and fewer with no time to spare.
INLINE wide opening_clearance(const Opening *opening, const Body *body) {
    Vec normal = opening->facet.normal;
    Axes axes = {opening->nose, cross(opening->roof, opening->nose), opening->roof};
    Vec seen = to_body(&axes, normal);
    wide slope = wide_abs(normal.z), floor = at_least(normal.z, 0);
    wide doubt = (opening->capped_doubt + PRESSED_DOUBT * (1 - opening->ease)) * opening->time -
                 TAIL_LEEWAY * seen.x;
    return clearance_from(body, seen, opening->facet.height) - HULL_MARGIN -
           RAMP_MARGIN * slope * (1 - slope) - floor * doubt +
           (1 - floor) * EVASION * opening->time;
}

// The contact point, moved off any surface that is too near it by as much as the tolerance allows.
INLINE Vec aim_point(Cells cells, const Arena *arena) {
    Vec contact = get_vec(cells, F_CONTACT_X);
    Facet nearest = facet_within(arena, contact, splat(CAR_REACH));
    wide shift = between(CAR_REACH - nearest.height, splat(0), STANDOFF * get(cells, F_TOLERANCE));
    return add_scaled(contact, nearest.normal, shift);
}

// A burn that starts as soon as it can is lit during the turn, and so before its t_b.
INLINE Opening start_opening(Cells cells, const Arena *arena, const Gap *gap, wide t_b) {
    wide ready = get(cells, F_READY);
    Vec nose = get_vec(cells, F_NOSE_X), car = get_vec(cells, F_CAR_X);
    return (Opening){
        .gap = sub(aim_point(cells, arena), jump_at(cells, gap->lift, get(cells, F_T))),
        .nose = nose,
        .roof = get_vec(cells, F_ROOF_X),
        .swing = cross(get_vec(cells, F_CAR_WX), nose),
        .facet = facet_within(arena, car, splat(WARY_ROOM)),
        .time = ready,
        .light = wide_max(ready + get(cells, F_LEAST_DELAY), only(t_b > gap->turn_time, t_b)),
        .headroom = arena->ceiling - jump_at(cells, gap->lift, ready).z,
        .rise = get(cells, F_START_VZ),
    };
}

// Whether the car meets the arena in the first seconds of its flight, or gives up more thrust to
// keep off the ceiling than it can spare.
static __attribute__((noinline)) mask opening_fails(Cells cells, const Arena *arena, Gap gap,
                                                    wide t_b, wide seconds, wide cap_detour) {
    const Body body = body_of(cells.batch->settings->body);
    Opening opening = start_opening(cells, arena, &gap, t_b);
    opening.capped_doubt = at_most(CAPPED_DOUBT * cap_detour, MOST_CAPPED_DOUBT);
    wide window = flight_time(cells), last = opening.time + wide_min(seconds, window);
    wide reach = 0.5f * get(cells, F_BOOST_ACCEL) * window * window;
    wide spare = at_least(SURE_REACH * reach + get(cells, F_TOLERANCE) - length(opening.gap), 0);
    mask fails = {0};
    for (mask flying; any_lane(flying = ~fails & (opening.time + 0.5f * OPENING_STEP < last));) {
        thrust_step(&opening, cells);
        look_round(&opening, cells, arena, gap.lift);
        fails |= flying & ((opening_clearance(&opening, &body) < 0) |
                           (FORGONE_WEIGHT * opening.forgone > spare + FORGONE_GRACE));
    }
    return fails;
}

#endif
