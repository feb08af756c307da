#include "cli/explain.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "model/world/constants.h"
#include "run/solve.h"

static Status find_if_outside(const Config *config, const float point[3], bool *outside,
                              Error *error) {
    float facet[4];
    TRY(rlreach_arena_facets(arena_names[config->arena], 1, point, facet, error));
    *outside = facet[3] < 0;
    return RLREACH_OK;
}

Status find_answer(const Config *config, Model model, Answer *answer, Error *error) {
    *answer = (Answer){.model = model};
    TRY(solve_every_map(config, model, answer->has, answer->values, error));
    TRY(find_if_outside(config, &answer->values[F_CAR_X], &answer->car_outside, error));
    return find_if_outside(config, &answer->values[F_TARGET_X], &answer->target_outside, error);
}

// What rules out every drive and play in every model, or NULL.
static const char *why_it_is_over(const float values[]) {
    return values[F_IN_GOAL] != 0 ? "the ball is already in a goal"
           : values[F_T] <= 0     ? "T is not after now"
                                  : NULL;
}

// `ideal` judges a drive by its mean speed alone.
static void explain_mean_speed(const Answer *answer) {
    double speed = answer->values[F_REQUIRED_SPEED];
    if (answer->values[F_DRIVABLE] != 0) {
        printf("  Driving there is possible; it takes a mean speed of %.0f uu/s, and height is not "
               "judged.\n",
               speed);
        return;
    }
    printf("  Driving there is not possible, because\n");
    const char *over = why_it_is_over(answer->values);
    if (over)
        printf("  - %s\n", over);
    else
        printf("  - it takes a mean speed of %.0f uu/s, and the top speed%s is %.0f\n", speed,
               speed > TOP_SPEED ? "" : " without boost",
               speed > TOP_SPEED ? TOP_SPEED : THROTTLE_TOP_SPEED);
}

// Neither a search nor its prediction knows why it found no play, so no cause is guessed.
static void explain_play(const Answer *answer) {
    const float *values = answer->values;
    if (values[F_SHOT] != SHOT_NONE) {
        printf("  It is reachable %s drivable. The simplest shot is `%s`.\n",
               values[F_DRIVABLE] != 0 ? "and" : "but not", shot_names[(int)values[F_SHOT]]);
        return;
    }
    const char *cause = answer->car_outside      ? "the car is outside the arena"
                        : answer->target_outside ? "the target is outside the arena"
                                                 : why_it_is_over(values);
    if (cause) {
        printf("  It is not reachable, because %s.\n", cause);
        return;
    }
    printf("  It is not reachable: %s.\n",
           answer->model == MODEL_FLOWN ? "no play was found, and `rlreach play` shows the nearest"
                                        : "no play is predicted to work at T");
    if (isfinite(values[F_DRIVE_TIME]) && values[F_DRIVE_TIME] > values[F_T])
        printf("  A drive to the spot beneath it takes about %.2f s, and there are only %.2f.\n",
               values[F_DRIVE_TIME], values[F_T]);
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
        (answers[i].has[F_SHOT] ? explain_play : explain_mean_speed)(&answers[i]);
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
        int printed = 0;
        for (const MapInfo *map = map_infos; map->name; map++) {
            double value = answers[i].values[map->field];
            if (answers[i].has[map->field])
                printf(isfinite(value) ? "%s\"%s\": %.9g" : "%s\"%s\": null", printed++ ? ", " : "",
                       map->name, value + 0.0);
        }
        printf("}");
    }
    printf("}\n");
}
