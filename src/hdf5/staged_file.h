// A file that is written under a temporary name, and takes the real one only when it is whole.
#ifndef HDF5_STAGED_FILE_H
#define HDF5_STAGED_FILE_H

#include <stdatomic.h>

#include "base/error.h"
#include "hdf5/file_system.h"

typedef struct {
    const char *name;         // as the user gave it
    char path[PATH_BYTES];    // the same, with symbolic links followed
    char staging[PATH_BYTES]; // the temporary name
    int descriptor;
    bool force;
    _Atomic uint64_t written;
} StagedFile;

// Refuses an output that is one of the run's own inputs, which even --force may not replace.
Status check_not_input(const char *output, const char *input, Error *error);

// Creates the temporary file. It fails now, before any work, if the name is taken or the disk has
// less room than `least_bytes`.
Status staged_open(StagedFile *file, const char *name, bool force, double least_bytes,
                   Error *error);

// Counts bytes that were written, and sends them to the disk in batches, so that the disk works
// while we compute and the last sync is short.
Status staged_write_behind(StagedFile *file, size_t bytes, Error *error);

// Adds bytes at the file's end. HDF5 must not have it open.
Status staged_append(StagedFile *file, const void *bytes, size_t size, Error *error);

// Gives the file its name if the work's `status` is good, and otherwise removes it. A whole file
// that cannot have its name is kept under another, which the error gives.
Status staged_close(StagedFile *file, Status status, Error *error);

#endif
