#include "model/flown/first_tactics.h"

#include <string.h>

#include "model/flown/fitted_pilots.h"
#include "model/shared/tank.h"

#define USUAL_VALUE(name, usual, ...) usual,

// The errand as a player would size it up.
typedef struct {
    const Errand *errand;
    int hardest_rank;
    float time, gravity, thrust, burn, presses;
    float distance, bearing, speed;   // seen from above
    float height;                     // of the target
    float outwards[2], wall_distance; // from the target to the wall that is nearest to it
    float range;                      // uu that the car could cover
    bool airborne, on_wall;
} Situation;

static void find_wall(Situation *situation, Vec point) {
    const Arena *arena = &situation->errand->world.arena;
    float x = point.x[0] < 0 ? -1.0f : 1.0f, y = point.y[0] < 0 ? -1.0f : 1.0f;
    const float walls[3][3] = {{x, 0, arena->side},
                               {0, y, arena->back},
                               {x * SQRT_HALF, y * SQRT_HALF, arena->corner * SQRT_HALF}};
    float least = INFINITY;
    const Vec target = situation->errand->target;
    situation->wall_distance = INFINITY;
    for (int i = 0; i < 3; i++) {
        float distance = walls[i][2] - walls[i][0] * point.x[0] - walls[i][1] * point.y[0];
        if (distance < least) {
            least = distance;
            memcpy(situation->outwards, walls[i], sizeof situation->outwards);
            situation->wall_distance =
                walls[i][2] - walls[i][0] * target.x[0] - walls[i][1] * target.y[0];
        }
    }
}

static Situation size_up(const Errand *errand) {
    const Car *car = &errand->start.car;
    const Mutators *mutators = &errand->start.mutators;
    Vec gap = sub(errand->target, car->position);
    Situation situation = {
        errand,
        errand->hardest_rank,
        (float)errand->ticks * TICK,
        -mutators->gravity[0],
        mutators->boost_accel[0],
        fminf(tank_seconds(car->tank, mutators->boost_drain)[0], 60),
        errand->start.presses[0],
        wide_sqrt(flat_dot(gap, gap))[0],
        signed_angle(flat_cross(car->axes.nose, gap), flat_dot(car->axes.nose, gap))[0],
        forward_speed(car)[0],
        errand->target.z[0]};
    situation.airborne = !on_ground(&errand->footing)[0];
    situation.on_wall = !situation.airborne && errand->footing.up.z[0] < 0.7f;
    situation.range =
        fminf(TOP_SPEED, length(car->velocity)[0] + 1100 * situation.time) * situation.time;
    find_wall(&situation, errand->target);
    return situation;
}

// How high a finish gets in a time, above a surface that pulls with this gravity.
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
    for (int step = 2; step <= 100 && best.shortfall > 0; step++) {
        float time = fminf(0.04f * (float)step, situation->time);
        float shortfall = height - lift_by(situation, shot, gravity, time);
        if (shortfall < best.shortfall)
            best = (Rise){time, shortfall};
    }
    return best;
}

static float *add_finish(Repertoire *repertoire, const Situation *situation, int shot, float lead) {
    static const Tactic usual = {{TACTIC_TABLE(USUAL_VALUE)}};
    Tactic *tactic = &repertoire->finishes[repertoire->finish_count];
    repertoire->finish_count += repertoire->finish_count + 1 < MOST_FINISHES &&
                                finish_rank(shot) <= situation->hardest_rank;
    *tactic = usual;
    float *numbers = tactic->numbers, *traits = numbers + FIRST_TRAIT;
    memcpy(traits, fitted_pilots[0].traits, sizeof fitted_pilots[0].traits);
    numbers[LEAD] = fminf(lead, situation->time);
    numbers[FLIGHT_BOOST] = shot == SHOT_AERIAL;
    if (shot == SHOT_JUMP || shot == SHOT_DODGE)
        traits[AIR_JUMP_BAR] = NEVER;
    if (shot == SHOT_DODGE)
        numbers[DODGE_LEAD] = numbers[LEAD];
    return numbers;
}

static bool suits(const Situation *situation, int shot) {
    if (shot == SHOT_AERIAL)
        return situation->burn > 0 && allows(situation->errand, MOVE_AERIAL);
    return situation->presses >= (shot == SHOT_JUMP ? 1 : 2) &&
           (shot != SHOT_DODGE || allows(situation->errand, MOVE_DODGE));
}

static float slack_of(const Situation *situation) {
    return fmaxf(situation->errand->tolerance, 50) + 60;
}

