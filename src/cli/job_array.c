#include "cli/job_array.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "cli/arguments.h"
#include "hdf5/part_set.h"

typedef struct {
    int first, last, step;
} JobArray;

typedef struct {
    const rlreach_plan *plan;
    const char *output;
    int ranks, id;
    JobArray submitted;
    bool has_gaps;
    JobArray earlier; // Its step is 0 until one is found.
    int parts_asked;  // the N of the last part that answered
} Search;

void name_part(const char *output, int index, int count, char path[OUTPUT_BYTES]) {
    int stem = (int)stem_length(output), digits = snprintf(NULL, 0, "%d", count);
    (void)snprintf(path, OUTPUT_BYTES, "%.*s.part-%0*d-of-%d%s", stem, output, digits, index, count,
                   output + stem);
}

static int64_t task_count(JobArray array) {
    return ((int64_t)array.last - array.first) / array.step + 1;
}

static bool has_task(JobArray array, int id) {
    return array.first <= id && id <= array.last && ((int64_t)id - array.first) % array.step == 0;
}

static bool has_every_part(const char *output, int count) {
    FileKind kind = PLAIN_FILE;
    for (int index = 1; index <= count && kind == PLAIN_FILE; index++) {
        char path[OUTPUT_BYTES];
        name_part(output, index, count, path);
        (void)find_file_kind(path, &kind);
    }
    return kind == PLAIN_FILE;
}

// A shorter array from the same start is a new way to split the sweep, if the old one is complete.
static bool resumes(const Search *search, JobArray earlier, int parts) {
    JobArray now = search->submitted;
    if (earlier.step < 1 || task_count(earlier) * search->ranks != parts ||
        !has_task(earlier, now.first) || !has_task(earlier, now.last) ||
        !has_task(earlier, search->id))
        return false;
    return search->has_gaps || now.first != earlier.first || now.step != earlier.step ||
           !has_every_part(search->output, parts);
}

static void ask_part(const char *name, void *context) {
    Search *search = context;
    const char *own = search->output + folder_length(search->output);
    int index, parts;
    if (strncmp(name, own, stem_length(own)) != 0 ||
        sscanf(name + stem_length(own), ".part-%9d-of-%9d", &index, &parts) != 2 ||
        parts == search->parts_asked)
        return;
    char path[OUTPUT_BYTES], text[sizeof(ArrayTask){0}.array];
    name_part(search->output, index, parts, path);
    JobArray array;
    if (!read_job_array(path, search->plan, text, sizeof text) ||
        sscanf(text, "%9d-%9d:%9d", &array.first, &array.last, &array.step) != 3)
        return;
    search->parts_asked = parts;
    // Every task must choose alike, in whatever order the folder is listed.
    if (resumes(search, array, parts) &&
        (!search->earlier.step || task_count(array) < task_count(search->earlier)))
        search->earlier = array;
}

static Status read_submission(Search *search, Error *error) {
    JobArray *array = &search->submitted;
    int tasks;
    if (!read_variable("SLURM_ARRAY_TASK_ID", &search->id) ||
        !read_variable("SLURM_ARRAY_TASK_COUNT", &tasks) ||
        !read_variable("SLURM_ARRAY_TASK_MIN", &array->first))
        return REFUSE(error, NOWHERE, "--shard auto needs SLURM_ARRAY_TASK_ID, _COUNT and _MIN");
    if (!read_variable("SLURM_ARRAY_TASK_STEP", &array->step) || array->step < 1)
        array->step = 1;
    if (!read_variable("SLURM_ARRAY_TASK_MAX", &array->last))
        array->last = (int)(array->first + ((int64_t)tasks - 1) * array->step);
    search->has_gaps = task_count(*array) != tasks;
    return RLREACH_OK;
}

Status find_array_task(const rlreach_plan *plan, const char *output, int ranks, ArrayTask *task,
                       Error *error) {
    Search search = {plan, output, ranks};
    TRY(read_submission(&search, error));
    list_neighbours(output, ask_part, &search);
    if (search.has_gaps && !search.earlier.step)
        return REFUSE(error, NOWHERE,
                      "this job array has gaps, and no part of the same sweep lies beside %s to "
                      "say how many there are; submit the whole array",
                      output);
    JobArray array = search.earlier.step ? search.earlier : search.submitted;
    *task = (ArrayTask){((int64_t)search.id - array.first) / array.step, (int)task_count(array)};
    APPEND(task->array, "%d-%d:%d", array.first, array.last, array.step);
    return RLREACH_OK;
}
