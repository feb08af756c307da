// The `game` model on the ground: the quickest of a few routes, and how high a jump then reaches.
#include "model/core/cells.h"
#include "model/game/lift.h"
#include "model/game/route.h"
#include "model/shared/required_speed.h"

#define COS_HEADING_SLACK 0.9393727f // a shot may be 0.35 rad off its approach
#define SIN_HEADING_SLACK 0.3428978f
#define CLOSE_RANGE 1200.0f       // uu within which it can pay to crawl, or to turn away first
#define AIMED_CLOSE_RANGE 1600.0f // the same, with a last turn to fit in
#define LONG_TURN 2.0f            // rad
#define LONG_TIME 1000.0f         // s, in place of infinity where that would give NaN

// Two styles suit open ground, and the rest hold the speed down for a tight spot.
enum { STYLE_FAST, STYLE_THRIFTY, OPEN_STYLES, STYLE_COUNT = OPEN_STYLES + 2 };
enum { NEAR_SIDE, FAR_SIDE, SIDE_COUNT }; // the way that the first turn goes
enum { MOST_ROUTES = 2 * SIDE_COUNT * STYLE_COUNT };
static const float crawl_speeds[] = {650, 300}; // uu/s

enum {
    F_ON_FLOOR = F_PRIVATE,
    F_GROUND_REACH, // the highest contact that each kind of shot meets by T
    F_JUMP_REACH,
    F_DOUBLE_JUMP_REACH,
    F_GROUND_SHOT, // the simplest of those that works, or SHOT_NONE
};

INLINE Trip mirrored(Trip trip, mask where) {
    wide sign = pick(where, splat(-1), splat(1));
    trip.y_axis = (Flat){trip.y_axis.x * sign, trip.y_axis.y * sign};
    trip.goal.y *= sign;
    trip.approach.y *= sign;
    return trip;
}

typedef struct {
    wide time, length, arrival_speed;
} Arrival;

// The search for the quickest route. A lane takes only the routes that it asked for, so that its
// answer does not depend on what its neighbours needed.
typedef struct {
    Trip sides[SIDE_COUNT];
    TurnStyle styles[STYLE_COUNT];
    bool aimed;
    Arrival direct; // the quickest with no last turn, whatever its heading
    Arrival best;   // the quickest with the heading asked for
    Route queue[MOST_ROUTES];
    int queued;
} RouteSearch;

INLINE void choose_styles(TurnStyle styles[], const Trip *trip) {
    wide bearing = wide_angle(wide_abs(trip->goal.y), trip->goal.x);
    wide exit_boost = clamp(trip->tank - BOOST_RESERVE, 0, EXIT_BOOST);
    styles[STYLE_FAST] = (TurnStyle){splat(TOP_SPEED), TOP_SPEED, splat(LONG_TIME)};
    styles[STYLE_THRIFTY] =
        (TurnStyle){U_TURN_SPEED + BRAKE_RELIEF * (PI - bearing), TOP_SPEED, exit_boost};
    for (int i = OPEN_STYLES; i < STYLE_COUNT; i++) {
        float crawl = crawl_speeds[i - OPEN_STYLES];
        styles[i] = (TurnStyle){splat(crawl), crawl, splat(0)};
    }
}

INLINE void keep_quicker(Arrival *kept, const Route *route, mask wanted) {
    mask quicker = wanted & (route->time < kept->time);
    kept->time = pick(quicker, route->time, kept->time);
    kept->length = pick(quicker, route->length, kept->length);
    kept->arrival_speed = pick(quicker, route->arrival_speed, kept->arrival_speed);
}

// Drives the queued routes. Returns the lanes where a first turn went a long way round, so that the
// other side may do better.
static mask try_queued(RouteSearch *search, mask wanted, bool finishes) {
    drive_routes(search->queue, search->queued, finishes);
    mask awkward = {0};
    for (int i = 0; i < search->queued; i++) {
        const Route *route = &search->queue[i];
        mask in_line = wanted;
        if (!finishes)
            keep_quicker(&search->direct, route, wanted);
        if (!finishes && search->aimed)
            in_line &= rotated_back(route->heading, route->trip->approach).x >= COS_HEADING_SLACK;
        keep_quicker(&search->best, route, in_line);
        awkward |= route->pose.angle > LONG_TURN;
    }
    search->queued = 0;
    return wanted & (awkward | (search->best.time == INFINITY));
}

