// rlreach sweep
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "cli/shard.h"

static const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static const char *extension(const char *path) {
    const char *dot = strrchr(file_name(path), '.');
    return dot && dot > file_name(path) ? dot : path + strlen(path);
}

static void name_output(const Arguments *arguments, Shard shard, char path[2 * PATH_MAX]) {
    const char *base = arguments->output ? arguments->output : file_name(arguments->operands[0]);
    size_t size = (size_t)2 * PATH_MAX;
    append(path, size, "%.*s", (int)(extension(base) - base), base);
    if (shard.automatic)
        append(path, size, ".part-%0*d-of-%d", snprintf(NULL, 0, "%d", shard.count), shard.index,
               shard.count);
    append(path, size, "%s", arguments->output ? extension(base) : ".h5");
}

static Status run_plan(const rlreach_plan *plan, const Arguments *arguments, Shard shard,
                       Error *error) {
    char path[2 * PATH_MAX] = "";
    name_output(arguments, shard, path);
    Progress progress;
    TRY(progress_start(&progress, arguments, error));
    rlreach_run_set_shard(progress.run, shard.index, shard.count);
    Status status = rlreach_sweep_to_file(plan, path, progress.run, error);
    double seconds = progress_finish(&progress);
    if (status == RLREACH_OK && !arguments->quiet)
        print_outcome(plan, progress.run, shard.count, path, seconds);
    rlreach_run_free(progress.run);
    return status;
}

static Status sweep(rlreach_config *config, const Arguments *arguments, Error *error) {
    if (arguments->operand_count == 0)
        return REFUSE(error, NOWHERE, "sweep needs a config; see `rlreach sweep --help`");
    Shard shard = {0};
    if (arguments->shard)
        TRY(parse_shard(arguments->shard, &shard, error));
    TRY(rlreach_config_read(config, arguments->operands[0], error));
    TRY(apply_assignments(config, arguments->operand_count - 1, arguments->operands + 1, error));
    rlreach_plan *plan;
    TRY(rlreach_plan_new(config, &plan, error));
    if (!arguments->quiet)
        fputs(rlreach_plan_notes(plan), stdout);
    (void)fflush(stdout);
    Status status = RLREACH_OK;
    if (arguments->dry_run)
        print_plan(plan);
    else
        status = run_plan(plan, arguments, shard, error);
    rlreach_plan_free(plan);
    return status;
}

Status sweep_command(int count, char **argv, Error *error) {
    return run_with_config(sweep, count, argv, "ostfdq", error);
}
