// The checks of an aerial: its thrust, its path and its tank.
#ifndef MODEL_GAME_CHECKS_H
#define MODEL_GAME_CHECKS_H

#include "model/game/opening.h"
#include "model/game/range.h"

#define PROMPT_PATH F_DIRECT_SECONDS, F_FLATTENED_SECONDS, F_PATH_FAULTS

// These bits are free, since a path neither misses nor comes too late.
#define DETOUR_BY_CAP REASON_MISS
#define OPENING_DUE REASON_TIME // it comes near a surface, and its opening is yet to be flown

// What a burn's path costs and meets, whatever the tank holds.
typedef struct {
    wide direct, flattened; // s of boost, without and with the detour of a flatter arc
    mask faults;            // bits of `reason`, and the two above
} Path;

typedef struct {
    wide reason, seconds_paid;
} Verdict;

// The square of the shortest window in which a burn with this acceleration covers the need.
INLINE wide least_window_squared(Cells cells, wide need, wide accel) {
    wide throttle = throttle_accel(get(cells, F_BOOST_ACCEL));
    return 2 * need / at_least(accel - throttle, TINY);
}

// The burn that covers a gap, as yet without its times.
INLINE Burn untimed_burn(Cells cells, const Gap *gap) {
    wide T = get(cells, F_T), accel = get(cells, F_BOOST_ACCEL),
         speed = jump_speed(cells, gap->lift);
    Vec launch =
        scale(launch_velocity(cells, speed), share_under_cap(capped_launch(cells, gap->lift)));
    mask leans = gap->leant > 0;
    if (any_lane(leans)) {
        // The need of a leaning take-off already allows for what the cap takes from it.
        Vec leaning = add_scaled(launch, gap->face, gap->leant / at_least(T, TICK));
        launch = vec_pick(leans, capped(leaning, TOP_SPEED), launch);
    }
    return (Burn){
        .car = get_vec(cells, F_CAR_X),
        .start =
            add_scaled(get_vec(cells, F_START_X), get_vec(cells, F_UP_X), gap->lift - speed * T),
        .velocity = launch,
        .face = gap->face,
        .target = get_vec(cells, F_CONTACT_X),
        .gravity = get(cells, F_GRAVITY),
        .accel = accel,
        .tolerance = get(cells, F_TOLERANCE),
        .T = at_least(T, 0),
        .least_window_squared = least_window_squared(cells, gap->need, accel),
    };
}

// The thrust with which a burn that fills the window covers the need.
INLINE wide accel_needed(Cells cells, wide need, wide window) {
    return only(need > 0, throttle_accel(get(cells, F_BOOST_ACCEL)) +
                              2 * need / at_least(window * window, TINY));
}

// Whether there is the time and the thrust for a burn from t_b.
INLINE mask burn_arrives(Cells cells, wide need, wide t_b, wide margin) {
    wide window = get(cells, F_T) - t_b;
    wide accel = get(cells, F_BOOST_ACCEL),
         spare = at_least(margin * accel - throttle_accel(accel), 0);
    return (window > 0) & (2 * need <= spare * window * window);
}

// The boost that is spent off line during the turn. It is most for a turn of 60°, where boosting
// early is tempting, and for a burn that fills its window.
INLINE wide seconds_wasted(wide angle, wide waited, wide seconds, wide window) {
    wide straightness = 1 - angle * (1 / PI);
    wide temptation = angle * straightness * straightness;
    wide avoidable = at_least(FULL_BURN_WASTE * temptation - at_least(waited, 0), 0);
    return SHORT_BURN_WASTE * temptation + avoidable * seconds / at_least(window, TINY);
}

// The path of a timed burn that meets these hindrances.
INLINE Path priced_path(const Burn *burn, const Gap *gap, wide t_b, mask arrives, Hindrance cap,
                        Hindrance walls) {
    mask burns = arrives & (burn->seconds > 0);
    wide window = at_least(burn->T - t_b, 0);
    wide wasted =
        seconds_wasted(at_most(gap->swing, PI), t_b - gap->turn_time, burn->seconds, window);
    wide direct = wide_min(burn->seconds + wasted, window);
    wide flattened = wide_min(direct + wide_max(cap.detour, walls.detour) / burn->accel, window);
    mask runs_late = burns & (walls.detour > burn->accel * (window - burn->seconds));
    mask faults = (cap.blocks & REASON_SPEED) | ((walls.blocks | runs_late) & REASON_ARENA) |
                  ((cap.detour > walls.detour) & DETOUR_BY_CAP);
    return (Path){only(burns, direct), only(burns, flattened), arrives & faults};
}

