#include "cli/explain.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "model/world/constants.h"
#include "plan/aim.h"
#include "run/solve.h"

// Puts a target that waits at the ball's predicted place in the ball's stead.
static void hold_ball(Config *config, const Answer *answer) {
    config->aim = aim_in_force(config, true);
    for (Field field = F_BALL_X; field <= F_BALL_WZ; field++)
        config->inputs[field] = (GivenInput){0};
    for (Field field = F_TARGET_X; field <= F_TARGET_Z; field++) {
        double value =
            fmax(fmin(answer->values[field], input_of(field)->high), input_of(field)->low);
        config->inputs[field] = (GivenInput){input_of(field), .range = {value, value, 0, 1}};
    }
}

// A drive that is late may also be too low. The model is asked, so its rules are not repeated here.
static Status try_with_spare_time(const Config *config, Answer *answer, Error *error) {
    Config later = *config;
    if (answer->has[F_TARGET_Z])
        hold_ball(&later, answer);
    double latest = config->now + input_of(F_T)->high;
    later.inputs[F_T].range = (Range){latest, latest, 0, 1};
    Answer unhurried;
    TRY(solve_every_map(&later, answer->model, unhurried.has, unhurried.values, error));
    answer->drivable_later = unhurried.values[F_DRIVABLE] != 0;
    return RLREACH_OK;
}

Status find_answer(const Config *config, Model model, Answer *answer, Error *error) {
    *answer = (Answer){.model = model};
    TRY(solve_every_map(config, model, answer->has, answer->values, error));
    bool has_route = answer->has[F_DRIVE_TIME] && isfinite(answer->values[F_DRIVE_TIME]);
    return has_route && answer->values[F_DRIVABLE] == 0 ? try_with_spare_time(config, answer, error)
                                                        : RLREACH_OK;
}

// `ideal` judges a drive by its mean speed alone.
static void explain_mean_speed(const Answer *answer) {
    double speed = answer->values[F_REQUIRED_SPEED];
    printf("  - it takes a mean speed of %.0f uu/s, and the top speed%s is %.0f\n", speed,
           speed > TOP_SPEED ? "" : " without boost",
           speed > TOP_SPEED ? TOP_SPEED : THROTTLE_TOP_SPEED);
}

static void explain_route(const Answer *answer) {
    const float *values = answer->values;
    if (!isfinite(values[F_DRIVE_TIME])) {
        printf("  - %s\n", values[F_ON_GROUND] == 0 ? "the car is not on the ground"
                                                    : "no route there stays in the field");
        return;
    }
    bool late = values[F_DRIVE_TIME] > values[F_T];
    if (late)
        printf("  - the quickest drive takes %.2f s, and there are only %.2f\n",
               values[F_DRIVE_TIME], values[F_T]);
    if (late && answer->drivable_later)
        return;
    printf("  - the contact point, at a height of %.0f uu, is %s\n", values[F_CONTACT_Z],
           values[F_CONTACT_Z] < 0  ? "under the floor"
           : answer->drivable_later ? "higher than a jump gets by T"
                                    : "higher than the car can jump");
}

static void explain_drive(const Answer *answer) {
    const float *values = answer->values;
    if (values[F_DRIVABLE] != 0) {
        printf("  Driving there is possible; it takes a mean speed of %.0f uu/s%s.\n",
               values[F_REQUIRED_SPEED],
               answer->has[F_DRIVE_TIME] ? "" : ", and height is not judged");
        return;
    }
    printf("  Driving there is not possible, because\n");
    if (values[F_IN_GOAL] != 0)
        printf("  - the ball is already in a goal\n");
    else if (values[F_T] <= 0)
        printf("  - T is not after now\n");
    else if (answer->has[F_DRIVE_TIME])
        explain_route(answer);
    else
        explain_mean_speed(answer);
}

static void explain_aerial(const Answer *answer) {
    const float *values = answer->values;
    printf("%s: the aerial is ", model_names[answer->model]);
    if (values[F_FEASIBLE] == 0) {
        printf("not feasible, because\n");
        for (int bit = 0; bit < REASON_COUNT; bit++)
            if ((int)values[F_REASON] & 1 << bit)
                printf("  - %s (%s)\n", reason_meanings[bit], reason_names[bit]);
    } else {
        printf("feasible. It burns %.1f boost and arrives at %.0f uu/s.\n", values[F_BOOST_COST],
               values[F_ARRIVAL_SPEED]);
    }
    if (answer->has[F_MISS]) {
        if (isfinite(values[F_MISS]))
            printf("  The flight ends %.1f uu from the contact point.\n", values[F_MISS]);
        return;
    }
    printf("  The nose turns %.0f degrees, which costs %.2f s, to point %.0f degrees %s the "
           "horizon.\n",
           values[F_TURN_ANGLE] * 180 / M_PI, values[F_TURN_TIME],
           asin(fmin(fabsf(values[F_FACE_Z]), 1)) * 180 / M_PI,
           values[F_FACE_Z] < 0 ? "below" : "above");
    if (values[F_T_B_MIN] < values[F_T_B_MAX] || values[F_FEASIBLE] != 0)
        printf("  Turn, tank and thrust allow a burn that starts from %.2f to %.2f s.\n",
               values[F_T_B_MIN], values[F_T_B_MAX]);
    else
        printf("  No start of the burn works.\n");
}

static void print_cell(const Answer *answer, const MapInfo *map) {
    double value = answer->values[map->field];
    char text[64] = "";
    if (!answer->has[map->field])
        APPEND(text, "-");
    else if (map->type == RLREACH_FLAG)
        APPEND(text, "%s", value != 0 ? "yes" : "no");
    else if (map->field == F_SHOT)
        APPEND(text, "%s", shot_names[(int)value]);
    else if (map->field != F_REASON)
        APPEND(text, "%.*f", fabs(value) < 10 ? 3 : 1, value + 0.0);
    else
        for (int bit = 0; bit < REASON_COUNT; bit++)
            if ((int)value & 1 << bit)
                APPEND(text, "%s%s", *text ? "+" : "", reason_names[bit]);
    printf(" %16s", *text ? text : "none");
}

void print_explanation(const Answer answers[], size_t count) {
    for (size_t i = 0; i < count; i++) {
        explain_aerial(&answers[i]);
        explain_drive(&answers[i]);
    }
    printf("\n%-15s", "");
    for (size_t i = 0; i < count; i++)
        printf(" %16s", model_names[answers[i].model]);
    printf("\n");
    for (const MapInfo *map = map_infos; map->name; map++) {
        if (!answers[count - 1].has[map->field])
            continue;
        printf("%-15s", map->name);
        for (size_t i = 0; i < count; i++)
            print_cell(&answers[i], map);
        printf(strcmp(map->units, "1") == 0 ? "\n" : "  %s\n", map->units);
    }
}

void print_json(const Answer answers[], size_t count) {
    for (size_t i = 0; i < count; i++) {
        printf("%s\"%s\": {", i ? ", " : "{", model_names[answers[i].model]);
        for (const MapInfo *map = map_infos; map->name; map++) {
            double value = answers[i].values[map->field];
            if (answers[i].has[map->field])
                printf(isfinite(value) ? "%s\"%s\": %.9g" : "%s\"%s\": null",
                       map == map_infos ? "" : ", ", map->name, value + 0.0);
        }
        printf("}");
    }
    printf("}\n");
}
