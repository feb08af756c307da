// rlreach: what a Rocket League car can reach, over sweeps of states, targets and times.
//
// Fill a config, turn it into a plan, and sweep the plan into memory or into a file. The library
// never prints, exits or keeps global state. An object may be read from many threads at once, but
// changed from only one. Every `free` function accepts NULL. On Windows, paths are UTF-8.
#ifndef RLREACH_H
#define RLREACH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define RLREACH_VERSION "0.2.1"

// The library's own build defines this, to export the functions.
#ifndef RLREACH_API
#define RLREACH_API
#endif

// The RLREACH_VERSION of the library that is loaded, which may differ from this header's.
RLREACH_API const char *rlreach_version(void);

// ---- Errors

typedef enum {
    RLREACH_OK = 0,
    RLREACH_FAILED = 1,    // the run failed: no memory, a full disk
    RLREACH_BAD_INPUT = 2, // the caller can mend it
    RLREACH_STOPPED = 3,   // the progress callback asked to stop
} rlreach_status;

// Whatever returns another status than RLREACH_OK says why here, in words for the user.
#define RLREACH_ERROR_SIZE 2048
typedef struct {
    char message[RLREACH_ERROR_SIZE];
} rlreach_error;

// ---- Configs. Each call below overrides what earlier ones said about the same name.

typedef struct rlreach_config rlreach_config;

// An empty config. It is NULL without memory, as from the other `new` functions that give a
// pointer.
RLREACH_API rlreach_config *rlreach_config_new(void);
RLREACH_API void rlreach_config_free(rlreach_config *config);

// Reads a YAML or JSON file. The paths of its tables count from that file's folder.
RLREACH_API rlreach_status rlreach_config_read(rlreach_config *config, const char *path,
                                               rlreach_error *error);

// Sets any key of a config, with its value as YAML or as on the command line: "33,100",
// "0.5:4:0.1".
RLREACH_API rlreach_status rlreach_config_set(rlreach_config *config, const char *name,
                                              const char *value, rlreach_error *error);

// Makes an input an axis. The values are copied.
RLREACH_API rlreach_status rlreach_config_set_axis(rlreach_config *config, const char *name,
                                                   const double *values, size_t count,
                                                   rlreach_error *error);

// Supplies a table's rows from memory, in place of its file, and adds the table if it is new.
// NaN is a missing value, and a NULL column is one that holds text. All must outlive the config.
RLREACH_API rlreach_status rlreach_config_set_table(rlreach_config *config, const char *name,
                                                    size_t rows, size_t column_count,
                                                    const char *const headers[],
                                                    const double *const columns[],
                                                    rlreach_error *error);

// ---- Plans: a config checked, with its tables loaded. The config must outlive its plan.

typedef struct rlreach_plan rlreach_plan;

// Makes a plan, which the caller frees, or refuses a config that cannot be swept.
RLREACH_API rlreach_status rlreach_plan_new(const rlreach_config *config, rlreach_plan **plan,
                                            rlreach_error *error);
RLREACH_API void rlreach_plan_free(rlreach_plan *plan);

// The product of all axes.
RLREACH_API uint64_t rlreach_plan_cells(const rlreach_plan *plan);

// Which columns each table used and left, a line per table. Empty without tables.
RLREACH_API const char *rlreach_plan_notes(const rlreach_plan *plan);

// A result is a list of variables, numbered from 0: the axes, then other coordinates (table
// columns and fixed inputs), then the outputs (maps and summaries). Arrays are row-major.
typedef enum {
    RLREACH_FLAG, // uint8_t, 0 or 1
    RLREACH_CODE, // uint8_t
    RLREACH_FLOAT,
    RLREACH_DOUBLE,
    RLREACH_COUNT,     // int64_t
    RLREACH_WIDE_CODE, // uint16_t, for a code that needs more than 8 bits
} rlreach_type;

// The number of variables, and each one's name and type.
RLREACH_API size_t rlreach_variable_count(const rlreach_plan *plan);
RLREACH_API const char *rlreach_variable_name(const rlreach_plan *plan, size_t variable);
RLREACH_API rlreach_type rlreach_variable_type(const rlreach_plan *plan, size_t variable);
// Bit i is set if axis i, which is variable i, is a dimension.
RLREACH_API uint32_t rlreach_variable_axes(const rlreach_plan *plan, size_t variable);
// The number of elements.
RLREACH_API uint64_t rlreach_variable_size(const rlreach_plan *plan, size_t variable);
// An axis's or a coordinate's values, and NULL for an output.
RLREACH_API const double *rlreach_variable_values(const rlreach_plan *plan, size_t variable);

