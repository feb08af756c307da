#include "model/game/question.h"

#include "model/game/straight.h"
#include "model/world/step.h"

#define USUAL_GRAVITY 650.0f
#define USUAL_THRUST 1058.33f
#define LONGEST_BURN 100.0f // s, in place of infinity
#define HARD_SHOT 2300.0f   // uu/s
#define FADE_RANGE 300.0f   // uu

// A level frame whose first axis points at the target. It is mirrored so that the car mostly faces
// to one side of that, which halves what a network has to learn. The frame swings round as a target
// passes over the car, so all that depends on it fades out there, and leaves no seam in a map.
typedef struct {
    Vec ahead, aside;
    wide hand;  // -1 if it is mirrored, and else 1
    wide fade;  // 0 for a target right above or below the car, and 1 from FADE_RANGE on
    wide *next; // feature
} View;

INLINE void tell(View *view, wide feature) {
    *view->next++ = feature;
}

INLINE Vec in_view(const View *view, Vec vector) {
    return (Vec){flat_dot(vector, view->ahead), flat_dot(vector, view->aside), vector.z};
}

INLINE void tell_level(View *view, Vec vector, float scale) {
    tell(view, flat_dot(vector, view->ahead) * (view->fade * scale));
    tell(view, flat_dot(vector, view->aside) * (view->fade * scale));
}

// Tells a feature that changes sign in a mirror.
INLINE void tell_handed(View *view, wide feature) {
    tell(view, feature * (view->hand * view->fade));
}

INLINE wide fade_at(wide distance) {
    wide share = at_most(distance * (1 / FADE_RANGE), 1);
    return share * (2 - share);
}

// The angle from the x axis to (x, y), to either side. It fades to a right angle.
INLINE wide faded_angle(wide y, wide x, wide fade) {
    return PI / 2 + (wide_angle(wide_abs(y), x) - PI / 2) * fade;
}

INLINE void tell_vector(View *view, Vec vector, float scale) {
    tell_level(view, vector, scale);
    tell(view, vector.z * scale);
}

// From 0 at nothing, by 1/2 at `half`, towards 1.
INLINE wide saturated(wide size, float half) {
    return size / (size + half);
}

// A vector, shortened so that its length saturates.
INLINE Vec tamed(Vec vector, float half) {
    return scale(vector, 2 / (length(vector) + half));
}

// The walls' outward normals, each the longer the nearer its wall is within a range. Unlike the
// nearest wall's alone, their sum changes smoothly from place to place.
INLINE Vec walls_near(const Arena *arena, Vec point, float range) {
    wide x = wide_abs(point.x), y = wide_abs(point.y);
    wide side = clamp(1 - (arena->side - x) * (1 / range), 0, 1);
    wide back = clamp(1 - (arena->back - y) * (1 / range), 0, 1);
    wide corner = clamp(1 - (arena->corner - x - y) * (SQRT_HALF / range), 0, 1) * SQRT_HALF;
    return (Vec){(side + corner) * clamp(point.x * 0.002f, -1, 1),
                 (back + corner) * clamp(point.y * 0.002f, -1, 1), splat(0)};
}

// 1 in a goal's mouth, fading to 0 in front of it and beside it.
INLINE wide in_goal_mouth(const Arena *arena, Vec point) {
    if (!arena->has_goals)
        return splat(0);
    wide inside = wide_min(GOAL_HALF_WIDTH - wide_abs(point.x), GOAL_HEIGHT - point.z);
    return clamp(0.5f + inside * (1.0f / 300), 0, 1) *
           clamp(1 + (wide_abs(point.y) - arena->back) * (1.0f / 700), 0, 2);
}

INLINE void tell_place(View *view, const Arena *arena, Vec point) {
    tell_level(view, walls_near(arena, point, 2500), 1);
    tell_level(view, walls_near(arena, point, 450), 1);
    tell(view, clamp(wall_clearance(arena, point), -500, 2000) * 0.001f);
    tell(view, in_goal_mouth(arena, point));
    tell(view, clamp(point.z, -500, 3000) * 0.001f);
    tell(view, clamp(point.z, 0, 350) * (1.0f / 200));
}

