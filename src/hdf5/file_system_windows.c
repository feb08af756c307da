// A descriptor here is a HANDLE, of which Windows uses only 32 bits.
#include "hdf5/file_system.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "base/utf16_windows.h"

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)
#define MOST_BYTES_AT_ONCE ((size_t)1 << 30)
#define MOVE_TRIES 20
#define MILLISECONDS_BETWEEN_TRIES 50

static int last_failure(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_ACCESS_DENIED:
        return EACCES;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EBUSY;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_FILE_TOO_LARGE:
        return EFBIG;
    case ERROR_INVALID_NAME:
        return EINVAL;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    default:
        return EIO;
    }
}

static int failure_of(BOOL succeeded) {
    return succeeded ? 0 : last_failure();
}

// Opens a file or a folder only to ask about it.
static HANDLE look_at(const char *path) {
    return CreateFileW(windows_path(path).text, 0, SHARE_ALL, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static DWORD attributes_of(const char *path) {
    return GetFileAttributesW(windows_path(path).text);
}

// A device has none of these facts.
static int find_facts(const char *path, BY_HANDLE_FILE_INFORMATION *facts) {
    HANDLE file = look_at(path);
    if (file == INVALID_HANDLE_VALUE)
        return last_failure();
    bool known = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, facts);
    CloseHandle(file);
    return known ? 0 : ENODEV;
}

int find_file_kind(const char *path, FileKind *kind) {
    *kind = NO_FILE;
    // A colon would not fail, but hide the data in a stream of another file.
    if (strpbrk(path + folder_length(path), "<>:\"|?*"))
        return EINVAL;
    BY_HANDLE_FILE_INFORMATION facts = {0};
    int failure = find_facts(path, &facts);
    if (failure == ENODEV || (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY))
        *kind = FOLDER_OR_DEVICE;
    else if (!failure)
        *kind = PLAIN_FILE;
    else if (attributes_of(path) != INVALID_FILE_ATTRIBUTES)
        *kind = BROKEN_LINK;
    return failure == ENOENT || failure == ENODEV ? 0 : failure;
}

// Some network drives give every file one index, so the size and the time must agree too.
bool same_file(const char *a, const char *b) {
    BY_HANDLE_FILE_INFORMATION first = {0}, second = {0};
    return find_facts(a, &first) == 0 && find_facts(b, &second) == 0 &&
           first.dwVolumeSerialNumber == second.dwVolumeSerialNumber &&
           first.nFileIndexHigh == second.nFileIndexHigh &&
           first.nFileIndexLow == second.nFileIndexLow &&
           first.nFileSizeLow == second.nFileSizeLow &&
           CompareFileTime(&first.ftLastWriteTime, &second.ftLastWriteTime) == 0;
}

// Only a link is asked for its target, since some drives cannot tell any file's final name.
int resolve_path(const char *path, char resolved[PATH_BYTES]) {
    *resolved = '\0';
    append(resolved, PATH_BYTES, "%s", path);
    if (!(attributes_of(path) & FILE_ATTRIBUTE_REPARSE_POINT))
        return 0;
    HANDLE file = look_at(path);
    if (file == INVALID_HANDLE_VALUE)
        return last_failure();
    WindowsPath target;
    DWORD length = GetFinalPathNameByHandleW(file, target.text, PATH_BYTES, 0);
    int failure = failure_of(length > 0);
    CloseHandle(file);
    if (!failure && (length >= PATH_BYTES || !to_utf8(target.text, resolved, PATH_BYTES)))
        return ENAMETOOLONG;
    return failure;
}

static WindowsPath in_folder_of(const char *path, const char *name) {
    char joined[PATH_BYTES] = "";
    APPEND(joined, "%.*s%s", (int)folder_length(path), path, name);
    return windows_path(joined);
}

void list_neighbours(const char *path, void (*visit)(const char *name, void *context),
                     void *context) {
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(in_folder_of(path, "*").text, &entry);
    if (listing == INVALID_HANDLE_VALUE)
        return;
    do {
        char name[PATH_BYTES];
        if (to_utf8(entry.cFileName, name, sizeof name))
            visit(name, context);
    } while (FindNextFileW(listing, &entry));
    FindClose(listing);
}

uint64_t fresh_number(void) {
    LARGE_INTEGER now;
    QueryPerformanceCounter(&now);
    return (uint64_t)GetCurrentProcessId() << 32 | now.LowPart;
}

static bool is_open(const char *path) {
    HANDLE alone = CreateFileW(windows_path(path).text, DELETE, 0, NULL, OPEN_EXISTING, 0, NULL);
    if (alone == INVALID_HANDLE_VALUE)
        return last_failure() == EBUSY;
    CloseHandle(alone);
    return false;
}

// Windows calls it a denial of access when the file to be replaced is open.
static int move_once(const char *from, const char *to, bool replace) {
    DWORD flags = MOVEFILE_WRITE_THROUGH | (replace ? MOVEFILE_REPLACE_EXISTING : 0);
    int failure = failure_of(MoveFileExW(windows_path(from).text, windows_path(to).text, flags));
    return failure == EACCES && is_open(to) ? EBUSY : failure;
}

// Virus scanners and indexers open a new file for a moment.
int move_file(const char *from, const char *to, bool replace) {
    int failure = move_once(from, to, replace);
    for (int tries = 1; (failure == EBUSY || failure == EACCES) && tries < MOVE_TRIES; tries++) {
        Sleep(MILLISECONDS_BETWEEN_TRIES);
        failure = move_once(from, to, replace);
    }
    return failure;
}

void remove_file(const char *path) {
    DeleteFileW(windows_path(path).text);
}

int open_file(const char *path, OpenMode mode, int *descriptor) {
    HANDLE file =
        CreateFileW(windows_path(path).text, GENERIC_READ | (mode == TO_READ ? 0 : GENERIC_WRITE),
                    SHARE_ALL, NULL, mode == TO_CREATE ? CREATE_NEW : OPEN_EXISTING, 0, NULL);
    *descriptor = HandleToLong(file);
    return failure_of(file != INVALID_HANDLE_VALUE);
}

int close_file(int descriptor) {
    return failure_of(CloseHandle(LongToHandle(descriptor)));
}

static OVERLAPPED place_at(uint64_t offset) {
    return (OVERLAPPED){.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
}

static DWORD at_once(size_t size) {
    return (DWORD)(size < MOST_BYTES_AT_ONCE ? size : MOST_BYTES_AT_ONCE);
}

int read_at(int descriptor, uint64_t offset, void *bytes, size_t size) {
    size_t done = 0;
    for (DWORD more = 1; done < size && more != 0; done += more) {
        OVERLAPPED place = place_at(offset + done);
        if (!ReadFile(LongToHandle(descriptor), (char *)bytes + done, at_once(size - done), &more,
                      &place) &&
            GetLastError() != ERROR_HANDLE_EOF)
            return last_failure();
    }
    memset((char *)bytes + done, 0, size - done);
    return 0;
}

int write_at(int descriptor, uint64_t offset, const void *bytes, size_t size) {
    DWORD more = 0;
    for (size_t done = 0; done < size; done += more) {
        OVERLAPPED place = place_at(offset + done);
        if (!WriteFile(LongToHandle(descriptor), (const char *)bytes + done, at_once(size - done),
                       &more, &place))
            return last_failure();
    }
    return 0;
}

int find_file_size(int descriptor, uint64_t *size) {
    LARGE_INTEGER found = {0};
    int failure = failure_of(GetFileSizeEx(LongToHandle(descriptor), &found));
    *size = (uint64_t)found.QuadPart;
    return failure;
}

int set_file_size(int descriptor, uint64_t size) {
    HANDLE file = LongToHandle(descriptor);
    LARGE_INTEGER end = {.QuadPart = (LONGLONG)size};
    return failure_of(SetFilePointerEx(file, end, NULL, FILE_BEGIN) && SetEndOfFile(file));
}

double free_bytes(const char *path) {
    ULARGE_INTEGER room;
    bool known = GetDiskFreeSpaceExW(in_folder_of(path, ".\\").text, &room, NULL, NULL);
    return known ? (double)room.QuadPart : INFINITY;
}

// These two errors mean that the drive has no sync.
int finish_sync(int descriptor) {
    return failure_of(FlushFileBuffers(LongToHandle(descriptor)) ||
                      GetLastError() == ERROR_INVALID_FUNCTION ||
                      GetLastError() == ERROR_NOT_SUPPORTED);
}
