#include "run/team.h"

#include <omp.h>
#include <pthread.h>
#include <string.h>
#include <time.h>

#define MOST_THREADS 1024
#define LEAST_WORK_FOR_THREADS 100000 // cells; fewer are done before a thread has started
#define NANOSECONDS_BETWEEN_WATCHES 5000000
#define NANOSECONDS_PER_SECOND 1000000000

Status check_threads(const Run *run, Error *error) {
    if (run && (run->threads < 0 || run->threads > MOST_THREADS))
        return REFUSE(error, NOWHERE, "threads must be from 1 to %d, not %d", MOST_THREADS,
                      run->threads);
    return RLREACH_OK;
}

int team_size(const Run *run, double work, uint64_t jobs) {
    // A host that calls from a parallel region of its own has already filled the cores.
    if (work < LEAST_WORK_FOR_THREADS || omp_in_parallel())
        return 1;
    int threads = run && run->threads ? run->threads : omp_get_max_threads();
    return (uint64_t)threads < jobs ? threads : (int)jobs;
}

typedef struct {
    const Team *team;
    pthread_mutex_t lock;
    pthread_cond_t finishing;
    bool finished;
} Leader;

static void *lead(void *context) {
    Leader *leader = context;
    leader->team->lead(leader->team->context, leader->team->threads);
    pthread_mutex_lock(&leader->lock);
    leader->finished = true;
    pthread_cond_signal(&leader->finishing);
    pthread_mutex_unlock(&leader->lock);
    return NULL;
}

static bool finishes_soon(Leader *leader) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += NANOSECONDS_BETWEEN_WATCHES;
    until.tv_sec += until.tv_nsec / NANOSECONDS_PER_SECOND;
    until.tv_nsec %= NANOSECONDS_PER_SECOND;
    pthread_mutex_lock(&leader->lock);
    if (!leader->finished)
        pthread_cond_timedwait(&leader->finishing, &leader->lock, &until);
    bool finished = leader->finished;
    pthread_mutex_unlock(&leader->lock);
    return finished;
}

Status run_team(const Team *team, Error *error) {
    if (team->threads == 1) {
        team->lead(team->context, 1);
        return RLREACH_OK;
    }
    Leader leader = {team, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    pthread_t thread;
    int failure = pthread_create(&thread, NULL, lead, &leader);
    if (failure)
        return FAIL(error, "cannot start a thread: %s", strerror(failure));
    for (bool finished = !team->watch; !finished; finished = finishes_soon(&leader))
        team->watch(team->context);
    pthread_join(thread, NULL);
    pthread_cond_destroy(&leader.finishing);
    pthread_mutex_destroy(&leader.lock);
    return RLREACH_OK;
}
