// Building messages, and comparing names the way people type them.
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>

// Adds to the text in a buffer, and drops what does not fit.
__attribute__((format(printf, 3, 4))) void append(char *buffer, size_t size, const char *format,
                                                  ...);
#define APPEND(array, ...) append(array, sizeof(array), __VA_ARGS__)

// Letter case aside, and with a space or a hyphen standing for an underscore.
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

void offer(Nearest *nearest, const char *candidate);

#endif