// Where a car would come down on the floor. One that is on the ground has come down already.
typedef struct {
    wide time;
    Vec gap; // from there to the target
} Landing;

INLINE Landing landing_of(const Car *car, Vec gap, wide gravity, wide in_the_air) {
    wide pull = at_least(-gravity, 50), climb = car->velocity.z;
    wide drop = at_least(car->position.z - (float)RESTING_HEIGHT, 0);
    wide time =
        at_most((climb + wide_sqrt(climb * climb + 2 * pull * drop)) / pull, 4) * in_the_air;
    return (Landing){time, add_scaled(gap, car->velocity, -time)};
}

// Where the car would come down, and how near its fall passes to the target.
INLINE void tell_fall(View *view, const Car *car, Vec gap, const Landing *landing, wide gravity) {
    tell(view, landing->time);
    tell_level(view, tamed(landing->gap, 1500), 1);
    wide passing =
        clamp(flat_dot(gap, car->velocity) / (flat_dot(car->velocity, car->velocity) + 4e4f), 0, 3);
    Vec miss = add_scaled(gap, car->velocity, -passing);
    miss.z -= 0.5f * gravity * passing * passing;
    tell(view, passing);
    tell_vector(view, tamed(miss, 400), 1);
}

INLINE void tell_motion(View *view, const Car *car, Vec gap) {
    const Axes *axes = &car->axes;
    tell_vector(view, car->velocity, 0.001f);
    tell(view, length(car->velocity) * 0.001f);
    tell(view, forward_speed(car) * 0.001f);
    tell_handed(view, dot(car->velocity, axes->right) * 0.002f);
    tell_vector(view, axes->nose, 1);
    tell_vector(view, axes->roof, 1);
    Vec spin = to_body(axes, capped(car->spin, TOP_SPIN));
    tell_handed(view, spin.x * 0.3f);
    tell(view, spin.y * 0.3f);
    tell_handed(view, spin.z * 0.5f);
    Vec seen = to_body(axes, gap);
    tell(view, faded_angle(seen.y, seen.x, fade_at(flat_length(seen))) * 0.7f);
    seen = tamed(seen, 500);
    tell(view, seen.x);
    tell_handed(view, seen.y);
    tell(view, seen.z);
}

INLINE void tell_under_way(View *view, Cells cells) {
    wide time = get(cells, F_DODGE_TIME);
    wide dodge = only(time > 0, at_least(1 - time * (TICK_RATE / PITCH_LOCK_TICKS), 0));
    wide held = get(cells, F_JUMP_TIME);
    tell(view, get(cells, F_ON_GROUND));
    tell(view, 2 * dodge);
    tell(view, 2 * dodge * get(cells, F_DODGE_FORWARD));
    tell_handed(view, 2 * dodge * get(cells, F_DODGE_RIGHT));
    tell(view, only(held > 0, 1.2f - 5 * held));
    tell(view, get(cells, F_POWERSLIDE));
    tell(view, at_most(get(cells, F_DELAY), 15) * 0.1f);
}

INLINE void tell_rules(View *view, Cells cells, const Question *question, const Body *body) {
    wide gravity = clamp(get(cells, F_GRAVITY) * (-1 / USUAL_GRAVITY), -0.6f, 6);
    tell(view, 4 * saturated(gravity + 1, 2) - 2);
    tell(view,
         4 * saturated(at_most(get(cells, F_BOOST_ACCEL), 12 * USUAL_THRUST), USUAL_THRUST) - 2);
    tell(view, splat((float)(question->demand != DEMAND_POINT)));
    tell(view, (at_most(get(cells, F_BALL_RADIUS), 250) - BALL_RADIUS) * 0.01f);
    tell(view, splat((body->box_ahead + body->half_box[0] - 74) * 0.1f));
    tell(view, splat((body->box_above + body->half_box[2] - 40) * 0.05f));
    tell_vector(view, capped(question->ball_velocity, 4000), 0.001f);
}