INLINE void queue_route(RouteSearch *search, int side, int style, Finish finish) {
    Route *route = &search->queue[search->queued++];
    route->trip = &search->sides[side];
    route->style = search->styles[style];
    route->finish = finish;
}

// The last turn ends as soon as the heading is near enough. `leftwards` is 1 or -1.
INLINE Finish finish_of(const Trip *trip, wide leftwards, wide arrival_speed, bool slow) {
    wide speed = slow ? at_most(arrival_speed, SLOW_FINISH) : arrival_speed;
    wide shed = slow ? arrival_speed - speed : splat(0);
    Flat slack = {splat(COS_HEADING_SLACK), leftwards * SIN_HEADING_SLACK};
    return (Finish){leftwards / curvature(speed), rotated_back(trip->approach, slack),
                    slow ? speed : splat(TOP_SPEED),
                    (0.5f / BRAKE_ACCEL) * shed * shed / at_least(arrival_speed, 1),
                    splat(slow ? SLOW_FINISH_LOSS : FAST_FINISH_LOSS)};
}

// The shorter way round to the approach, from roughly the heading that the first turn ends on.
INLINE wide finish_direction(const Trip *trip) {
    wide cos_bearing = trip->goal.x / at_least(flat_length(trip->goal), TINY);
    Flat line = {trip->goal.x, trip->goal.y - (1 - cos_bearing) /
                                                  curvature(at_least(trip->speed, SETTLED_SPEED))};
    return pick(rotated_back(trip->approach, line).y < 0, splat(-1), splat(1));
}

// Queues routes with a last turn. `way` is 1 for the shorter way round, and -1 for the longer.
static void queue_finishes(RouteSearch *search, int side, int first_style, int end_style,
                           float way) {
    const Trip *trip = &search->sides[side];
    wide leftwards = way * finish_direction(trip);
    for (int slow = 0; slow < 2; slow++) {
        Finish finish = finish_of(trip, leftwards, search->direct.arrival_speed, slow);
        for (int style = first_style; style < end_style; style++)
            queue_route(search, side, style, finish);
    }
}

INLINE void search_direct(RouteSearch *search, mask wanted, wide distance) {
    const Finish none = {splat(0), {splat(0), splat(0)}, splat(TOP_SPEED), splat(0), splat(0)};
    for (int style = 0; style < OPEN_STYLES; style++)
        queue_route(search, NEAR_SIDE, style, none);
    try_queued(search, wanted, false);

    wanted &= (distance < CLOSE_RANGE) | (search->direct.time == INFINITY);
    if (!any_lane(wanted))
        return;
    for (int side = 0; side < SIDE_COUNT; side++)
        for (int style = side == NEAR_SIDE ? OPEN_STYLES : 0; style < STYLE_COUNT; style++)
            queue_route(search, side, style, none);
    try_queued(search, wanted, false);
}

INLINE void search_finishes(RouteSearch *search, mask wanted, wide distance) {
    queue_finishes(search, NEAR_SIDE, 0, OPEN_STYLES, 1);
    mask awkward = try_queued(search, wanted, true);
    if (any_lane(awkward)) {
        queue_finishes(search, FAR_SIDE, 0, OPEN_STYLES, 1);
        try_queued(search, awkward, true);
    }

    wanted &= (distance < AIMED_CLOSE_RANGE) | (search->best.time == INFINITY);
    if (!any_lane(wanted))
        return;
    for (int side = 0; side < SIDE_COUNT; side++) {
        queue_finishes(search, side, STYLE_THRIFTY, OPEN_STYLES, -1);
        queue_finishes(search, side, OPEN_STYLES, STYLE_COUNT, 1);
    }
    try_queued(search, wanted, true);

    wanted &= search->best.time == INFINITY;
    if (!any_lane(wanted))
        return;
    for (int side = 0; side < SIDE_COUNT; side++)
        queue_finishes(search, side, OPEN_STYLES, STYLE_COUNT, -1);
    try_queued(search, wanted, true);
}

