// Checks that some files are exactly the parts of one sweep.
#ifndef IO_HDF5_PART_SET_H
#define IO_HDF5_PART_SET_H

#include "io/hdf5/seal.h"

typedef struct {
    const char *path;
    Seal seal;
} Part;

// Gives them in order. Only their seals are read.
Status gather_parts(const char *const paths[], size_t count, Pool *pool, Part **parts,
                    Error *error);

#endif
