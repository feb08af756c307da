// The names that users see. These tables drive configs, tables, help, files and the reference.
#ifndef CONFIG_SCHEMA_H
#define CONFIG_SCHEMA_H

#include "base/error.h"
#include "base/text.h"
#include "model/core/stage.h"

typedef struct {
    const char *name;
    Field field;
    bool whole;
    const char *units, *meaning;
    double fallback;  // NaN if the input is required or derived
    const char *rule; // what stands in for a NaN fallback, in words
    double low, high; // for T, after `now` is taken off
    const char *hint; // the likely fix for a value out of range
} InputInfo;

typedef struct {
    const char *name;
    Field field;
    rlreach_type type;
    const char *units, *meaning;
} MapInfo;

typedef enum {
    AIM_NONE,
    AIM_ORANGE,
    AIM_BLUE,
    AIM_AWAY_FROM_ORANGE,
    AIM_AWAY_FROM_BLUE,
    AIM_POSTS, // the user's own, so it has no name in the list
} Aim;

typedef enum { FOLD_ANY, FOLD_COUNT, FOLD_SHARE, FOLD_MIN, FOLD_MAX, FOLD_MEAN, NO_FOLD } Fold;

// Every list ends with a NULL name, and is in the order of its enum or its bits.
extern const InputInfo input_infos[];
extern const MapInfo map_infos[];
extern const char *const model_names[], *const model_meanings[], *const arena_names[];
extern const char *const aim_names[], *const fold_names[], *const shot_names[];
extern const char *const reason_names[], *const reason_meanings[];

// NULL for an unknown name.
const InputInfo *input_named(const char *name);
const MapInfo *map_named(const char *name);

// In radians, where there is a choice.
const InputInfo *input_of(Field field);
const MapInfo *map_of(Field field);

void offer_inputs(Nearest *nearest);
void offer_maps(Nearest *nearest);

// What turns an input's values into the model's units.
double model_units_per_unit(const InputInfo *input);

#endif
