// Preloaded into a program, this gives its files the habits that ODD_FILE_SYSTEM lists.
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

static bool has(const char *habit) {
    const char *habits = getenv("ODD_FILE_SYSTEM");
    return habits && strstr(habits, habit);
}

static int fail(int number) {
    errno = number;
    return -1;
}

int link(const char *from, const char *to) {
    if (has("no_links"))
        return fail(EPERM);
    int result = REAL(link)(from, to);
    return result == 0 && has("lost_replies") ? fail(has("timeouts") ? EIO : EEXIST) : result;
}

int rename(const char *from, const char *to) {
    if (has("no_renames"))
        return fail(EACCES);
    int result = REAL(rename)(from, to);
    return result == 0 && has("lost_replies") ? fail(has("timeouts") ? EIO : ENOENT) : result;
}

int flock(int descriptor, int operation) {
    return has("no_locks") ? fail(ENOLCK) : REAL(flock)(descriptor, operation);
}

// Just as a run finishes, another takes the name in RIVAL_OUTPUT.
int fsync(int descriptor) {
    const char *name = getenv("RIVAL_OUTPUT");
    int rival = name ? open(name, O_WRONLY | O_CREAT | O_EXCL, 0666) : -1;
    if (rival >= 0 && (write(rival, "rival", 5) != 5 || close(rival) != 0))
        abort();
    return has("no_sync") ? fail(EINVAL) : REAL(fsync)(descriptor);
}
