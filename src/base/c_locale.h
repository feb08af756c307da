// The C library's conversions between numbers and text, in the C locale whatever the host program
// has chosen. The rest of the library reads and prints numbers only through these.
#ifndef BASE_C_LOCALE_H
#define BASE_C_LOCALE_H

#include <stdarg.h>
#include <stddef.h>

// Like strtod.
double c_strtod(const char *text, char **end);

// Like vsnprintf.
__attribute__((format(printf, 3, 0))) int c_vsnprintf(char *buffer, size_t size, const char *format,
                                                      va_list arguments);

#endif
