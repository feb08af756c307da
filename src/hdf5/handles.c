#include "hdf5/handles.h"

#include <assert.h>
#include <errno.h>
#include <pthread.h>
#include <string.h>

#include "base/text.h"
#include "hdf5/driver.h"

Status with_hdf5(Status (*task)(void *context, Error *error), void *context, Error *error) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    Status status;
    pthread_mutex_lock(&lock);
    H5E_BEGIN_TRY {
        status = task(context, error);
    }
    H5E_END_TRY;
    H5Eclear2(H5E_DEFAULT);
    pthread_mutex_unlock(&lock);
    return status;
}

// The innermost error is the cause.
static herr_t take_cause(unsigned depth, const H5E_error2_t *entry, void *context) {
    Handles *handles = context;
    if (depth == 0 && entry->desc)
        APPEND(handles->cause, "%.*s", (int)strcspn(entry->desc, "\n"), entry->desc);
    return 0;
}

int64_t check(Handles *handles, int64_t result) {
    if (result < 0 && !handles->failed) {
        handles->failed = true;
        H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, take_cause, handles);
    }
    return result;
}

hid_t hold(Handles *handles, hid_t made) {
    assert(handles->count < MAX_HANDLES);
    if (check(handles, made) >= 0)
        handles->open[handles->count++] = made;
    return made;
}

void release(Handles *handles, size_t mark) {
    while (handles->count > mark) {
        hid_t object = handles->open[--handles->count];
        check(handles, H5Iget_type(object) == H5I_FILE ? H5Fclose(object) : H5Idec_ref(object));
    }
}

Status handles_status(const Handles *handles, Error *error) {
    if (handles->system_failure == ENOMEM)
        return OUT_OF_MEMORY(error);
    if (handles->system_failure)
        return FAIL(error, "cannot write %s: %s", handles->name, strerror(handles->system_failure));
    if (!handles->failed)
        return RLREACH_OK;
    return FAIL(error, "cannot write %s: %s", handles->name,
                *handles->cause ? handles->cause : "HDF5 failed");
}

static Status release_all(void *handles, Error *error) {
    release(handles, 0);
    return handles_status(handles, error);
}

Status close_handles(Handles *handles, Status status, Error *error) {
    Status closed = with_hdf5(release_all, handles, status == RLREACH_OK ? error : NULL);
    return status == RLREACH_OK ? closed : status;
}

hid_t link_properties(Handles *handles) {
    hid_t link = hold(handles, H5Pcreate(H5P_LINK_CREATE));
    check(handles, H5Pset_char_encoding(link, H5T_CSET_UTF8));
    return link;
}

hid_t file_access(Handles *handles) {
    hid_t driver = hold(handles, register_driver());
    hid_t access = hold(handles, H5Pcreate(H5P_FILE_ACCESS));
    check(handles, use_driver(access, driver, &handles->system_failure));
    // 1.10 is the first format whose index of chunks has checksums. Without them, a damaged index
    // would read as a map of zeros.
    check(handles, H5Pset_libver_bounds(access, H5F_LIBVER_V110, H5F_LIBVER_V110));
    return access;
}
