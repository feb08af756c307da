#include "hdf5/staged_file.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "base/text.h"

#define WRITE_BEHIND_BYTES ((uint64_t)4 << 20)
#define MOST_UNSYNCED_BYTES ((uint64_t)32 << 20) // A stop must wait until these are on the disk.
#define MOST_KEPT_FILES 1000

static Status write_status(const StagedFile *file, int failure, Error *error) {
    return failure ? FAIL(error, "cannot write %s: %s", file->name, strerror(failure)) : RLREACH_OK;
}

Status check_not_input(const char *output, const char *input, Error *error) {
    if (input && same_file(output, input))
        return REFUSE(error, NOWHERE, "the output %s is an input of this run; choose another name",
                      output);
    return RLREACH_OK;
}

static Status find_target(StagedFile *file, Error *error) {
    if (!file->name[folder_length(file->name)])
        return REFUSE(error, NOWHERE, "the output `%s` needs a file's name", file->name);
    FileKind kind;
    TRY(write_status(file, find_file_kind(file->name, &kind), error));
    if (kind == FOLDER_OR_DEVICE)
        return REFUSE(error, NOWHERE, "the output %s is a folder or a device, not a file",
                      file->name);
    if (kind != NO_FILE && !file->force)
        return REFUSE(error, NOWHERE, "%s exists already, and is kept; use --force to replace it",
                      file->name);
    if (kind == PLAIN_FILE)
        return write_status(file, resolve_path(file->name, file->path), error);
    APPEND(file->path, "%s", file->name);
    return RLREACH_OK;
}

// mkstemp would make a file that only its owner may read.
static Status create_staging(StagedFile *file, Error *error) {
    int folder = (int)folder_length(file->path), failure;
    do {
        file->staging[0] = '\0';
        APPEND(file->staging, "%.*s.%.200s.%" PRIx64 ".tmp", folder, file->path,
               file->path + folder, fresh_number());
        failure = open_file(file->staging, TO_CREATE, &file->descriptor);
    } while (failure == EEXIST);
    return write_status(file, failure, error);
}

Status staged_open(StagedFile *file, const char *name, bool force, double least_bytes,
                   Error *error) {
    *file = (StagedFile){.name = name, .force = force};
    TRY(find_target(file, error));
    TRY(create_staging(file, error));
    double room = free_bytes(file->staging);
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
    uint64_t settled = after > MOST_UNSYNCED_BYTES ? after - MOST_UNSYNCED_BYTES : 0;
    return write_status(file, start_sync(file->descriptor, settled), error);
}

Status staged_append(StagedFile *file, const void *bytes, size_t size, Error *error) {
    uint64_t end;
    TRY(write_status(file, find_file_size(file->descriptor, &end), error));
    TRY(write_status(file, write_at(file->descriptor, end, bytes, size), error));
    return staged_write_behind(file, size, error);
}

// Moves the file to the first free NAME.kept-N.h5, or else leaves it. Returns where it is.
static const char *keep_aside(const StagedFile *file, char kept[PATH_BYTES]) {
    int stem = (int)stem_length(file->path), failure = EEXIST;
    for (int number = 1; failure == EEXIST && number <= MOST_KEPT_FILES; number++) {
        kept[0] = '\0';
        append(kept, PATH_BYTES, "%.*s.kept-%d%s", stem, file->path, number, file->path + stem);
        failure = move_file(file->staging, kept, false);
    }
    return failure ? file->staging : kept;
}

static Status put_in_place(const StagedFile *file, Error *error) {
    int failure = move_file(file->staging, file->path, file->force);
    FileKind left;
    if (!failure || (find_file_kind(file->staging, &left) == 0 && left == NO_FILE))
        return write_status(file, failure, error);
    char kept[PATH_BYTES];
    if (failure == EEXIST)
        return REFUSE(error, NOWHERE,
                      "%s exists already: it appeared during this run, whose result is kept as %s",
                      file->name, keep_aside(file, kept));
    return FAIL(error, "cannot write %s: %s. The result is whole, and is kept as %s", file->name,
                failure == EBUSY ? "a program has it open" : strerror(failure),
                keep_aside(file, kept));
}

Status staged_close(StagedFile *file, Status status, Error *error) {
    if (status == RLREACH_OK)
        status = write_status(file, finish_sync(file->descriptor), error);
    (void)close_file(file->descriptor); // The sync has reported any lost write.
    if (status == RLREACH_OK)
        return put_in_place(file, error);
    remove_file(file->staging);
    return status;
}
