#include "base/number.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "base/c_locale.h"
#include "base/text.h"

#define LONGEST_NUMBER 416 // room for the largest double, written out in full
#define UNICODE_MINUS "\xE2\x88\x92"

// Copies a number as C spells it, with a point and an ASCII minus. False if it holds a letter that
// no decimal does, which keeps out the hexadecimals, words and spaces that strtod would take.
static bool respell(const char *text, char plain[LONGEST_NUMBER + 1], char *mark) {
    size_t length = 0;
    for (*mark = '\0'; *text && length < LONGEST_NUMBER; text++) {
        char letter = *text;
        if (letter == '.' || letter == ',') {
            *mark = letter;
            letter = '.';
        } else if (letter == *UNICODE_MINUS && strncmp(text, UNICODE_MINUS, 3) == 0) {
            text += 2;
            letter = '-';
        } else if ((letter < '0' || letter > '9') && !strchr("-+eE", letter)) {
            return false;
        }
        plain[length++] = letter;
    }
    plain[length] = '\0';
    return length > 0 && !*text;
}

bool parse_number(const char *text, double *value, char *mark) {
    char plain[LONGEST_NUMBER + 1], found_mark, *end;
    if (!respell(text, plain, &found_mark))
        return false;
    double number = c_strtod(plain, &end);
    if (*end || !isfinite(number))
        return false;
    *value = number;
    *mark = found_mark;
    return true;
}

bool parse_grouped_number(const char *text, double *value, char *mark) {
    size_t lead = strspn(text, "+-"), digits = strspn(text + lead, "0123456789");
    const char *rest = text + lead + digits;
    size_t width = *rest == ',' || *rest == '.' ? 1 : space_at(rest, strlen(rest));
    if (digits < 1 || digits > 3 || !width)
        return false;
    char plain[64] = "";
    APPEND(plain, "%.*s", (int)(lead + digits), text);
    const char *separator = rest;
    for (; strncmp(rest, separator, width) == 0 && strspn(rest + width, "0123456789") == 3;
         rest += width + 3)
        APPEND(plain, "%.3s", rest + width);
    APPEND(plain, "%s", rest);
    return rest > separator && *rest != *separator && strlen(text) < sizeof plain &&
           parse_number(plain, value, mark);
}

bool parse_plain_number(const char *text, double *value) {
    char mark;
    return parse_number(text, value, &mark) && mark != ',';
}

bool parse_truth(const char *text, double *value) {
    int index = index_of_name(text, (const char *const[]){"false", "true", "no", "yes", NULL});
    if (index >= 0)
        *value = index % 2;
    return index >= 0;
}

bool means_missing(const char *text) {
    static const char *const missing[] = {"",     "nan",  "-nan", "na",   "n/a",
                                          "#n/a", "null", "none", "<na>", NULL};
    return index_of_name(text, missing) >= 0;
}

NumberText format_number(double value) {
    NumberText number;
    for (int digits = DBL_DIG; digits <= 17; digits++) {
        number.text[0] = '\0';
        APPEND(number.text, "%.*g", digits, value);
        double back;
        if (parse_plain_number(number.text, &back) && back == value)
            break;
    }
    return number;
}
