#include "support/random_sweeps.h"

#include <math.h>

#include "support/random.h"
#include "support/sweeps.h"

static const struct {
    const char *name;
    double low, high;
} inputs[] = {
    {"car_z", 17, 900},       {"speed", 0, 1200},      {"pitch_deg", 80, 0},    {"boost", 20, 100},
    {"target_x", -500, 2500}, {"target_y", -900, 900}, {"target_z", 200, 1200}, {"T", 0.5, 3.5},
    {"t_b", 0, 1.5},          {"gravity", -650, -100}, {"margin", 0.8, 1},
};

static size_t add_table(uint64_t *seed, RandomSweep *sweep) {
    char table[2048] = "car_x,car_vz,tolerance\n";
    int rows = 1 + below(seed, 12), gap_odds = below(seed, 2) ? 4 : 1000;
    for (int row = 0; row < rows; row++) {
        APPEND(table, "%.1f,", uniform(seed, -300, 300));
        if (below(seed, gap_odds))
            APPEND(table, "%.1f", uniform(seed, 0, 500));
        APPEND(table, ",%d\n", 30 + below(seed, 40));
    }
    write_scratch("states.csv", table);
    APPEND(sweep->text, "tables: {state: states.csv}\n");
    sweep->axes[sweep->axis_count++] = "state";
    return (size_t)rows;
}

// Evenly spaced, or listed: rising unevenly, or in no order.
static void add_axis(uint64_t *seed, RandomSweep *sweep, size_t input, int length) {
    double low = inputs[input].low, high = inputs[input].high;
    int style = length > 40 ? 0 : below(seed, 5);
    sweep->axes[sweep->axis_count++] = inputs[input].name;
    if (style < 3) {
        APPEND(sweep->text, "{from: %g, to: %g, count: %d}\n", low, high, length);
        return;
    }
    for (int i = 0; i < length; i++) {
        double share = style == 3 ? (i + uniform(seed, 0, 0.9)) / length : uniform(seed, 0, 1);
        APPEND(sweep->text, "%s%.3f", i ? ", " : "[", low + share * (high - low));
    }
    APPEND(sweep->text, "]\n");
}

RandomSweep random_sweep(uint64_t *seed, const char *model, double most_cells) {
    RandomSweep sweep = {0};
    APPEND(sweep.text, "model: %s\naim: %s\n", model, below(seed, 4) ? "none" : "orange");
    double room = most_cells / (below(seed, 3) ? 1 : (double)add_table(seed, &sweep));
    bool swept[COUNT_OF(inputs)];
    int left = 0;
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        swept[i] = below(seed, 10) < (i >= 6 && i <= 8 ? 8 : 3);
        left += swept[i];
    }
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        APPEND(sweep.text, "%s: ", inputs[i].name);
        if (!swept[i]) {
            APPEND(sweep.text, i == 8 && below(seed, 2) ? "auto\n" : "%g\n",
                   (inputs[i].low + inputs[i].high) / 2);
            continue;
        }
        int length = (int)fmax(1, fmin(room, pow(room, uniform(seed, 0.4, 1.6) / left--)));
        room /= length;
        add_axis(seed, &sweep, i, length);
    }
    return sweep;
}
