#include "table/header_meaning.h"

#include <string.h>

#include "base/error.h"

#define LONGEST_WORD 48
#define DIGITS "0123456789"

// What the words of a header say, as bits. Each subject and part has the bit of its enum.
#define SUBJECT(subject) (1U << (subject))
#define PART(part) (1U << (4 + (part)))
enum {
    SUBJECTS = 0xF,
    PARTS = 0xFF0,
    SAYS_POSITION = 1 << 12,
    SAYS_VELOCITY = 1 << 13,
    SAYS_ANGULAR = 1 << 14,
    SAYS_ROTATION = 1 << 15,
    SAYS_QUATERNION = 1 << 16,
    SAYS_FORWARD = 1 << 17,
    SAYS_TANK = 1 << 18,
    SAYS_TIME = 1 << 19,
    QUANTITIES = 0xFF000,
    NEEDS_PART = 1 << 20, // alone, the word has too many other uses
    DEGREES = 1 << 21,
    ZERO = 1 << 22,
    NUMBER = 1 << 23, // other than zero
    UNKNOWN = 1 << 24,
    NOT_THE_STATE = 1 << 25,
};

static const struct {
    unsigned says;
    const char *words;
} vocabulary[] = {
    {SUBJECT(OF_CAR), "car player bot agent vehicle me my self own blue orange p0 p1 p2"},
    {SUBJECT(OF_TARGET), "target tgt dest destination"},
    {SUBJECT(OF_BALL), "ball"},
    {PART(PART_X), "x"},
    {PART(PART_Y), "y"},
    {PART(PART_Z), "z height altitude"},
    {PART(PART_W), "w"},
    {PART(PART_PITCH), "pitch"},
    {PART(PART_YAW), "yaw heading"},
    {PART(PART_ROLL), "roll"},
    {SAYS_POSITION, "pos position loc location coord coordinate"},
    {SAYS_VELOCITY, "vel velocity speed"},
    {SAYS_VELOCITY | NEEDS_PART, "v"},
    {SAYS_ANGULAR | NEEDS_PART, "ang angular omega spin"},
    {SAYS_ROTATION, "rot rotation rotator orientation euler"},
    {SAYS_QUATERNION, "quat quaternion"},
    {SAYS_QUATERNION | NEEDS_PART, "q"},
    {SAYS_FORWARD, "forward fwd nose"},
    {SAYS_TANK, "boost tank fuel"},
    {SAYS_TIME, "t time seconds"},
    {DEGREES, "deg degree degrees"},
    {0, "start initial init current cur game physics phys state data world linear lin angle amount "
        "amt level left remaining value raw percent percentage pct rad radians uu uus kph kmh"},
    {NOT_THE_STATE, "end final next prev previous last delta diff error rel relative local min max "
                    "mean avg input hit contact opponent opp enemy teammate pad goal camera"},
};

// Returns the length of the longest known word that `text` starts with, and what that word says.
static size_t known_start(const char *text, unsigned *says) {
    size_t longest = strspn(text, DIGITS);
    *says = longest == 1 && *text == '0' ? ZERO : NUMBER;
    for (size_t i = 0; i < COUNT_OF(vocabulary); i++)
        for (const char *word = vocabulary[i].words; *word; word += *word == ' ') {
            size_t length = strcspn(word, " ");
            if (length > longest && strncmp(text, word, length) == 0) {
                longest = length;
                *says = vocabulary[i].says;
            }
            word += length;
        }
    return longest;
}

// Known words may run together, as in `angvelx`.
static unsigned word_says(const char *word) {
    unsigned all = 0, says;
    for (size_t length; *word; word += length, all |= says)
        if (!(length = known_start(word, &says)))
            return UNKNOWN;
    return all;
}

