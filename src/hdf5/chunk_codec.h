// Turns a chunk into the bytes that HDF5's own filters would store. HDF5 runs those on one thread,
// under its lock; here each worker does its own.
#ifndef HDF5_CHUNK_CODEC_H
#define HDF5_CHUNK_CODEC_H

#include "kernels/kernels.h"

typedef struct {
    const void *data; // in the scratch memory
    size_t size;      // 0 after a failure
} Encoded;

// The scratch memory that either function below needs for a chunk of this size.
size_t codec_scratch_bytes(size_t chunk_bytes);

// Deflates a chunk, after HDF5's shuffle if its elements have several bytes.
Encoded deflate_chunk(const Kernels *kernels, const void *chunk, size_t count, size_t element_size,
                      void *scratch);

// Copies a chunk, and adds its Fletcher-32 checksum.
Encoded checksum_chunk(const Kernels *kernels, const void *chunk, size_t bytes, void *scratch);

#endif
