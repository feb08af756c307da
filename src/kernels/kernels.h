// Everything that is compiled once per instruction set, and the choice between the sets.
#ifndef KERNELS_KERNELS_H
#define KERNELS_KERNELS_H

#include "base/error.h"
#include "model/core/stage.h"

// From a user's value to a model's: (value - offset) * factor, or `missing` for NaN.
typedef struct {
    double offset, factor;
    float missing;
} Conversion;

// For each cell of a block: the least key so far or else NaN, the place of the block that had it
// first, and that block's value.
typedef struct {
    double *keys, *places, *values;
} Choices;

// Loops over a block's cells. Like stages, those that fill floats or totals may run up to a whole
// vector past the end; those that store a result never do.
typedef struct {
    const char *name;
    const ModelDefinition *models; // by Model

    // Converts values that lie `stride` apart to a model's floats.
    void (*narrow)(float *to, const double *from, size_t stride, size_t count,
                   Conversion conversion);
    // Writes each of `rows` rows of `length` values `times` times over.
    void (*repeat)(float *to, const float *from, size_t rows, size_t times, size_t length);
    // Writes the value where the flag is set, and `fill` elsewhere.
    void (*mask_values)(float *to, Operand value, Operand flag, float fill, size_t count);

    // Lists the cells whose flag is set, and returns how many there are. The list may spill too.
    size_t (*list_flagged)(uint32_t *cells, const float *flags, size_t count);
    // Copies the values of the listed cells side by side.
    void (*gather)(float *to, const float *from, const uint32_t *cells, size_t count);

    // Stores whole numbers in `size` bytes each, which is 1 or 2.
    void (*store_codes)(void *to, const float *from, size_t count, size_t size);
    // Stores `length` flags for each cell, of which `set` from index `first` on are 1.
    void (*store_intervals)(uint8_t *to, const float *first, const float *set, size_t count,
                            size_t length);

    // For each cell that has a weight: total += value * weight, or total = min(total, value *
    // sign).
    void (*add_weighted)(double *totals, Operand value, Operand weight, size_t count);
    void (*take_least)(double *totals, Operand value, Operand weight, float sign, size_t count);
    // For each cell that has a weight: takes this block's value if key * sign is the least so far,
    // or ties with that of a later place.
    void (*choose)(Choices choices, Operand key, Operand value, Operand weight, float sign,
                   double place, size_t count);
    // These add, or take the minimum, from one array of totals into another whose entries are
    // `step` apart. A step of 0 folds all into one.
    void (*merge_sums)(double *to, size_t step, const double *from, size_t count);
    void (*merge_least)(double *to, size_t step, const double *from, size_t count);

    // Gathers the first byte of every element, then the second, and so on. `size` is 2, 4 or 8.
    void (*split_bytes)(uint8_t *to, const void *from, size_t count, size_t size);
    // Whether these four bytes also start at one of so many places before them.
    bool (*repeats_earlier)(const uint8_t *bytes, size_t behind);

    // Over big-endian 16-bit words, at most 256: sums[0] is their sum, and sums[1] the sum of the
    // running sums. These are the steps of a Fletcher checksum.
    void (*sum_words)(uint32_t sums[2], const uint8_t *bytes, size_t count);

    // The exact sum of small whole numbers.
    int64_t (*sum)(const float *values, size_t count);
    // Adds to passed[i] the cells whose reason has no bit up to bit i.
    void (*tally)(int64_t passed[REASON_COUNT], const float *reasons, size_t count);
    // Whether every value lies within the bounds, which NaN does not.
    bool (*all_between)(const double *values, size_t count, double offset, double low, double high);
} Kernels;

// Whether a cell goes before the one chosen so far. NaN stands for no cell, on either side.
static inline bool goes_first(double key, double place, double chosen_key, double chosen_place) {
    return (key < chosen_key) | ((key == chosen_key) & (place < chosen_place)) |
           ((key == key) & (chosen_key != chosen_key));
}

// Lists the sets that this processor can run, widest first, ended by NULL.
void supported_kernels(const Kernels *sets[4]);

// Picks the widest set, or the one that the environment variable RLREACH_ISA names.
Status choose_kernels(const Kernels **kernels, Error *error);

#endif
