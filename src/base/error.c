#include "base/error.h"

#include <stdarg.h>
#include <string.h>

#include "base/c_locale.h"
#include "base/text.h"

void describe(Error *error, Origin origin, const char *format, ...) {
    if (!error)
        return;
    error->message[0] = '\0';
    if (origin.file && origin.line)
        APPEND(error->message, "%s:%zu: ", origin.file, origin.line);
    else if (origin.file)
        APPEND(error->message, "%s: ", origin.file);
    size_t used = strlen(error->message);
    va_list arguments;
    va_start(arguments, format);
    (void)c_vsnprintf(error->message + used, sizeof error->message - used, format, arguments);
    va_end(arguments);
}
