// Between our UTF-8 and Windows' UTF-16. Its narrow functions know only one code page's letters.
#ifndef BASE_UTF16_WINDOWS_H
#define BASE_UTF16_WINDOWS_H

#include <windows.h>

#include "base/system.h"

// Converts to UTF-16, within `room` units. False if it does not fit or is not UTF-8.
bool to_utf16(const char *text, wchar_t *converted, size_t room);

// Converts to UTF-8, within `room` bytes. False, and an empty text, if it does not fit.
bool to_utf8(const wchar_t *text, char *converted, size_t room);

typedef struct {
    wchar_t text[PATH_BYTES];
} WindowsPath;

// A path in the form that Windows takes at any length. One that cannot be converted is empty, and
// so names no file.
WindowsPath windows_path(const char *path);

#endif
