#include "cli/shard.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/arguments.h"

// Mpirun comes first, since it may run inside a Slurm step.
static const char *const mpi_variables[][2] = {
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
    {"PMI_RANK", "PMI_SIZE"},
};

// A batch job that was submitted from an `srun` shell inherits that step's variables. They give
// themselves away when the step has more nodes than this job, or more tasks here than are running.
static bool step_is_inherited(void) {
    int step_nodes, job_nodes, node;
    if (read_variable("SLURM_STEP_NUM_NODES", &step_nodes) &&
        read_variable("SLURM_JOB_NUM_NODES", &job_nodes) && step_nodes > job_nodes)
        return true;
    const char *running = getenv("SLURM_GTIDS"), *planned = getenv("SLURM_STEP_TASKS_PER_NODE");
    return running && planned && read_variable("SLURM_NODEID", &node) && node == 0 &&
           strcmp(running, "0") == 0 && strtol(planned, NULL, 10) > 1;
}

static bool find_rank(int *rank, int *ranks) {
    for (size_t i = 0; i < COUNT_OF(mpi_variables); i++)
        if (read_variable(mpi_variables[i][0], rank) && read_variable(mpi_variables[i][1], ranks))
            return true;
    // A batch script has SLURM_PROCID too, but no step.
    if (read_variable("SLURM_PROCID", rank) && read_variable("SLURM_STEP_NUM_TASKS", ranks) &&
        !step_is_inherited())
        return true;
    *rank = 0;
    *ranks = 1;
    return false;
}

// Each task of an array may start several ranks.
static Status ask_scheduler(const rlreach_plan *plan, const char *output, Shard *shard,
                            Error *error) {
    int rank, ranks;
    ArrayTask task = {.count = 1};
    bool launched = find_rank(&rank, &ranks);
    if (getenv("SLURM_ARRAY_TASK_ID"))
        TRY(find_array_task(plan, output, ranks, &task, error));
    else if (!launched)
        return REFUSE(error, NOWHERE,
                      "--shard auto found no Slurm job array, srun or mpirun; use --shard K/N");
    int64_t index = task.index * ranks + rank + 1, count = (int64_t)task.count * ranks;
    if (index < 1 || index > count || count > INT_MAX)
        return REFUSE(error, NOWHERE, "the scheduler's variables give shard %" PRId64 "/%" PRId64,
                      index, count);
    *shard = (Shard){(int)index, (int)count, true, task};
    return RLREACH_OK;
}

Status parse_shard(const char *text, const rlreach_plan *plan, const char *output, Shard *shard,
                   Error *error) {
    if (same_name(text, "auto"))
        return ask_scheduler(plan, output, shard, error);
    const char *slash = strchr(text, '/');
    char index[32] = "";
    APPEND(index, "%.*s", (int)strcspn(text, "/"), text);
    if (!slash || !parse_int(index, &shard->index) || !parse_int(slash + 1, &shard->count) ||
        shard->index < 1 || shard->index > shard->count)
        return REFUSE(error, NOWHERE, "--shard is `auto` or K/N with K from 1 to N, not `%.80s`",
                      text);
    return RLREACH_OK;
}
