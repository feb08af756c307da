// The player hands the controls to the driver, the lander or the pilot, and notes what comes of it.
#include "model/flown/player.h"

#include "model/flown/lander.h"

#define STEEPEST_FLOOR 0.9f // the least upward part of a normal that is not a wall's
#define LEAST_LEAP 25.0f    // uu; a target that is nearer to the wheels' plane needs no jump
// The share of a jolt to the velocity that a replay may get wrong: when the box hits the floor, when
// it hits anything else, and when a car that began in the air lands sideways, on tyres whose last
// grip is unknown.
#define FLOOR_DOUBT 0.005f
#define WALL_DOUBT 0.015f
#define FIRST_GRIP_DOUBT 0.015f
#define TOO_HARD_MISS 50.0f // uu

// Takes out of a tactic what would make too hard a finish, or a dodge that is barred.
static void keep_to_errand(float numbers[], const Errand *errand) {
    int rank = errand->hardest_rank;
    if (rank < HARDEST_RANK || !allows(errand, MOVE_AERIAL))
        numbers[FLIGHT_BOOST] = 0;
    if (rank < finish_rank(SHOT_DODGE) || !allows(errand, MOVE_DODGE))
        numbers[DODGE_LEAD] = 0;
    if (rank < SHOT_DOUBLE_JUMP)
        numbers[FIRST_TRAIT + AIR_JUMP_BAR] = NEVER;
    if (rank < SHOT_JUMP)
        numbers[LEAD] = 0;
    if (!allows(errand, MOVE_DODGE))
        numbers[FLIP_SPEED] = TOP_SPEED;
}

void PER_ISA(start_plays)(Play *play, const Errand *errand, const Attempt attempts[LANES]) {
    play->car = errand->start.car;
    play->footing = errand->footing;
    for (int lane = 0; lane < LANES; lane++) {
        for (int i = 0; i < FIRST_TRAIT; i++)
            play->tactic[i][lane] = attempts[lane].tactic.numbers[i];
        for (int i = 0; i < TRAIT_COUNT; i++)
            play->pilot.traits[i][lane] = attempts[lane].tactic.numbers[FIRST_TRAIT + i];
    }
    const wide *tactic = play->tactic;
    Pilot *pilot = &play->pilot;
    pilot->aim = add(errand->target, (Vec){tactic[AIM_X], tactic[AIM_Y], tactic[AIM_Z]});
    pilot->leeway = splat(0);
    pilot->ticks = at_most(whole_ticks(tactic[LEAD]), (float)errand->ticks);
    pilot->boost_from = pick(tactic[FLIGHT_BOOST] > 0, splat(0), splat(INFINITY));
    pilot->may_jump_again = errand->start.presses >= 2;
    play->tick = 0;
    play->air_ticks = play->take_off = play->doubt = splat(0);
    play->rank = splat(SHOT_JUMP);
    play->grip_unknown = ~errand->footing.touching;
    play->took_off = play->off_wall = play->foul = (mask){0};
}

// The controls of the last flight.
INLINE Controls finish(const Play *play, const Errand *errand, wide time_left) {
    const Car *car = &play->car;
    const wide *tactic = play->tactic;
    const Mutators *mutators = &errand->start.mutators;
    wide tick = play->pilot.ticks - (float)(errand->ticks - play->tick);
    Controls controls = fly_to_aim(&play->pilot, car, mutators, &play->footing, at_least(tick, 0),
                                   errand->world.arena.ceiling);
    mask dodges = may_dodge(play) & (time_left <= tactic[DODGE_LEAD]);
    if (!any_lane(dodges))
        return controls;
    Vec gap = free_fall_gap(car, mutators, play->pilot.aim, time_left);
    wide bar = tactic[DODGE_BAR] * DODGE_KICK * time_left;
    return controls_pick(dodges & (flat_dot(gap, gap) >= bar * bar),
                         dodge_towards(car, gap, tactic[DODGE_ANGLE], controls), controls);
}

// Takes out what the bot cannot do, and a press that would start the game's own righting of a car.
INLINE Controls within_moves(Controls controls, const Play *play, const Errand *errand) {
    if (!allows(errand, MOVE_HANDBRAKE))
        controls.handbrake = (mask){0};
    if (!allows(errand, MOVE_AERIAL))
        controls.boost &= play->footing.standing;
    if (!allows(errand, MOVE_REVERSE))
        controls.throttle = pick(forward_speed(&play->car) > 4 * STOPPED_SPEED, controls.throttle,
                                 at_least(controls.throttle, 0));
    controls.jump &= (play->car.scrape.z == 0) | play->footing.standing;
    return controls;
}

INLINE Controls choose_controls(Play *play, const Errand *errand) {
    const Footing *footing = &play->footing;
    wide time_left = splat((float)(errand->ticks - play->tick) * TICK);
    mask last_flight = (float)(errand->ticks - play->tick) <= play->pilot.ticks;
    mask grounded = footing->touching & ~footing->leaving, landing = ~grounded & ~last_flight;
    mask finishing = last_flight & ~grounded;
    Controls controls = {0};
    if (any_lane(~finishing)) {
        Facet surface = {footing->up, splat(0)};
        if (any_lane(landing))
            surface =
                facet_pick(landing, landing_surface(&play->car, &errand->world.arena), surface);
        Course course = find_course(play, errand, surface.normal);
        if (any_lane(grounded))
            controls = drive(play, &course);
        if (any_lane(landing))
            controls = controls_pick(landing, land(play, &course, surface.height), controls);
        mask leaps = last_flight & on_ground(footing) & ~play->took_off &
                     (errand->start.presses >= 1) &
                     ((course.height > LEAST_LEAP) | (play->tactic[DODGE_LEAD] > 0));
        play->pilot.may_take_off = leaps;
        finishing |= leaps;
    }
    if (any_lane(finishing))
        controls = controls_pick(finishing, finish(play, errand, time_left), controls);
    play->took_off |= finishing & on_ground(footing) & controls.jump;
    return within_moves(controls, play, errand);
}