// Attribute `index` of a variable, or of the result with RLREACH_RESULT. Returns its name, or NULL
// past the last. `*length` is 0 for text; otherwise `*value` is that many uint8_t, or
// uint16_t for a variable of type RLREACH_WIDE_CODE.
#define RLREACH_RESULT SIZE_MAX
RLREACH_API const char *rlreach_attribute(const rlreach_plan *plan, size_t variable, size_t index,
                                          const void **value, size_t *length);

// ---- A bot's log: a table with a column that says which attempts worked

// Names that column of the config's only table, by its header or its number from 1. Call it once
// the table is set. Columns headed `t_b` and `margin` are then left unread.
RLREACH_API rlreach_status rlreach_config_set_outcome(rlreach_config *config, const char *column,
                                                      rlreach_error *error);
// For each row of the log, 1 if it worked, 0 if not, and NaN if it is empty. NULL without a log.
RLREACH_API const double *rlreach_plan_outcomes(const rlreach_plan *plan);
// Reads one such cell, such as "hit" or "false", for a log that is supplied from memory.
RLREACH_API rlreach_status rlreach_read_outcome(const char *text, double *outcome,
                                                rlreach_error *error);

// ---- Runs: how to carry out a sweep, and what it found. Pass NULL for the defaults.

typedef struct rlreach_run rlreach_run;

// Called on the calling thread about 20 times a second, with the share done. False stops the run.
typedef bool rlreach_progress(double share_done, void *context);

// A run with the defaults.
RLREACH_API rlreach_run *rlreach_run_new(void);
RLREACH_API void rlreach_run_free(rlreach_run *run);
// 0, the default, takes OpenMP's choice: every core, or OMP_NUM_THREADS.
RLREACH_API void rlreach_run_set_threads(rlreach_run *run, int threads);
// Sets the callback, and the context that it is given.
RLREACH_API void rlreach_run_set_progress(rlreach_run *run, rlreach_progress *progress,
                                          void *context);
// Lets a file be replaced.
RLREACH_API void rlreach_run_set_force(rlreach_run *run, bool force);
// Makes rlreach_sweep_to_file compute only part `shard` (from 1) of `shards`, for rlreach_merge.
RLREACH_API void rlreach_run_set_shard(rlreach_run *run, int shard, int shards);

// After a sweep: the share of its cells whose first failed check is this bit of `reason`, or
// that are feasible for 0. NaN unless the outputs needed every cell's verdict, which summaries
// that stop at a first yes do not.
RLREACH_API double rlreach_run_share(const rlreach_run *run, unsigned reason);
// The same for the share that is `reachable`.
RLREACH_API double rlreach_run_reachable_share(const rlreach_run *run);
// After a sweep: whether it found its very part already done, and so did nothing.
RLREACH_API bool rlreach_run_skipped(const rlreach_run *run);

// ---- Sweeps

// Sweeps into memory. `arrays` has an entry per variable, and only those of the outputs are used.
// Each must have room for rlreach_variable_size values of its type.
RLREACH_API rlreach_status rlreach_sweep(const rlreach_plan *plan, void *const arrays[],
                                         rlreach_run *run, rlreach_error *error);

// These sweep into a file, and join the parts of a sharded sweep. They live in librlreach_hdf5.
// Afterwards the path holds a whole file, or else what it held before.
RLREACH_API rlreach_status rlreach_sweep_to_file(const rlreach_plan *plan, const char *path,
                                                 rlreach_run *run, rlreach_error *error);
RLREACH_API rlreach_status rlreach_merge(const char *const parts[], size_t part_count,
                                         const char *path, rlreach_run *run, rlreach_error *error);

// ---- Lists of cases, without a plan

// The config's maps, for rlreach_solve. The name is NULL past the last.
RLREACH_API const char *rlreach_config_map(const rlreach_config *config, size_t index,
                                           rlreach_type *type);

// Solves `count` cases. Input names[i] of case k is values[i][k * strides[i]], so a stride of 0
// fixes it; NaN in an array gives `no_data`. These override the config, which gives the settings
// and may have no axes or tables. maps[j] receives `count` values of the config's map j.
RLREACH_API rlreach_status rlreach_solve(const rlreach_config *config, size_t count,
                                         size_t input_count, const char *const names[],
                                         const double *const values[], const size_t strides[],
                                         void *const maps[], rlreach_run *run,
                                         rlreach_error *error);

// ---- The shape of the arena "soccar", "hoops" or "none", as the models have it, in uu

// `field` receives the walls' |x| and |y| and the ceiling's z, which are infinite for "none".
// `goal` receives the posts' |x|, the |y| of a goal's back and the crossbar's z, or else zeros.
RLREACH_API rlreach_status rlreach_arena_sizes(const char *arena, float field[3], float goal[3],
                                               rlreach_error *error);