// These do not use ctype.h, which follows the host program's locale.
static bool is_capital(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

static bool is_small(char letter) {
    return (letter >= 'a' && letter <= 'z') || (unsigned char)letter >= 128;
}

static bool is_in_word(char letter) {
    return is_capital(letter) || is_small(letter) || (letter >= '0' && letter <= '9');
}

// Copies the first word in small letters, and returns its end. A capital may start the next one.
static const char *take_word(const char *text, char word[LONGEST_WORD]) {
    size_t length = 0;
    do {
        if (length + 1 < LONGEST_WORD)
            word[length++] = (char)(is_capital(*text) ? *text - 'A' + 'a' : *text);
        text++;
    } while (is_in_word(*text) && !(is_capital(*text) && is_small(text[-1])));
    word[length] = '\0';
    return text;
}

static unsigned header_says(const char *header) {
    const char *unit = header + strcspn(header, "([");
    unsigned all = 0;
    for (const char *text = header; *text;) {
        if (!is_in_word(*text)) {
            text++;
            continue;
        }
        char word[LONGEST_WORD];
        unsigned ignored = text > unit ? UNKNOWN | NUMBER : 0;
        text = take_word(text, word);
        all |= word_says(word) & ~ignored;
    }
    return all;
}

// Beside another part, as in `car_wx`, w is the usual sign for angular velocity.
static unsigned with_w_as_spin(unsigned says) {
    bool is_spin = says & PART(PART_W) && (says & PARTS) != PART(PART_W);
    return is_spin ? (says & ~PART(PART_W)) | SAYS_ANGULAR : says;
}

static Quantity quantity_of(unsigned says, Part part) {
    bool is_axis = part >= PART_X && part <= PART_Z;
    switch (says & QUANTITIES) {
    case 0:
        return is_axis ? POSITION : part >= PART_PITCH ? ROTATION : NO_QUANTITY;
    case SAYS_POSITION:
        return is_axis || !part ? POSITION : NO_QUANTITY;
    case SAYS_VELOCITY:
    case SAYS_VELOCITY | SAYS_FORWARD:
        return part ? (is_axis ? VELOCITY : NO_QUANTITY)
                    : (says & (ZERO | NUMBER) && !(says & SUBJECTS) ? VELOCITY : SPEED);
    case SAYS_ANGULAR:
    case SAYS_ANGULAR | SAYS_VELOCITY:
    case SAYS_ROTATION | SAYS_VELOCITY:
        return SPIN;
    case SAYS_ROTATION:
        return ROTATION;
    case SAYS_FORWARD:
        return is_axis ? ROTATION : NO_QUANTITY;
    case SAYS_QUATERNION:
    case SAYS_QUATERNION | SAYS_ROTATION:
        return QUATERNION;
    case SAYS_TANK:
        return part ? NO_QUANTITY : TANK;
    case SAYS_TIME:
        return part ? NO_QUANTITY : TIME;
    default:
        return NO_QUANTITY;
    }
}

static bool has_several(unsigned bits) {
    return (bits & (bits - 1)) != 0;
}

// An unknown word may be a player's name, or may change the meaning, as in `boost_used`. It passes
// for a name only beside words as plain as those of `Ana_pos_x`.
static bool is_doubtful(unsigned says) {
    bool is_plain = says & QUANTITIES && says & PARTS;
    return says & NOT_THE_STATE || has_several(says & SUBJECTS) || has_several(says & PARTS) ||
           (says & UNKNOWN && !is_plain) || (says & NEEDS_PART && !(says & PARTS)) ||
           (says & NUMBER && !(says & (QUANTITIES | SUBJECTS)));
}

Meaning meaning_of(const char *header) {
    unsigned says = with_w_as_spin(header_says(header));
    Meaning meaning = {.in_degrees = (says & DEGREES) != 0};
    for (Subject subject = OF_CAR; subject <= OF_BALL; subject++)
        meaning.subject = says & SUBJECT(subject) ? subject : meaning.subject;
    for (Part part = PART_X; part <= PART_ROLL; part++)
        meaning.part = says & PART(part) ? part : meaning.part;
    Quantity quantity = meaning.quantity = quantity_of(says, meaning.part);
    if (!quantity || is_doubtful(says))
        return (Meaning){0};
    if (quantity == TIME)
        meaning.subject = NO_SUBJECT;
    else if (!meaning.subject && quantity != POSITION && quantity != VELOCITY && quantity != SPIN)
        meaning.subject = OF_CAR;
    return meaning;
}
