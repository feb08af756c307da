// Building messages, and comparing names the way people type them.
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#define NO_BREAK_SPACE "\xC2\xA0" // from web pages and spreadsheets

// Adds to the text in a buffer, and drops what does not fit.
__attribute__((format(printf, 3, 4))) void append(char *buffer, size_t size, const char *format,
                                                  ...);
#define APPEND(array, ...) append(array, sizeof(array), __VA_ARGS__)

// The length in bytes of the plain or no-break space that a text starts with, or 0.
static inline size_t space_at(const char *text, size_t size) {
    return size > 0 && *text == ' ' ? 1 : size > 1 && memcmp(text, NO_BREAK_SPACE, 2) == 0 ? 2 : 0;
}

// Narrows a stretch of text to leave out the spaces at both ends.
static inline void trim_spaces(const char **text, size_t *size) {
    for (size_t bytes; (bytes = space_at(*text, *size)) > 0; *size -= bytes)
        *text += bytes;
    while (*size > 0 &&
           ((*text)[*size - 1] == ' ' || (*size > 1 && space_at(*text + *size - 2, 2) == 2)))
        *size -= (*text)[*size - 1] == ' ' ? 1 : 2;
}

// Whether two names match, in any letter case, and with a space or a hyphen for an underscore.
bool same_name(const char *a, const char *b);

// The index of a name in a list that ends with NULL, or -1.
int index_of_name(const char *name, const char *const names[]);

// How many wrong, missing, extra or swapped letters lie between two names.
size_t slips_between(const char *a, const char *b);

// Finds the likeliest meaning of a wrong name. Start from {.typed = name} and offer candidates.
typedef struct {
    const char *typed, *best;
    size_t slips;
} Nearest;

// Keeps the candidate if it is nearer to what was typed than any before it.
void offer(Nearest *nearest, const char *candidate);

#endif
