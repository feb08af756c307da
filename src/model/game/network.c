// A network has two free layers over the features, and then two layers in which every weight from a
// means is positive. So no answer can get worse with more boost, tolerance, jumps or moves.
// scripts/fit/reach_network.py has the same arithmetic, to fit the weights with.
#include "model/game/network.h"

#include "model/game/fitted_networks.h"
#include "model/game/layer.h"

#define WIDEST_LAYER 256
#define DRIFT_OUTPUTS 8   // six, and some to fill a group
#define SPAN_OUTPUTS 48   // nine a finish, and likewise
#define DRIFT_UNIT 300.0f // uu, for each output of 1
#define COST_OUTPUTS 24
#define DELAY_PER_DOUBT 4.0f // s, for each 1 by which a first pass's output falls short of 0

INLINE void read_spans(Spans *spans, const wide outputs[], wide dash_time) {
    wide first = dash_time - outputs[0];
    *spans = (Spans){pick((outputs[2] > 0) & (first <= outputs[1]), first, splat(INFINITY)),
                     outputs[1],
                     dash_time - outputs[3],
                     outputs[4] > 0,
                     {DRIFT_UNIT * outputs[5], DRIFT_UNIT * outputs[6], DRIFT_UNIT * outputs[7]},
                     outputs[8]};
}

// Where any heading will do, a doubted first pass of a spot on the floor only comes later. That
// keeps `drive_time` from jumping where the doubt sets in.
INLINE void allow_doubted_pass(Spans *spans, const wide outputs[], wide dash_time) {
    wide first = dash_time - outputs[0] - DELAY_PER_DOUBT * at_most(outputs[2], 0);
    spans->first = pick(first <= spans->last, first, splat(INFINITY));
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

// A hidden layer, whose units are kept in pairs for the layers after it.
INLINE const int16_t *run_hidden(words out[], int count, const words in[], int in_count,
                                 const int16_t *weights, Activation activation) {
    wide units[WIDEST_LAYER];
    weights = run_layer(units, count, in, in_count, weights, activation);
    pair_up(out, units, count);
    return weights;
}

INLINE void run_layers(Answer *answer, const Description *description, Wanted wanted,
                       int feature_count, const int widths[], const int16_t *weights) {
    static const int output_counts[] = {2 * GROUP, SPAN_OUTPUTS, SPAN_OUTPUTS + COST_OUTPUTS};
    words features[AIMED_FEATURES / 2], first[WIDEST_LAYER / 2],
        means[MEANS_FEATURES / 2 + WIDEST_LAYER];
    words *second = means + MEANS_FEATURES / 2, *third = second + widths[1] / 2,
          *fourth = third + widths[2] / 2;
    wide outputs[SPAN_OUTPUTS + COST_OUTPUTS];
    pair_up(features, description->features, feature_count);
    pair_up(means, description->means, MEANS_FEATURES);
    weights = run_hidden(first, widths[0], features, feature_count, weights, SMOOTH);
    weights = run_hidden(second, widths[1], first, widths[0], weights, SMOOTH);
    weights = run_layer(outputs, DRIFT_OUTPUTS, second, widths[1], weights, LINEAR);
    answer->drift = drift_of(description, outputs);
    weights = run_hidden(third, widths[2], means, MEANS_FEATURES + widths[1], weights, MONOTONE);
    weights = run_hidden(fourth, widths[3], second, widths[1] + widths[2], weights, MONOTONE);
    run_layer(outputs, output_counts[wanted], second, widths[1] + widths[2] + widths[3], weights,
              LINEAR);
    read_answer(answer, outputs, description->dash_time, wanted);
    Spans *drive = &answer->spans[0];
    if (wanted == WANT_DRIVE && feature_count == PLAIN_FEATURES)
        allow_doubted_pass(drive, outputs, description->dash_time);
    drive->first = wide_max(drive->first, description->least_drive);
    drive->later = wide_max(drive->later, description->least_drive);
}

// Each shape of network gets code of its own, in which the weights' places are constants.
static void answer_for(Answer *answer, const Description *description, Wanted wanted, bool aimed,
                       bool on_ground) {
    if (aimed)
        run_layers(answer, description, wanted, AIMED_FEATURES, aimed_widths,
                   on_ground ? aimed_ground_weights : aimed_air_weights);
    else
        run_layers(answer, description, wanted, PLAIN_FEATURES, plain_widths,
                   on_ground ? plain_ground_weights : plain_air_weights);
}

void PER_ISA(run_network)(Answer *answer, const Question *question, const Description *description,
                          Wanted wanted) {
    mask on_ground = description->on_ground > 0;
    bool aimed = has_direction(question), mixed = any_lane(on_ground) && any_lane(~on_ground);
    answer_for(answer, description, wanted, aimed, any_lane(on_ground));
    if (!mixed)
        return;
    Answer in_the_air = *answer;
    answer_for(&in_the_air, description, wanted, aimed, false);
    copy_lanes(answer, &in_the_air, sizeof *answer, ~on_ground);
}
