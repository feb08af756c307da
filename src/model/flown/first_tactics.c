#include "model/flown/first_tactics.h"

#include <string.h>

#include "model/flown/fitted_pilots.h"
#include "model/flown/situation.h"

#define RISE_STEP 0.04f // s
#define MOST_RISE_STEPS 100
#define JUMPS_SLACK 60.0f   // uu by which a search may beat the rough lift of a jump,
#define SIMPLER_SLACK 15.0f // of one away from the ramps when some play is already known,
#define AERIAL_SLACK 260.0f // and of an aerial
#define BY_A_WALL 300.0f    // uu

// About how high a finish gets in a time, above a surface that pulls with this gravity.
static float lift_by(const Situation *situation, int shot, float gravity, float time) {
    bool twice = shot != SHOT_JUMP && shot != SHOT_DODGE && situation->presses >= 2;
    float lift =
        564 * time - 27 * fminf(1, 5 * time) + (twice ? JUMP_KICK * fmaxf(time - 0.21f, 0) : 0);
    float window = fmaxf(time - 0.3f, 0), burn = fminf(window, situation->burn);
    if (shot == SHOT_AERIAL)
        lift += situation->thrust * burn * (window - 0.5f * burn);
    return (float)RESTING_HEIGHT + lift - 0.5f * gravity * time * time;
}

typedef struct {
    float lead, shortfall;
} Rise;

// The time that a finish takes to a height, or else to its highest.
static Rise rise_to(const Situation *situation, int shot, float gravity, float height) {
    Rise best = {0, INFINITY};
    for (int step = 2; step <= MOST_RISE_STEPS && best.shortfall > 0; step++) {
        float time = fminf(RISE_STEP * (float)step, situation->time);
        float shortfall = height - lift_by(situation, shot, gravity, time);
        if (shortfall < best.shortfall)
            best = (Rise){time, shortfall};
    }
    return best;
}

static void meet_the_ball(float numbers[], const Situation *situation, int shot) {
    memcpy(numbers + AIM_X, situation->offset, sizeof situation->offset);
    numbers[POISE] = shot == SHOT_AERIAL ? 40 : 300;
}

static void come_from_behind(float numbers[], const Situation *situation) {
    float swing = fminf(0.4f * situation->cut, 0.8f);
    numbers[SWING_X] = -swing * situation->line[0];
    numbers[SWING_Y] = -swing * situation->line[1];
    // A shot needs pace, so a car with time to spare waits first.
    float spare = 1300 - situation->distance / situation->time;
    numbers[SURGE] = fminf(fmaxf(2 * spare / situation->time, 0), 900);
}

#define USUAL_VALUE(name, usual, ...) usual,

// Returns the numbers of the new finish, which is dropped if it is too hard.
static float *add_finish(Repertoire *repertoire, const Situation *situation, int shot, float lead) {
    static const Tactic usual = {{TACTIC_TABLE(USUAL_VALUE)}};
    Tactic *tactic = &repertoire->finishes[repertoire->finish_count];
    repertoire->finish_count += repertoire->finish_count + 1 < MOST_FINISHES &&
                                finish_rank(shot) <= situation->errand->hardest_rank;
    *tactic = usual;
    float *numbers = tactic->numbers, *traits = numbers + FIRST_TRAIT;
    memcpy(traits, fitted_pilots[0].traits, sizeof fitted_pilots[0].traits);
    numbers[LEAD] = fminf(lead, situation->time);
    numbers[FLIGHT_BOOST] = (float)(shot == SHOT_AERIAL);
    if (shot == SHOT_JUMP || shot == SHOT_DODGE)
        traits[AIR_JUMP_BAR] = NEVER;
    if (shot == SHOT_DODGE)
        numbers[DODGE_LEAD] = numbers[LEAD];
    if (situation->for_ball)
        meet_the_ball(numbers, situation, shot);
    if (situation->aimed)
        come_from_behind(numbers, situation);
    return numbers;
}

static bool suits(const Situation *situation, int shot) {
    if (shot == SHOT_AERIAL)
        return situation->burn > 0 && allows(situation->errand, MOVE_AERIAL);
    return situation->presses >= (shot == SHOT_JUMP ? 1.0f : 2.0f) &&
           (shot != SHOT_DODGE || allows(situation->errand, MOVE_DODGE));
}

// Only a ramp can add much to the height of a jump, or of a car on its wheels.
static float jumps_slack(const Situation *situation) {
    const Errand *errand = situation->errand;
    bool by_ramp = room_from_ramps(&errand->world.arena, errand->target)[0] < CAR_REACH;
    return errand->simplifies && !by_ramp ? SIMPLER_SLACK : JUMPS_SLACK;
}

