// A network has two free layers over the features, and then two layers in which every weight from a
// means is positive. So no answer can get worse with more boost, tolerance, jumps or moves.
// scripts/fit/reach_network.py has the same arithmetic, to fit the weights with.
#include "model/game/network.h"

#include <string.h>

#include "model/game/fitted_networks.h"

#define GROUP 8 // units that are summed together, to keep the processor's adders busy
#define GROUPS_AT_ONCE (LANES == 16 ? 3 : 1) // as many as there are registers for
#define WIDEST_LAYER 256
#define MOST_INPUTS (MEANS_FEATURES + 2 * WIDEST_LAYER)
#define DRIFT_OUTPUTS 8   // six, and some to fill a group
#define SPAN_OUTPUTS 48   // nine a finish, and likewise
#define DRIFT_UNIT 300.0f // uu, for each output of 1
#define COST_OUTPUTS 24

typedef enum { LINEAR, SMOOTH, MONOTONE } Activation;

// A monotone layer needs units that bend each way, since its weights cannot flip one over.
INLINE wide activated(wide sum, Activation activation, int unit) {
    if (activation == SMOOTH)
        return sum * clamp(sum * 0.25f + 0.5f, 0, 1);
    if (activation == MONOTONE)
        return unit % 2 ? at_most(sum, 0) : at_least(sum, 0);
    return sum;
}

// A layer's inputs. One that is 0 in every lane adds nothing to any sum, so only the others are
// listed as live. Among neighbouring cells that saves a quarter of the work.
typedef struct {
    const wide *values;
    int count, live_count;
    ptrdiff_t live[MOST_INPUTS];
} Inputs;

// Takes in this many more of the values.
INLINE const Inputs *extended(Inputs *in, int count) {
    int live_count = in->live_count;
#pragma GCC unroll 8
    for (int i = in->count; i < in->count + count; i++) {
        in->live[live_count] = i;
        live_count += any_lane(in->values[i] != 0);
    }
    in->count += count;
    in->live_count = live_count;
    return in;
}

INLINE const Inputs *started(Inputs *in, const wide *values, int count) {
    in->values = values;
    in->count = in->live_count = 0;
    return extended(in, count);
}

// The weights lie group by group: the biases, and then those of each input.
INLINE void sum_groups(wide *restrict out, int groups, const Inputs *in, ptrdiff_t size,
                       const float *weights, Activation activation) {
    wide sums[GROUPS_AT_ONCE * GROUP];
#pragma GCC unroll 24
    for (int k = 0; k < groups * GROUP; k++)
        sums[k] = splat(weights[k / GROUP * size + k % GROUP]);
    for (int i = 0; i < in->live_count; i++) {
        const float *row = weights + (1 + in->live[i]) * GROUP;
        wide value = in->values[in->live[i]];
#pragma GCC unroll 24
        for (int k = 0; k < groups * GROUP; k++)
            sums[k] += value * row[k / GROUP * size + k % GROUP];
    }
#pragma GCC unroll 24
    for (int k = 0; k < groups * GROUP; k++)
        out[k] = activated(sums[k], activation, k);
}

// Returns the next weights.
INLINE const float *run_layer(wide *restrict out, int count, const Inputs *in, const float *weights,
                              Activation activation) {
    ptrdiff_t size = (ptrdiff_t)(1 + in->count) * GROUP;
    int done = 0;
    for (; done + GROUPS_AT_ONCE * GROUP <= count; done += GROUPS_AT_ONCE * GROUP)
        sum_groups(out + done, GROUPS_AT_ONCE, in, size, weights + done / GROUP * size, activation);
    for (; done < count; done += GROUP)
        sum_groups(out + done, 1, in, size, weights + done / GROUP * size, activation);
    return weights + count / GROUP * size;
}

INLINE void read_spans(Spans *spans, const wide outputs[], wide dash_time) {
    wide first = dash_time - outputs[0];
    *spans = (Spans){pick((outputs[2] > 0) & (first <= outputs[1]), first, splat(INFINITY)),
                     outputs[1],
                     dash_time - outputs[3],
                     outputs[4] > 0,
                     {DRIFT_UNIT * outputs[5], DRIFT_UNIT * outputs[6], DRIFT_UNIT * outputs[7]},
                     outputs[8]};
}

INLINE Drift drift_of(const Description *description, const wide outputs[]) {
    Vec push = {outputs[0], outputs[1], outputs[2]}, pull = {outputs[3], outputs[4], outputs[5]};
    return (Drift){{description->gap,
                    scale(add_scaled(description->velocity, push, splat(DRIFT_UNIT)), splat(-1)),
                    scale(add_scaled(description->fall, pull, splat(DRIFT_UNIT)), splat(-1))}};
}

INLINE void read_answer(Answer *answer, const wide outputs[], wide dash_time, Wanted wanted) {
    for (int finish = 0; finish < (wanted == WANT_DRIVE ? 1 : FINISHES); finish++) {
        const wide *cost = outputs + SPAN_OUTPUTS + 4 * finish;
        read_spans(&answer->spans[finish], outputs + 9 * finish, dash_time);
        if (wanted == WANT_COSTS)
            answer->costs[finish] = (Costs){cost[0], {cost[1], cost[2], cost[3]}};
    }
}

INLINE void run_layers(Answer *answer, const Description *description, Wanted wanted, bool aimed) {
    static const int output_counts[] = {2 * GROUP, SPAN_OUTPUTS, SPAN_OUTPUTS + COST_OUTPUTS};
    const int *widths = aimed ? aimed_widths : plain_widths;
    const float *weights = aimed ? aimed_weights : plain_weights;
    wide first[WIDEST_LAYER], units[MOST_INPUTS], outputs[SPAN_OUTPUTS + COST_OUTPUTS];
    wide *second = units + MEANS_FEATURES, *third = second + widths[1], *fourth = third + widths[2];
    memcpy(units, description->means, sizeof description->means);
    Inputs in;
    started(&in, description->features, aimed ? AIMED_FEATURES : PLAIN_FEATURES);
    weights = run_layer(first, widths[0], &in, weights, SMOOTH);
    weights = run_layer(second, widths[1], started(&in, first, widths[0]), weights, SMOOTH);
    weights = run_layer(outputs, DRIFT_OUTPUTS, started(&in, second, widths[1]), weights, LINEAR);
    answer->drift = drift_of(description, outputs);
    Inputs with_means;
    started(&with_means, units, MEANS_FEATURES + widths[1]);
    weights = run_layer(third, widths[2], &with_means, weights, MONOTONE);
    weights = run_layer(fourth, widths[3], extended(&in, widths[2]), weights, MONOTONE);
    run_layer(outputs, output_counts[wanted], extended(&in, widths[3]), weights, LINEAR);
    read_answer(answer, outputs, description->dash_time, wanted);
}

// Each network gets code of its own, in which the weights' places are constants.
void PER_ISA(run_network)(Answer *answer, const Question *question, const Description *description,
                          Wanted wanted) {
    if (has_direction(question))
        run_layers(answer, description, wanted, true);
    else
        run_layers(answer, description, wanted, false);
}