INLINE Arrival quickest_route(Trip trip, mask wanted, bool aimed) {
    RouteSearch search; // too large to clear
    search.sides[NEAR_SIDE] = mirrored(trip, trip.goal.y < 0);
    search.sides[FAR_SIDE] = mirrored(trip, ~(trip.goal.y < 0));
    choose_styles(search.styles, &trip);
    search.aimed = aimed;
    search.direct = search.best = (Arrival){splat(INFINITY), splat(INFINITY), trip.speed};
    search.queued = 0;

    wide distance = flat_length(trip.goal);
    search_direct(&search, wanted, distance);
    wanted &= (search.best.time > search.direct.time) | (search.best.time == INFINITY);
    if (aimed && any_lane(wanted))
        search_finishes(&search, wanted, distance);
    return search.best;
}

INLINE Flat get_flat(Cells cells, int first) {
    return (Flat){get(cells, first), get(cells, first + 1)};
}

// The trip starts after the car has rolled this far backwards.
INLINE Trip trip_from(Cells cells, const Arena *arena, Flat ahead, wide speed, wide rolled) {
    Flat origin = along(get_flat(cells, F_CAR_X), ahead, -rolled);
    return (Trip){
        .arena = arena,
        .origin = origin,
        .x_axis = ahead,
        .y_axis = left_of(ahead),
        .goal = rotated_back(along(get_flat(cells, F_CONTACT_X), origin, splat(-1)), ahead),
        .approach = {splat(1), splat(0)},
        .speed = at_least(speed, 0),
        .tank = at_most(get(cells, F_BURN_LIMIT), LONG_TIME),
        .boost_accel = at_least(get(cells, F_BOOST_ACCEL) * GROUND_BOOST_SHARE, 1),
        .tolerance = get(cells, F_TOLERANCE),
        .room = wall_clearance(arena, (Vec){origin.x, origin.y, splat(0)}),
    };
}

// An approach that is straight up or down has no heading, so the car's own will do.
INLINE Flat approach_seen(Cells cells, Flat ahead) {
    Flat approach = get_flat(cells, F_APPROACH_X);
    Flat seen = rotated_back(flat_direction(approach), ahead);
    return (Flat){seen.x + as_flag(flat_length(approach) < TINY), seen.y};
}

INLINE void drive(const Batch *batch, bool aimed) {
    const Arena arena = arena_of(batch->settings->arena);
    EACH_VECTOR (cells, batch) {
        SinCos yaw = wide_sincos(get(cells, F_YAW));
        Flat ahead = {yaw.cos, yaw.sin};
        wide speed = clamp(rotated_back(get_flat(cells, F_CAR_VX), ahead).x, -TOP_SPEED, TOP_SPEED);
        // A car that is rolling backwards stops first.
        wide stopping = at_least(-speed, 0) * (1 / BRAKE_ACCEL), rolled = -0.5f * speed * stopping;
        Trip trip = trip_from(cells, &arena, ahead, speed, rolled);
        if (aimed)
            trip.approach = approach_seen(cells, ahead);

        mask able = (get(cells, F_ON_FLOOR) > 0) & in_bounds(&trip, trip.goal) &
                    in_bounds(&trip, (Flat){{0}, {0}});
        Arrival route = {splat(INFINITY), splat(INFINITY), speed};
        if (any_lane(able))
            route = quickest_route(trip, able, aimed);

        wide beeline = flat_length((Flat){trip.goal.x - rolled, trip.goal.y}) - trip.tolerance;
        mask there = able & (beeline <= 0) & (trip.approach.x >= COS_HEADING_SLACK);
        wide length = at_least(wide_max(route.length + rolled, beeline), 0);
        put(cells, F_DRIVE_TIME,
            only(~there, wide_max(route.time + stopping, length * (1 / TOP_SPEED))));
        put(cells, F_PATH_LENGTH, only(~there, length));
    }
}

static void on_floor(const Batch *batch) {
    EACH_VECTOR (cells, batch)
        put(cells, F_ON_FLOOR, only(get(cells, F_ROOF_Z) > SQRT_HALF, get(cells, F_ON_GROUND)));
}

