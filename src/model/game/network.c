// A network has two free layers over the features, and then two layers in which every weight from a
// means is positive. So no answer can get worse with more boost, tolerance, jumps or moves.
// scripts/fit/reach_network.py has the same arithmetic, to fit the weights with.
#include "model/game/network.h"

#include <string.h>

#include "model/game/fitted_networks.h"

#define GROUP 8 // units that are summed together, to keep the processor's adders busy
#define MOST_UNITS 160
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

// The weights lie group by group: the biases, and then those of each input. Returns the next ones.
INLINE const float *run_layer(wide *restrict out, int out_count, const wide *restrict in,
                              int in_count, const float *weights, Activation activation) {
    for (int first = 0; first < out_count; first += GROUP) {
        wide sums[GROUP];
        for (int k = 0; k < GROUP; k++)
            sums[k] = splat(*weights++);
        for (int i = 0; i < in_count; i++)
            for (int k = 0; k < GROUP; k++)
                sums[k] += in[i] * *weights++;
        for (int k = 0; k < GROUP; k++)
            out[first + k] = activated(sums[k], activation, k);
    }
    return weights;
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

void PER_ISA(run_network)(Answer *answer, const Question *question, const Description *description,
                          bool with_costs) {
    bool aimed = has_direction(question);
    const int *widths = aimed ? aimed_widths : plain_widths;
    const float *weights = aimed ? aimed_weights : plain_weights;
    wide first[MOST_UNITS], units[MEANS_FEATURES + 2 * MOST_UNITS],
        outputs[SPAN_OUTPUTS + COST_OUTPUTS];
    wide *second = units + MEANS_FEATURES, *third = second + widths[1], *fourth = third + widths[2];
    memcpy(units, description->means, sizeof description->means);
    weights = run_layer(first, widths[0], description->features,
                        aimed ? AIMED_FEATURES : PLAIN_FEATURES, weights, SMOOTH);
    weights = run_layer(second, widths[1], first, widths[0], weights, SMOOTH);
    weights = run_layer(outputs, DRIFT_OUTPUTS, second, widths[1], weights, LINEAR);
    answer->drift = drift_of(description, outputs);
    weights = run_layer(third, widths[2], units, MEANS_FEATURES + widths[1], weights, MONOTONE);
    weights = run_layer(fourth, widths[3], second, widths[1] + widths[2], weights, MONOTONE);
    run_layer(outputs, SPAN_OUTPUTS + (with_costs ? COST_OUTPUTS : 0), second,
              widths[1] + widths[2] + widths[3], weights, LINEAR);

    for (int finish = 0; finish < FINISHES; finish++) {
        const wide *cost = outputs + SPAN_OUTPUTS + 4 * finish;
        read_spans(&answer->spans[finish], outputs + 9 * finish, description->dash_time);
        if (with_costs)
            answer->costs[finish] = (Costs){cost[0], {cost[1], cost[2], cost[3]}};
    }
}
