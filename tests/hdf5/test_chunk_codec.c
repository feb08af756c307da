// A chunk inflates to its bytes whatever mix of stored and deflated blocks it gets, and storing
// noise never costs much of what deflate would have saved.
#include <isa-l/igzip_lib.h>
#include <math.h>
#include <stdlib.h>

#include "hdf5/chunk_codec.h"
#include "support/random.h"
#include "support/sweeps.h"

#define MOST_CELLS 262144
#define ROW 5003 // cells, after which a map repeats itself

typedef enum { NOISY, ZERO, WHOLE, SPECKLED, STRIPED, REPEATING, PATTERN_COUNT } Pattern;

static float values[MOST_CELLS];
static uint8_t shuffled[sizeof values], inflated[sizeof values];

static float value_at(Pattern pattern, size_t cell, uint64_t *seed) {
    float noise = 1000 + (float)below(seed, 1 << 24) / 4096;
    switch (pattern) {
    case ZERO:
        return 0;
    case WHOLE:
        return (float)(cell % 256);
    case SPECKLED:
        return below(seed, 10) ? INFINITY : noise;
    case STRIPED:
        return cell / 65535 % 2 ? noise : 0;
    case REPEATING:
        return cell < ROW ? noise : values[cell - ROW];
    default:
        return noise;
    }
}

// Returns the size of the encoded chunk.
static size_t round_trip(const Kernels *kernels, const void *chunk, size_t count, size_t size) {
    void *scratch = malloc(codec_scratch_bytes(count * size));
    Encoded encoded = deflate_chunk(kernels, chunk, count, size, scratch);
    static struct inflate_state state;
    isal_inflate_init(&state);
    state.crc_flag = ISAL_ZLIB;
    state.next_in = (uint8_t *)encoded.data;
    state.avail_in = (uint32_t)encoded.size;
    state.next_out = inflated;
    state.avail_out = sizeof inflated;
    assert_int_equal(isal_inflate_stateless(&state), ISAL_DECOMP_OK);
    assert_int_equal(state.total_out, count * size);
    assert_memory_equal(inflated, shuffled, count * size);
    free(scratch);
    return encoded.size;
}

static void check_pattern(const Kernels *kernels, Pattern pattern, size_t count) {
    uint64_t seed = count;
    for (size_t cell = 0; cell < count; cell++)
        values[cell] = value_at(pattern, cell, &seed);
    kernels->split_bytes(shuffled, values, count, sizeof *values);
    size_t as_floats = round_trip(kernels, values, count, sizeof *values);
    size_t all_deflated = round_trip(kernels, shuffled, count * sizeof *values, 1);
    assert_in_range(as_floats, 1, all_deflated + all_deflated / 8);
}

static void every_pattern_comes_back_and_stays_small(void **state) {
    (void)state;
    const Kernels *kernels;
    assert_int_equal(choose_kernels(&kernels, NULL), RLREACH_OK);
    static const size_t counts[] = {1, 2047, 2048, 32767, 32768, 65535, 100003, MOST_CELLS};
    for (Pattern pattern = 0; pattern < PATTERN_COUNT; pattern++)
        for (size_t i = 0; i < COUNT_OF(counts); i++)
            check_pattern(kernels, pattern, counts[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_pattern_comes_back_and_stays_small)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
