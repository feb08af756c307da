// `rlreach merge`: joins the parts of a sweep into one file.
#include <stdio.h>

#include "cli/commands.h"
#include "cli/progress.h"

Status merge_command(int count, char **argv, Error *error) {
    Arguments arguments;
    TRY(parse_arguments(count, argv, "ofq", &arguments, error));
    if (arguments.operand_count == 0 || !arguments.output)
        return REFUSE(error, NOWHERE,
                      "merge needs its parts and -o FILE; see `rlreach merge --help`");
    Progress progress;
    TRY(progress_start(&progress, &arguments, error));
    Status status =
        rlreach_merge((const char *const *)arguments.operands, (size_t)arguments.operand_count,
                      arguments.output, progress.run, error);
    double seconds = progress_finish(&progress);
    if (status == RLREACH_OK && !arguments.quiet)
        printf("Merged %d part%s into %s in %.3g s\n", arguments.operand_count,
               arguments.operand_count == 1 ? "" : "s", arguments.output, seconds);
    rlreach_run_free(progress.run);
    return status;
}
