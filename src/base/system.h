// Paths and the environment, as each operating system has them. On Windows all text is UTF-8.
#ifndef BASE_SYSTEM_H
#define BASE_SYSTEM_H

#include <stdbool.h>
#include <stdio.h>

#define PATH_BYTES 4096 // Linux's limit, with the closing zero

// The length of a path's folder, with its last separator. The file's own name follows.
size_t folder_length(const char *path);

// Whether a path may follow a folder's, since it starts from no root or drive.
bool is_relative(const char *path);

// Like fopen with "rb".
FILE *open_to_read(const char *path);

// Copies the value of an environment variable. False if it is unset or empty.
bool read_environment(const char *name, char value[PATH_BYTES]);

#endif
