// The part of file_system.h that Linux can do beyond POSIX.
#include <errno.h>
#include <fcntl.h>

#include "hdf5/file_system.h"

int start_sync(int descriptor, uint64_t settled) {
    int failure = sync_file_range(descriptor, 0, 0, SYNC_FILE_RANGE_WRITE) < 0 ? errno : 0;
    if (!failure && settled) {
        if (sync_file_range(descriptor, 0, (off_t)settled, SYNC_FILE_RANGE_WAIT_BEFORE) < 0)
            failure = errno;
        // Reusing a few pages is faster than filling memory, and evicts nobody else's.
        (void)posix_fadvise(descriptor, 0, (off_t)settled, POSIX_FADV_DONTNEED);
    }
    // Linux reports a lost write only once, so the last sync would not. Other failures are
    // harmless.
    return failure == EIO || failure == ENOSPC || failure == EDQUOT ? failure : 0;
}