// The uu by which a finish may fall short of the target, and still be worth a try.
static float slack_of(const Situation *situation, int shot) {
    return fmaxf(situation->errand->tolerance, situation->for_ball ? 90 : 50) +
           (shot == SHOT_AERIAL ? AERIAL_SLACK : jumps_slack(situation));
}

// Whether a car on its wheels may reach a target that stands this far off their surface.
static bool within_wheels_reach(const Situation *situation, float off) {
    return off < situation->errand->ball_radius + fmaxf(situation->errand->tolerance, 50) +
                     jumps_slack(situation);
}

// An aerial after a run-up keeps back the boost that its climb takes, and may start earlier too.
static void add_run_ups(Repertoire *repertoire, const Situation *situation, float lead) {
    float drain = situation->errand->start.mutators.boost_drain[0];
    float kept = fmaxf(fminf(drain * (lead - 0.4f), (situation->height - 400) * 0.04f), 0);
    add_finish(repertoire, situation, SHOT_AERIAL, lead + 0.03f)[BOOST_KEPT] = kept;
    if (situation->height > 300 && lead + 0.4f < situation->time)
        add_finish(repertoire, situation, SHOT_AERIAL, lead * 1.3f + 0.2f)[BOOST_KEPT] = kept;
}

// A dodge into the ball comes at the last moment, for its pace.
static void add_dodge_shot(Repertoire *repertoire, const Situation *situation, float lead) {
    float *numbers = add_finish(repertoire, situation, SHOT_DODGE, fmaxf(lead + 0.05f, 0.25f));
    numbers[DODGE_LEAD] = 0.1f;
    numbers[DODGE_BAR] = 0;
    numbers[SHORT_BY] = numbers[DODGE_LEAD] * DODGE_KICK;
}

static void add_floor_finishes(Repertoire *repertoire, const Situation *situation) {
    float height = situation->height;
    if (within_wheels_reach(situation, situation->errand->target.z[0]))
        add_finish(repertoire, situation, SHOT_GROUND, 0);
    for (int rank = SHOT_JUMP; rank <= HARDEST_RANK; rank++) {
        int shot = finish_rank(rank);
        Rise rise = rise_to(situation, shot, situation->gravity, height);
        float least_height = shot == SHOT_DODGE         ? -INFINITY
                             : shot == SHOT_DOUBLE_JUMP ? 150
                             : situation->for_ball      ? 25.0f
                                                        : 60;
        if (!suits(situation, shot) || rise.shortfall > slack_of(situation, shot) ||
            height < least_height)
            continue;
        if (shot == SHOT_AERIAL)
            add_run_ups(repertoire, situation, rise.lead);
        else if (shot != SHOT_DODGE)
            add_finish(repertoire, situation, shot, rise.lead + 0.03f);
        else if (situation->aimed)
            add_dodge_shot(repertoire, situation, rise.lead);
        else
            add_finish(repertoire, situation, shot, fmaxf(rise.lead + 0.4f, 0.7f));
    }
}

// On a wall the car comes to the ball along that wall, from below.
static void meet_ball_on_wall(float numbers[], const Situation *situation, Wall wall) {
    const Errand *errand = situation->errand;
    Vec outwards = vec_splat(wall.outwards[0], wall.outwards[1], 0);
    Vec way = sub(errand->target, errand->start.car.position);
    wide across = dot(way, outwards);
    way = add_scaled(way, outwards, -across);
    way.z += at_least(across, 0);
    wide behind = length(vec_splat(situation->offset[0], situation->offset[1], 0));
    Vec offset = add_scaled(scale(unit(way), -behind), outwards,
                            splat(fminf(wall.distance - (float)RESTING_HEIGHT, 75)));
    numbers[AIM_X] = offset.x[0];
    numbers[AIM_Y] = offset.y[0];
    numbers[AIM_Z] = offset.z[0];
    numbers[SWING_X] = numbers[SWING_Y] = 0;
}

// A jump off a wall falls on its way, so it starts from higher up.
static void add_wall_finish(Repertoire *repertoire, const Situation *situation, Wall wall, int shot,
                            float lead) {
    float *numbers = add_finish(repertoire, situation, shot, lead);
    float drop =
        shot == SHOT_AERIAL ? 0 : 0.5f * situation->gravity * numbers[LEAD] * numbers[LEAD];
    float beyond = wall.distance + fmaxf(situation->height + drop - 110, 0);
    numbers[FLOOR_AIM_X] = wall.outwards[0] * beyond;
    numbers[FLOOR_AIM_Y] = wall.outwards[1] * beyond;
    numbers[WALL_AIM_Z] = drop;
    numbers[DESCENT] =
        shot == SHOT_GROUND && situation->on_wall && situation->distance > 1500 ? 0.3f : 0;
    if (situation->for_ball && (shot == SHOT_GROUND || !situation->aimed))
        meet_ball_on_wall(numbers, situation, wall);
}

