// Only Linux can start a sync without waiting for it. Elsewhere the last sync does all the work.
#include "hdf5/file_system.h"

int start_sync(int descriptor, uint64_t settled) {
    (void)descriptor, (void)settled;
    return 0;
}
