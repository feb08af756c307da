// Tells which sweep some parts belong to, and whether they are all of it.
#ifndef HDF5_PART_SET_H
#define HDF5_PART_SET_H

#include "hdf5/seal.h"

typedef struct {
    const char *path;
    Seal seal;
} Part;

// Refuses files that are not exactly the parts of one sweep, and otherwise sorts them by shard. It
// reads only their seals.
Status gather_parts(const char *const paths[], size_t count, Pool *pool, Part **parts,
                    Error *error);

// Reads the job array that a part of this plan recorded. False if it is not such a part, or has
// none.
bool read_job_array(const char *path, const Plan *plan, char *text, size_t size);

#endif
