#include "model/flown/shot_judge.h"

#define WORST_SHOT_MISS 130.0f  // uu, for a ball that goes the opposite way
#define CONTACT_ARM 130.0f      // uu that the car moves round the ball, to turn the shot by a rad
#define SAFE_ANGLE 0.06f        // rad by which a shot may be off, for it to have all its room
#define SAFE_SECONDS 0.5f       // by which a goal may be late
#define LEAST_PASS_SPEED 300.0f // uu/s
#define SAFE_CLEARANCE 600.0f   // uu from the goal's mouth
#define LEAST_JOLT 100.0f       // uu/s
#define WATCHED_EVERY 4         // ticks

// The part of the goal's mouth that the ball's centre can pass, and the way to it.
INLINE Vec to_mouth(const Errand *errand, Vec ball, float inset) {
    float half_width = GOAL_HALF_WIDTH - errand->ball_radius - inset;
    return sub((Vec){clamp(ball.x, -half_width, half_width),
                     splat(errand->goal_end * errand->world.arena.back),
                     at_most(ball.z, GOAL_HEIGHT - errand->ball_radius - inset)},
               ball);
}

// Whether a tick has turned a ball by a wall, a ramp, a post or the ceiling, short of the goal
// line.
INLINE mask is_deflected(const Ball *ball, Vec before, const Arena *arena, wide radius) {
    Vec change = sub(ball->velocity, before), place = ball->position;
    mask jolted = dot(change, change) > LEAST_JOLT * LEAST_JOLT;
    if (!any_lane(jolted))
        return jolted;
    Facet facet = facet_within(arena, add_scaled(place, ball->velocity, splat(-TICK)), radius);
    return jolted & (facet.normal.z < 0.99f) & (wide_abs(place.y) < arena->back);
}

// What becomes of a ball.
typedef struct {
    wide goal_tick; // at which it is in the goal that the aim names, or infinite
    Vec nearest;    // its place when it came nearest to that goal's mouth
} Fate;

// A shot is given up once it heads away from the goal or bounces off anything but the floor, since
// no bot could count on it then. A clear may still come back.
static Fate follow_ball(Ball ball, const Play *play, const Errand *errand, mask followed) {
    const Arena *arena = &errand->world.arena;
    wide radius = splat(errand->ball_radius), least = splat(INFINITY);
    Fate fate = {splat(INFINITY), ball.position};
    for (int tick = play->tick - errand->ticks; tick < FOLLOWED_TICKS && any_lane(followed);
         tick++) {
        Vec before = ball.velocity;
        ball_tick(&ball, arena, errand->start.mutators.gravity, radius);
        if (errand->demand == DEMAND_GOAL)
            followed &= ~is_deflected(&ball, before, arena, radius);
        if (tick % WATCHED_EVERY != WATCHED_EVERY - 1)
            continue;
        Vec way = to_mouth(errand, ball.position, 0);
        mask nearer = followed & (dot(way, way) < least);
        least = pick(nearer, dot(way, way), least);
        fate.nearest = vec_pick(nearer, ball.position, fate.nearest);
        mask in_a_goal = followed & ball_in_goal(arena, ball.position.y, radius);
        fate.goal_tick = pick(in_a_goal & (ball.position.y * errand->goal_end > 0),
                              splat((float)tick), fate.goal_tick);
        followed &= ~in_a_goal;
        if (errand->demand == DEMAND_GOAL)
            followed &= ball.velocity.y * errand->goal_end > -LEAST_PASS_SPEED;
    }
    return fate;
}

// The miss of a success with this share of all its room, or else of a failure this bad, from 0
// to 1.
INLINE wide miss_of(mask success, wide room, wide badness) {
    wide near_miss = BALL_ROOM * (1 + LEAST_ROOM - clamp(room, 0, 1));
    return pick(success, near_miss, BALL_ROOM * (1 + LEAST_ROOM) + WORST_SHOT_MISS * badness);
}

// The car moves to the side on which the ball went, and the ball then goes to the other.
INLINE Vec towards_error(Vec went, Vec wanted) {
    return scale(sub(unit(went), unit(wanted)), splat(CONTACT_ARM));
}

static Score score_goal(const Play *play, const Errand *errand, mask touched) {
    Fate fate = follow_ball(play->ball, play, errand, touched);
    Vec whole_way = to_mouth(errand, errand->target, 200), rest = to_mouth(errand, fate.nearest, 0);
    wide range = length(whole_way) + CONTACT_ARM;
    wide inside =
        wide_min(GOAL_HALF_WIDTH - wide_abs(fate.nearest.x), GOAL_HEIGHT - fate.nearest.z) -
        errand->ball_radius;
    wide room = wide_min(inside / at_most(SAFE_ANGLE * range, 250),
                         (FOLLOWED_TICKS - TOUCH_WINDOW - fate.goal_tick) * (TICK / SAFE_SECONDS));
    wide astray = 0.5f - 0.5f * dot(flat_unit(play->hit_velocity), flat_unit(whole_way));
    Vec went = vec_pick(astray < 0.2f, sub(fate.nearest, errand->target), play->hit_velocity);
    Vec wanted = add(went, to_mouth(errand, add(errand->target, went), 200));
    wanted = vec_pick(astray < 0.2f, wanted, whole_way);
    return (Score){miss_of(fate.goal_tick < INFINITY, room,
                           0.6f * at_most(length(rest) / range, 1) + 0.4f * astray),
                   towards_error(went, wanted)};
}

static Score score_clear(const Play *play, const Errand *errand, mask touched) {
    Fate fate = follow_ball(play->ball, play, errand, touched);
    Vec to_goal = to_mouth(errand, errand->target, 0);
    wide room =
        length(to_mouth(errand, fate.nearest, 0)) / clamp(length(to_goal), 100, SAFE_CLEARANCE);
    wide goalwards = 0.5f + 0.5f * dot(unit(play->hit_velocity), unit(to_goal));
    Vec away = {to_goal.x, -to_goal.y, splat(0)};
    return (Score){miss_of(fate.goal_tick == INFINITY, room, 0.3f * goalwards),
                   scale(towards_error(play->hit_velocity, away), splat(0.5f))};
}

static Score score_pass(const Play *play, const Errand *errand) {
    Wedge wedge = between_posts(errand);
    Vec middle = wedge.middle;
    wide half = wedge.half_angle;
    Vec went = {play->hit_velocity.x, play->hit_velocity.y, splat(0)};
    wide inside = half - flat_angle_between(middle, went);
    wide pace = length(went) * (1 / LEAST_PASS_SPEED) - 1;
    wide room = wide_min(inside / at_most(half + TINY, SAFE_ANGLE), pace);
    return (Score){miss_of(room > 0, room, wide_max(-inside * (1 / PI), -0.3f * pace)),
                   towards_error(went, middle)};
}

void PER_ISA(score_ball)(Score *score, const Play *play, const Errand *errand, mask touched) {
    *score = errand->demand == DEMAND_GOAL    ? score_goal(play, errand, touched)
             : errand->demand == DEMAND_CLEAR ? score_clear(play, errand, touched)
                                              : score_pass(play, errand);
}
