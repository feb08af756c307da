#include "config/schema.h"

#include <math.h>
#include <string.h>

#include "model/world/constants.h"

#define DEFAULT(value) .fallback = (value)
#define RULE(words) .fallback = NAN, .rule = (words)
#define REQUIRED RULE("required"), .required = true
#define RANGE(least, most, fix) .low = (least), .high = (most), .hint = (fix)
#define WHOLE(least, most, fix) RANGE(least, most, fix), .whole = true
#define TYPE_OF_REASON (REASON_COUNT <= 8 ? RLREACH_CODE : RLREACH_WIDE_CODE)

const InputInfo input_infos[] = {
#define INPUT(field, name, ...) {#name, sizeof #name - 1, field, __VA_ARGS__},
#define SPELLING INPUT
#include "model/core/fields.def"
    {0},
};

// Each row's place in input_infos. Two rows with one name fail to compile here.
enum {
#define INPUT(field, name, ...) INPUT_ROW_##name,
#define SPELLING INPUT
#include "model/core/fields.def"
};

const uint16_t row_of_input[FIRST_MAP] = {
#define INPUT(field, name, ...) [field] = INPUT_ROW_##name,
#include "model/core/fields.def"
};

enum {
#define MAP(field, name, ...) MAP_ROW_##name,
#include "model/core/fields.def"
};

const MapInfo map_infos[NAMED_MAP_COUNT + 1] = {
#define PREDICTED(field, name, ...)                                                                \
    [MAP_ROW_OF_##field] = {#name, field, RLREACH_FLOAT, __VA_ARGS__},
#define MAP(field, name, ...) [MAP_ROW_##name] = {#name, field, __VA_ARGS__},
#include "model/core/fields.def"
};

#define SHOT_NAME(constant, value, name) [value] = (name),
#define REASON_NAME(constant, bit, name, meaning) [bit] = (name),
#define REASON_MEANING(constant, bit, name, meaning) [bit] = (meaning),
const char *const shot_names[SHOT_COUNT + 1] = {SHOT_TABLE(SHOT_NAME)};
const char *const reason_names[REASON_COUNT + 1] = {REASON_TABLE(REASON_NAME)};
const char *const reason_meanings[REASON_COUNT + 1] = {REASON_TABLE(REASON_MEANING)};

const char *const model_names[] = {"ideal", "game", "flown", NULL};
const char *const model_meanings[] = {
    "the textbook point mass: fastest, and far too cautious",
    "a fast prediction of `flown`: for large maps, and quick checks in a bot",
    "simulates the car tick by tick: slowest, and every yes can be replayed",
    NULL,
};
const char *const arena_names[] = {"soccar", "hoops", "none", NULL};
const char *const body_names[] = {"octane", "dominus", "plank", "breakout", "hybrid", "merc", NULL};
const char *const pilot_names[] = {"best", "simple", NULL};
const char *const move_names[] = {"reverse", "handbrake", "dodge", "wall", "aerial", NULL};
const char *const aim_names[] = {"none",           "any", "orange", "blue", "away_from_orange",
                                 "away_from_blue", NULL};
const char *const fold_names[] = {"any", "count", "share", "min", "max", "mean", "value", NULL};

// A list of cases looks up every input at every call, so most rows are passed over by their length.
const InputInfo *input_named(const char *name) {
    size_t length = strlen(name);
    for (const InputInfo *input = input_infos; input->name; input++)
        if (input->name_length == length && same_name(name, input->name))
            return input;
    return NULL;
}

const MapInfo *map_named(const char *name) {
    for (const MapInfo *map = map_infos; map->name; map++)
        if (same_name(name, map->name))
            return map;
    return NULL;
}

const MapInfo *map_of(Field field) {
    const MapInfo *map = &map_infos[field >= FIRST_MAP ? field - FIRST_MAP : MAP_COUNT];
    while (map->name && map->field != field)
        map++;
    return map;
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
