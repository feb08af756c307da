// The player hands the controls to the driver, the lander or the pilot, and notes what comes of it.
#include "model/flown/player.h"

#include "model/flown/doubt.h"
#include "model/flown/lander.h"
#include "model/flown/touch.h"

#define STEEPEST_FLOOR 0.9f // the least upward part of a normal that is not a wall's
#define POISE_DROOP 0.2f    // rad, since the box lies above the car's centre
#define LEAST_LEAP 25.0f    // uu; a target that is nearer to the wheels' plane needs no jump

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
    pilot->may_take_off = (mask){0};
    pilot->may_jump_again = errand->start.presses >= 2;
    play->tick = 0;
    play->air_ticks = play->take_off = play->doubt = splat(0);
    play->rank = splat(SHOT_JUMP);
    play->ball = (Ball){errand->target};
    play->ball_error = vec_splat(0, 0, 0);
    play->hit_velocity = vec_splat(NAN, NAN, NAN);
    play->first_touch = splat(INFINITY);
    play->last_kick = splat(-INFINITY);
    play->hit = play->hit_on_wheels = play->trod = (mask){0};
    play->grip_unknown = ~errand->footing.touching;
    play->took_off = play->off_wall = play->foul = (mask){0};
}

// Points the nose at the ball, as it will lie at T, and leaves the roll alone.
INLINE Controls poise(const Play *play, Vec to_ball, Controls controls) {
    Vec nose = unit(to_ball);
    nose.z += play->tactic[POISE_PITCH] - POISE_DROOP;
    turn_to(&play->car, unit(nose), play->car.axes.roof, &controls);
    return controls;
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
    if (!any_lane(dodges | (tactic[POISE] > 0)))
        return controls;
    Vec gap = free_fall_gap(car, mutators, play->pilot.aim, time_left);
    Vec to_ball =
        errand->demand == DEMAND_POINT ? vec_splat(0, 0, 0) : sub(errand->target, play->pilot.aim);
    mask poises = (dot(gap, gap) < tactic[POISE] * tactic[POISE]) & ~controls.boost &
                  ~dodging(car) & ~(controls.jump & ~car->jump_down);
    if (any_lane(poises))
        controls = controls_pick(poises, poise(play, to_ball, controls), controls);
    wide bar = tactic[DODGE_BAR] * DODGE_KICK * time_left;
    dodges &= flat_dot(gap, gap) >= bar * bar;
    if (!any_lane(dodges))
        return controls;
    Vec way = add_scaled(gap, to_ball, splat(0.5f));
    return controls_pick(dodges, dodge_towards(car, way, tactic[DODGE_ANGLE], controls), controls);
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
        float least_leap = errand->demand == DEMAND_POINT ? LEAST_LEAP : -CAR_REACH;
        mask leaps = last_flight & on_ground(footing) & ~play->took_off &
                     (errand->start.presses >= 1) &
                     ((course.height > least_leap) | (play->tactic[DODGE_LEAD] > 0));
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
    Controls controls = play->tick >= errand->ticks ? (Controls){0}
                        : chosen                    ? choose_controls(play, errand)
                                                    : start->last;
    note_controls(play, &controls, chosen);
    Vec velocity = play->car.velocity;
    Gain pull =
        car_forces(&play->car, &controls, &play->footing, &start->mutators, &errand->world.body);
    note_doubt(play, errand, velocity, add(play->car.velocity, pull.velocity));
    if (errand->demand != DEMAND_POINT)
        meet_ball(play, errand, &pull);
    car_move(&play->car, pull);
    play->grip_unknown &= ~play->footing.touching;
    play->tick++;
    PER_ISA(feel_surfaces)(&play->footing, &play->car, &errand->world, errand->adrift);
    note_footing(play, errand);
    return controls;
}