// The level angle between two vectors, which shrinks with either of them below about its `half`.
INLINE wide weighed_turn(Vec from, float from_half, Vec to, float to_half) {
    return flat_angle_between(from, to) * saturated(flat_length(from), from_half) *
           saturated(flat_length(to), to_half);
}

// The turns and the drive that are left, which a network is slow to work out for itself.
INLINE void tell_way(View *view, const Car *car, Vec gap, const Landing *landing) {
    Vec velocity = car->velocity;
    wide distance = flat_length(landing->gap), speed = flat_length(velocity);
    tell(view, at_most(distance, 14000) * (1.0f / 2500));
    tell(view, speed * 0.001f);
    tell(view, flat_dot(velocity, landing->gap) / (distance + 50) * 0.001f);
    tell(view, wide_abs(flat_cross(velocity, landing->gap)) / (distance + 50) * 0.001f);
    tell(view, weighed_turn(velocity, 200, landing->gap, 50));
    tell(view, weighed_turn(velocity, 200, gap, 50));
    tell(view, weighed_turn(car->axes.nose, 0.1f, landing->gap, 50));
    tell(view, landing->time * speed * 0.001f);
    tell(view, wide_sqrt(landing->time));
    tell(view, wide_sqrt(clamp(car->position.z, 0, 3000) * 0.002f));
}

// The thrust that a flight of about the right length would need, and how the car is turning to it.
INLINE void tell_flight(View *view, const Car *car, Vec gap, wide gravity) {
    const Axes *axes = &car->axes;
    wide distance = length(gap), closing = dot(car->velocity, gap) / (distance + 100);
    wide time = 0.3f + at_most(rising_root(splat(400), closing, at_least(distance, 1)), 8);
    Vec need = add_scaled(gap, car->velocity, -time);
    need.z -= 0.5f * gravity * time * time;
    Vec line = tamed(need, 150), spin = capped(car->spin, TOP_SPIN),
        swing = cross(spin, axes->nose);
    tell(view, time * 0.5f);
    tell(view, 4 * saturated(length(need) / (time * time), 500));
    tell(view, line.z);
    tell(view, dot(line, axes->nose));
    tell(view, dot(line, axes->roof));
    tell(view, dot(line, swing) * 0.2f);
    tell_vector(view, swing, 0.3f);
    tell(view, cross(spin, axes->roof).z * 0.3f);
}

// The line on which the car must meet a moving ball, and the turns onto it.
INLINE void tell_cut(View *view, const Question *question, const Car *car, const Landing *landing) {
    Vec line = add_scaled(question->direction, capped(question->ball_velocity, 4000),
                          splat(-1 / HARD_SHOT));
    tell_level(view, line, 1);
    tell(view, flat_length(line));
    tell(view, weighed_turn(landing->gap, 50, line, 0.05f));
    tell(view, weighed_turn(car->velocity, 200, line, 0.05f));
    tell(view, flat_dot(landing->gap, line) / (flat_length(landing->gap) + 1000) * 2);
}

INLINE void tell_aim(View *view, const Question *question, const Settings *settings,
                     const Car *car) {
    const Arena arena = arena_of(settings->arena);
    Vec direction = question->direction, ball = capped(question->ball_velocity, 4000);
    bool by_goal = question->demand == DEMAND_GOAL || question->demand == DEMAND_CLEAR;
    wide depth = by_goal ? arena.back - settings->goal_end * question->target.y : splat(0);
    wide across = by_goal ? wide_abs(question->target.x) : splat(0);
    tell_level(view, direction, 1.5f);
    tell(view, faded_angle(flat_dot(direction, view->aside), flat_dot(direction, view->ahead),
                           view->fade));
    tell(view, flat_dot(direction, car->axes.nose));
    tell(view, flat_dot(direction, ball) * 0.001f);
    tell(view, wide_abs(flat_cross(direction, ball)) * 0.001f);
    tell(view, 2 * saturated(question->half_angle, 0.25f));
    tell(view, wide_sqrt(depth * depth + across * across) * (1.0f / 3000));
    tell(view, 2 * saturated(at_least(depth + 100, 0), 600));
    tell(view, across * (1.0f / 2000));
    tell(view, splat((float)(question->demand == DEMAND_GOAL)));
    tell(view, splat((float)(question->demand == DEMAND_CLEAR)));
    tell(view, splat((float)(question->demand == DEMAND_POSTS)));
    tell(view, splat(question->on_heading));
}

