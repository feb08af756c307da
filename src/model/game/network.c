// A network has two free layers over the features, and then two layers in which every weight from a
// means is positive. So no answer can get worse with more boost, tolerance, jumps or moves.
// scripts/fit/reach_network.py has the same arithmetic, to fit the weights with.
#include "model/game/network.h"

#include "model/core/fitting.h"
#include "model/game/fitted_networks.h"
#include "model/game/layer.h"

#define WIDEST_LAYER 256
#define OUTPUTS_A_FINISH 9
#define DRIFT_OUTPUTS 8   // six, and some to fill a group
#define SPAN_OUTPUTS 48   // those of the finishes, and likewise
#define DRIFT_UNIT 300.0f // uu, for each output of 1
#define COST_OUTPUTS 24
#define DELAY_PER_DOUBT 4.0f // s, for each 1 by which a first pass's output falls short of 0
#define STRAY_SPEED 500.0f // uu/s, at which a distance counts as a time, and more in a long flight
#define STRAY_HEAD_START 0.6f // s
#define SIEVE_SLACK 0.1f      // s, with which the sieve moves about one first slice in a hundred

// The seconds by which each network's spans are narrowed, since a wrong yes is the worse error.
// They are not fitted, but chosen by the tables of `make validate`.
static const float cautions[2][2] = {{-0.007f, 0.018f}, {0, 0}}; // by aimed, and by on the ground
// The fit widens them by this many, to find the cases that are in doubt.
SET_BY_FIT float daring = 0;

typedef struct {
    wide drift[DRIFT_OUTPUTS], finishes[SPAN_OUTPUTS + COST_OUTPUTS];
} Outputs;

INLINE void widen_spans(wide outputs[], float seconds) {
    static const float shares[OUTPUTS_A_FINISH] = {
        1, 1, 1, 1, 1, STRAY_HEAD_START * STRAY_SPEED / DRIFT_UNIT, STRAY_SPEED / DRIFT_UNIT, 0, 1};
    for (int i = 0; i < OUTPUTS_A_FINISH; i++)
        outputs[i] += seconds * shares[i];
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

// Where any heading will do, a doubted first pass of a spot on the floor only comes later. That
// keeps `drive_time` from jumping where the doubt sets in.
INLINE void allow_doubted_pass(Spans *spans, const wide outputs[], wide dash_time) {
    wide first = dash_time - outputs[0] - DELAY_PER_DOUBT * at_most(outputs[2], 0);
    spans->first = pick(first <= spans->last, first, splat(INFINITY));
}

INLINE Drift drift_of(const Description *description, const wide outputs[]) {
    wide fade = description->fade;
    Vec push = {outputs[0] * fade, outputs[1] * fade, outputs[2]},
        pull = {outputs[3] * fade, outputs[4] * fade, outputs[5]};
    return (Drift){{description->gap,
                    scale(add_scaled(description->velocity, push, splat(DRIFT_UNIT)), splat(-1)),
                    scale(add_scaled(description->fall, pull, splat(DRIFT_UNIT)), splat(-1))}};
}

INLINE void read_answer(Answer *answer, Outputs *outputs, const Description *description,
                        Wanted wanted, float widening) {
    answer->drift = drift_of(description, outputs->drift);
    for (int finish = 0; finish < (wanted == WANT_DRIVE ? 1 : FINISHES); finish++) {
        wide *spans = outputs->finishes + OUTPUTS_A_FINISH * finish;
        const wide *cost = outputs->finishes + SPAN_OUTPUTS + 4 * finish;
        widen_spans(spans, widening);
        read_spans(&answer->spans[finish], spans, description->dash_time);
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

INLINE void run_layers(Outputs *outputs, int output_count, const Description *description,
                       int feature_count, const int widths[], const int16_t *weights) {
    words features[AIMED_FEATURES / 2], first[WIDEST_LAYER / 2],
        means[MEANS_FEATURES / 2 + WIDEST_LAYER];
    words *second = means + MEANS_FEATURES / 2, *third = second + widths[1] / 2,
          *fourth = third + widths[2] / 2;
    pair_up(features, description->features, feature_count);
    pair_up(means, description->means, MEANS_FEATURES);
    weights = run_hidden(first, widths[0], features, feature_count, weights, SMOOTH);
    weights = run_hidden(second, widths[1], first, widths[0], weights, SMOOTH);
    weights = run_layer(outputs->drift, DRIFT_OUTPUTS, second, widths[1], weights, LINEAR);
    weights = run_hidden(third, widths[2], means, MEANS_FEATURES + widths[1], weights, MONOTONE);
    weights = run_hidden(fourth, widths[3], second, widths[1] + widths[2], weights, MONOTONE);
    run_layer(outputs->finishes, output_count, second, widths[1] + widths[2] + widths[3], weights,
              LINEAR);
}

// Each shape of network gets code of its own, in which the weights' places are constants.
static void answer_for(Answer *answer, const Description *description, Wanted wanted, bool aimed,
                       bool on_ground) {
    static const int output_counts[] = {2 * GROUP, SPAN_OUTPUTS, SPAN_OUTPUTS + COST_OUTPUTS};
    Outputs outputs;
    if (aimed)
        run_layers(&outputs, output_counts[wanted], description, AIMED_FEATURES, aimed_widths,
                   on_ground ? aimed_ground_weights : aimed_air_weights);
    else
        run_layers(&outputs, output_counts[wanted], description, PLAIN_FEATURES, plain_widths,
                   on_ground ? plain_ground_weights : plain_air_weights);
    read_answer(answer, &outputs, description, wanted, daring - cautions[aimed][on_ground]);
    Spans *drive = &answer->spans[0];
    if (wanted == WANT_DRIVE && !aimed)
        allow_doubted_pass(drive, outputs.finishes, description->dash_time);
    drive->first = wide_max(drive->first, description->least_drive);
    drive->later = wide_max(drive->later, description->least_drive);
}

wide PER_ISA(sieve_times)(const Description *description) {
    Outputs outputs;
    run_layers(&outputs, GROUP, description, AIMED_FEATURES, sieve_widths, sieve_weights);
    return description->dash_time - outputs.finishes[0] - SIEVE_SLACK - daring;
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
