// How many threads share some work, and where their OpenMP team is started.
#ifndef RUN_TEAM_H
#define RUN_TEAM_H

#include "run/sink.h"

// Refuses a run that asks for an absurd number of threads. The run may be NULL.
Status check_threads(const Run *run, Error *error);

// The number of threads to use for `work` cells that are cut into `jobs` pieces.
int team_size(const Run *run, double work, uint64_t jobs);

typedef struct {
    int threads;
    void *context;
    void (*lead)(void *context, int threads); // holds the parallel regions
    void (*watch)(void *context);             // optional
} Team;

// Runs `lead` and waits for it. Every parallel region of the library must lie within such a call.
//
// GCC's OpenMP keeps a team alive for as long as the thread that started it, and a child forked
// from that thread would wait for ever for a team that it does not have. So `lead` gets a thread of
// its own, whose team ends with it, and the host's own teams are left alone. Meanwhile the calling
// thread calls `watch` every few milliseconds. A team of one runs on the calling thread, unwatched.
Status run_team(const Team *team, Error *error);

#endif
