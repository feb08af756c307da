// The column of a bot's log that says which attempts worked. A table reads it beside its inputs, so
// that the rows stay in step, but no model and no result sees it.
#ifndef CONFIG_OUTCOME_H
#define CONFIG_OUTCOME_H

#include "config/config.h"

// What stands for an input in that column. Its field is NO_FIELD.
extern const InputInfo outcome_info;

// Reads a word such as `hit` or `false` as 1 or 0. False for any other text.
bool parse_outcome(const char *text, double *value);

// Refuses a cell that holds no outcome. `place` goes before the message.
Status refuse_outcome(const char *text, Origin origin, const char *place, Error *error);

#endif
