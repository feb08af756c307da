// A file that is written under a name of its own, and takes the real one only when it is whole.
#ifndef HDF5_STAGED_FILE_H
#define HDF5_STAGED_FILE_H

#include <limits.h>
#include <stdatomic.h>

#include "base/error.h"

typedef struct {
    const char *name;    // as the user gave it
    char path[PATH_MAX]; // with a symbolic link followed
    char staging[PATH_MAX];
    int descriptor;
    bool force;
    _Atomic uint64_t written;
} StagedFile;

// Refuses an output that is one of the run's own inputs, which even --force may not replace.
Status check_not_input(const char *output, const char *input, Error *error);

// Fails now, before any work, if the file could not be put in place or cannot have that much room.
Status staged_open(StagedFile *file, const char *name, bool force, double least_bytes,
                   Error *error);

// Says that more was written, so that the disk works while we compute and the last sync is short.
Status staged_write_behind(StagedFile *file, size_t bytes, Error *error);

// Appends through the descriptor.
Status staged_append(StagedFile *file, const void *bytes, size_t size, Error *error);

// Syncs and renames if the work's `status` is good, and otherwise removes the file.
Status staged_close(StagedFile *file, Status status, Error *error);

// The failure that errno tells of.
Status cannot_write(const StagedFile *file, Error *error);

#endif
