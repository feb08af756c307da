#include "hdf5/file_system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"

static int failure_of(int result) {
    return result < 0 ? errno : 0;
}

int find_file_kind(const char *path, FileKind *kind) {
    struct stat found;
    int failure = failure_of(stat(path, &found));
    if (failure)
        *kind = lstat(path, &found) == 0 ? BROKEN_LINK : NO_FILE;
    else
        *kind = S_ISREG(found.st_mode) ? PLAIN_FILE : FOLDER_OR_DEVICE;
    return failure == ENOENT ? 0 : failure;
}

bool same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

int resolve_path(const char *path, char resolved[PATH_BYTES]) {
    return realpath(path, resolved) ? 0 : errno;
}

static DIR *open_folder_of(const char *path) {
    char folder[PATH_BYTES] = "";
    APPEND(folder, "%.*s.", (int)folder_length(path), path);
    return opendir(folder);
}

void list_neighbours(const char *path, void (*visit)(const char *name, void *context),
                     void *context) {
    DIR *folder = open_folder_of(path);
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));)
        visit(entry->d_name, context);
    (void)closedir(folder);
}

uint64_t fresh_number(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (uint64_t)getpid() << 32 | (uint64_t)now.tv_nsec;
}

// When an NFS server's reply is lost, the client asks again and is told that the work cannot be
// done a second time (see BUGS in rename(2) and link(2)). So after a failure, these two look.
static int rename_surely(const char *from, const char *to) {
    struct stat left;
    if (stat(from, &left) != 0)
        return errno;
    int failure = failure_of(rename(from, to));
    return failure && failure_of(stat(from, &left)) == ENOENT ? 0 : failure;
}

static bool link_surely(const char *from, const char *to) {
    return link(from, to) == 0 || same_file(from, to);
}

// A rename would replace the file of a run that has taken the name meanwhile, but a link does not.
// Where there are no links, as on exFAT, an empty file claims the name first.
static int move_to_free_name(const char *from, const char *to) {
    if (link_surely(from, to)) {
        remove_file(from);
        return 0;
    }
    int claim, failure = open_file(to, TO_CREATE, &claim);
    if (failure)
        return failure;
    (void)close_file(claim);
    failure = rename_surely(from, to);
    struct stat claimed;
    if (failure && stat(to, &claimed) == 0 && claimed.st_size == 0)
        remove_file(to);
    return failure;
}

int move_file(const char *from, const char *to, bool replace) {
    int failure = replace ? rename_surely(from, to) : move_to_free_name(from, to);
    DIR *folder = failure ? NULL : open_folder_of(to);
    if (folder) {
        (void)fsync(dirfd(folder)); // If this fails, the file is still whole.
        (void)closedir(folder);
    }
    return failure;
}

void remove_file(const char *path) {
    (void)unlink(path);
}

int open_file(const char *path, OpenMode mode, int *descriptor) {
    static const int flags[] = {
        [TO_READ] = O_RDONLY, [TO_UPDATE] = O_RDWR, [TO_CREATE] = O_RDWR | O_CREAT | O_EXCL};
    return failure_of(*descriptor = open(path, flags[mode] | O_CLOEXEC, 0666));
}

int close_file(int descriptor) {
    return failure_of(close(descriptor));
}

int read_at(int descriptor, uint64_t offset, void *bytes, size_t size) {
    size_t done = 0;
    for (ssize_t more = 1; done < size && more != 0; done += more < 0 ? 0 : (size_t)more) {
        more = pread(descriptor, (char *)bytes + done, size - done, (off_t)(offset + done));
        if (more < 0 && errno != EINTR)
            return errno;
    }
    memset((char *)bytes + done, 0, size - done);
    return 0;
}

int write_at(int descriptor, uint64_t offset, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t more =
            pwrite(descriptor, (const char *)bytes + done, size - done, (off_t)(offset + done));
        if (more < 0 && errno != EINTR)
            return errno;
        done += more < 0 ? 0 : (size_t)more;
    }
    return 0;
}

int find_file_size(int descriptor, uint64_t *size) {
    struct stat found = {0};
    int failure = failure_of(fstat(descriptor, &found));
    *size = (uint64_t)found.st_size;
    return failure;
}

int set_file_size(int descriptor, uint64_t size) {
    return failure_of(ftruncate(descriptor, (off_t)size));
}

double free_bytes(const char *path) {
    struct statvfs disk;
    if (statvfs(path, &disk) != 0 || disk.f_blocks == 0)
        return INFINITY;
    return (double)disk.f_bfree * (double)disk.f_frsize;
}

int finish_sync(int descriptor) {
    int failure = failure_of(fsync(descriptor));
    return failure == EINVAL ? 0 : failure; // EINVAL means that the file system has no sync.
}
