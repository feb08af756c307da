// Turns a chunk into the bytes that HDF5's own filters would store. HDF5 runs those on one thread,
// under its lock; here each worker does its own.
#ifndef HDF5_CHUNK_CODEC_H
#define HDF5_CHUNK_CODEC_H

#include "kernels/kernels.h"

typedef struct {
    const void *data; // in the scratch memory
    size_t size;      // 0 after a failure
} Encoded;

size_t codec_scratch_bytes(size_t chunk_bytes);

// Shuffle, for elements of several bytes, then deflate.
Encoded deflate_chunk(const Kernels *kernels, const void *chunk, size_t count, size_t element_size,
                      void *scratch);

// Fletcher-32.
Encoded checksum_chunk(const Kernels *kernels, const void *chunk, size_t bytes, void *scratch);

#endif
