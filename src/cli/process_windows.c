#include "cli/process.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <wchar.h>

#include "base/pool.h"
#include "base/utf16_windows.h"

#define LONGEST_COMMAND 32768 // Windows' own limit

// The C runtime's documented way to split the command line, which MinGW's headers leave out.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
int __wgetmainargs(int *count, wchar_t ***words, wchar_t ***environment, int expand_wildcards,
                   int *new_handler_mode);

static Pool memory; // It lasts as long as the process.
static UINT consoles_code_page;

// The console outlives us, so it gets its own code page back.
static void finish_output(void) {
    (void)fflush(NULL);
    SetConsoleOutputCP(consoles_code_page);
}

// The streams carry the same bytes as on Linux. Without a buffer, a letter's bytes would reach the
// console one at a time, and be garbled.
static void start_output(void) {
    FILE *streams[] = {stdout, stderr};
    for (size_t i = 0; i < COUNT_OF(streams); i++) {
        (void)_setmode(_fileno(streams[i]), _O_BINARY);
        (void)setvbuf(streams[i], NULL, _IOFBF, 1 << 16);
    }
    consoles_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    (void)atexit(finish_output);
}

char **start_process(int *count, char **argv) {
    start_output();
    wchar_t **words, **environment;
    if (__wgetmainargs(count, &words, &environment, true, &(int){0}) != 0)
        return NULL;
    argv = pool_alloc(&memory, (size_t)*count + 1, sizeof *argv);
    for (int i = 0; argv && i < *count; i++) {
        size_t room = 3 * wcslen(words[i]) + 1;
        argv[i] = pool_alloc(&memory, room, 1);
        if (!argv[i] || !to_utf8(words[i], argv[i], room))
            return NULL;
    }
    return argv;
}

static atomic_bool stopping;

// This runs in a thread of its own. After any event but a key, Windows ends the process as soon as
// it returns, so it waits for the run to tidy up and exit.
static BOOL WINAPI catch_event(DWORD event) {
    stopping = true;
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(INFINITE);
    return TRUE;
}

void catch_stop_requests(void) {
    SetConsoleCtrlHandler(catch_event, TRUE);
}

bool stop_requested(void) {
    return stopping;
}

void end_as_requested(void) {
    exit((int)STATUS_CONTROL_C_EXIT);
}

// Here `python3` is often only a link to the Microsoft Store.
const char *default_python(const char *program, char room[PATH_BYTES]) {
    (void)program, (void)room;
    return "python";
}

// Backslashes are doubled only where a quote follows them, the closing one included.
static char *append_quoted(char *line, const char *word) {
    line = pool_append(&memory, line, "\"");
    for (; *word; word++) {
        char next = word[strspn(word, "\\")];
        bool escaped = next == '"' || next == '\0';
        line = pool_append(&memory, line, "%s%c", escaped ? "\\" : "", *word);
    }
    return pool_append(&memory, line, "\" ");
}

// Whatever we start from now on ends when we do, however that comes about.
static void bind_children(void) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    HANDLE job = CreateJobObjectW(NULL, NULL);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, GetCurrentProcess());
}

// Windows has no exec, so we wait for the other program, and leave Ctrl-C to it.
int become_program(char *const argv[]) {
    char *line = pool_copy_text(&memory, "");
    for (; *argv; argv++)
        line = append_quoted(line, *argv);
    static wchar_t command[LONGEST_COMMAND];
    if (!line || !to_utf16(line, command, COUNT_OF(command)))
        return line ? E2BIG : ENOMEM;
    catch_stop_requests();
    bind_children();
    PROCESS_INFORMATION child;
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                          .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                          .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    if (!CreateProcessW(NULL, command, NULL, NULL, TRUE, 0, NULL, NULL, &start, &child)) {
        DWORD cause = GetLastError();
        return cause == ERROR_FILE_NOT_FOUND || cause == ERROR_PATH_NOT_FOUND ? ENOENT : ENOEXEC;
    }
    DWORD status = RLREACH_FAILED;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    exit((int)status);
}
