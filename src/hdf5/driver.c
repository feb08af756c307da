#include "hdf5/driver.h"

#include <errno.h>
#include <stdlib.h>

#include "hdf5/file_system.h"

#if H5_VERSION_GE(1, 14, 0)
#include <H5FDdevelop.h>
#endif

#define DRIVER_NUMBER 402 // HDF5 leaves 256 to 511 to drivers that are not published.

typedef struct {
    H5FD_t common; // HDF5's own fields must come first.
    int descriptor, *failure;
    uint64_t allocated, size; // HDF5 calls these the end of addresses and the end of the file.
} File;

static herr_t note(int *first_failure, int failure) {
    if (!*first_failure)
        *first_failure = failure;
    return failure ? -1 : 0;
}

static herr_t driver_close(H5FD_t *common) {
    File *file = (File *)common;
    note(file->failure, close_file(file->descriptor));
    free(file);
    return 0;
}

static H5FD_t *driver_open(const char *path, unsigned flags, hid_t access, haddr_t most) {
    (void)most;
    int *const *failure = H5Pget_driver_info(access);
    if (!failure)
        return NULL;
    File *file = calloc(1, sizeof *file);
    OpenMode mode = flags & H5F_ACC_RDWR ? TO_UPDATE : TO_READ;
    if (note(*failure, file ? open_file(path, mode, &file->descriptor) : ENOMEM) < 0) {
        free(file);
        return NULL;
    }
    file->failure = *failure;
    note(file->failure, find_file_size(file->descriptor, &file->size));
    return &file->common;
}

// These let HDF5 gather small writes into large ones, as it does for its own driver.
static herr_t driver_features(const H5FD_t *common, unsigned long *features) {
    (void)common;
    *features = H5FD_FEAT_AGGREGATE_METADATA | H5FD_FEAT_ACCUMULATE_METADATA |
                H5FD_FEAT_DATA_SIEVE | H5FD_FEAT_AGGREGATE_SMALLDATA;
    return 0;
}

static haddr_t driver_allocated(const H5FD_t *common, H5FD_mem_t kind) {
    (void)kind;
    return ((const File *)common)->allocated;
}

static herr_t driver_allocate(H5FD_t *common, H5FD_mem_t kind, haddr_t end) {
    (void)kind;
    ((File *)common)->allocated = end;
    return 0;
}

static haddr_t driver_size(const H5FD_t *common, H5FD_mem_t kind) {
    (void)kind;
    return ((const File *)common)->size;
}

static herr_t driver_read(H5FD_t *common, H5FD_mem_t kind, hid_t transfer, haddr_t offset,
                          size_t size, void *bytes) {
    (void)kind, (void)transfer;
    File *file = (File *)common;
    return note(file->failure, read_at(file->descriptor, offset, bytes, size));
}

static herr_t driver_write(H5FD_t *common, H5FD_mem_t kind, hid_t transfer, haddr_t offset,
                           size_t size, const void *bytes) {
    (void)kind, (void)transfer;
    File *file = (File *)common;
    if (!*file->failure)
        *file->failure = write_at(file->descriptor, offset, bytes, size);
    if (offset + size > file->size)
        file->size = offset + size;
    return 0;
}

static herr_t driver_truncate(H5FD_t *common, hid_t transfer, hbool_t closing) {
    (void)transfer, (void)closing;
    File *file = (File *)common;
    if (!*file->failure && file->size != file->allocated)
        *file->failure = set_file_size(file->descriptor, file->allocated);
    file->size = file->allocated;
    return 0;
}

// Only for a driver with this function does HDF5 mark a file as unfinished until it is closed. That
// mark stops readers from opening what a killed run leaves behind.
static herr_t driver_lock(H5FD_t *common, hbool_t to_write) {
    (void)common, (void)to_write;
    return 0;
}

hid_t register_driver(void) {
    static const H5FD_class_t driver = {
#if H5_VERSION_GE(1, 14, 0)
        .version = H5FD_CLASS_VERSION,
        .value = DRIVER_NUMBER,
#endif
        .name = "rlreach",
        .maxaddr = INT64_MAX,
        .fc_degree = H5F_CLOSE_WEAK,
        .fapl_size = sizeof(int *),
        .open = driver_open,
        .close = driver_close,
        .query = driver_features,
        .get_eoa = driver_allocated,
        .set_eoa = driver_allocate,
        .get_eof = driver_size,
        .read = driver_read,
        .write = driver_write,
        .truncate = driver_truncate,
        .lock = driver_lock,
        .fl_map = H5FD_FLMAP_DICHOTOMY,
    };
    return H5FDregister(&driver);
}

herr_t use_driver(hid_t access, hid_t driver, int *failure) {
    return H5Pset_driver(access, driver, &failure);
}
