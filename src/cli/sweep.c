// `rlreach sweep`: runs a config, or one shard of it, into a file.
#include <stdio.h>
#include <string.h>

#include "base/system.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "cli/shard.h"
#include "run/sink.h"

// The first operand is a config, unless it reads as name=value and no file has that name.
static bool has_config(const Arguments *arguments) {
    if (!strchr(arguments->operands[0], '='))
        return true;
    FILE *file = open_to_read(arguments->operands[0]);
    return file && fclose(file) == 0;
}

// Without -o, the output has the config's name and lies in the current folder.
static void name_output(const Arguments *arguments, const char *config, char path[OUTPUT_BYTES]) {
    config += folder_length(config);
    if (arguments->output)
        append(path, OUTPUT_BYTES, "%s", arguments->output);
    else
        append(path, OUTPUT_BYTES, "%.*s.h5", (int)stem_length(config), config);
}

static Status write_output(const rlreach_plan *plan, const Arguments *arguments, const Shard *shard,
                           const char *path, Error *error) {
    Progress progress;
    TRY(progress_start(&progress, arguments, error));
    rlreach_run_set_shard(progress.run, shard->index, shard->count);
    progress.run->job_array = *shard->task.array ? shard->task.array : NULL;
    Status status = rlreach_sweep_to_file(plan, path, progress.run, error);
    double seconds = progress_finish(&progress);
    if (status == RLREACH_OK && !arguments->quiet)
        print_outcome(plan, progress.run, shard->count, path, seconds);
    rlreach_run_free(progress.run);
    return status;
}

static Status run_plan(const rlreach_plan *plan, const Arguments *arguments, const char *output,
                       Error *error) {
    char part[OUTPUT_BYTES];
    Shard shard = {0};
    if (arguments->shard)
        TRY(parse_shard(arguments->shard, plan, output, &shard, error));
    if (arguments->dry_run) {
        print_plan(plan);
        return RLREACH_OK;
    }
    if (shard.automatic)
        name_part(output, shard.index, shard.count, part);
    return write_output(plan, arguments, &shard, shard.automatic ? part : output, error);
}

static Status sweep(rlreach_config *config, const Arguments *arguments, Error *error) {
    if (arguments->operand_count == 0)
        return REFUSE(error, NOWHERE,
                      "sweep needs a config or name=value; see `rlreach sweep --help`");
    int files = has_config(arguments) ? 1 : 0;
    if (files)
        TRY(rlreach_config_read(config, arguments->operands[0], error));
    TRY(apply_assignments(config, arguments->operand_count - files, arguments->operands + files,
                          error));
    rlreach_plan *plan;
    TRY(rlreach_plan_new(config, &plan, error));
    if (!arguments->quiet)
        fputs(rlreach_plan_notes(plan), stdout);
    (void)fflush(stdout);
    char output[OUTPUT_BYTES] = "";
    name_output(arguments, files ? arguments->operands[0] : "sweep", output);
    Status status = run_plan(plan, arguments, output, error);
    rlreach_plan_free(plan);
    return status;
}

Status sweep_command(int count, char **argv, Error *error) {
    return run_with_config(sweep, count, argv, "ostfdq", error);
}
