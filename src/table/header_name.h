// The name in a header, apart from the unit that may follow it.
#ifndef TABLE_HEADER_NAME_H
#define TABLE_HEADER_NAME_H

#include "config/schema.h"

typedef struct {
    char text[96];
} HeaderName;

// "# Yaw (deg)" is named "Yaw". The # is dropped because NumPy writes its header as a comment.
static inline HeaderName name_in_header(const char *header) {
    HeaderName name = {""};
    header += strspn(header, "# ");
    size_t length = strcspn(header, "([");
    trim_spaces(&header, &length);
    APPEND(name.text, "%.*s", (int)length, header);
    return name;
}

// Finds the spelling of an input that takes degrees, or NULL if it has none.
static inline const InputInfo *input_in_degrees(const InputInfo *input) {
    char name[64] = "";
    APPEND(name, "%s_deg", input->name);
    return input_named(name);
}

#endif
