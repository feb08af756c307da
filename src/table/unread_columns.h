// Refuses a table whose unread columns seem meant for inputs that would take their defaults.
#ifndef TABLE_UNREAD_COLUMNS_H
#define TABLE_UNREAD_COLUMNS_H

#include "table/table.h"

typedef enum {
    INPUT_WANTED,  // the model reads it, and nothing supplies it
    INPUT_GIVEN,   // the config or a table supplies it
    INPUT_IGNORED, // nothing supplies it, and no answer depends on it
} InputState;

// Refuses an unread header that is one slip from a wanted input's name, or that means the same in
// other words. `states` is by field. A table with `columns` always passes, since its user chose.
Status check_unread_columns(const Table *table, const InputState states[FIRST_MAP], Error *error);

#endif