static void add_floor_finishes(Repertoire *repertoire, const Situation *situation) {
    float height = situation->height, slack = slack_of(situation);
    if (height < situation->errand->ball_radius + slack)
        add_finish(repertoire, situation, SHOT_GROUND, 0);
    if (height < 100 && suits(situation, SHOT_DODGE))
        add_finish(repertoire, situation, SHOT_DODGE, 0.7f);
    for (int rank = SHOT_JUMP; rank <= HARDEST_RANK && height > 60; rank++) {
        int shot = finish_rank(rank);
        Rise rise = rise_to(situation, shot, situation->gravity, height);
        if (!suits(situation, shot) || rise.shortfall > slack + (shot == SHOT_AERIAL ? 200 : 0) ||
            (shot == SHOT_DOUBLE_JUMP && height < 150))
            continue;
        float *numbers = add_finish(repertoire, situation, shot,
                                    rise.lead + (shot == SHOT_DODGE ? 0.4f : 0.03f));
        if (shot != SHOT_AERIAL || height < 300)
            continue;
        float drain = situation->errand->start.mutators.boost_drain[0];
        numbers[BOOST_KEPT] = fminf(drain * (rise.lead - 0.4f), (height - 400) * 0.04f);
        numbers[BOOST_KEPT] = fmaxf(numbers[BOOST_KEPT], 0);
        float kept = numbers[BOOST_KEPT];
        if (rise.lead + 0.4f < situation->time)
            add_finish(repertoire, situation, shot, rise.lead * 1.3f + 0.2f)[BOOST_KEPT] = kept;
    }
}

static void go_by_wall(float numbers[], const Situation *situation, bool falls) {
    float drop = falls ? 0.5f * situation->gravity * numbers[LEAD] * numbers[LEAD] : 0;
    float beyond = situation->wall_distance + fmaxf(situation->height + drop - 110, 0);
    numbers[FLOOR_AIM_X] = situation->outwards[0] * beyond;
    numbers[FLOOR_AIM_Y] = situation->outwards[1] * beyond;
    numbers[WALL_AIM_Z] = drop;
    numbers[DESCENT] = 0;
}

static void add_wall_finishes(Repertoire *repertoire, const Situation *situation) {
    float off = situation->wall_distance;
    if (off < situation->errand->ball_radius + slack_of(situation) + 100 &&
        situation->height > 60) {
        go_by_wall(add_finish(repertoire, situation, SHOT_GROUND, 0), situation, false);
        if (situation->on_wall && situation->distance > 1500)
            repertoire->finishes[repertoire->finish_count - 1].numbers[DESCENT] = 0.3f;
    }
    for (int rank = SHOT_JUMP; rank <= HARDEST_RANK && off > 60; rank++) {
        int shot = finish_rank(rank);
        Rise rise = rise_to(situation, shot, 0, off);
        if (suits(situation, shot) && rise.shortfall < 100 &&
            rise.lead < (situation->on_wall ? 3 : 1.8f))
            go_by_wall(add_finish(repertoire, situation, shot, rise.lead + 0.03f), situation,
                       shot != SHOT_AERIAL);
    }
}

static void add_prompt_finishes(Repertoire *repertoire, const Situation *situation) {
    bool off_floor = situation->airborne || situation->on_wall;
    if (suits(situation, SHOT_AERIAL) && (off_floor || situation->height > 150))
        add_finish(repertoire, situation, SHOT_AERIAL, situation->time);
    if (!off_floor && situation->time > 1.5f)
        return;
    add_finish(repertoire, situation,
               situation->hardest_rank > SHOT_JUMP ? SHOT_DOUBLE_JUMP : SHOT_JUMP, situation->time);
    if (!suits(situation, SHOT_DODGE) ||
        (situation->airborne && situation->errand->start.car.second_jump_ticks[0] == 0))
        return;
    add_finish(repertoire, situation, SHOT_DODGE, situation->time);
    if (suits(situation, SHOT_AERIAL)) {
        float *numbers = add_finish(repertoire, situation, SHOT_AERIAL, situation->time);
        numbers[DODGE_LEAD] = situation->time;
        numbers[FIRST_TRAIT + AIR_JUMP_BAR] = NEVER;
    }
}

#define APPROACH(...)                                                                              \
    repertoire->approaches[repertoire->approach_count++] = (Approach) {                            \
        { __VA_ARGS__ }                                                                            \
    }

static void add_approaches(Repertoire *repertoire, const Situation *situation) {
    float turn = fabsf(situation->bearing), side = situation->bearing < 0 ? -1.0f : 1.0f;
    bool flips = suits(situation, SHOT_DODGE) && situation->time > 1 &&
                 situation->distance > 600 * situation->time;
    APPROACH({0});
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
    Situation situation = size_up(errand);
    repertoire->finish_count = repertoire->approach_count = 0;
    float to_wall = fmaxf(wall_clearance(&errand->world.arena, errand->start.car.position)[0], 0);
    bool by_wall = (allows(errand, MOVE_WALL) || situation.on_wall) &&
                   to_wall + situation.wall_distance < situation.range;
    if (by_wall && situation.wall_distance < 300)
        add_wall_finishes(repertoire, &situation);
    if (situation.airborne || situation.on_wall)
        add_prompt_finishes(repertoire, &situation);
    add_floor_finishes(repertoire, &situation);
    if (!situation.airborne && !situation.on_wall)
        add_prompt_finishes(repertoire, &situation);
    if (by_wall && situation.wall_distance >= 300 && (situation.height > 150 || situation.on_wall))
        add_wall_finishes(repertoire, &situation);
    if (situation.on_wall) {
        float nearest = situation.wall_distance;
        find_wall(&situation, errand->start.car.position);
        if (situation.wall_distance != nearest)
            add_wall_finishes(repertoire, &situation);
    }
    if (repertoire->finish_count == 0 && errand->insists)
        add_finish(repertoire, &situation,
                   suits(&situation, SHOT_AERIAL) ? SHOT_AERIAL : SHOT_DOUBLE_JUMP, situation.time);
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
