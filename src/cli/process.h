// All that the program asks of the operating system about its own process.
#ifndef CLI_PROCESS_H
#define CLI_PROCESS_H

#include "base/system.h"

// Readies the standard streams, and returns the arguments as a Unix shell passes them: in UTF-8,
// with their wildcards expanded. NULL without memory.
char **start_process(int *count, char **argv);

// From now on Ctrl-C, a request to end and a closed terminal only set stop_requested.
void catch_stop_requests(void);

// Whether one of those has come.
bool stop_requested(void);

// Ends the program as that request would have, which shells and schedulers expect.
void end_as_requested(void);

// The Python to start when the user names none. It may be written in `room`.
const char *default_python(const char *program, char room[PATH_BYTES]);

// Runs another program in place of this one. It returns only if that fails, with the errno.
int become_program(char *const argv[]);

#endif
