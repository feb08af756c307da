// Joins parts. The first is copied whole, the others' chunks are added to it as they are stored,
// and the outputs then move to the root. Nothing here depends on how a plan is made.
#include "hdf5/layout.h"
#include "hdf5/part_set.h"
#include "run/totals.h"

#define CHUNKS_BETWEEN_REPORTS 32

typedef struct {
    char name[128];
    hid_t dataset;
    size_t cells;
    uint64_t *exact; // the totals so far, or NULL if the parts hold this output as chunks
    uint8_t fold;
} Joined;

typedef struct {
    Pool pool;
    const Run *run;
    Part *parts;
    size_t part_count, current;
    StagedFile staged;
    Handles handles;
    hid_t access, file, group;
    Joined outputs[MAX_OUTPUTS];
    size_t output_count;
    void *buffer;
    size_t buffer_bytes;
} Merge;

static Status reserve(Merge *merge, size_t bytes, Error *error) {
    if (bytes > merge->buffer_bytes) {
        OBTAIN(merge->buffer, pool_resize(&merge->pool, merge->buffer, 2 * bytes));
        merge->buffer_bytes = 2 * bytes;
    }
    return RLREACH_OK;
}

static hid_t open_in(Handles *handles, hid_t file, const char *group, const char *name) {
    hid_t parent = hold(handles, H5Gopen2(file, group, H5P_DEFAULT));
    return hold(handles, H5Dopen2(parent, name, H5P_DEFAULT));
}

static Status add_exact(Merge *merge, Joined *output, hid_t file, Error *error) {
    Handles *handles = &merge->handles;
    size_t count = output->cells * exact_integers_per_cell(output->fold);
    TRY(reserve(merge, count * sizeof(uint64_t), error));
    hid_t space = hold(handles, H5Screate_simple(1, &(hsize_t){count}, NULL));
    hid_t exact = open_in(handles, file, EXACT_GROUP, output->name);
    check(handles, H5Dread(exact, H5T_NATIVE_INT64, space, H5S_ALL, H5P_DEFAULT, merge->buffer));
    TRY(handles_status(handles, error));
    exact_combine(output->fold, output->exact, merge->buffer, output->cells);
    return RLREACH_OK;
}

static Status copy_chunk(Merge *merge, hid_t from, hid_t to, const hsize_t start[], Error *error) {
    Handles *handles = &merge->handles;
    hsize_t bytes = 0;
    uint32_t filters = 0;
    check(handles, H5Dget_chunk_storage_size(from, start, &bytes));
    TRY(reserve(merge, bytes, error));
    TRY(handles_status(handles, error));
#if H5_VERSION_GE(2, 0, 0)
    check(handles,
          H5Dread_chunk2(from, H5P_DEFAULT, start, &filters, merge->buffer, &(size_t){bytes}));
#else
    check(handles, H5Dread_chunk(from, H5P_DEFAULT, start, &filters, merge->buffer));
#endif
    check(handles, H5Dwrite_chunk(to, H5P_DEFAULT, filters, start, bytes, merge->buffer));
    TRY(handles_status(handles, error));
    return staged_write_behind(&merge->staged, bytes, error);
}

static double share_done(const Merge *merge) {
    return (double)merge->current / (double)merge->part_count;
}

// An output's chunks are its pass's tiles, in the same order, so the rule that dealt out the tiles
// says which chunks this part has. A scalar is tile 0, which always falls to the first part.
static Status add_chunks(Merge *merge, const Joined *output, hid_t file, Error *error) {
    Handles *handles = &merge->handles;
    hsize_t lengths[MAX_AXES] = {0}, chunk[MAX_AXES] = {0}, start[MAX_AXES];
    hid_t from = open_in(handles, file, PART_GROUP, output->name);
    int rank = (int)check(
        handles, H5Sget_simple_extent_dims(hold(handles, H5Dget_space(from)), lengths, NULL));
    if (rank > 0)
        check(handles, H5Pget_chunk(hold(handles, H5Dget_create_plist(from)), rank, chunk));
    TRY(handles_status(handles, error));
    for (uint64_t round = 0;; round++) {
        uint64_t tile = tile_of_shard(round, (int)merge->current + 1, (int)merge->part_count);
        for (int i = rank - 1; i >= 0; i--) {
            start[i] = tile % pieces_of(lengths[i], chunk[i]) * chunk[i];
            tile /= pieces_of(lengths[i], chunk[i]);
        }
        if (tile > 0)
            return RLREACH_OK;
        TRY(copy_chunk(merge, from, output->dataset, start, error));
        if (round % CHUNKS_BETWEEN_REPORTS == 0)
            TRY(report_progress(merge->run, share_done(merge), error));
    }
}

static Status add_part(void *context, Error *error) {
    Merge *merge = context;
    Handles *handles = &merge->handles;
    size_t outside = handles->count;
    hid_t file =
        hold(handles, H5Fopen(merge->parts[merge->current].path, H5F_ACC_RDONLY, merge->access));
    for (Joined *output = merge->outputs; output < merge->outputs + merge->output_count; output++) {
        size_t mark = handles->count;
        if (output->exact)
            TRY(add_exact(merge, output, file, error));
        else if (merge->current > 0)
            TRY(add_chunks(merge, output, file, error));
        release(handles, mark);
    }
    release(handles, outside);
    return handles_status(handles, error);
}

