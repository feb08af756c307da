// Checks that some files are exactly the parts of one sweep.
#ifndef HDF5_PART_SET_H
#define HDF5_PART_SET_H

#include "hdf5/seal.h"

typedef struct {
    const char *path;
    Seal seal;
} Part;

// Gives them in order. Only their seals are read.
Status gather_parts(const char *const paths[], size_t count, Pool *pool, Part **parts,
                    Error *error);

#endif
