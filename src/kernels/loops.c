// The engine's own inner loops, compiled once per instruction set. kernels.h has their contracts.
#include <string.h>

#include "kernels/kernels.h"
#include "model/core/wide.h"

INLINE wide operand_at(Operand operand, size_t index) {
    return wide_load(operand.values + (index & operand.index_mask));
}

INLINE float narrowed(double value, Conversion conversion) {
    float result = (float)((value - conversion.offset) * conversion.factor);
    return result == result ? result : conversion.missing;
}

static void narrow(float *restrict to, const double *restrict from, size_t stride, size_t count,
                   Conversion conversion) {
    if (stride == 1)
        for (size_t i = 0; i < count; i++)
            to[i] = narrowed(from[i], conversion);
    else
        for (size_t i = 0; i < count; i++)
            to[i] = narrowed(from[i * stride], conversion);
}

// Each store may spill past its row; the next one, or the padding, covers that.
static void repeat(float *to, const float *from, size_t rows, size_t times, size_t length) {
    if (length == 1 && times <= LANES) {
        for (size_t row = 0; row < rows; row++, to += times)
            wide_store(to, splat(from[row]));
    } else if (length == 1) {
        for (size_t row = 0; row < rows; row++, to += times)
            for (size_t i = 0; i < times; i += LANES)
                wide_store(to + i, splat(from[row]));
    } else if (length <= LANES) {
        for (size_t row = 0; row < rows; row++, from += length) {
            wide values = wide_load(from);
            for (size_t time = 0; time < times; time++, to += length)
                wide_store(to, values);
        }
    } else {
        for (size_t row = 0; row < rows; row++, from += length)
            for (size_t time = 0; time < times; time++, to += length)
                for (size_t i = 0; i < length; i += LANES)
                    wide_store(to + i, wide_load(from + i));
    }
}

static void mask_values(float *to, Operand value, Operand flag, float fill, size_t count) {
    for (size_t i = 0; i < count; i += LANES)
        wide_store(to + i, pick(operand_at(flag, i) > 0, operand_at(value, i), splat(fill)));
}

static size_t list_flagged(uint32_t *cells, const float *flags, size_t count) {
    size_t listed = 0;
    for (size_t start = 0; start < count; start += LANES) {
        mask set = wide_load(flags + start) > 0;
        if (!any_lane(set))
            continue;
#pragma GCC unroll 16
        for (size_t lane = 0; lane < LANES; lane++) {
            cells[listed] = (uint32_t)(start + lane);
            listed += (size_t)(set[lane] & 1);
        }
    }
    while (listed > 0 && cells[listed - 1] >= count)
        listed--;
    return listed;
}

static void gather(float *restrict to, const float *restrict from, const uint32_t *restrict cells,
                   size_t count) {
    for (size_t i = 0; i < count; i++)
        to[i] = from[cells[i]];
}

static void store_bytes(uint8_t *restrict to, const float *restrict from, size_t count) {
    typedef uint8_t bytes __attribute__((vector_size(LANES)));
    size_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        bytes packed =
            __builtin_convertvector(__builtin_convertvector(wide_load(from + i), mask), bytes);
        memcpy(to + i, &packed, sizeof packed);
    }
    for (; i < count; i++)
        to[i] = (uint8_t)from[i];
}

static void store_codes(void *to, const float *from, size_t count, size_t size) {
    if (size == 1)
        store_bytes(to, from, count);
    else
        for (size_t i = 0; i < count; i++)
            ((uint16_t *)to)[i] = (uint16_t)from[i];
}

static void store_intervals(uint8_t *to, const float *first, const float *set, size_t count,
                            size_t length) {
    memset(to, 0, count * length);
    for (size_t start = 0; start < count; start += LANES) {
        if (!any_lane(wide_load(set + start) > 0))
            continue;
        for (size_t i = start; i < start + LANES && i < count; i++)
            if (set[i] > 0)
                memset(to + i * length + (size_t)first[i], 1, (size_t)set[i]);
    }
}

static void add_weighted(double *restrict totals, Operand value, Operand weight, size_t count) {
    for (size_t i = 0; i < count; i += LANES) {
        wide weights = operand_at(weight, i), values = only(weights > 0, operand_at(value, i));
        if (any_lane(values != 0))
#pragma omp simd
            for (int lane = 0; lane < LANES; lane++)
                totals[i + lane] += (double)values[lane] * weights[lane];
    }
}

// NaN stands for "nothing yet".
INLINE double lesser(double total, double value) {
    return value < total || total != total ? value : total;
}

// Adding zero makes -0 into 0, so that the order of equal values cannot show.
INLINE wide signed_or_none(mask kept, wide values, float sign) {
    return pick(kept, values * sign + 0.0f, splat(NAN));
}

static void take_least(double *restrict totals, Operand value, Operand weight, float sign,
                       size_t count) {
    for (size_t i = 0; i < count; i += LANES) {
        mask kept = operand_at(weight, i) > 0;
        wide values = signed_or_none(kept, operand_at(value, i), sign);
        if (any_lane(kept))
#pragma omp simd
            for (int lane = 0; lane < LANES; lane++)
                totals[i + lane] = lesser(totals[i + lane], values[lane]);
    }
}

static void choose(Choices choices, Operand key, Operand value, Operand weight, float sign,
                   double place, size_t count) {
    for (size_t i = 0; i < count; i += LANES) {
        mask kept = operand_at(weight, i) > 0;
        if (!any_lane(kept))
            continue;
        wide keys = signed_or_none(kept, operand_at(key, i), sign), values = operand_at(value, i);
#pragma omp simd
        for (size_t lane = 0; lane < LANES; lane++) {
            size_t cell = i + lane;
            bool wins = goes_first(keys[lane], place, choices.keys[cell], choices.places[cell]);
            choices.keys[cell] = wins ? keys[lane] : choices.keys[cell];
            choices.places[cell] = wins ? place : choices.places[cell];
            choices.values[cell] = wins ? values[lane] : choices.values[cell];
        }
    }
}

