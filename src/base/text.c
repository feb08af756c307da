#include "base/text.h"

#include <stdarg.h>
#include <string.h>

#include "base/c_locale.h"

#define LONGEST_COMPARED 64

void append(char *buffer, size_t size, const char *format, ...) {
    size_t used = strlen(buffer);
    va_list arguments;
    va_start(arguments, format);
    (void)c_vsnprintf(buffer + used, size - used, format, arguments);
    va_end(arguments);
}

// The form in which letters are compared. tolower would follow the host program's locale.
static int comparable(char letter) {
    if (letter == ' ' || letter == '-')
        return '_';
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool same_name(const char *a, const char *b) {
    for (; *a && (*a == *b || comparable(*a) == comparable(*b)); a++)
        b++;
    return !*a && !*b;
}

int index_of_name(const char *name, const char *const names[]) {
    for (int i = 0; names[i]; i++)
        if (same_name(name, names[i]))
            return i;
    return -1;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

size_t slips_between(const char *a, const char *b) {
    size_t rows = strnlen(a, LONGEST_COMPARED), columns = strnlen(b, LONGEST_COMPARED);
    size_t slips[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                slips[i][j] = i + j;
                continue;
            }
            slips[i][j] =
                least(least(slips[i - 1][j], slips[i][j - 1]) + 1,
                      slips[i - 1][j - 1] + (comparable(a[i - 1]) != comparable(b[j - 1])));
            if (i > 1 && j > 1 && comparable(a[i - 1]) == comparable(b[j - 2]) &&
                comparable(a[i - 2]) == comparable(b[j - 1]))
                slips[i][j] = least(slips[i][j], slips[i - 2][j - 2] + 1);
        }
    return slips[rows][columns];
}

// Whether a name is another's first words, as `ball` is of `ball_x`.
static bool starts_name(const char *start, const char *name) {
    for (; *start && comparable(*start) == comparable(*name); start++)
        name++;
    return !*start && *name == '_';
}

void offer(Nearest *nearest, const char *candidate) {
    const char *typed = nearest->typed;
    size_t slips = starts_name(typed, candidate) ? 1 : slips_between(typed, candidate);
    if (!nearest->best || slips < nearest->slips) {
        nearest->best = candidate;
        nearest->slips = slips;
    }
}
