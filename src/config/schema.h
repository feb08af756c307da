// The names that users see. These tables drive configs, tables, help, files and the reference.
#ifndef CONFIG_SCHEMA_H
#define CONFIG_SCHEMA_H

#include "base/error.h"
#include "base/text.h"
#include "model/core/stage.h"

// An INPUT or SPELLING row of model/core/fields.def.
typedef struct {
    const char *name;
    unsigned name_length;
    Field field;
    const char *units, *meaning;
    double fallback;  // the default, or NaN if the input is required or derived
    const char *rule; // what stands in for a NaN fallback, or an exception to any other
    double low, high; // for T, after `now` is taken off
    const char *hint; // the likely fix for a value out of range
    bool whole, required;
} InputInfo;

// A MAP row of the same table.
typedef struct {
    const char *name;
    Field field;
    rlreach_type type;
    const char *units, *meaning;
} MapInfo;

typedef enum {
    AIM_NONE,
    AIM_ANY,
    AIM_ORANGE,
    AIM_BLUE,
    AIM_AWAY_FROM_ORANGE,
    AIM_AWAY_FROM_BLUE,
    AIM_POSTS, // the user's own, so it has no name in the list
} Aim;

// The kinds of summary. Parts store these numbers, so a new kind goes just before NO_FOLD.
typedef enum {
    FOLD_ANY,
    FOLD_COUNT,
    FOLD_SHARE,
    FOLD_MIN,
    FOLD_MAX,
    FOLD_MEAN,
    FOLD_VALUE,
    NO_FOLD
} Fold;

// Every list ends with a NULL name, and is in the order of its enum or its bits.
extern const InputInfo input_infos[];
extern const MapInfo map_infos[];
extern const char *const model_names[], *const model_meanings[], *const arena_names[];
extern const char *const aim_names[], *const fold_names[], *const shot_names[];
extern const char *const body_names[], *const move_names[], *const pilot_names[];
extern const char *const reason_names[], *const reason_meanings[];

// By field: where an input's own row lies in input_infos.
extern const uint16_t row_of_input[FIRST_MAP];

// The input that a user's name means, or NULL.
const InputInfo *input_named(const char *name);
// The map that a user's name means, or NULL.
const MapInfo *map_named(const char *name);

// An input's own row, and never another spelling's.
static inline const InputInfo *input_of(Field field) {
    return &input_infos[row_of_input[field]];
}

// A map's row. An input that is not a map too has a row without a name.
const MapInfo *map_of(Field field);

// Offers every input's name as the meaning of a wrong one.
void offer_inputs(Nearest *nearest);
// Offers every map's name as the meaning of a wrong one.
void offer_maps(Nearest *nearest);

// Whether a map's numbers stand for names, as those of `reason` and `shot` do.
static inline bool is_code(rlreach_type type) {
    return type == RLREACH_CODE || type == RLREACH_WIDE_CODE;
}

// The factor that turns an input's values into the model's units.
double model_units_per_unit(const InputInfo *input);

#endif