INLINE void tell_means(Description *description, const Question *question, Cells cells) {
    unsigned barred = cells.batch->settings->barred_moves;
    wide burn = get(cells, F_BURN_LIMIT), jumps = get(cells, F_JUMPS);
    wide tolerance =
        question->demand == DEMAND_POINT ? at_most(get(cells, F_TOLERANCE), 900) : splat(0);
    mask grounded = get(cells, F_ON_GROUND) > 0;
    wide again = pick(grounded, as_flag(jumps >= 2),
                      as_flag(jumps >= 1) * at_most(0.5f + get(cells, F_JUMP_TIME_LEFT), 1));
    View view = {.next = description->means};
    tell(&view, at_most(burn, 0.25f) * 4);
    tell(&view, at_most(burn, 0.8f) * 1.5f);
    tell(&view, at_most(burn, 2) * 0.8f);
    tell(&view, at_most(burn, 6) * 0.5f);
    tell(&view, wide_sqrt(tolerance * 0.02f));
    tell(&view, tolerance * 0.004f);
    tell(&view, as_flag(~grounded | (jumps >= 1)));
    tell(&view, again);
    for (int move = 0; move < MOVE_COUNT; move++)
        tell(&view, splat(barred >> move & 1 ? -1.0f : 0.0f));
    tell(&view, barred >> MOVE_DODGE & 1 ? splat(0) : again);
    tell(&view, barred >> MOVE_AERIAL & 1 ? splat(0) : at_most(burn, 0.7f) * 1.5f);
    tell(&view, barred >> MOVE_AERIAL & 1 ? splat(0) : at_most(burn, 3) * 0.7f);
    tell(&view, -description->dash_time);
    tell(&view, clamp(description->headroom * 0.02f, -2, 1));
}

// Any mix of the parts that change sign in a mirror will do, and this one is zero only by symmetry.
INLINE View view_of(const Question *question, const Car *car, const Arena *arena, Vec gap) {
    Vec ahead = flat_unit(
        add_scaled(add_scaled(gap, car->axes.nose, splat(0.01f)), car->axes.roof, splat(0.001f)));
    Vec lean = add_scaled(add_scaled(car->axes.nose, car->velocity, splat(3.1e-4f)), car->axes.roof,
                          splat(0.07f));
    lean = add_scaled(add_scaled(lean, question->direction, splat(0.043f)), question->ball_velocity,
                      splat(1.7e-5f));
    lean = add_scaled(lean, walls_near(arena, question->target, 2500), splat(0.013f));
    lean = add_scaled(lean, walls_near(arena, car->position, 2500), splat(0.0059f));
    wide hand = pick(flat_cross(ahead, lean) + 0.029f * car->spin.z < 0, splat(-1), splat(1));
    return (View){ahead, {-ahead.y * hand, ahead.x * hand, splat(0)}, hand};
}

INLINE wide dash_time_over(Cells cells, wide distance, wide speed) {
    return straight_time(at_least(distance, 0), clamp(speed, 0, TOP_SPEED),
                         at_most(get(cells, F_BURN_LIMIT), LONGEST_BURN),
                         at_least(get(cells, F_BOOST_ACCEL) * GROUND_BOOST_SHARE, 1));
}

