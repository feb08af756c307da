#include "support/game_cases.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/system.h"

#define GAME_MAPS                                                                                  \
    "[feasible, drivable, reason, shot, boost_cost, accel, turn_angle, turn_time, t_b_min, "       \
    "t_b_max, face_x, face_y, face_z, arrival_speed, required_speed, drive_time]"

static Swept sweep_listed(const char *format, va_list arguments) {
    char *lines, *text;
    assert_true(vasprintf(&lines, format, arguments) >= 0);
    for (char *at = lines; (at = strstr(at, "; "));)
        at[0] = ' ', at[1] = '\n';
    assert_true(asprintf(&text, "model: game\nmaps: %s\n%s\n", GAME_MAPS, lines) >= 0);
    Swept swept = sweep_text(text, 1);
    free(lines);
    free(text);
    return swept;
}

Swept sweep_game(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Swept swept = sweep_listed(format, arguments);
    va_end(arguments);
    return swept;
}

double game_map(const char *map, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Swept swept = sweep_listed(format, arguments);
    va_end(arguments);
    assert_int_equal(rlreach_plan_cells(swept.plan), 1);
    double value = named_at(&swept, map, 0);
    swept_free(&swept);
    return value;
}

double named_at(const Swept *swept, const char *name, size_t cell) {
    return at_cell(swept, variable_named(swept, name), cell);
}

Swept sweep_recorded(const char *file, const char *aim) {
    char *folder = whole_path("tests/data");
    assert_non_null(folder);
    Swept swept = sweep_game("aim: %s; tables: {row: '%s/%s'}", aim, folder, file);
    free(folder);
    return swept;
}
