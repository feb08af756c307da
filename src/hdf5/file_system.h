// All that the HDF5 library asks of the operating system, beyond C's own stdio.
// A function that returns an int gives 0, or the errno of its failure.
#ifndef HDF5_FILE_SYSTEM_H
#define HDF5_FILE_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/system.h"

// ---- Names

// The length of a path without its extension.
static inline size_t stem_length(const char *path) {
    const char *name = path + folder_length(path), *dot = strrchr(name, '.');
    return dot && dot > name ? (size_t)(dot - path) : strlen(path);
}

typedef enum { NO_FILE, PLAIN_FILE, BROKEN_LINK, FOLDER_OR_DEVICE } FileKind;

// Tells what a path leads to.
int find_file_kind(const char *path, FileKind *kind);

// Whether both paths lead to one existing file.
bool same_file(const char *a, const char *b);

// Follows the symbolic links in the path of an existing file.
int resolve_path(const char *path, char resolved[PATH_BYTES]);

// Calls `visit` with the name of each entry in the folder of `path`, if that can be read.
void list_neighbours(const char *path, void (*visit)(const char *name, void *context),
                     void *context);

// A number for naming a file, which other processes and later calls are unlikely to get.
uint64_t fresh_number(void);

// Gives a closed file another name in its folder. Unless it may `replace` a file of that name, it
// fails with EEXIST. Windows replaces no open file, which is EBUSY. After a failure the file still
// has its old name.
int move_file(const char *from, const char *to, bool replace);

// Removes a name, if it can.
void remove_file(const char *path);

// ---- Open files. None of these takes a lock.

typedef enum { TO_READ, TO_UPDATE, TO_CREATE } OpenMode;

// Opens a file. TO_CREATE fails with EEXIST if there is one.
int open_file(const char *path, OpenMode mode, int *descriptor);

// Closes a file, even when it fails.
int close_file(int descriptor);

// Reads all of `size` bytes. Those past the file's end are zeros.
int read_at(int descriptor, uint64_t offset, void *bytes, size_t size);

// Writes all of `size` bytes.
int write_at(int descriptor, uint64_t offset, const void *bytes, size_t size);

// Finds a file's length in bytes.
int find_file_size(int descriptor, uint64_t *size);

// Cuts or extends a file to that length.
int set_file_size(int descriptor, uint64_t size);

// The free bytes on an existing file's disk, or infinity if it does not say.
double free_bytes(const char *path);

// Starts to send a file's data to the disk, and waits for its first `settled` bytes.
int start_sync(int descriptor, uint64_t settled);

// Waits until all of a file's data is on the disk.
int finish_sync(int descriptor);

#endif
