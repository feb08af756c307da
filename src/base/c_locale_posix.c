#include "base/c_locale.h"

#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static locale_t the_c_locale;

// The C locale is built in, so this loads no file.
static void make_c_locale(void) {
    the_c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

static locale_t c_locale(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_c_locale);
    return the_c_locale;
}

double c_strtod(const char *text, char **end) {
    return strtod_l(text, end, c_locale());
}

// POSIX has no vsnprintf_l. uselocale acts on this thread alone, and is undone before returning.
int c_vsnprintf(char *buffer, size_t size, const char *format, va_list arguments) {
    locale_t hosts = uselocale(c_locale());
    int length = vsnprintf(buffer, size, format, arguments);
    uselocale(hosts);
    return length;
}
