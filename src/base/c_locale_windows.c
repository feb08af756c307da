#include "base/c_locale.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

// Windows' own conversions do not round correctly, so MinGW's are linked in. They have no _l forms
// and ask localeconv for the decimal mark. The Makefile's --wrap sends that call here, within our
// own binaries alone.
struct lconv *__wrap_localeconv(void) { // NOLINT(bugprone-reserved-identifier): the linker's name
    static struct lconv c_locale = {.decimal_point = ".", .thousands_sep = "", .grouping = ""};
    return &c_locale;
}

double c_strtod(const char *text, char **end) {
    return __mingw_strtod(text, end);
}

int c_vsnprintf(char *buffer, size_t size, const char *format, va_list arguments) {
    return __mingw_vsnprintf(buffer, size, format, arguments);
}