// For each x, y, z in `points`, `facets` receives four numbers: the inward normal of the nearest
// surface, and the distance from it, which is negative outside.
RLREACH_API rlreach_status rlreach_arena_facets(const char *arena, size_t count,
                                                const float *points, float *facets,
                                                rlreach_error *error);

// The closed line along which the arena meets the plane where x, y or z (`axis` 0, 1 or 2) is `at`.
// `*count` receives its number of points, which is 0 if they do not meet. `points` receives the
// x, y and z of the first `room` of them.
RLREACH_API rlreach_status rlreach_arena_outline(const char *arena, int axis, float at, size_t room,
                                                 float *points, size_t *count,
                                                 rlreach_error *error);

// ---- The first time at which a case is reachable

// It does once what calls with the same settings and inputs have in common. Each call changes it,
// so give each of your threads its own.
typedef struct rlreach_interceptor rlreach_interceptor;

// The names and strides are as for rlreach_solve, without T. The config must outlive the
// interceptor, and later changes to it are not seen. Its T, if it has one, lists the times to try,
// in any order. Otherwise they are every tick up to 6 s after its `now`.
RLREACH_API rlreach_status rlreach_interceptor_new(const rlreach_config *config, size_t input_count,
                                                   const char *const names[],
                                                   const size_t strides[],
                                                   rlreach_interceptor **interceptor,
                                                   rlreach_error *error);
RLREACH_API void rlreach_interceptor_free(rlreach_interceptor *interceptor);

// Takes the place of the config's `now` and, unless `times` is NULL, of its T. The times are
// copied. After a failure the old ones stay in force.
RLREACH_API rlreach_status rlreach_interceptor_set_times(rlreach_interceptor *interceptor,
                                                         double now, const double *times,
                                                         size_t count, rlreach_error *error);

// T[k] receives the first of the times at which case k is `reachable`, and maps[j] the values then
// of map j of the config's `maps`. There are no maps by default, and `maps` may then be NULL.
// Where there is no such time, T and all numbers are NaN, flags and `shot` are 0, and `reason` is
// `time`, or `no_data` if the case lacks a value.
RLREACH_API rlreach_status rlreach_intercept(rlreach_interceptor *interceptor, size_t count,
                                             const double *const values[], double T[],
                                             void *const maps[], rlreach_run *run,
                                             rlreach_error *error);

// ---- One flight or play of the `flown` model

typedef struct rlreach_flight rlreach_flight;

// Flies the config's one case, just as rlreach_solve does. Its model must be `flown` or unset.
// There is a flight whatever the verdict: a case that is out of reach is flown too.
RLREACH_API rlreach_status rlreach_fly(const rlreach_config *config, rlreach_flight **flight,
                                       rlreach_error *error);
// The same for the play behind `reachable`, or for a no the nearest play. Every rlreach_flight_
// function takes it, but its columns are those of rlreach_play_column.
RLREACH_API rlreach_status rlreach_play(const rlreach_config *config, rlreach_flight **play,
                                        rlreach_error *error);
RLREACH_API void rlreach_flight_free(rlreach_flight *flight);

// A flight is a table with a row per tick, which holds the controls and the state before they act.
// The last row is the state at T. The name is NULL past the last column.
RLREACH_API const char *rlreach_flight_column(size_t index);
// A play has a flight's columns, and then `steer` and `handbrake`.
RLREACH_API const char *rlreach_play_column(size_t index);
// The number of rows.
RLREACH_API size_t rlreach_flight_rows(const rlreach_flight *flight);
// The table, which is row-major and valid until the flight is freed.
RLREACH_API const float *rlreach_flight_table(const rlreach_flight *flight);
// How many rows come before the car touches the arena. The rest are flown as if it were not there.
RLREACH_API size_t rlreach_flight_clear_rows(const rlreach_flight *flight);

// The ball's x, y and z at each tick of a play and for up to 4 s after the hit, which are NaN where
// a target's past is unknown. `hit_tick` is SIZE_MAX without a touch, and `rows` 0 without a ball.
RLREACH_API const float *rlreach_play_ball(const rlreach_flight *play, size_t *rows,
                                           size_t *hit_tick);

// The verdict's maps, the contact point or a play's target, and the tolerance, by name. NULL past
// the last.
RLREACH_API const char *rlreach_flight_fact(const rlreach_flight *flight, size_t index,
                                            double *value);
// The name of the arena, as the rlreach_arena_ functions take it.
RLREACH_API const char *rlreach_flight_arena(const rlreach_flight *flight);
// The verdict, in a sentence or two.
RLREACH_API const char *rlreach_flight_verdict(const rlreach_flight *flight);

#ifdef __cplusplus
}
#endif
#endif