// Times a burn from t_b, and follows it in the lanes where it arrives. Other lanes get zeros. A
// `hasty` look leaves the opening due.
INLINE Path follow_burn(Cells cells, Burn burn, const Arena *arena, const Gap *gap, wide t_b,
                        mask arrives, bool hasty) {
    time_burn(&burn, t_b);
    Hindrance cap = speed_cap_hindrance(&burn), walls = {0};
    mask near = arrives & (get(cells, F_NEAR_SURFACE) > 0), due = {0};
    burn.opened = only(near, get(cells, F_READY) + OPENING_SECONDS);
    if (arena->bounded)
        walls = arena_hindrance(&burn, arena);
    near &= ~walls.blocks;
    if (any_lane(near)) {
        wide seconds = only(near, seconds_near_surface(&burn, arena, get(cells, F_READY)));
        if (hasty)
            due = seconds > 0;
        else if (any_lane(seconds > 0))
            walls.blocks |= opening_fails(cells, arena, *gap, t_b, seconds, cap.detour);
    }
    Path path = priced_path(&burn, gap, t_b, arrives, cap, walls);
    path.faults |= due & OPENING_DUE;
    return path;
}

// The same from a gap. Only a burn that arrives has a path, and most of a map has none.
INLINE Path follow_path(Cells cells, const Arena *arena, const Gap *gap, wide t_b, mask arrives,
                        bool hasty) {
    return any_lane(arrives)
               ? follow_burn(cells, untimed_burn(cells, gap), arena, gap, t_b, arrives, hasty)
               : (Path){0};
}

// Whether a path has any of these bits.
INLINE mask has_fault(const Path *path, int bits) {
    return (path->faults & bits) != 0;
}

// Reads PROMPT_PATH.
INLINE Path get_prompt_path(Cells cells) {
    return (Path){get(cells, F_DIRECT_SECONDS), get(cells, F_FLATTENED_SECONDS),
                  __builtin_convertvector(get(cells, F_PATH_FAULTS), mask)};
}

// Writes PROMPT_PATH.
INLINE void put_prompt_path(Cells cells, const Path *path) {
    put(cells, F_DIRECT_SECONDS, path->direct);
    put(cells, F_FLATTENED_SECONDS, path->flattened);
    put(cells, F_PATH_FAULTS, __builtin_convertvector(path->faults, wide));
}

// Every check of an aerial whose burn starts at t_b, given its path.
INLINE Verdict judge_path(Cells cells, wide t_b, mask arrives, const Path *path) {
    wide T = get(cells, F_T), tank = get(cells, F_TANK);
    wide paid = pick(arrives, path->flattened, at_least(T - t_b, 0));
    mask late = t_b >= T, runs_dry = (path->direct <= tank) & (path->flattened > tank);
    mask by_cap = has_fault(path, DETOUR_BY_CAP);
    mask fast = (~late & is_out_of_range(cells)) |
                (arrives & (has_fault(path, REASON_SPEED) | (runs_dry & by_cap)));
    mask shut = (get(cells, F_SHUT_OUT) > 0) |
                (arrives & (has_fault(path, REASON_ARENA) | (runs_dry & ~by_cap)));
    return (Verdict){reason_if(late, REASON_TIME) + reason_if(~late & ~arrives, REASON_ACCEL) +
                         reason_if(paid > tank, REASON_BOOST) +
                         reason_if(t_b < get(cells, F_TURN_TIME) - TURN_SLACK, REASON_TURN) +
                         reason_if(fast, REASON_SPEED) + reason_if(shut, REASON_ARENA),
                     paid};
}

// The verdict for any t_b.
INLINE Verdict judge(Cells cells, const Arena *arena, wide t_b, wide margin) {
    Gap gap = get_gap(cells);
    mask arrives = burn_arrives(cells, gap.need, t_b, margin);
    Path path = follow_path(cells, arena, &gap, t_b, arrives, false);
    return judge_path(cells, t_b, arrives, &path);
}

// The same, but sooner, for a burn that starts as soon as it can and a margin of at most 1.
INLINE Verdict judge_prompt(Cells cells, wide margin) {
    wide t_b = get(cells, F_TURN_TIME);
    Path path = get_prompt_path(cells);
    return judge_path(cells, t_b, burn_arrives(cells, get(cells, F_NEED), t_b, margin), &path);
}

#endif
