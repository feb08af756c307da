#include "base/system.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

bool is_relative(const char *path) {
    return *path != '/';
}

FILE *open_to_read(const char *path) {
    return fopen(path, "rb");
}

bool read_environment(const char *name, char value[PATH_BYTES]) {
    const char *found = getenv(name);
    *value = '\0';
    if (found)
        append(value, PATH_BYTES, "%s", found);
    return *value;
}
