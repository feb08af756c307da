// How many threads share some work, and letting them go afterwards.
#ifndef RUN_TEAM_H
#define RUN_TEAM_H

#include <omp.h>

#include "run/sink.h"

#define MOST_THREADS 1024
#define LEAST_WORK_FOR_THREADS 100000 // cells; fewer are done before a thread has started

static inline Status check_threads(const Run *run, Error *error) {
    if (run && (run->threads < 0 || run->threads > MOST_THREADS))
        return REFUSE(error, NOWHERE, "threads must be from 1 to %d, not %d", MOST_THREADS,
                      run->threads);
    return RLREACH_OK;
}

static inline int team_size(const Run *run, double work, uint64_t jobs) {
    if (work < LEAST_WORK_FOR_THREADS)
        return 1;
    int threads = run && run->threads ? run->threads : omp_get_max_threads();
    return (uint64_t)threads < jobs ? threads : (int)jobs;
}

// GCC's idle team would hang a child that the host forks, as Python's multiprocessing does.
static inline void release_team(void) {
    omp_pause_resource_all(omp_pause_soft);
}

#endif