static void free_drive(const Batch *batch) {
    drive(batch, false);
}

static void aimed_drive(const Batch *batch) {
    drive(batch, true);
}

// The car can jump later, so what counts is the highest that it gets by T.
INLINE wide jump_height(wide T, wide gravity, bool twice) {
    float speed = HELD_JUMP_SPEED + (twice ? JUMP_KICK : 0);
    wide time = wide_min(at_least(T, 0), speed / at_least(-gravity, TINY));
    wide lift = first_jump_lift(time) + (twice ? second_jump_lift(time) : splat(0));
    return lift + 0.5f * gravity * time * (time + TICK);
}

static void reaches(const Batch *batch) {
    float ceiling = arena_of(batch->settings->arena).ceiling;
    EACH_VECTOR (cells, batch) {
        wide T = get(cells, F_T), gravity = get(cells, F_GRAVITY), jumps = get(cells, F_JUMPS);
        wide tolerance = get(cells, F_TOLERANCE), base = (float)RESTING_HEIGHT + tolerance;
        // A car on its wheels meets a ball that rests on the floor.
        put(cells, F_GROUND_REACH, wide_max(base, get(cells, F_BALL_RADIUS) + tolerance));
        put(cells, F_JUMP_REACH,
            at_most(base + only(jumps >= 1, jump_height(T, gravity, false)), ceiling));
        put(cells, F_DOUBLE_JUMP_REACH,
            at_most(base + only(jumps >= 2, jump_height(T, gravity, true)), ceiling));
    }
}

static void drivable(const Batch *batch) {
    float floor = arena_of(batch->settings->arena).bounded ? 0 : -INFINITY;
    EACH_VECTOR (cells, batch) {
        wide z = get(cells, F_CONTACT_Z), T = get(cells, F_T);
        wide shot = only(z <= get(cells, F_DOUBLE_JUMP_REACH), splat(SHOT_DOUBLE_JUMP));
        shot = pick(z <= get(cells, F_JUMP_REACH), splat(SHOT_JUMP), shot);
        shot = pick(z <= get(cells, F_GROUND_REACH), splat(SHOT_GROUND), shot);
        mask in_play = (get(cells, F_IN_GOAL) == 0) & (z >= floor);
        shot = only(in_play & (T > 0) & (get(cells, F_DRIVE_TIME) <= T), shot);
        put(cells, F_GROUND_SHOT, shot);
        put(cells, F_DRIVABLE, as_flag(shot > 0));
    }
}

static void shot(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        wide from_ground = get(cells, F_GROUND_SHOT);
        put(cells, F_SHOT,
            pick(from_ground > 0, from_ground, get(cells, F_FEASIBLE) * (float)SHOT_AERIAL));
    }
}

#define XY(first) (first), (first) + 1
#define TRIP                                                                                       \
    XY(F_CAR_X), XY(F_CAR_VX), F_YAW, F_ON_FLOOR, F_BURN_LIMIT, F_BOOST_ACCEL, F_TOLERANCE,        \
        XY(F_CONTACT_X)
#define REACHES F_GROUND_REACH, F_JUMP_REACH, F_DOUBLE_JUMP_REACH

static const Stage stages[] = {
    {on_floor, 0, {F_ON_GROUND, F_ROOF_Z}, {F_ON_FLOOR}},
    {free_drive, WHEN_UNAIMED, {TRIP}, {F_DRIVE_TIME, F_PATH_LENGTH}},
    {aimed_drive, WHEN_AIMED, {TRIP, XY(F_APPROACH_X)}, {F_DRIVE_TIME, F_PATH_LENGTH}},
    REQUIRED_SPEED_STAGE,
    {reaches, 0, {F_T, F_GRAVITY, F_JUMPS, F_TOLERANCE, F_BALL_RADIUS}, {REACHES}},
    {drivable,
     0,
     {REACHES, F_CONTACT_Z, F_T, F_DRIVE_TIME, F_IN_GOAL},
     {F_DRIVABLE, F_GROUND_SHOT}},
    {shot, 0, {F_GROUND_SHOT, F_FEASIBLE}, {F_SHOT}},
};
const StageList PER_ISA(drive_stages) = STAGE_LIST(stages);
