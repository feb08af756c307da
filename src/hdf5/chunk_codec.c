#include "hdf5/chunk_codec.h"

#include <isa-l/igzip_lib.h>
#include <string.h>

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

Encoded deflate_chunk(const Kernels *kernels, const void *chunk, size_t count, size_t element_size,
                      void *scratch) {
    Scratch *space = scratch;
    size_t bytes = count * element_size;
    if (element_size > 1)
        kernels->split_bytes(space->bytes, chunk, count, element_size);
    struct isal_zstream *stream = &space->stream;
    isal_deflate_stateless_init(stream);
    stream->gzip_flag = IGZIP_ZLIB;
    stream->end_of_stream = 1;
    stream->level = 1;
    stream->level_buf = space->tokens;
    stream->level_buf_size = sizeof space->tokens;
    stream->next_in = element_size > 1 ? space->bytes : (uint8_t *)chunk;
    stream->avail_in = (uint32_t)bytes;
    stream->next_out = space->bytes + bytes;
    stream->avail_out = (uint32_t)deflated_bound(bytes);
    bool done = isal_deflate_stateless(stream) == COMP_OK;
    return (Encoded){space->bytes + bytes, done ? stream->total_out : 0};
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
