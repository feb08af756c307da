#include "cli/explain.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void explain_aerial(const Answer *answer) {
    const double *values = answer->values;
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
           asin(fmin(fabs(values[F_FACE_Z]), 1)) * 180 / M_PI,
           values[F_FACE_Z] < 0 ? "below" : "above");
    if (values[F_T_B_MIN] < values[F_T_B_MAX] || values[F_FEASIBLE] != 0)
        printf("  Turn, tank and thrust allow a burn that starts from %.2f to %.2f s.\n",
               values[F_T_B_MIN], values[F_T_B_MAX]);
    else
        printf("  No start of the burn works.\n");
    printf("  Driving there is %s", values[F_DRIVABLE] != 0 ? "possible" : "not possible");
    if (isfinite(values[F_REQUIRED_SPEED]))
        printf("; it takes a mean speed of %.0f uu/s", values[F_REQUIRED_SPEED]);
    printf(".\n");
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
    for (size_t i = 0; i < count; i++)
        explain_aerial(&answers[i]);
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
