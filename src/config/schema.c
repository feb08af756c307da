#include "config/schema.h"

#include <math.h>
#include <string.h>

#include "model/world/constants.h"

// Limits lie well past what the game produces, and well short of what a wrong unit gives.
#define POSITION -1e5, 1e5, "Lengths are in uu; a table's column can take a `scale`"
#define VELOCITY -5000, 5000, "A car's top speed is 2300 uu/s; a table's column can take a `scale`"
#define RADIANS(name) -6.5, 6.5, "Angles are in radians; for degrees use " name "_deg"
#define DEGREES -720, 720, "A table's column can take a `scale`"
#define SPIN -20, 20, "A car spins at 5.5 rad/s at most; a table's column can take a `scale`"

// clang-format off
const InputInfo input_infos[] = {
    {"car_x", F_CAR_X, false, "uu", "car position x", 0, NULL, POSITION},
    {"car_y", F_CAR_Y, false, "uu", "car position y", 0, NULL, POSITION},
    {"car_z", F_CAR_Z, false, "uu", "car position z", RESTING_HEIGHT, NULL, POSITION},
    {"car_vx", F_CAR_VX, false, "uu/s", "car velocity x", 0, NULL, VELOCITY},
    {"car_vy", F_CAR_VY, false, "uu/s", "car velocity y", 0, NULL, VELOCITY},
    {"car_vz", F_CAR_VZ, false, "uu/s", "car velocity z", 0, NULL, VELOCITY},
    {"speed", F_SPEED, false, "uu/s", "car speed along its yaw", NAN, "unused", VELOCITY},
    {"pitch", F_PITCH, false, "rad", "car pitch", 0, NULL, RADIANS("pitch")},
    {"pitch_deg", F_PITCH, false, "degree", "car pitch", 0, NULL, DEGREES},
    {"yaw", F_YAW, false, "rad", "car yaw", 0, NULL, RADIANS("yaw")},
    {"yaw_deg", F_YAW, false, "degree", "car yaw", 0, NULL, DEGREES},
    {"roll", F_ROLL, false, "rad", "car roll", 0, NULL, RADIANS("roll")},
    {"roll_deg", F_ROLL, false, "degree", "car roll", 0, NULL, DEGREES},
    {"car_wx", F_CAR_WX, false, "rad/s", "car spin about the world's x", 0, NULL, SPIN},
    {"car_wy", F_CAR_WY, false, "rad/s", "car spin about the world's y", 0, NULL, SPIN},
    {"car_wz", F_CAR_WZ, false, "rad/s", "car spin about the world's z", 0, NULL, SPIN},
    {"boost", F_BOOST, false, "percent", "boost in the tank", 100, NULL, 0, 100,
     "A replay's tank runs to 255; a table's column can take `scale: 0.392`"},
    {"on_ground", F_ON_GROUND, true, "1", "whether the car is on the floor", NAN, "car_z < 20", 0, 1,
     "It is 1 on the floor and 0 in the air"},
    {"jumps", F_JUMPS, true, "1", "jumps still allowed", NAN, "2 * on_ground", 0, 2,
     "A car has two jumps at most"},
    {"target_x", F_TARGET_X, false, "uu", "target x", 0, NULL, POSITION},
    {"target_y", F_TARGET_Y, false, "uu", "target y", 0, NULL, POSITION},
    {"target_z", F_TARGET_Z, false, "uu", "target height", NAN, "required", POSITION},
    {"T", F_T, false, "s", "arrival time", NAN, "required", -1e6, 60,
     "Times are in seconds; for a game clock, set `now`"},
    {"t_b", F_T_B, false, "s", "time at which the burn starts", NAN, "auto", 0, 60,
     "It is in seconds, counted from `now`"},
    {"gravity", F_GRAVITY, false, "uu/s^2", "gravity along z", -650, NULL, -1e5, 1e5,
     "The game's own is -650"},
    {"boost_accel", F_BOOST_ACCEL, false, "uu/s^2", "boost acceleration in the air", 3175.0 / 3, NULL,
     1e-3, 1e6, "It must be above zero; the game's own is 1058.33"},
    {"boost_drain", F_BOOST_DRAIN, false, "percent/s", "boost burnt per second", 100.0 / 3, NULL, 0, 1e4,
     "The game's own is 33.33, and 0 is unlimited boost"},
    {"margin", F_MARGIN, false, "1", "share of boost_accel that a plan may need", 1, NULL, 1e-6, 10,
     "It is a share above zero, such as 0.9, and not a percentage"},
    {"ball_radius", F_BALL_RADIUS, false, "uu", "distance from the ball's centre to the contact point",
     92.75, NULL, 0, 1e4, "Lengths are in uu"},
    {"tolerance", F_TOLERANCE, false, "uu", "distance that counts as arrived", 50, NULL, 0, 1e4,
     "Lengths are in uu"},
    {0},
};

