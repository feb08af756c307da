// Checks the units that a table states, in its header or in a row under it.
#ifndef TABLE_TABLE_UNITS_H
#define TABLE_TABLE_UNITS_H

#include "table/table.h"

// Refuses a unit, alone or in brackets, that is plainly not that of the column's input. If it
// `may_switch`, an angle in degrees becomes the input that takes them.
Status take_stated_unit(TableColumn *column, const char *text, bool may_switch, Origin origin,
                        Error *error);

#endif
