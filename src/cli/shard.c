#include "cli/shard.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/arguments.h"

// The inner launcher comes first. A batch script has SLURM_PROCID too, but no step.
static const char *const launchers[][2] = {
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
    {"PMI_RANK", "PMI_SIZE"},
    {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"},
};

static bool read_variable(const char *name, int *value) {
    return parse_int(getenv(name), value);
}

static bool find_rank(int *rank, int *ranks) {
    for (size_t i = 0; i < COUNT_OF(launchers); i++)
        if (read_variable(launchers[i][0], rank) && read_variable(launchers[i][1], ranks))
            return true;
    *rank = 0;
    *ranks = 1;
    return false;
}

static Status find_array_task(long *task, int *tasks, Error *error) {
    int id, first = 0, last, step = 1;
    if (!read_variable("SLURM_ARRAY_TASK_ID", &id) ||
        !read_variable("SLURM_ARRAY_TASK_COUNT", tasks) ||
        !read_variable("SLURM_ARRAY_TASK_MIN", &first))
        return REFUSE(error, NOWHERE, "--shard auto needs SLURM_ARRAY_TASK_ID, _COUNT and _MIN");
    read_variable("SLURM_ARRAY_TASK_STEP", &step);
    if (step < 1 || (read_variable("SLURM_ARRAY_TASK_MAX", &last) &&
                     (long)last - first != ((long)*tasks - 1) * step))
        return REFUSE(error, NOWHERE,
                      "--shard auto needs a job array without gaps; submit the whole array again, "
                      "and the parts that are done are skipped");
    *task = ((long)id - first) / step;
    return RLREACH_OK;
}

// Each task of an array may start several ranks.
static Status ask_scheduler(Shard *shard, Error *error) {
    int rank, ranks, tasks = 1;
    long task = 0;
    bool launched = find_rank(&rank, &ranks);
    if (getenv("SLURM_ARRAY_TASK_ID"))
        TRY(find_array_task(&task, &tasks, error));
    else if (!launched)
        return REFUSE(error, NOWHERE,
                      "--shard auto found no Slurm job array, srun or mpirun; use --shard K/N");
    long index = task * ranks + rank + 1, count = (long)tasks * ranks;
    if (index < 1 || index > count || count > INT_MAX)
        return REFUSE(error, NOWHERE, "the scheduler's variables give shard %ld/%ld", index, count);
    *shard = (Shard){(int)index, (int)count, true};
    return RLREACH_OK;
}

Status parse_shard(const char *text, Shard *shard, Error *error) {
    if (same_name(text, "auto"))
        return ask_scheduler(shard, error);
    const char *slash = strchr(text, '/');
    char index[32] = "";
    APPEND(index, "%.*s", (int)strcspn(text, "/"), text);
    if (!slash || !parse_int(index, &shard->index) || !parse_int(slash + 1, &shard->count) ||
        shard->index < 1 || shard->index > shard->count)
        return REFUSE(error, NOWHERE, "--shard is `auto` or K/N with K from 1 to N, not `%.80s`",
                      text);
    return RLREACH_OK;
}
