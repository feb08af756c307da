// The value of --shard.
#ifndef CLI_SHARD_H
#define CLI_SHARD_H

#include "cli/job_array.h"

typedef struct {
    int index, count; // from 1
    bool automatic;
    ArrayTask task; // Its text is empty outside a job array.
} Shard;

// Reads K/N, or for `auto` asks the scheduler which part of this plan and output is ours.
Status parse_shard(const char *text, const rlreach_plan *plan, const char *output, Shard *shard,
                   Error *error);

#endif
