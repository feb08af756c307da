// The value of --shard.
#ifndef CLI_SHARD_H
#define CLI_SHARD_H

#include "base/error.h"

typedef struct {
    int index, count; // from 1
    bool automatic;
} Shard;

// K/N, or `auto` to ask the scheduler.
Status parse_shard(const char *text, Shard *shard, Error *error);

#endif
