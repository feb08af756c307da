#include "run/task.h"

#include <omp.h>

#include "run/team.h"

#define REPORT_EVERY 0.05         // s
#define WORK_BETWEEN_POLLS 100000 // keeps the shared counter and the clock out of the hot loop

// Keeps the first failure, and stops the other threads.
static void task_fail(Task *task, Status status, const Error *error) {
    pthread_mutex_lock(&task->lock);
    if (task->status == RLREACH_OK) {
        task->status = status;
        describe(task->error, NOWHERE, "%s", error->message);
    }
    pthread_mutex_unlock(&task->lock);
    task->stopping = true;
}

bool pace_should_stop(void *context) {
    Pace *pace = context;
    Task *task = pace->task;
    task->work_done += pace->unreported_work;
    pace->unreported_work = 0;
    if (pace->reports && task->run->progress && !task->stopping &&
        omp_get_wtime() >= task->next_report) {
        double share = (double)task->work_done / task->work_total;
        Error error;
        if (report_progress(task->run, share < 1 ? share : 1, &error) != RLREACH_OK)
            task_fail(task, RLREACH_STOPPED, &error);
        task->next_report = omp_get_wtime() + REPORT_EVERY;
    }
    return task->stopping;
}

bool pace_add_work(Pace *pace, uint64_t work) {
    pace->unreported_work += work;
    return pace->unreported_work > WORK_BETWEEN_POLLS ? pace_should_stop(pace)
                                                      : pace->task->stopping;
}

typedef struct {
    Task *task;
    Status (*work)(void *context, Pace *, Error *);
    void *context;
} Assignment;

static void take_part(const Assignment *assignment, bool reports) {
    Error error;
    Status status =
        assignment->work(assignment->context, &(Pace){assignment->task, reports}, &error);
    if (status != RLREACH_OK)
        task_fail(assignment->task, status, &error);
}

// Even a parallel region of one thread would take a share of a bot's single case.
static void lead(void *assignment, int threads) {
    if (threads == 1) {
        take_part(assignment, true);
        return;
    }
#pragma omp parallel num_threads(threads)
    take_part(assignment, false);
}

static void watch(void *assignment) {
    pace_should_stop(&(Pace){((const Assignment *)assignment)->task, true});
}

Status task_run(Task *task, uint64_t jobs, Status (*work)(void *context, Pace *, Error *),
                void *context) {
    TRY(check_threads(task->run, task->error));
    task->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    Assignment assignment = {task, work, context};
    Team team = {team_size(task->run, task->work_total, jobs), &assignment, lead, watch};
    Status status = run_team(&team, task->error);
    pthread_mutex_destroy(&task->lock);
    return status == RLREACH_OK ? task->status : status;
}
