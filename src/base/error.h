// Statuses with messages, passed up to the caller.
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "rlreach.h"

typedef rlreach_status Status;
typedef rlreach_error Error;

// Where the user wrote something. Without a file it was an argument; without a line, a whole file.
typedef struct {
    const char *file;
    size_t line;
} Origin;

#define NOWHERE ((Origin){NULL, 0})

// Writes the error's message, after the origin's file and line. `error` may be NULL.
__attribute__((format(printf, 3, 4))) void describe(Error *error, Origin origin, const char *format,
                                                    ...);

// Each describes an error and gives its status. They are macros so that static analysis sees which.
#define REFUSE(error, origin, ...) (describe(error, origin, __VA_ARGS__), RLREACH_BAD_INPUT)
#define FAIL(error, ...) (describe(error, NOWHERE, __VA_ARGS__), RLREACH_FAILED)
#define OUT_OF_MEMORY(error) FAIL(error, "out of memory")
#define STOPPED(error) (describe(error, NOWHERE, "stopped"), RLREACH_STOPPED)

// Returns from the calling function unless the call succeeds.
#define TRY(call)                                                                                  \
    do {                                                                                           \
        Status tried = (call);                                                                     \
        if (tried != RLREACH_OK)                                                                   \
            return tried;                                                                          \
    } while (0)

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#endif