// Keeps track of the finish, before the controls act.
INLINE void note_controls(Play *play, const Controls *controls, bool chosen) {
    const Car *car = &play->car;
    mask grounded = on_ground(&play->footing);
    mask again = controls->jump & ~car->jump_down & ~play->footing.standing & has_second_jump(car);
    wide rank = wide_max(only(again, splat(SHOT_DOUBLE_JUMP)),
                         only(car->dodge_ticks > 0, splat((float)finish_rank(SHOT_DODGE))));
    if (chosen)
        rank = pick(controls->boost & (car->tank > 0), splat(HARDEST_RANK), rank);
    play->rank = pick(grounded, splat(SHOT_JUMP), wide_max(play->rank, rank));
    play->take_off = pick(grounded, splat((float)play->tick), play->take_off);
    play->air_ticks = only(~grounded, play->air_ticks + 1);
}

// The uu/s by which a replay's velocity may differ after this tick, which began with `velocity`.
INLINE wide doubt_in_tick(const Play *play, Vec velocity) {
    const Footing *footing = &play->footing;
    wide skid = only(footing->touching & play->grip_unknown, wide_abs(dot(velocity, play->car.axes.right)));
    if (!any_lane(footing->scraping))
        return FIRST_GRIP_DOUBT * skid;
    wide share = pick(play->car.scrape.z > 0.9999f, splat(FLOOR_DOUBT), splat(WALL_DOUBT));
    return FIRST_GRIP_DOUBT * skid + only(footing->scraping, share * length(sub(play->car.velocity, velocity)));
}

// Keeps track of what the car touches, once it has moved.
INLINE void note_footing(Play *play, const Errand *errand) {
    const Footing *footing = &play->footing;
    play->foul |= footing->snagged;
    if (allows(errand, MOVE_WALL))
        return;
    mask on_wall = footing->touching & (footing->up.z < STEEPEST_FLOOR);
    play->foul |= on_wall & play->off_wall;
    play->off_wall |= ~on_wall;
}

Controls PER_ISA(play_tick)(Play *play, const Errand *errand) {
    const Start *start = &errand->start;
    bool chosen = (float)play->tick >= start->delay[0];
    Controls controls = chosen ? choose_controls(play, errand) : start->last;
    note_controls(play, &controls, chosen);
    Vec velocity = play->car.velocity;
    car_tick(&play->car, &controls, &play->footing, &start->mutators, &errand->world.body);
    play->doubt += doubt_in_tick(play, velocity) * ((float)(errand->ticks - play->tick) * TICK);
    play->grip_unknown &= ~play->footing.touching;
    play->tick++;
    PER_ISA(feel_surfaces)(&play->footing, &play->car, &errand->world, errand->adrift);
    note_footing(play, errand);
    return controls;
}

void PER_ISA(judge_plays)(const Play *play, const Errand *errand, Attempt attempts[LANES]) {
    const Car *car = &play->car;
    mask on_wheels = on_ground(&play->footing) & (play->air_ticks == 0);
    Vec gap = sub(errand->target, car->position), up = play->footing.up;
    // A car on its wheels meets a ball that rests on its surface.
    wide above = only(on_wheels, at_least(dot(gap, up), 0));
    Vec along = add_scaled(gap, up, -above);
    wide too_high = above + (float)RESTING_HEIGHT - errand->ball_radius;
    wide miss = wide_min(length(gap), wide_max(length(along), too_high));
    gap = add_scaled(along, up, at_least(too_high, 0) * as_flag(on_wheels));
    miss = pick(play->foul, splat(INFINITY), miss + play->doubt);
    wide rank =
        wide_max(play->rank, only(car->dodge_ticks > 0, splat((float)finish_rank(SHOT_DODGE))));
    rank = pick(on_wheels, splat(SHOT_GROUND), rank);
    // A finish that is too hard fails, but the nearer it ends the more it is worth varying.
    miss += only(rank > (float)errand->hardest_rank, splat(errand->tolerance + TOO_HARD_MISS));
    wide take_off = pick(on_wheels, splat(INFINITY), play->take_off * TICK);
    wide boost_used = errand->start.car.tank - car->tank;
    for (int lane = 0; lane < LANES; lane++)
        attempts[lane].outcome = (Outcome){miss[lane],
                                           {gap.x[lane], gap.y[lane], gap.z[lane]},
                                           boost_used[lane],
                                           take_off[lane],
                                           (int)rank[lane]};
}

void PER_ISA(try_tactics)(Attempt attempts[LANES], const Errand *errand) {
    for (int lane = 0; lane < LANES; lane++)
        keep_to_errand(attempts[lane].tactic.numbers, errand);
    Play play;
    PER_ISA(start_plays)(&play, errand, attempts);
    while (play.tick < errand->ticks)
        PER_ISA(play_tick)(&play, errand);
    PER_ISA(judge_plays)(&play, errand, attempts);
}
