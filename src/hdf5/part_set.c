#include "hdf5/part_set.h"

#include <stdlib.h>

#include "hdf5/layout.h"

#define MOST_MISSING_LISTED 20

static bool same_sweep(const Part *a, const Part *b) {
    return a->seal.sweep == b->seal.sweep && a->seal.shards == b->seal.shards;
}

// Boyer and Moore's majority vote, so that the message blames the odd part and not the others.
static const Part *typical_part(const Part parts[], size_t count) {
    const Part *leader = parts;
    for (size_t i = 0, lead = 0; i < count; i++) {
        leader = lead ? leader : &parts[i];
        lead = same_sweep(leader, &parts[i]) ? lead + 1 : lead - 1;
    }
    return leader;
}

static int by_shard(const void *a, const void *b) {
    return ((const Part *)a)->seal.shard - ((const Part *)b)->seal.shard;
}

static Status refuse_missing(const Part parts[], size_t count, Error *error) {
    int shards = parts[0].seal.shards, listed = 0;
    char list[256] = "";
    size_t next = 0;
    for (int shard = 1; shard <= shards && listed <= MOST_MISSING_LISTED; shard++) {
        if (next < count && parts[next].seal.shard == shard)
            next++;
        else if (++listed <= MOST_MISSING_LISTED)
            APPEND(list, "%s%d/%d", listed > 1 ? ", " : "", shard, shards);
    }
    return REFUSE(error, NOWHERE, "missing part%s %s%s", listed > 1 ? "s" : "", list,
                  listed > MOST_MISSING_LISTED ? " and more" : "");
}

Status gather_parts(const char *const paths[], size_t count, Pool *pool, Part **gathered,
                    Error *error) {
    if (count == 0)
        return REFUSE(error, NOWHERE, "there are no parts to merge");
    Part *parts;
    ALLOCATE(parts, pool, count);
    *gathered = parts;
    for (size_t i = 0; i < count; i++) {
        parts[i].path = paths[i];
        TRY(seal_read(paths[i], &parts[i].seal, error));
    }
    const Part *typical = typical_part(parts, count);
    for (const Part *part = parts; part < parts + count; part++)
        if (!same_sweep(part, typical))
            return REFUSE(error, ((Origin){part->path, 0}),
                          "this part is foreign: it has %s than %s",
                          part->seal.sweep == typical->seal.sweep
                              ? "another number of shards"
                              : "another config, table or version of rlreach",
                          typical->path);
    qsort(parts, count, sizeof *parts, by_shard);
    for (size_t i = 1; i < count; i++)
        if (parts[i].seal.shard == parts[i - 1].seal.shard)
            return REFUSE(error, NOWHERE, "part %d/%d is repeated: %s and %s", parts[i].seal.shard,
                          parts[i].seal.shards, parts[i - 1].path, parts[i].path);
    return count == (size_t)parts[0].seal.shards ? RLREACH_OK : refuse_missing(parts, count, error);
}

typedef struct {
    Handles handles;
    char *text;
    size_t size;
} Comment;

static Status read_part_comment(void *context, Error *error) {
    Comment *comment = context;
    Handles *handles = &comment->handles;
    hid_t file = hold(handles, H5Fopen(handles->name, H5F_ACC_RDONLY, file_access(handles)));
    check(handles,
          H5Oget_comment_by_name(file, PART_GROUP, comment->text, comment->size, H5P_DEFAULT));
    release(handles, 0);
    return handles_status(handles, error);
}

bool read_job_array(const char *path, const Plan *plan, char *text, size_t size) {
    Seal seal;
    *text = '\0';
    return seal_read(path, &seal, NULL) == RLREACH_OK &&
           seal.sweep == rlreach_plan_fingerprint(plan) &&
           with_hdf5(read_part_comment, &(Comment){{path}, text, size}, NULL) == RLREACH_OK &&
           *text;
}
