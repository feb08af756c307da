// The line of text that ends a part, after its HDF5 data. It says which part of which sweep this
// is, and has a checksum of every byte before it.
#ifndef HDF5_SEAL_H
#define HDF5_SEAL_H

#include "hdf5/staged_file.h"
#include "run/sink.h"

typedef struct {
    int shard, shards;
    uint64_t sweep;    // the fingerprint
    uint64_t checksum; // of the data
    uint64_t size;     // of the data
} Seal;

// Equal for plans whose parts fit together.
uint64_t plan_fingerprint(const Plan *plan);

Status seal_append(StagedFile *file, Seal seal, const Run *run, Error *error);

// Refuses a file that has no intact seal.
Status seal_read(const char *path, Seal *seal, Error *error);

// Refuses a part whose data has changed. Appends the data to `copy`, unless that is NULL.
Status seal_verify(const char *path, const Seal *seal, StagedFile *copy, const Run *run,
                   double share_done, Error *error);

#endif
