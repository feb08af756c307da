// Every demand is scored as a miss in uu, which the search drives down. With a ball the tolerance
// is BALL_ROOM: a miss under it is a success, and the further under, the larger an error it stands.
#include "model/flown/judge.h"

#include "model/flown/player.h"
#include "model/flown/shot_judge.h"
#include "model/flown/touch.h"

#define TOO_HARD_MISS 50.0f // uu
#define LEAST_OVERLAP 0.5f  // uu, that counts as touching
#define EASY_TOUCH_TICKS 4  // before T; an earlier touch is nearer to being too early
#define MISS_PER_EARLY_TICK 3.0f
#define MOST_EARLY_MISS 150.0f
#define SMALL_ERROR 3.0f              // uu each way, that a shot should stand
#define LUCKY_MISS (0.5f * BALL_ROOM) // for each such error that spoils it
#define MISS_PER_RAD 150.0f
#define TRODDEN_MISS 30.0f
#define UNTOUCHED_MISS 100.0f // more, under an aim, so that most touches count for more than none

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

// A car on its wheels also meets a point where a ball on its surface would be.
INLINE Score score_point(const Play *play, const Errand *errand, mask on_wheels) {
    Vec gap = sub(errand->target, play->car.position), up = play->footing.up;
    wide above = only(on_wheels, at_least(dot(gap, up), 0));
    Vec along = add_scaled(gap, up, -above);
    wide too_high = above + (float)RESTING_HEIGHT - errand->ball_radius;
    Score score = {wide_min(length(gap), wide_max(length(along), too_high)),
                   add_scaled(along, up, only(on_wheels, at_least(too_high, 0)))};
    Vec heading = vec_splat(errand->heading[0], errand->heading[1], 0);
    wide astray = flat_angle_between(heading, play->car.axes.nose);
    score.miss +=
        only(astray > HEADING_SLACK, errand->tolerance + MISS_PER_RAD * (astray - HEADING_SLACK));
    return score;
}

// The box is to overlap the ball's place at T, and to have met the ball no earlier than the window.
INLINE Score score_touch(const Play *play, const Errand *errand) {
    const Car *car = &play->car;
    Contact touch =
        box_against_ball(car, &errand->world.body, add(errand->target, play->ball_error),
                         splat(errand->ball_radius));
    Vec towards = to_world(&car->axes, touch.normal);
    // A touch that comes only at T itself is the least sure.
    wide overlap = pick(play->hit, -touch.height, at_most(-touch.height, 0.3f * BALL_ROOM));
    Score score = {BALL_ROOM + LEAST_OVERLAP - overlap,
                   scale(towards, at_least(touch.height + BALL_ROOM, 0))};
    wide early = (float)errand->ticks - play->first_touch;
    wide too_early = at_most((early - TOUCH_WINDOW) * MISS_PER_EARLY_TICK, MOST_EARLY_MISS);
    wide risk = (early - EASY_TOUCH_TICKS) * (0.9f * BALL_ROOM / (TOUCH_WINDOW - EASY_TOUCH_TICKS));
    mask spoilt = too_early > 0;
    score.miss = wide_max(score.miss, pick(spoilt, BALL_ROOM + too_early, at_least(risk, 0)));
    score.miss = pick(play->trod, at_least(score.miss, BALL_ROOM) + TRODDEN_MISS, score.miss);
    const float *velocity = errand->track.velocity[0];
    Vec closing = sub(car->velocity, vec_splat(velocity[0], velocity[1], velocity[2]));
    score.gap =
        vec_pick(spoilt, capped(scale(closing, (EASY_TOUCH_TICKS - early) * TICK), 100), score.gap);
    return score;
}

// A touch that succeeds is judged by where it sends the ball.
INLINE Score score_shot(Play *play, const Errand *errand, Score touch) {
    mask touched = touch.miss <= BALL_ROOM;
    touch.miss += only(~touched, splat(UNTOUCHED_MISS));
    if (!any_lane(touched))
        return touch;
    while (follows_through(play, errand))
        PER_ISA(play_tick)(play, errand);
    Score shot;
    PER_ISA(score_ball)(&shot, play, errand, touched);
    return (Score){pick(touched, wide_max(shot.miss, 0.5f * touch.miss), touch.miss),
                   vec_pick(touched, shot.gap, touch.gap)};
}

