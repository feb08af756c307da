#include "base/utf16_windows.h"

#include <wchar.h>

#define UNLIMITED_DRIVE L"\\\\?\\"
#define UNLIMITED_SHARE L"\\\\?\\UNC"

bool to_utf16(const char *text, wchar_t *converted, size_t room) {
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, converted, (int)room) > 0;
}

bool to_utf8(const wchar_t *text, char *converted, size_t room) {
    if (WideCharToMultiByte(CP_UTF8, 0, text, -1, converted, (int)room, NULL, NULL) > 0)
        return true;
    *converted = '\0';
    return false;
}

// Past MAX_PATH letters, a path must start from the root and have a prefix.
WindowsPath windows_path(const char *path) {
    WindowsPath result;
    wchar_t whole[PATH_BYTES - sizeof UNLIMITED_SHARE];
    DWORD length = to_utf16(path, result.text, PATH_BYTES)
                       ? GetFullPathNameW(result.text, ARRAYSIZE(whole), whole, NULL)
                       : 0;
    if (length == 0 || length >= ARRAYSIZE(whole))
        return (WindowsPath){L""};
    if (length < MAX_PATH || wcsncmp(whole, UNLIMITED_DRIVE, wcslen(UNLIMITED_DRIVE)) == 0)
        return result;
    bool shared = *whole == L'\\';
    wcscpy(result.text, shared ? UNLIMITED_SHARE : UNLIMITED_DRIVE);
    wcsncat(result.text, whole + shared, length);
    return result;
}
