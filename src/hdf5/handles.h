// Open HDF5 objects, and the first failure among the calls on them. A series of calls can so be
// checked once, at its end.
#ifndef HDF5_HANDLES_H
#define HDF5_HANDLES_H

#include <hdf5.h>

#include "base/error.h"

#define MAX_HANDLES 512

typedef struct {
    const char *name; // of the file that is being written
    hid_t open[MAX_HANDLES];
    size_t count;
    int system_failure; // an errno, from the driver
    bool failed;        // in HDF5 itself, for this cause
    char cause[256];
} Handles;

// Runs `task` with HDF5's error printing off, and with none of our other threads inside HDF5,
// since not every build of it has a lock of its own.
Status with_hdf5(Status (*task)(void *context, Error *error), void *context, Error *error);

// Returns the result of an HDF5 call, and notes a negative one as a failure.
int64_t check(Handles *handles, int64_t result);

// Checks and returns an object that HDF5 has just opened, and keeps it for `release`.
hid_t hold(Handles *handles, hid_t made);

// Closes what was opened since `count` was `mark`, the newest first.
void release(Handles *handles, size_t mark);

// The first failure so far, if there was one.
Status handles_status(const Handles *handles, Error *error);

// Closes everything, from outside with_hdf5. Returns the work's `status` if that is a failure, and
// otherwise that of the closing.
Status close_handles(Handles *handles, Status status, Error *error);

// The properties with which every file is opened.
hid_t file_access(Handles *handles);

// The properties of a link whose name is in UTF-8.
hid_t link_properties(Handles *handles);

#endif
