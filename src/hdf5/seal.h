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

// A checksum of all that decides a sweep's values and chunks, so that parts fit together if theirs
// are equal. It is exported for the Python package, and is no part of the public interface.
RLREACH_API uint64_t rlreach_plan_fingerprint(const Plan *plan);

// Ends a part with this seal, whose checksum it works out from the file.
Status seal_append(StagedFile *file, Seal seal, const Run *run, Error *error);

// Reads a part's seal, and refuses a file that has no intact one.
Status seal_read(const char *path, Seal *seal, Error *error);

// Refuses a part whose data has changed. Appends the data to `copy`, unless that is NULL.
Status seal_verify(const char *path, const Seal *seal, StagedFile *copy, const Run *run,
                   double share_done, Error *error);

#endif
