// All that the C tests ask of the operating system.
#ifndef SUPPORT_SYSTEM_H
#define SUPPORT_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>

// Makes a new folder, which is removed with its files at exit. Call it once. NULL if it fails.
const char *make_scratch_folder(void);

// The path from the root to an existing file, for the caller to free. NULL if it fails.
char *whole_path(const char *path);

// Sets RLREACH_ISA, or unsets it for NULL.
void force_isa(const char *name);

// Memory that faults when it is read or written.
void *forbidden_memory(size_t bytes);

typedef void Task(const void *context);

// Runs a task. If it faults, this returns true and gives the address at which it did.
bool task_faults(Task *task, const void *context, void **address);

// Runs a task that may crash anywhere and free nothing. The result is 0 if it returns, and
// otherwise stands for the way in which it ended.
int ending_of_task(Task *task, const void *context);

#endif