static void add_wall_finishes(Repertoire *repertoire, const Situation *situation, Wall wall) {
    if (within_wheels_reach(situation, wall.distance - 100) && situation->errand->target.z[0] > 60)
        add_wall_finish(repertoire, situation, wall, SHOT_GROUND, 0);
    float off = wall.distance - (situation->for_ball ? 75.0f : 0);
    for (int rank = SHOT_JUMP; rank <= HARDEST_RANK && off > 50; rank++) {
        int shot = finish_rank(rank);
        Rise rise = rise_to(situation, shot, 0, off);
        if (suits(situation, shot) && rise.shortfall < 100 &&
            rise.lead < (situation->on_wall ? 3 : 1.8f))
            add_wall_finish(repertoire, situation, wall, shot, rise.lead + 0.03f);
    }
}

// Those whose last flight starts now.
static void add_prompt_finishes(Repertoire *repertoire, const Situation *situation) {
    bool off_floor = situation->airborne || situation->on_wall;
    if (suits(situation, SHOT_AERIAL) && (off_floor || situation->height > 150))
        add_finish(repertoire, situation, SHOT_AERIAL, situation->time);
    if (!off_floor && situation->time > 1.5f && situation->gravity > 300)
        return;
    add_finish(repertoire, situation,
               situation->errand->hardest_rank > SHOT_JUMP ? SHOT_DOUBLE_JUMP : SHOT_JUMP,
               situation->time);
    bool spent = situation->airborne && situation->errand->start.car.second_jump_ticks[0] == 0;
    if (!suits(situation, SHOT_DODGE) || spent)
        return;
    add_finish(repertoire, situation, SHOT_DODGE, situation->time);
    if (suits(situation, SHOT_AERIAL)) {
        float *numbers = add_finish(repertoire, situation, SHOT_AERIAL, situation->time);
        numbers[DODGE_LEAD] = situation->time;
        numbers[FIRST_TRAIT + AIR_JUMP_BAR] = NEVER;
    }
}

static void add_finishes(Repertoire *repertoire, const Situation *situation) {
    const Errand *errand = situation->errand;
    const Vec *car = &errand->start.car.position;
    Wall wall = PER_ISA(wall_by)(errand, &errand->target), own_wall = PER_ISA(wall_by)(errand, car);
    bool off_floor = situation->airborne || situation->on_wall;
    bool by_wall = (allows(errand, MOVE_WALL) || situation->on_wall) &&
                   fmaxf(wall_clearance(&errand->world.arena, *car)[0], 0) + wall.distance <
                       situation->range + CAR_REACH;
    if (by_wall && wall.distance < BY_A_WALL)
        add_wall_finishes(repertoire, situation, wall);
    if (off_floor)
        add_prompt_finishes(repertoire, situation);
    add_floor_finishes(repertoire, situation);
    if (!off_floor)
        add_prompt_finishes(repertoire, situation);
    if (by_wall && wall.distance >= BY_A_WALL && (situation->height > 150 || situation->on_wall))
        add_wall_finishes(repertoire, situation, wall);
    if (situation->on_wall && own_wall.distance != wall.distance)
        add_wall_finishes(repertoire, situation, own_wall);
    if (repertoire->finish_count == 0 && errand->insists)
        add_finish(repertoire, situation,
                   suits(situation, SHOT_AERIAL) ? SHOT_AERIAL : SHOT_DOUBLE_JUMP, situation->time);
}

#define APPROACH(...)                                                                              \
    repertoire->approaches[repertoire->approach_count++] = (Approach) {                            \
        { __VA_ARGS__ }                                                                            \
    }

// Ways to come at the ball from behind it, or to cut it from the side.
static void add_swings(Repertoire *repertoire, const Situation *situation) {
    float x = situation->line[0], y = situation->line[1];
    APPROACH({SWING_X, 0}, {SWING_Y, 0}, {SURGE, 0});
    if (situation->cut > 0.4f)
        APPROACH({SWING_X, -0.85f * x}, {SWING_Y, -0.85f * y}, {SURGE, 0}, {SLIDE_ANGLE, 1.3f});
    if (situation->distance < 700 * situation->time)
        APPROACH({OPENING_TIME, 0.3f * situation->time}, {OPENING_THROTTLE, -1}, {SURGE, 1000});
    if (situation->cut > 1.2f)
        for (int side = -1; side <= 1; side += 2)
            APPROACH({SWING_X, -0.8f * x + 0.5f * (float)side * y},
                     {SWING_Y, -0.8f * y - 0.5f * (float)side * x}, {SURGE, -300},
                     {SLIDE_ANGLE, 1.3f});
}