INLINE double combined(double total, double value, bool least) {
    return least ? lesser(total, value) : total + value;
}

INLINE void merge(double *restrict to, size_t step, const double *restrict from, size_t count,
                  bool least) {
    // The number of partial totals is the same on every instruction set, so that sums round alike.
    enum { STRANDS = 16 };
    size_t i = 0;
    if (step == 0 && count >= 2 * STRANDS) {
        double strands[STRANDS];
        memcpy(strands, from, sizeof strands);
        for (i = STRANDS; i + STRANDS <= count; i += STRANDS)
#pragma omp simd
            for (size_t k = 0; k < STRANDS; k++)
                strands[k] = combined(strands[k], from[i + k], least);
        for (size_t k = 0; k < STRANDS; k++)
            *to = combined(*to, strands[k], least);
    }
    if (step == 0)
        for (; i < count; i++)
            *to = combined(*to, from[i], least);
    else
        for (; i < count; i++)
            to[i * step] = combined(to[i * step], from[i], least);
}

static void merge_sums(double *to, size_t step, const double *from, size_t count) {
    merge(to, step, from, count, false);
}

static void merge_least(double *to, size_t step, const double *from, size_t count) {
    merge(to, step, from, count, true);
}

INLINE void split_elements(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                           size_t size) {
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        for (size_t byte = 0; byte < size; byte++)
            to[byte * count + i] = from[i * size + byte];
}

static void split_bytes(uint8_t *to, const void *from, size_t count, size_t size) {
    if (size == 2)
        split_elements(to, from, count, 2);
    else if (size == 4)
        split_elements(to, from, count, 4);
    else
        split_elements(to, from, count, 8);
}

static bool repeats_earlier(const uint8_t *bytes, size_t behind) {
    const uint8_t *from = bytes - behind;
    uint8_t found = 0;
    for (size_t i = 0; i < behind; i++)
        found |= (from[i] == bytes[0]) & (from[i + 1] == bytes[1]) & (from[i + 2] == bytes[2]) &
                 (from[i + 3] == bytes[3]);
    return found;
}

static void sum_words(uint32_t sums[2], const uint8_t *bytes, size_t count) {
    uint32_t plain = 0, running = 0;
    for (uint32_t i = 0; i < (uint32_t)count; i++) {
        uint32_t word = (uint32_t)bytes[2 * (size_t)i] << 8 | bytes[2 * (size_t)i + 1];
        plain += word;
        running += ((uint32_t)count - i) * word;
    }
    sums[0] = plain;
    sums[1] = running;
}

static int64_t sum(const float *values, size_t count) {
    int32_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += (int32_t)values[i];
    return total;
}

static void tally(int64_t passed[REASON_COUNT], const float *reasons, size_t count) {
    typedef uint32_t counters __attribute__((vector_size(4 * LANES)));
    counters lane = {0}, faults[REASON_COUNT] = {{0}};
    for (uint32_t i = 0; i < LANES; i++)
        lane[i] = i;
    for (uint32_t i = 0; i < count;) {
        // A cell's first fault is its lowest bit. The fourth power of bit k is bit 4k, so adding
        // such powers keeps eight counts of up to 15 in one integer.
        counters counts[(REASON_COUNT + 7) / 8] = {{0}};
        for (int turn = 0; turn < 15 && i < count; turn++, i += LANES) {
            counters reason = (counters) __builtin_convertvector(wide_load(reasons + i), mask);
            counters lowest = reason & -reason & (counters)(lane < (uint32_t)count - i);
            for (size_t byte = 0; byte < COUNT_OF(counts); byte++) {
                counters bit = REASON_COUNT <= 8 ? lowest : lowest >> 8 * byte & 255;
                counts[byte] += (bit * bit) * (bit * bit);
            }
        }
        for (int bit = 0; bit < REASON_COUNT; bit++)
            faults[bit] += counts[bit / 8] >> 4 * (bit % 8) & 15;
    }
    for (int bit = 0; bit < REASON_COUNT; bit++) {
        uint32_t failed = 0;
        for (int i = 0; i < LANES; i++)
            failed += faults[bit][i];
        count -= failed;
        passed[bit] += (int64_t)count;
    }
}

static bool all_between(const double *values, size_t count, double offset, double low,
                        double high) {
    int64_t inside = 0;
    for (size_t i = 0; i < count; i++)
        inside += (values[i] - offset >= low) & (values[i] - offset <= high);
    return (size_t)inside == count;
}

#define QUOTED(name) #name
#define NAME_OF(isa) QUOTED(isa)

extern const ModelDefinition PER_ISA(models)[MODEL_COUNT];
const Kernels PER_ISA(kernels) = {
    .name = NAME_OF(ISA),
    .models = PER_ISA(models),
    .narrow = narrow,
    .repeat = repeat,
    .mask_values = mask_values,
    .list_flagged = list_flagged,
    .gather = gather,
    .store_codes = store_codes,
    .store_intervals = store_intervals,
    .add_weighted = add_weighted,
    .take_least = take_least,
    .choose = choose,
    .merge_sums = merge_sums,
    .merge_least = merge_least,
    .split_bytes = split_bytes,
    .repeats_earlier = repeats_earlier,
    .sum_words = sum_words,
    .sum = sum,
    .tally = tally,
    .all_between = all_between,
};
