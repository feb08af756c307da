// Sweeps a plan into an HDF5 file.
#include "hdf5/chunk_codec.h"
#include "hdf5/layout.h"
#include "hdf5/seal.h"

#define MOST_SHARDS 1000000
#define BEST_DEFLATE_RATIO 1032

typedef struct {
    const Plan *plan;
    Run *run;
    StagedFile staged;
    Handles handles;
    Layout layout;
} FileSink;

typedef struct {
    FileSink *sink;
    const Output *output;
    const size_t *start;
    Encoded bytes;
} Piece;

static Status start_file(void *context, Error *error) {
    FileSink *sink = context;
    return create_layout(&sink->handles, &sink->layout, sink->staged.staging, sink->plan, sink->run,
                         error);
}

static Status store_chunk(void *context, Error *error) {
    const Piece *piece = context;
    Handles *handles = &piece->sink->handles;
    TRY(handles_status(handles, error));
    hid_t dataset = piece->sink->layout.outputs[piece->output - piece->sink->plan->outputs.items];
    hsize_t start[MAX_AXES];
    if (gather_axes(start, piece->start, piece->output->axes))
        check(handles,
              H5Dwrite_chunk(dataset, H5P_DEFAULT, 0, start, piece->bytes.size, piece->bytes.data));
    else
        write_whole(handles, dataset, piece->output->type, piece->bytes.data);
    return handles_status(handles, error);
}

static Status take_chunk(void *context, const Output *output, const size_t start[],
                         const void *chunk, void *scratch, Error *error) {
    FileSink *sink = context;
    const Problem *problem = &sink->plan->problem;
    size_t count = product_over(output->chunk, output->axes), size = type_size(output->type);
    Piece piece = {sink, output, start, {chunk, size}};
    if (output->axes)
        piece.bytes = problem->config->compress
                          ? deflate_chunk(problem->kernels, chunk, count, size, scratch)
                          : checksum_chunk(problem->kernels, chunk, count * size, scratch);
    if (!piece.bytes.size)
        return FAIL(error, "ISA-L could not compress a chunk of %s", output->name);
    TRY(with_hdf5(store_chunk, &piece, error));
    return staged_write_behind(&sink->staged, piece.bytes.size, error);
}

static Status store_exact(void *context, Error *error) {
    const Piece *piece = context;
    write_exact(&piece->sink->handles, &piece->sink->layout, piece->output, piece->bytes.data);
    return handles_status(&piece->sink->handles, error);
}

static Status take_exact(void *context, const Output *output, const uint64_t *exact, Error *error) {
    return with_hdf5(store_exact, &(Piece){context, output, .bytes.data = exact}, error);
}

static size_t largest_chunk_bytes(const Plan *plan) {
    size_t largest = 0;
    for (size_t i = 0; i < plan->outputs.count; i++) {
        const Output *output = &plan->outputs.items[i];
        size_t bytes = product_over(output->chunk, output->axes) * type_size(output->type);
        largest = bytes > largest ? bytes : largest;
    }
    return largest;
}

static double least_file_bytes(const Plan *plan, const Run *run) {
    double bytes = 0;
    for (size_t i = 0; i < plan->outputs.count; i++) {
        const Output *output = &plan->outputs.items[i];
        bytes += (double)product_over(plan->problem.lengths, output->axes) *
                 (double)type_size(output->type);
    }
    return bytes / (plan->problem.config->compress ? BEST_DEFLATE_RATIO : 1) /
           (run->shards ? run->shards : 1);
}

static Status write_file(FileSink *sink, Error *error) {
    Sink interface = {NULL, sink, codec_scratch_bytes(largest_chunk_bytes(sink->plan)), take_chunk,
                      take_exact};
    Status status = with_hdf5(start_file, sink, error);
    if (status == RLREACH_OK)
        status = rlreach_sweep_into(sink->plan, &interface, sink->run, error);
    TRY(close_handles(&sink->handles, status, error));
    const Run *run = sink->run;
    if (run->shards)
        TRY(seal_append(
            &sink->staged,
            (Seal){run->shard, run->shards, .sweep = rlreach_plan_fingerprint(sink->plan)}, run,
            error));
    return report_progress(run, 1, error);
}

static bool holds_this_part(const Plan *plan, const char *path, const Run *run, Seal *seal) {
    return run->shards && !run->force && seal_read(path, seal, NULL) == RLREACH_OK &&
           seal->shard == run->shard && seal->shards == run->shards &&
           seal->sweep == rlreach_plan_fingerprint(plan);
}

Status rlreach_sweep_to_file(const Plan *plan, const char *path, Run *run, Error *error) {
    Run defaults = {0};
    run = run ? run : &defaults;
    if ((run->shard || run->shards) &&
        (run->shard < 1 || run->shard > run->shards || run->shards > MOST_SHARDS))
        return REFUSE(error, NOWHERE, "a shard is K/N with K from 1 to N and N up to %d, not %d/%d",
                      MOST_SHARDS, run->shard, run->shards);
    const Config *config = plan->problem.config;
    TRY(check_not_input(path, config->origin.file, error));
    for (size_t i = 0; i < config->table_count; i++)
        TRY(check_not_input(path, config->tables[i].path, error));
    Seal seal;
    run->tally = (Tally){0};
    run->skipped = holds_this_part(plan, path, run, &seal);
    if (run->skipped)
        return seal_verify(path, &seal, NULL, run, 0, error);

    FileSink sink = {plan, run, .handles.name = path};
    TRY(staged_open(&sink.staged, path, run->force, least_file_bytes(plan, run), error));
    return staged_close(&sink.staged, write_file(&sink, error), error);
}