static Status open_output(Merge *merge, Joined *output, hid_t exact_group, Error *error) {
    Handles *handles = &merge->handles;
    check(handles, H5Lget_name_by_idx(merge->group, ".", H5_INDEX_CRT_ORDER, H5_ITER_INC,
                                      (hsize_t)(output - merge->outputs), output->name,
                                      sizeof output->name, H5P_DEFAULT));
    output->dataset = hold(handles, H5Dopen2(merge->group, output->name, H5P_DEFAULT));
    if (check(handles, H5Lexists(exact_group, output->name, H5P_DEFAULT)) <= 0)
        return handles_status(handles, error);
    size_t mark = handles->count;
    hid_t exact = hold(handles, H5Dopen2(exact_group, output->name, H5P_DEFAULT));
    check(handles, H5Aread(hold(handles, H5Aopen(exact, FOLD_ATTRIBUTE, H5P_DEFAULT)),
                           H5T_NATIVE_UINT8, &output->fold));
    hid_t space = hold(handles, H5Dget_space(output->dataset));
    output->cells = (size_t)check(handles, H5Sget_simple_extent_npoints(space));
    release(handles, mark);
    TRY(handles_status(handles, error));
    ALLOCATE(output->exact, &merge->pool, output->cells * exact_integers_per_cell(output->fold));
    return RLREACH_OK;
}

static Status open_result(void *context, Error *error) {
    Merge *merge = context;
    Handles *handles = &merge->handles;
    merge->access = file_access(handles);
    merge->file = hold(handles, H5Fopen(merge->staged.staging, H5F_ACC_RDWR, merge->access));
    merge->group = hold(handles, H5Gopen2(merge->file, PART_GROUP, H5P_DEFAULT));
    hid_t exact_group = hold(handles, H5Gopen2(merge->file, EXACT_GROUP, H5P_DEFAULT));
    H5G_info_t listing = {0};
    check(handles, H5Gget_info(merge->group, &listing));
    while (merge->output_count < listing.nlinks && merge->output_count < MAX_OUTPUTS)
        TRY(open_output(merge, &merge->outputs[merge->output_count++], exact_group, error));
    return handles_status(handles, error);
}

static Status write_summary(Merge *merge, const Joined *output, Error *error) {
    Handles *handles = &merge->handles;
    size_t mark = handles->count, size = H5Tget_size(hold(handles, H5Dget_type(output->dataset)));
    release(handles, mark);
    rlreach_type type = output->fold == FOLD_ANY     ? RLREACH_FLAG
                        : output->fold == FOLD_COUNT ? RLREACH_COUNT
                        : size == sizeof(double)     ? RLREACH_DOUBLE
                                                     : RLREACH_FLOAT;
    TRY(reserve(merge, output->cells * type_size(type), error));
    finish_exact(output->fold, type, output->exact, output->cells, merge->buffer);
    write_whole(handles, output->dataset, type, merge->buffer);
    return RLREACH_OK;
}

static Status finish_result(void *context, Error *error) {
    Merge *merge = context;
    Handles *handles = &merge->handles;
    hid_t link = link_properties(handles);
    for (Joined *output = merge->outputs; output < merge->outputs + merge->output_count; output++) {
        if (output->exact)
            TRY(write_summary(merge, output, error));
        check(handles,
              H5Lmove(merge->group, output->name, merge->file, output->name, link, H5P_DEFAULT));
    }
    check(handles, H5Ldelete(merge->file, PART_GROUP, H5P_DEFAULT));
    check(handles, H5Ldelete(merge->file, EXACT_GROUP, H5P_DEFAULT));
    check(handles, H5Adelete(merge->file, SHARD_ATTRIBUTE));
    return handles_status(handles, error);
}

static Status join(Merge *merge, Error *error) {
    for (; merge->current < merge->part_count; merge->current++) {
        const Part *part = &merge->parts[merge->current];
        bool first = merge->current == 0;
        TRY(seal_verify(part->path, &part->seal, first ? &merge->staged : NULL, merge->run,
                        share_done(merge), error));
        if (first)
            TRY(with_hdf5(open_result, merge, error));
        TRY(with_hdf5(add_part, merge, error));
    }
    return with_hdf5(finish_result, merge, error);
}

static Status merge_to(Merge *merge, const char *const paths[], const char *path, Error *error) {
    TRY(gather_parts(paths, merge->part_count, &merge->pool, &merge->parts, error));
    for (size_t i = 0; i < merge->part_count; i++)
        TRY(check_not_input(path, paths[i], error));
    OBTAIN(merge->buffer, pool_alloc(&merge->pool, 1, 1));
    TRY(staged_open(&merge->staged, path, merge->run->force, (double)merge->parts[0].seal.size,
                    error));
    Status status = close_handles(&merge->handles, join(merge, error), error);
    return staged_close(&merge->staged, status, error);
}

Status rlreach_merge(const char *const parts[], size_t part_count, const char *path, Run *run,
                     Error *error) {
    Run defaults = {0};
    Merge merge = {.run = run ? run : &defaults, .part_count = part_count, .handles.name = path};
    Status status = merge_to(&merge, parts, path, error);
    pool_free(&merge.pool);
    return status;
}
