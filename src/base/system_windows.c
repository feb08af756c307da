#include "base/system.h"

#include <errno.h>
#include <string.h>

#include "base/utf16_windows.h"

static size_t drive_length(const char *path) {
    return *path && path[1] == ':' ? 2 : 0;
}

size_t folder_length(const char *path) {
    size_t length = strlen(path);
    while (length > drive_length(path) && !strchr("/\\", path[length - 1]))
        length--;
    return length;
}

bool is_relative(const char *path) {
    return !drive_length(path) && *path != '/' && *path != '\\';
}

FILE *open_to_read(const char *path) {
    WindowsPath converted = windows_path(path);
    errno = ENOENT;
    return *converted.text ? _wfopen(converted.text, L"rb") : NULL;
}

// getenv reads our C runtime's copy, which misses what a host with another runtime has set.
bool read_environment(const char *name, char value[PATH_BYTES]) {
    wchar_t wide_name[64], found[PATH_BYTES];
    DWORD length = to_utf16(name, wide_name, ARRAYSIZE(wide_name))
                       ? GetEnvironmentVariableW(wide_name, found, PATH_BYTES)
                       : 0;
    *value = '\0';
    return length > 0 && length < PATH_BYTES && to_utf8(found, value, PATH_BYTES);
}
