// A config as the user gave it. Readers fill it; only a plan checks it as a whole.
#ifndef CONFIG_CONFIG_H
#define CONFIG_CONFIG_H

#include "base/pool.h"
#include "config/range.h"
#include "config/schema.h"

#define MAX_AXES 32 // HDF5's limit on dimensions
#define MAX_TABLES 16
#define MAX_SUMMARIES 64

// A value, a list or a range for one input.
typedef struct {
    const InputInfo *info; // as it was spelt, and NULL if it was not given
    Origin origin;
    bool is_axis;
    Range range;        // a fixed value is a range of one
    const double *list; // if set, it holds the range's `count` values
} GivenInput;

typedef struct {
    const InputInfo *input;
    const char *header; // or else the number, from 1
    size_t number;
    double scale;
    bool scale_given;
} ColumnChoice;

// A table that the caller holds in memory.
typedef struct {
    size_t rows, column_count;
    const char *const *headers;
    const double *const *columns;
} Frame;

typedef struct {
    const char *name;
    Origin origin;
    const char *file, *path; // as written, and as seen from the working folder
    bool in_memory;
    Frame frame;
    ColumnChoice *choices; // none means every column that is named like an input
    size_t choice_count;
    ColumnChoice outcome; // its input is NULL unless the table is a log of attempts
} GivenTable;

// What a summary reads.
typedef struct {
    const char *name;
    Field field;            // NO_FIELD for any other name than a map's or an input's: a table's
    const InputInfo *input; // as it was spelt, if the field is one
} GivenQuantity;

// An entry of `summaries`.
typedef struct {
    const char *name;
    Origin origin;
    Fold fold;
    GivenQuantity value, key; // only FOLD_VALUE has a key, from `at_min` or `at_max`
    bool at_max;
    Field where;
    const char *over[MAX_AXES];
    size_t over_count;
} GivenSummary;

struct rlreach_config {
    Pool pool;
    Origin origin; // the file, for what is missing from it
    Model model;   // MODEL_COUNT until it is given
    Aim aim;
    bool aim_given;
    double posts[2][3]; // left and right, for AIM_POSTS
    ArenaKind arena;
    BodyKind body;
    PilotKind pilot;
    unsigned barred_moves; // a bit for each Move that `moves` leaves out
    double now;
    bool compress;
    GivenInput inputs[FIRST_MAP]; // by field
    GivenTable tables[MAX_TABLES];
    size_t table_count;
    bool maps_given;
    Origin maps_origin;
    Field maps[NAMED_MAP_COUNT];
    size_t map_count;
    GivenSummary summaries[MAX_SUMMARIES];
    size_t summary_count;
};
typedef struct rlreach_config Config;

// Whether the config names this model, or none at all.
static inline bool config_allows_model(const Config *config, Model model) {
    return config->model == model || config->model == MODEL_COUNT;
}

// Whether the user gave `maps`.
static inline bool config_lists_maps(const Config *config) {
    return config->maps_given;
}

// The map at `index` among those asked for, or among the default ones. NULL past the last.
const MapInfo *config_map(const Config *config, size_t index);

// Finds the table of that name, and adds it if it is new.
Status config_table(Config *config, const char *name, Origin origin, GivenTable **table,
                    Error *error);
// Finds the summary of that name, and adds it if it is new.
Status config_summary(Config *config, const char *name, Origin origin, GivenSummary **summary,
                      Error *error);

// Like input_named, but refuses an unknown name and suggests the nearest.
Status find_input(const char *name, Origin origin, const InputInfo **input, Error *error);

#endif
