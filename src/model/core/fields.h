// Every quantity that flows through a model. Each is a float per cell, flags and codes too.
// The parts of a vector are neighbours, so its first part names all three.
#ifndef MODEL_CORE_FIELDS_H
#define MODEL_CORE_FIELDS_H

#include <stddef.h>
#include <stdint.h>

#include "model/core/codes.h"

#define MAX_PRIVATE_FIELDS 96

// The inputs come first, then the maps and then the rest, each in the order of fields.def. A
// LAST_ marker steps the count back, so that the marker before it takes up no number.
typedef enum {
    NO_FIELD,
#define INPUT(field, ...) field,
#include "model/core/fields.def"
    FIRST_MAP,
    LAST_INPUT = FIRST_MAP - 1,
#define MAP(field, ...) field,
#include "model/core/fields.def"
    END_OF_MAPS,
    LAST_MAP = END_OF_MAPS - 1,
#define SHARED(field) field,
#include "model/core/fields.def"
    F_PRIVATE, // each file of stages numbers its own fields from here
    FIELD_COUNT = F_PRIVATE + MAX_PRIVATE_FIELDS,
    FIRST_INPUT = NO_FIELD + 1,
} Field;

#define INPUT_COUNT (FIRST_MAP - FIRST_INPUT)
#define MAP_COUNT (END_OF_MAPS - FIRST_MAP)

// What `maps` can name: the maps, and then the inputs that are predicted.
enum {
    LAST_PLAIN_MAP = MAP_COUNT - 1,
#define PREDICTED(field, ...) MAP_ROW_OF_##field,
#include "model/core/fields.def"
    NAMED_MAP_COUNT
};

// A field in a list, which may be a file's private one.
typedef uint16_t FieldId;

// The length of such a list, which NO_FIELD ends.
static inline size_t field_count(const FieldId fields[]) {
    size_t count = 0;
    while (fields[count] != NO_FIELD)
        count++;
    return count;
}

#endif
