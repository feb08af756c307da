#include "config/bounds.h"

#include "base/number.h"

void describe_bounds(Error *error, Origin origin, const char *place, const InputInfo *input,
                     double value, double now) {
    const char *name = input->name;
    NumberText shown = format_number(value);
    if (!isfinite(value))
        describe(error, origin, "%s%s is %s, which is not a finite number", place, name,
                 isnan(value) ? "NaN" : "infinite");
    else if (input->field == F_T)
        describe(error, origin, "%sT is %s, more than %.0f s %s now (%s). %s", place, shown.text,
                 value > now ? input->high : -input->low, value > now ? "after" : "before",
                 format_number(now).text, input->hint);
    else
        describe(error, origin, "%s%s is %s, but must be %sfrom %g to %g. %s", place, name,
                 shown.text, input->whole ? "a whole number " : "", input->low, input->high,
                 input->hint);
}
