#include "table/table_units.h"

#include "table/header_name.h"

// clang-format off
static const char *const degrees[] = {"deg", "degs", "degree", "degrees", "°", NULL};
static const char *const radians[] = {"rad", "rads", "radian", "radians", NULL};
static const char *const foreign[] = {
    "m", "meter", "meters", "metre", "metres", "mm", "km", "ft", "feet",
    "m/s", "km/h", "km/hr", "kmh", "kph", "mph", "deg/s", "°/s", "rpm",
    "ms", "msec", "millis", "milliseconds", "us", "µs", "ns", "minutes",
    "tick", "ticks", "frame", "frames", NULL,
};
// clang-format on

Status take_stated_unit(TableColumn *column, const char *text, bool may_switch, Origin origin,
                        Error *error) {
    char unit[32] = "";
    const char *bracket = strpbrk(text, "([");
    text = bracket ? bracket + 1 : text;
    APPEND(unit, "%.*s", (int)strcspn(text, ")]"), text);
    if (may_switch && index_of_name(unit, degrees) >= 0 && input_in_degrees(column->input))
        column->input = input_in_degrees(column->input);

    bool takes_degrees = index_of_name(column->input->units, degrees) >= 0;
    bool wrong = index_of_name(unit, foreign) >= 0 ||
                 index_of_name(unit, takes_degrees ? radians : degrees) >= 0;
    if (wrong && column->scale == 1)
        return REFUSE(error, origin,
                      "column %zu is in %s, but %s is in %s; read it through `columns`, as the "
                      "right input or with a `scale`",
                      column->index + 1, unit, column->input->name, column->input->units);
    return RLREACH_OK;
}