// A car on the floor that cannot dodge drives to a point no sooner than if it were heading at it.
INLINE wide least_drive(const Question *question, Cells cells, wide distance) {
    mask plods = (get(cells, F_ON_GROUND) > 0) & (get(cells, F_CAR_Z) < 2 * (float)RESTING_HEIGHT);
    if (!(cells.batch->settings->barred_moves >> MOVE_DODGE & 1))
        plods &= get(cells, F_JUMPS) < 2;
    if (question->demand != DEMAND_POINT || !any_lane(plods))
        return splat(0);
    return only(plods, dash_time_over(cells, distance - get(cells, F_TOLERANCE),
                                      length(get_vec(cells, F_CAR_VX))));
}

INLINE void measure_reach(Description *description, const Question *question, Cells cells,
                          const World *world, wide distance, wide closing) {
    const Body *body = &world->body;
    wide radius = get(cells, F_BALL_RADIUS);
    bool for_ball = question->demand != DEMAND_POINT;
    wide reach =
        for_ball ? 0.9f * radius + (body->box_ahead + body->half_box[0]) : get(cells, F_TOLERANCE);
    description->dash_time = dash_time_over(cells, distance - reach, closing);
    description->least_drive = least_drive(question, cells, distance);
    wide tallest =
        for_ball ? splat(body->box_above + body->half_box[2] + 2 * SPRING_TRAVEL) : reach;
    description->headroom =
        radius + tallest -
        facet_within(&world->arena, question->target, radius + tallest + CAR_REACH).height;
}

void PER_ISA(describe_question)(Description *description, const Question *question, Cells cells) {
    const World world = world_of(cells.batch->settings);
    Vec nose = get_vec(cells, F_NOSE_X), roof = get_vec(cells, F_ROOF_X);
    // Here the spin is in the world's frame.
    const Car car = {get_vec(cells, F_CAR_X),
                     capped(get_vec(cells, F_CAR_VX), TOP_SPEED),
                     {nose, cross(roof, nose), roof},
                     get_vec(cells, F_CAR_WX)};
    Vec gap = sub(question->target, car.position);
    wide distance = flat_length(gap);
    View view = view_of(question, &car, &world.arena, gap);
    view.next = description->features;
    view.fade = description->fade = fade_at(distance);
    measure_reach(description, question, cells, &world, distance,
                  flat_dot(car.velocity, view.ahead));

    tell(&view, at_most(distance, 14000) * (1.0f / 2500));
    tell(&view, 2 * saturated(distance, 300));
    tell(&view, 2 * saturated(distance, 1500));
    tell(&view, clamp(gap.z, -700, 700) * (1.0f / 400));
    tell(&view, clamp(question->target.z, 300, 800) * (1.0f / 250) - 2);
    tell(&view, at_most(length(gap), 14000) * (1.0f / 2500));
    tell(&view, clamp(car.position.z, 0, 60) * (1.0f / 30));
    tell(&view, clamp(dot(car.velocity, roof), -600, 600) * (1.0f / 300));
    tell_place(&view, &world.arena, car.position);
    tell_place(&view, &world.arena, question->target);
    tell_motion(&view, &car, gap);
    wide gravity = get(cells, F_GRAVITY), in_the_air = 1 - get(cells, F_ON_GROUND);
    Landing landing = landing_of(&car, gap, gravity, in_the_air);
    tell_fall(&view, &car, gap, &landing, gravity * in_the_air);
    tell_under_way(&view, cells);
    tell_rules(&view, cells, question, &world.body);
    tell_way(&view, &car, gap, &landing);
    tell_flight(&view, &car, gap, gravity);
    if (has_direction(question)) {
        tell_aim(&view, question, cells.batch->settings, &car);
        tell_cut(&view, question, &car, &landing);
    }
    tell_means(description, question, cells);
    description->on_ground = get(cells, F_ON_GROUND);
    description->gap = in_view(&view, gap);
    description->velocity = in_view(&view, car.velocity);
    description->fall = (Vec){splat(0), splat(0), 0.5f * gravity * in_the_air};
}
