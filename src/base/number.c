#include "base/number.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

#define MOST_DIGITS 400
#define EXACT_DIGITS 15 // any whole number this long is a double, and so is its power of ten
#define UNICODE_MINUS "\xE2\x88\x92"

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static bool skip_sign(const char **text) {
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
static double scaled_digits(char *digits, int count, int exponent) {
    char *end = digits + count;
    *end++ = 'e';
    *end++ = exponent < 0 ? '-' : '+';
    for (int place = 10000; place; place /= 10)
        *end++ = (char)('0' + abs(exponent) / place % 10);
    *end = '\0';
    return strtod(digits, NULL);
}

bool parse_number(const char *text, double *value, char *mark) {
    static const double powers[EXACT_DIGITS + 1] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    bool negative = skip_sign(&text);
    char digits[MOST_DIGITS + 8];
    int count = 0, decimals = 0, exponent = 0;
    uint64_t whole = 0;
    for (*mark = '\0'; count < MOST_DIGITS; text++) {
        if (is_digit(*text)) {
            digits[count++] = *text;
            whole = whole * 10 + (uint64_t)(*text - '0');
            decimals += *mark != '\0';
        } else if ((*text == '.' || *text == ',') && !*mark) {
            *mark = *text;
        } else {
            break;
        }
    }
    if (count == 0 || (*text && !parse_exponent(text, &exponent)))
        return false;
    double size = count <= EXACT_DIGITS && exponent == 0
                      ? (double)whole / powers[decimals]
                      : scaled_digits(digits, count, exponent - decimals);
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
    for (int digits = EXACT_DIGITS; digits <= 17; digits++) {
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
