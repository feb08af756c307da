#include "config/range.h"

#include <math.h>

#define EXACT_WHOLES 9e15 // doubles hold every whole number up to here

// A range in units small enough to make its numbers whole, where such units exist. Sums of those
// are exact, which leaves a single rounding for each value: the final division.
typedef struct {
    double from, to, step, per_unit;
    bool exact;
} Scaled;

static Scaled in_whole_units(const Range *range) {
    double largest = fmax(fmax(fabs(range->from), fabs(range->to)), fabs(range->step));
    double per_unit = 1;
    for (int decimals = 0; decimals <= 22 && largest * per_unit < EXACT_WHOLES; decimals++) {
        Scaled scaled = {round(range->from * per_unit), round(range->to * per_unit),
                         round(range->step * per_unit), per_unit, true};
        if (scaled.from / per_unit == range->from && scaled.to / per_unit == range->to &&
            scaled.step / per_unit == range->step)
            return scaled;
        per_unit *= 10;
    }
    return (Scaled){range->from, range->to, range->step, 1, false};
}

Status check_axis_length(double count, const char *name, Origin origin, Error *error) {
    if (count < 1)
        return REFUSE(error, origin, "%s is an empty axis; give it at least one value", name);
    if (count > (double)MAX_AXIS_LENGTH)
        return REFUSE(error, origin, "%s has %.0f values, and the limit for an axis is %zu", name,
                      count, MAX_AXIS_LENGTH);
    return RLREACH_OK;
}

Status range_by_step(Range *range, const char *name, Origin origin, Error *error) {
    if (range->step == 0)
        return REFUSE(error, origin, "%s has a step of zero", name);
    Scaled scaled = in_whole_units(range);
    double steps = (scaled.to - scaled.from) / scaled.step;
    if (steps < 0)
        return REFUSE(error, origin, "%s is an empty axis: going from %g to %g needs a %s step",
                      name, range->from, range->to, range->step > 0 ? "negative" : "positive");
    // A step such as 1/120 is rounded as written, and must still reach the end.
    double count = floor(steps + (scaled.exact ? 0 : 1e-7)) + 1;
    TRY(check_axis_length(count, name, origin, error));
    range->count = (size_t)count;
    return RLREACH_OK;
}

Status range_by_count(Range *range, double count, const char *name, Origin origin, Error *error) {
    if (count != floor(count))
        return REFUSE(error, origin, "the count of %s must be a whole number, not %g", name, count);
    TRY(check_axis_length(count, name, origin, error));
    range->count = (size_t)count;
    return RLREACH_OK;
}

void range_fill(const Range *range, double *values) {
    Scaled scaled = in_whole_units(range);
    bool by_count = range->step == 0 && range->count > 1;
    double gaps = by_count ? (double)(range->count - 1) : 1;
    double step = by_count ? scaled.to - scaled.from : scaled.step;
    double low = fmin(range->from, range->to), high = fmax(range->from, range->to);
    for (size_t i = 0; i < range->count; i++) {
        double value = (scaled.from * gaps + (double)i * step) / (scaled.per_unit * gaps);
        values[i] = value < low ? low : value > high ? high : value;
    }
    values[0] = range->from;
    if (by_count)
        values[range->count - 1] = range->to;
}
