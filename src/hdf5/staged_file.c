#include "hdf5/staged_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"

#define WRITE_BEHIND_BYTES ((uint64_t)4 << 20)
#define MOST_UNSYNCED_BYTES ((uint64_t)32 << 20) // a stop must wait for these

Status cannot_write(const StagedFile *file, Error *error) {
    return FAIL(error, "cannot write %s: %s", file->name, strerror(errno));
}

static Status refuse_existing(const StagedFile *file, Error *error) {
    return REFUSE(error, NOWHERE, "%s exists already, and is kept; use --force to replace it",
                  file->name);
}

Status check_not_input(const char *output, const char *input, Error *error) {
    struct stat written, read;
    if (input && stat(output, &written) == 0 && stat(input, &read) == 0 &&
        written.st_dev == read.st_dev && written.st_ino == read.st_ino)
        return REFUSE(error, NOWHERE, "the output %s is an input of this run; choose another name",
                      output);
    return RLREACH_OK;
}

static size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

static Status find_target(StagedFile *file, Error *error) {
    struct stat existing;
    if (!file->name[folder_length(file->name)])
        return REFUSE(error, NOWHERE, "the output `%s` needs a file's name", file->name);
    if (stat(file->name, &existing) != 0) {
        APPEND(file->path, "%s", file->name);
        return errno == ENOENT ? RLREACH_OK : cannot_write(file, error);
    }
    if (!S_ISREG(existing.st_mode))
        return REFUSE(error, NOWHERE, "the output %s is a folder or a device, not a file",
                      file->name);
    if (!file->force)
        return refuse_existing(file, error);
    return realpath(file->name, file->path) ? RLREACH_OK : cannot_write(file, error);
}

// Not mkstemp, whose files only their owner may read.
static Status create_staging(StagedFile *file, Error *error) {
    int folder = (int)folder_length(file->path);
    do {
        struct timespec now;
        clock_gettime(CLOCK_REALTIME, &now);
        file->staging[0] = '\0';
        APPEND(file->staging, "%.*s.%.200s.%x%08lx.tmp", folder, file->path, file->path + folder,
               (unsigned)getpid(), now.tv_nsec);
        file->descriptor = open(file->staging, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (file->descriptor < 0 && errno == EEXIST);
    return file->descriptor < 0 ? cannot_write(file, error) : RLREACH_OK;
}

Status staged_open(StagedFile *file, const char *name, bool force, double least_bytes,
                   Error *error) {
    *file = (StagedFile){.name = name, .force = force};
    TRY(find_target(file, error));
    TRY(create_staging(file, error));
    struct statvfs disk;
    if (fstatvfs(file->descriptor, &disk) != 0 || disk.f_blocks == 0)
        return RLREACH_OK;
    double room = (double)disk.f_bfree * (double)disk.f_frsize;
    if (least_bytes <= room)
        return RLREACH_OK;
    Status status =
        FAIL(error, "cannot write %s: %s (it needs at least %.3g bytes, and %.3g are free)", name,
             strerror(ENOSPC), least_bytes, room);
    return staged_close(file, status, error);
}

Status staged_write_behind(StagedFile *file, size_t bytes, Error *error) {
    uint64_t before = atomic_fetch_add(&file->written, bytes), after = before + bytes;
    if (before / WRITE_BEHIND_BYTES == after / WRITE_BEHIND_BYTES)
        return RLREACH_OK;
#ifdef SYNC_FILE_RANGE_WRITE
    int result = sync_file_range(file->descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
    if (result == 0 && after > MOST_UNSYNCED_BYTES) {
        off_t settled = (off_t)(after - MOST_UNSYNCED_BYTES);
        result = sync_file_range(file->descriptor, 0, settled, SYNC_FILE_RANGE_WAIT_BEFORE);
        // Reusing a few pages is faster than filling memory, and evicts nobody else's.
        (void)posix_fadvise(file->descriptor, 0, settled, POSIX_FADV_DONTNEED);
    }
    // A failed write is told only once, so the last sync would not repeat it.
    if (result != 0 && (errno == EIO || errno == ENOSPC || errno == EDQUOT))
        return cannot_write(file, error);
#endif
    (void)error;
    return RLREACH_OK;
}

Status staged_append(StagedFile *file, const void *bytes, size_t size, Error *error) {
    if (lseek(file->descriptor, 0, SEEK_END) < 0)
        return cannot_write(file, error);
    for (size_t done = 0; done < size;) {
        ssize_t more = write(file->descriptor, (const char *)bytes + done, size - done);
        if (more < 0 && errno != EINTR)
            return cannot_write(file, error);
        done += more < 0 ? 0 : (size_t)more;
    }
    return staged_write_behind(file, size, error);
}

static void sync_folder(const char *path) {
    char folder[PATH_MAX] = "";
    APPEND(folder, "%.*s.", (int)folder_length(path), path);
    int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        (void)fsync(descriptor); // the file is whole either way
        (void)close(descriptor);
    }
}

static Status put_in_place(const StagedFile *file, Error *error) {
    if (fsync(file->descriptor) != 0)
        return cannot_write(file, error);
    // Unlike a rename, a link fails if another run has taken the name meanwhile.
    if (!file->force && link(file->staging, file->path) == 0)
        (void)unlink(file->staging);
    else if (!file->force && errno == EEXIST)
        return refuse_existing(file, error);
    else if (rename(file->staging, file->path) != 0)
        return cannot_write(file, error);
    sync_folder(file->path);
    return RLREACH_OK;
}

Status staged_close(StagedFile *file, Status status, Error *error) {
    if (status == RLREACH_OK)
        status = put_in_place(file, error);
    if (status != RLREACH_OK) {
        (void)unlink(file->staging);
        // HDF5 may never let go of a file that it failed to close, and so of its room on the disk.
        (void)!ftruncate(file->descriptor, 0);
    }
    (void)close(file->descriptor);
    return status;
}
