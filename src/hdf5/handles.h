// HDF5 calls whose failures stick, so that a run of them is checked once, at its end.
#ifndef HDF5_HANDLES_H
#define HDF5_HANDLES_H

#include <hdf5.h>

#include "base/error.h"

#define MAX_HANDLES 512

// The open objects, closed in reverse.
typedef struct {
    const char *name; // of the file that is being written
    hid_t open[MAX_HANDLES];
    size_t count;
    bool failed;
    char cause[256];
} Handles;

// Runs `task` with HDF5 silent, and with no other thread inside it: not every build has a lock.
Status with_hdf5(Status (*task)(void *context, Error *error), void *context, Error *error);

// Both pass the result on. A negative one is a failure.
hid_t hold(Handles *handles, hid_t made);
int64_t check(Handles *handles, int64_t result);

// Closes what was opened since `count` was `mark`.
void release(Handles *handles, size_t mark);

Status handles_status(const Handles *handles, Error *error);

// Closes everything, from outside with_hdf5. The work's `status` comes before a failure to close.
Status close_handles(Handles *handles, Status status, Error *error);

// Access properties for a file that we write.
hid_t file_access(Handles *handles);
// For names in UTF-8.
hid_t link_properties(Handles *handles);

#endif
