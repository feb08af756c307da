#include "support/system.h"

#include <ftw.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static char folder[] = "/tmp/rlreach-test-XXXXXX";

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *walk) {
    (void)info, (void)kind, (void)walk;
    return remove(path);
}

static void remove_folder(void) {
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *make_scratch_folder(void) {
    return mkdtemp(folder) && atexit(remove_folder) == 0 ? folder : NULL;
}

char *whole_path(const char *path) {
    return realpath(path, NULL);
}

void force_isa(const char *name) {
    if (name)
        setenv("RLREACH_ISA", name, 1);
    else
        unsetenv("RLREACH_ISA");
}

void *forbidden_memory(size_t bytes) {
    return mmap(NULL, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
}

static sigjmp_buf sprung;
static void *volatile fault_address;

static void spring(int signal, siginfo_t *info, void *context) {
    (void)signal, (void)context;
    fault_address = info->si_addr;
    siglongjmp(sprung, 1);
}

bool task_faults(Task *task, const void *context, void **address) {
    struct sigaction catching = {.sa_sigaction = spring, .sa_flags = SA_SIGINFO}, segv, bus;
    sigaction(SIGSEGV, &catching, &segv);
    sigaction(SIGBUS, &catching, &bus);
    fault_address = &sprung;
    if (sigsetjmp(sprung, 1) == 0)
        task(context);
    sigaction(SIGSEGV, &segv, NULL);
    sigaction(SIGBUS, &bus, NULL);
    *address = fault_address;
    return fault_address != &sprung;
}

int ending_of_task(Task *task, const void *context) {
    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        (void)signal(SIGSEGV, SIG_DFL);
        close(STDERR_FILENO); // A sanitizer would report the fault.
        task(context);
        _exit(0);
    }
    int ending;
    return waitpid(child, &ending, 0) == child ? ending : -1;
}
