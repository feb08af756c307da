#include "base/number.h"

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

#define MOST_DIGITS 400
#define WORD_DIGITS 19 // that 64 bits hold
#define UNICODE_MINUS "\xE2\x88\x92"

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static inline bool skip_sign(const char **text) {
    bool typeset = **text == UNICODE_MINUS[0] && strncmp(*text, UNICODE_MINUS, 3) == 0;
    bool negative = typeset || **text == '-';
    *text += typeset ? 3 : negative || **text == '+';
    return negative;
}

static bool parse_exponent(const char *text, int *exponent) {
    if (*text != 'e' && *text != 'E')
        return false;
    text++;
    bool negative = skip_sign(&text);
    const char *first = text;
    for (; is_digit(*text) && text - first < 4; text++)
        *exponent = *exponent * 10 + (*text - '0');
    *exponent = negative ? -*exponent : *exponent;
    return text > first && !*text;
}

// Digits with an exponent and no decimal mark mean the same to strtod in every locale.
static double convert_exactly(const char *first, const char *end, int exponent) {
    char digits[MOST_DIGITS + 16];
    size_t count = 0;
    for (const char *letter = first; letter < end; letter++)
        if (is_digit(*letter))
            digits[count++] = *letter;
    (void)snprintf(digits + count, sizeof digits - count, "e%d", exponent);
    return strtod(digits, NULL);
}

// strtod would be most of the time that a table takes to load. One division of exact numbers is
// rounded rightly; a wider one is too, unless it lands next to the midpoint of two doubles.
static bool convert_quickly(uint64_t digits, int decimals, double *value) {
    static const double powers[] = {1,    1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (decimals < 0 || decimals >= (int)(sizeof powers / sizeof *powers))
        return false;
    if (digits >> DBL_MANT_DIG == 0) {
        *value = (double)digits / powers[decimals];
        return true;
    }
    long double quotient = (long double)digits / powers[decimals];
    *value = (double)(quotient * (1 + 2 * LDBL_EPSILON));
    return *value == (double)(quotient * (1 - 2 * LDBL_EPSILON));
}

static const char *take_digits(const char *text, uint64_t *digits) {
    uint64_t value = *digits;
    for (; is_digit(*text); text++)
        value = value * 10 + (uint64_t)(*text - '0');
    *digits = value;
    return text;
}

bool parse_number(const char *text, double *value, char *mark) {
    bool negative = skip_sign(&text);
    uint64_t digits = 0;
    const char *point = take_digits(text, &digits);
    bool marked = *point == '.' || *point == ',';
    const char *end = take_digits(point + marked, &digits);
    ptrdiff_t count = end - text - marked;
    int exponent = 0;
    if (count == 0 || count > MOST_DIGITS || (*end && !parse_exponent(end, &exponent)))
        return false;
    int decimals = (int)(end - point - marked) - exponent;
    double size;
    if (count > WORD_DIGITS || !convert_quickly(digits, decimals, &size))
        size = convert_exactly(text, end, -decimals);
    *mark = (char)(marked ? *point : '\0');
    *value = negative ? -size : size;
    return isfinite(size);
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

NumberText format_number(double value) {
    NumberText number;
    for (int digits = DBL_DIG; digits <= 17; digits++) {
        (void)snprintf(number.text, sizeof number.text, "%.*g", digits, value);
        char *comma = strchr(number.text, ',');
        if (comma)
            *comma = '.';
        double back;
        if (parse_plain_number(number.text, &back) && back == value)
            break;
    }
    return number;
}