void PER_ISA(judge_plays)(Play *play, const Errand *errand, Attempt attempts[LANES]) {
    const Car *car = &play->car;
    mask on_wheels = on_ground(&play->footing) & (play->air_ticks == 0), foul = play->foul;
    wide rank =
        wide_max(play->rank, only(car->dodge_ticks > 0, splat((float)finish_rank(SHOT_DODGE))));
    // The hit itself may knock a car off its wheels.
    on_wheels |= play->hit & play->hit_on_wheels;
    rank = pick(on_wheels, splat(SHOT_GROUND), rank);
    wide take_off = pick(on_wheels, splat(INFINITY), play->take_off * TICK);
    wide boost_used = errand->start.car.tank - car->tank, doubt = play->doubt;

    Score score = errand->demand == DEMAND_POINT ? score_point(play, errand, on_wheels)
                                                 : score_touch(play, errand);
    if (errand->demand > DEMAND_TOUCH)
        score = score_shot(play, errand, score);
    wide miss = pick(foul, splat(INFINITY), score.miss + doubt);
    // A finish that is too hard fails, but the nearer it ends the more it is worth varying.
    miss += only(rank > (float)errand->hardest_rank, splat(errand->tolerance + TOO_HARD_MISS));
    for (int lane = 0; lane < LANES; lane++)
        attempts[lane].outcome =
            (Outcome){miss[lane],
                      {score.gap.x[lane], score.gap.y[lane], score.gap.z[lane]},
                      boost_used[lane],
                      take_off[lane],
                      (int)rank[lane]};
}

static void play_until(Play *play, const Errand *errand, int tick) {
    while (play->tick < tick)
        PER_ISA(play_tick)(play, errand);
}

// Plays the last moments again with the ball a little off, and marks down each shot that then
// fails.
static void test_for_luck(const Play *before_touch, const Errand *errand, Attempt attempts[LANES]) {
    static const float errors[][3] = {{1, 1, 0.5f}, {-1, -1, 0.5f}, {1, -1, -0.5f}, {-1, 1, -0.5f}};
    for (size_t i = 0; i < sizeof errors / sizeof *errors; i++) {
        bool any_success = false;
        for (int lane = 0; lane < LANES; lane++)
            any_success |= attempts[lane].outcome.miss <= BALL_ROOM;
        if (!any_success)
            return;
        Play play = *before_touch;
        // A ball on the floor stays on it.
        wide size = SMALL_ERROR + play.doubt,
             aloft = as_flag(errand->target.z > 2 * errand->ball_radius);
        play.ball_error =
            (Vec){errors[i][0] * size, errors[i][1] * size, errors[i][2] * size * aloft};
        play_until(&play, errand, errand->ticks);
        Score score = score_shot(&play, errand, score_touch(&play, errand));
        for (int lane = 0; lane < LANES; lane++)
            if (attempts[lane].outcome.miss <= BALL_ROOM &&
                score.miss[lane] > (1 + LEAST_ROOM) * BALL_ROOM)
                attempts[lane].outcome.miss += LUCKY_MISS;
    }
}

void PER_ISA(try_tactics)(Attempt attempts[LANES], const Errand *errand) {
    for (int lane = 0; lane < LANES; lane++)
        keep_to_errand(attempts[lane].tactic.numbers, errand);
    Play play, before_touch;
    PER_ISA(start_plays)(&play, errand, attempts);
    play_until(&play, errand, errand->ticks - TOUCH_WINDOW - 1);
    if (errand->demand > DEMAND_TOUCH)
        before_touch = play;
    play_until(&play, errand, errand->ticks);
    PER_ISA(judge_plays)(&play, errand, attempts);
    if (errand->demand > DEMAND_TOUCH)
        test_for_luck(&before_touch, errand, attempts);
}