#define PARTS(name, first, units, meaning)                                                         \
    {name "_x", first, RLREACH_FLOAT, units, meaning " x"},                                        \
    {name "_y", (first) + 1, RLREACH_FLOAT, units, meaning " y"},                                  \
    {name "_z", (first) + 2, RLREACH_FLOAT, units, meaning " z"}

const MapInfo map_infos[] = {
    {"feasible", F_FEASIBLE, RLREACH_FLAG, "1", "reachable by an aerial"},
    {"drivable", F_DRIVABLE, RLREACH_FLAG, "1", "reachable by driving"},
    {"reason", F_REASON, RLREACH_CODE, "1", "checks that the aerial fails"},
    {"shot", F_SHOT, RLREACH_CODE, "1", "simplest shot that works"},
    {"boost_cost", F_BOOST_COST, RLREACH_FLOAT, "percent", "boost that the aerial burns"},
    {"accel", F_ACCEL, RLREACH_FLOAT, "uu/s^2", "acceleration that the aerial needs"},
    {"turn_angle", F_TURN_ANGLE, RLREACH_FLOAT, "rad", "angle that the nose must turn"},
    {"turn_time", F_TURN_TIME, RLREACH_FLOAT, "s", "time that the turn costs"},
    {"t_b_min", F_T_B_MIN, RLREACH_FLOAT, "s", "earliest start of the burn that works"},
    {"t_b_max", F_T_B_MAX, RLREACH_FLOAT, "s", "latest start of the burn that works"},
    PARTS("face", F_FACE_X, "1", "direction to face"),
    {"arrival_speed", F_ARRIVAL_SPEED, RLREACH_FLOAT, "uu/s", "speed at the end of the aerial"},
    {"miss", F_MISS, RLREACH_FLOAT, "uu", "distance left at the end of the flight"},
    {"required_speed", F_REQUIRED_SPEED, RLREACH_FLOAT, "uu/s", "mean speed needed to drive there"},
    {"drive_time", F_DRIVE_TIME, RLREACH_FLOAT, "s", "earliest arrival by driving"},
    PARTS("approach", F_APPROACH_X, "1", "direction of the hit"),
    PARTS("contact", F_CONTACT_X, "uu", "contact point"),
    PARTS("steer", F_STEER_X, "uu", "steering point"),
    {0},
};
// clang-format on

const char *const model_names[] = {"ideal", "game", "flown", NULL};
const char *const model_meanings[] = {
    "the textbook point mass: fastest, and far too cautious",
    "a closed form fitted to what a well-flown car does: for whole-field maps",
    "flies every aerial tick by tick: slowest, and every yes can be replayed",
    NULL,
};
const char *const arena_names[] = {"soccar", "hoops", "none", NULL};
const char *const aim_names[] = {"none",           "orange", "blue", "away_from_orange",
                                 "away_from_blue", NULL};
const char *const fold_names[] = {"any", "count", "share", "min", "max", "mean", NULL};
const char *const shot_names[] = {"none", "ground", "jump", "double_jump", "aerial", NULL};
const char *const reason_names[] = {"time",  "accel", "boost",   "turn", "speed",
                                    "arena", "miss",  "no_data", NULL};
const char *const reason_meanings[] = {
    "no time is left for the burn",
    "it needs more thrust than the boost gives",
    "it needs more boost than the tank holds",
    "the turn is not done when the burn starts",
    "it needs more than the car's top speed",
    "the ball is in a goal, or the target or the path is outside the arena",
    "the flight ends outside the tolerance",
    "a table's row lacks a value",
    NULL,
};

const InputInfo *input_named(const char *name) {
    for (const InputInfo *input = input_infos; input->name; input++)
        if (same_name(name, input->name))
            return input;
    return NULL;
}

const MapInfo *map_named(const char *name) {
    for (const MapInfo *map = map_infos; map->name; map++)
        if (same_name(name, map->name))
            return map;
    return NULL;
}

const InputInfo *input_of(Field field) {
    const InputInfo *input = &input_infos[field - FIRST_INPUT];
    while (input->field != field)
        input++;
    return input;
}

const MapInfo *map_of(Field field) {
    return &map_infos[field - FIRST_MAP];
}

void offer_inputs(Nearest *nearest) {
    for (const InputInfo *input = input_infos; input->name; input++)
        offer(nearest, input->name);
}

void offer_maps(Nearest *nearest) {
    for (const MapInfo *map = map_infos; map->name; map++)
        offer(nearest, map->name);
}

double model_units_per_unit(const InputInfo *input) {
    return strcmp(input->units, "degree") == 0 ? M_PI / 180 : 1;
}
