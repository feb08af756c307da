#include "support/system.h"

#include <stdlib.h>
#include <windows.h>

#include "base/text.h"
#include "hdf5/file_system.h"

static char folder[PATH_BYTES];

static void remove_entry(const char *name, void *context) {
    (void)context;
    char path[PATH_BYTES] = "";
    APPEND(path, "%s/%s", folder, name);
    remove_file(path);
}

static void remove_folder(void) {
    char inside[PATH_BYTES] = "";
    APPEND(inside, "%s/", folder);
    list_neighbours(inside, remove_entry, NULL);
    RemoveDirectoryA(folder);
}

const char *make_scratch_folder(void) {
    GetTempPathA(MAX_PATH, folder);
    APPEND(folder, "rlreach-test-%llx", fresh_number());
    return CreateDirectoryA(folder, NULL) && atexit(remove_folder) == 0 ? folder : NULL;
}

char *whole_path(const char *path) {
    return _fullpath(NULL, path, 0);
}

void force_isa(const char *name) {
    SetEnvironmentVariableA("RLREACH_ISA", name);
}

void *forbidden_memory(size_t bytes) {
    return VirtualAlloc(NULL, bytes, MEM_RESERVE, PAGE_NOACCESS);
}

// There is no fork, so a task has a thread of its own, which a fault ends.
static struct {
    Task *task;
    const void *context;
    void *fault_address;
} running;

static DWORD WINAPI run_task(void *unused) {
    (void)unused;
    running.task(running.context);
    return 0;
}

static LONG WINAPI end_thread(EXCEPTION_POINTERS *fault) {
    const EXCEPTION_RECORD *record = fault->ExceptionRecord;
    if (record->ExceptionCode != EXCEPTION_ACCESS_VIOLATION)
        return EXCEPTION_CONTINUE_SEARCH;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): Windows gives the address as a number.
    running.fault_address = (void *)record->ExceptionInformation[1];
    ExitThread(record->ExceptionCode);
}

int ending_of_task(Task *task, const void *context) {
    running.task = task;
    running.context = context;
    void *handler = AddVectoredExceptionHandler(true, end_thread);
    HANDLE thread = CreateThread(NULL, 0, run_task, NULL, 0, NULL);
    DWORD ending = (DWORD)-1;
    WaitForSingleObject(thread, INFINITE);
    GetExitCodeThread(thread, &ending);
    CloseHandle(thread);
    RemoveVectoredExceptionHandler(handler);
    return (int)ending;
}

bool task_faults(Task *task, const void *context, void **address) {
    bool faulted = ending_of_task(task, context) != 0;
    *address = running.fault_address;
    return faulted;
}
