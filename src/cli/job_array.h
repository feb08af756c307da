// This task's place in a Slurm job array, and the names of the parts that such tasks write.
#ifndef CLI_JOB_ARRAY_H
#define CLI_JOB_ARRAY_H

#include "base/error.h"
#include "hdf5/file_system.h"

#define OUTPUT_BYTES ((size_t)2 * PATH_BYTES) // A name that is too long must fail, and not be cut.

typedef struct {
    int64_t index; // from 0
    int count;
    char array[48]; // the whole array, as FIRST-LAST:STEP
} ArrayTask;

// Reads Slurm's variables. When only some tasks of an array are submitted again, those no longer
// tell how many there were, so this asks the parts of `plan` that lie beside `output`. Each task
// writes `ranks` parts.
Status find_array_task(const rlreach_plan *plan, const char *output, int ranks, ArrayTask *task,
                       Error *error);

// Adds .part-K-of-N to the name of an output, before its extension.
void name_part(const char *output, int index, int count, char path[OUTPUT_BYTES]);

#endif
