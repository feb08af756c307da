#include "config/outcome.h"

#include <math.h>

#include "base/number.h"
#include "config/read_tables.h"

const InputInfo outcome_info = {
    "outcome", .high = 1, .whole = true, .units = "1",
    .hint = "Write whether each attempt worked as 1/0, true/false, yes/no or hit/miss"};

bool parse_outcome(const char *text, double *value) {
    static const char *const failed_then_worked[] = {
        "miss", "hit", "failure", "success", "fail",   "ok",      "failed", "succeeded",
        "n",    "y",   "f",       "t",       "missed", "reached", NULL};
    int index = index_of_name(text, failed_then_worked);
    if (index >= 0)
        *value = index % 2;
    return index >= 0 || parse_truth(text, value);
}

Status refuse_outcome(const char *text, Origin origin, const char *place, Error *error) {
    return REFUSE(error, origin, "%s`%.80s` is not an outcome. %s", place, text, outcome_info.hint);
}

Status rlreach_read_outcome(const char *text, double *outcome, Error *error) {
    *outcome = NAN;
    bool is_known =
        means_missing(text) || parse_plain_number(text, outcome) || parse_outcome(text, outcome);
    return is_known ? RLREACH_OK : refuse_outcome(text, NOWHERE, "", error);
}

Status rlreach_config_set_outcome(Config *config, const char *column, Error *error) {
    if (config->table_count != 1)
        return REFUSE(error, config->origin,
                      "the outcome is a column of the log of attempts, so the config needs just "
                      "that one table, and it has %zu",
                      config->table_count);
    ColumnChoice choice = {&outcome_info, .scale = 1};
    TRY(choose_column(config, column, NOWHERE, &choice, error));
    config->tables[0].outcome = choice;
    return RLREACH_OK;
}
