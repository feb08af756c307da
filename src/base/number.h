// Decimal numbers as text, whatever the host program's locale.
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include <stdbool.h>

// Reads a whole text as one finite number, with either decimal mark. `mark` receives the one that
// it had, or '\0'. Unlike strtod, it takes no "inf", "nan" or hexadecimal.
bool parse_number(const char *text, double *value, char *mark);

// The same, for a number whose thousands are marked beyond doubt: 1,234.5, 1.234,5 or 1 234.
bool parse_grouped_number(const char *text, double *value, char *mark);

// Like parse_number, but the only decimal mark is a point.
bool parse_plain_number(const char *text, double *value);

// Reads "true" or "yes" as 1, and "false" or "no" as 0.
bool parse_truth(const char *text, double *value);
// Whether the text is empty, or a word for no value, such as NaN or null.
bool means_missing(const char *text);

typedef struct {
    char text[32];
} NumberText;

// Writes a number with the fewest digits, from 15 up, that read back as the same double.
NumberText format_number(double value);

#endif