static void add_approaches(Repertoire *repertoire, const Situation *situation) {
    float turn = fabsf(situation->bearing), side = situation->bearing < 0 ? -1.0f : 1.0f;
    bool flips = suits(situation, SHOT_DODGE) && situation->time > 0.7f &&
                 situation->distance > 600 * situation->time;
    APPROACH({0});
    if (situation->aimed)
        add_swings(repertoire, situation);
    if (turn > 0.8f)
        APPROACH({SLIDE_ANGLE, 1.0f}, {BOOST_CONE, 1.2f});
    if (flips)
        APPROACH({FLIP_SPEED, 900}, {FLIP_UNTIL, 0.8f}, {SURGE, -200});
    if (turn > 1.7f || situation->speed < -100) {
        APPROACH({REVERSE_TIME, 60}, {FLIP_SPEED, 700});
        APPROACH({REVERSE_TIME, 0.5f + fmaxf(situation->speed, 0) / BRAKE_ACCEL}, {FLIP_SPEED, 300},
                 {FLIP_CONE, 0.6f}, {FLIP_CANCEL, 0.3f}, {FACING, 1});
    }
    if (situation->airborne) {
        APPROACH({DIVE, 1}, {FACING, 1}, {SURGE, -300});
        APPROACH({FLIP_SPEED, 1000}, {FACING, 1}, {AIR_CONE, 0.5f});
        APPROACH({FACING, 0}, {AIR_CONE, 1.1f}, {SLIDE_ANGLE, 1.2f});
    }
    if (flips && turn > 0.25f)
        APPROACH({FLIP_SPEED, 700}, {FLIP_CONE, 0.7f}, {FLIP_UNTIL, 0.5f}, {FACING, 1},
                 {SURGE, -400}, {BOOST_CONE, 2});
    if (turn > 1.2f)
        APPROACH({TURN_SPEED, 700}, {SLIDE_ANGLE, 1.6f});
    if (flips) {
        APPROACH({FLIP_SPEED, 500}, {FLIP_ANGLE, 0.6f * side}, {FLIP_CANCEL, 0}, {FLIP_CONE, 0.5f},
                 {AIR_CONE, 0.6f}, {SURGE, -400});
        APPROACH({FLIP_SPEED, 1250}, {FLIP_UNTIL, 0.4f}, {SLIDE_ANGLE, 1.3f});
    }
    APPROACH({BOOST_CONE, 3.2f}, {TURN_CARE, 0}, {SURGE, -600}, {REVERSE_RANGE, 0});
    if (situation->distance < 1500)
        APPROACH({REVERSE_RANGE, 1500}, {TURN_CARE, 1.4f});
    if (turn > 0.8f) {
        APPROACH({OPENING_TIME, 0.5f}, {OPENING_STEER, -side}, {SLIDE_ANGLE, 1.5f});
        APPROACH({OPENING_TIME, 0.6f}, {OPENING_STEER, -side}, {OPENING_THROTTLE, -1});
    }
    if (flips && turn > 0.5f)
        APPROACH({FLIP_SPEED, 0}, {FLIP_CONE, 1.6f}, {FACING, 1});
    APPROACH({SURGE, 500}, {SHORT_BY, 100});
}

void PER_ISA(find_repertoire)(Repertoire *repertoire, const Errand *errand) {
    Situation situation = PER_ISA(size_up)(errand);
    repertoire->finish_count = repertoire->approach_count = 0;
    add_finishes(repertoire, &situation);
    add_approaches(repertoire, &situation);
}

// The pairs go by diagonals, on which an approach counts as two finishes.
bool PER_ISA(first_tactic)(const Repertoire *repertoire, int index, Tactic *tactic) {
    if (index >= repertoire->finish_count * repertoire->approach_count)
        return false;
    for (int diagonal = 0;; diagonal++)
        for (int finish = diagonal % 2; finish <= diagonal && finish < repertoire->finish_count;
             finish += 2) {
            int approach = (diagonal - finish) / 2;
            if (approach < repertoire->approach_count && index-- == 0) {
                *tactic = repertoire->finishes[finish];
                take_approach(tactic, &repertoire->approaches[approach]);
                return true;
            }
        }
}
