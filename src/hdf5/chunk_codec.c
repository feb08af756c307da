#include "hdf5/chunk_codec.h"

#include <isa-l/igzip_lib.h>
#include <string.h>

#define LONGEST_STORED 65535              // bytes in one of deflate's stored blocks
#define LEAST_PIECE 4096                  // a shorter one is deflated about as soon as it is probed
#define ENOUGH_REPEATS 5                  // probes that find a repeat, to deflate a piece
#define ENOUGH_MISSES 7                   // probes that find none, to store it as it is
#define GOLDEN_RATIO UINT32_C(0x9E3779B9) // its multiples spread evenly, and in no rhythm

typedef struct {
    struct isal_zstream stream;
    uint8_t tokens[ISAL_DEF_LVL1_DEFAULT];
    uint8_t bytes[]; // the shuffled chunk, then the deflated one
} Scratch;

// Deflate stores data that does not shrink as it is, with a header for each 64 KiB.
static size_t deflated_bound(size_t bytes) {
    return bytes + bytes / 1024 + 1024;
}

size_t codec_scratch_bytes(size_t chunk_bytes) {
    return sizeof(Scratch) + chunk_bytes + deflated_bound(chunk_bytes);
}

// Whether deflate would find so few repeats in a piece that it could hardly shrink it. The probes
// are scattered, since evenly spaced ones could keep step with a map's rows.
static bool is_noise(const Kernels *kernels, const uint8_t *bytes, size_t start, size_t end) {
    if (end - start < LEAST_PIECE)
        return false;
    int repeats = 0, misses = 0;
    for (uint32_t probe = 1; repeats < ENOUGH_REPEATS && misses < ENOUGH_MISSES; probe++) {
        size_t at = start + ((uint64_t)(probe * GOLDEN_RATIO) * (end - start) >> 32);
        size_t behind = at < ISAL_DEF_HIST_SIZE ? at : ISAL_DEF_HIST_SIZE;
        if (kernels->repeats_earlier(bytes + at, behind))
            repeats++;
        else
            misses++;
    }
    return misses == ENOUGH_MISSES;
}

static void put_bytes(struct isal_zstream *stream, const uint8_t *bytes, size_t size) {
    memcpy(stream->next_out, bytes, size);
    stream->next_out += size;
    stream->avail_out -= (uint32_t)size;
}

// ISA-L stores a block only after it has tried to shrink it, so this is RFC 1951's header for one.
static void put_stored(struct isal_zstream *stream, const uint8_t *bytes, size_t size) {
    uint8_t low = (uint8_t)size, high = (uint8_t)(size >> 8);
    put_bytes(stream, (uint8_t[]){0, low, high, (uint8_t)~low, (uint8_t)~high}, 5);
    put_bytes(stream, bytes, size);
}

// A full flush ends on a whole byte, so that any block can follow.
static bool put_deflated(Scratch *space, const uint8_t *bytes, size_t size, bool last) {
    struct isal_zstream *stream = &space->stream;
    isal_deflate_stateless_init(stream);
    stream->flush = last ? NO_FLUSH : FULL_FLUSH;
    stream->end_of_stream = last;
    stream->level = 1;
    stream->level_buf = space->tokens;
    stream->level_buf_size = sizeof space->tokens;
    stream->next_in = (uint8_t *)bytes;
    stream->avail_in = (uint32_t)size;
    return isal_deflate_stateless(stream) == COMP_OK;
}

// Of the first `suspect` bytes, the pieces that are noise are stored as they are.
static bool put_blocks(Scratch *space, const Kernels *kernels, const uint8_t *bytes, size_t size,
                       size_t suspect) {
    size_t done = 0;
    for (size_t start = 0, end; start < suspect; start = end) {
        end = suspect - start < LONGEST_STORED ? suspect : start + LONGEST_STORED;
        if (!is_noise(kernels, bytes, start, end))
            continue;
        if (done < start && !put_deflated(space, bytes + done, start - done, false))
            return false;
        put_stored(&space->stream, bytes + start, end - start);
        done = end;
    }
    return put_deflated(space, bytes + done, size - done, true);
}

// The low half of a float's bytes is mostly noise, on which deflate is at its slowest.
Encoded deflate_chunk(const Kernels *kernels, const void *chunk, size_t count, size_t element_size,
                      void *scratch) {
    Scratch *space = scratch;
    size_t size = count * element_size;
    if (element_size > 1)
        kernels->split_bytes(space->bytes, chunk, count, element_size);
    const uint8_t *bytes = element_size > 1 ? space->bytes : chunk;
    struct isal_zstream *stream = &space->stream;
    uint8_t *encoded = stream->next_out = space->bytes + size;
    stream->avail_out = (uint32_t)deflated_bound(size);
    isal_write_zlib_header(stream, &(struct isal_zlib_header){.info = ISAL_DEF_MAX_HIST_BITS - 8});
    if (!put_blocks(space, kernels, bytes, size, element_size >= sizeof(float) ? size / 2 : 0))
        return (Encoded){0};
    uint32_t sum = isal_adler32(1, bytes, size);
    put_bytes(stream, (uint8_t[]){sum >> 24, sum >> 16, sum >> 8, sum}, 4);
    return (Encoded){encoded, (size_t)(stream->next_out - encoded)};
}

// A sum modulo 65535 in which only zero gives 0, as HDF5's end-around carry has it.
static uint32_t carried(uint64_t sum) {
    return sum ? (uint32_t)((sum - 1) % 65535 + 1) : 0;
}

// HDF5 does not export its own Fletcher-32. It sums big-endian 16-bit words, and takes a last odd
// byte as the high half of one.
static uint32_t fletcher32(const Kernels *kernels, const uint8_t *bytes, size_t size) {
    enum { STRETCH = 256 };
    uint32_t sum = 0, sum_of_sums = 0, sums[2];
    for (size_t words = (size + 1) / 2, count; words; words -= count, bytes += 2 * count) {
        count = words < STRETCH ? words : STRETCH;
        kernels->sum_words(sums, bytes, count);
        sum_of_sums = carried((uint64_t)sum_of_sums + (uint64_t)sum * count + sums[1]);
        sum = carried((uint64_t)sum + sums[0]);
    }
    return sum_of_sums << 16 | sum;
}

Encoded checksum_chunk(const Kernels *kernels, const void *chunk, size_t bytes, void *scratch) {
    uint8_t *stored = memcpy(scratch, chunk, bytes);
    stored[bytes] = 0;
    uint32_t checksum = fletcher32(kernels, stored, bytes);
    for (size_t i = 0; i < 4; i++)
        stored[bytes + i] = (uint8_t)(checksum >> 8 * i);
    return (Encoded){stored, bytes + 4};
}
