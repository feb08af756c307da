// Every summary equals the same fold of the dense maps.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "run/totals.h"
#include "support/random.h"
#include "support/random_sweeps.h"
#include "support/sweeps.h"

#define MAPS "maps: [feasible, drivable, reason, boost_cost, accel, required_speed, t_b_max]\n"

typedef struct {
    char name[8];
    Fold fold;
    const char *source, *where;
} Asked;

typedef struct {
    double value, count;
} Running;

static Asked ask_at_random(uint64_t *seed, RandomSweep *sweep, int index) {
    static const char *const flags[] = {"feasible", "feasible", "drivable", NULL, NULL};
    static const char *const numbers[] = {"boost_cost", "accel",     "required_speed", "t_b_max",
                                          "T",          "pitch_deg", "car_x",          "target_z"};
    Asked asked = {"", (Fold)(index % NO_FOLD), NULL, flags[below(seed, 5)]};
    asked.source = asked.fold <= FOLD_SHARE ? flags[below(seed, 3)] : numbers[below(seed, 8)];
    APPEND(asked.name, "s%d", index);
    APPEND(sweep->text, "  %s: {%s: %s, %s%s%sover: [", asked.name, fold_names[asked.fold],
           asked.source, asked.where ? "where: " : "", asked.where ? asked.where : "",
           asked.where ? ", " : "");
    int odds = 1 + below(seed, 4);
    for (size_t axis = 0; axis < sweep->axis_count; axis++)
        if (below(seed, 5) < odds)
            APPEND(sweep->text, "%s, ", sweep->axes[axis]);
    APPEND(sweep->text, "]}\n");
    return asked;
}

static void fold_in(Running *running, Fold fold, double value) {
    if (!is_extreme(fold))
        running->value += value;
    else if (running->count == 0 || (fold == FOLD_MIN) == (value < running->value))
        running->value = value;
    running->count++;
}

static double outcome(Running running, Fold fold) {
    if (fold == FOLD_ANY || fold == FOLD_COUNT)
        return fold == FOLD_ANY ? running.value > 0 : running.value;
    return running.count == 0 ? NAN : running.value / (is_ratio(fold) ? running.count : 1);
}

static void compare_with_dense(const Swept *folded, const Swept *dense, const Asked *asked,
                               const char *text) {
    size_t summary = variable_named(folded, asked->name),
           source = variable_named(dense, asked->source);
    size_t reason = variable_named(dense, "reason"), size = size_named(folded, asked->name);
    size_t where = asked->where ? variable_named(dense, asked->where) : 0;
    Running *running = calloc(size, sizeof *running);
    for (size_t cell = 0; cell < rlreach_plan_cells(dense->plan); cell++)
        if (at_cell(dense, reason, cell) != REASON_NO_DATA &&
            (!asked->where || at_cell(dense, where, cell) != 0))
            fold_in(&running[index_at_cell(folded, summary, cell)], asked->fold,
                    at_cell(dense, source, cell));
    for (size_t i = 0; i < size; i++) {
        double value = element(folded, summary, i), expected = outcome(running[i], asked->fold);
        double slack =
            is_ratio(asked->fold) ? 2e-7 * fabs(expected) + (asked->fold == FOLD_MEAN) * 2e-5 : 0;
        if (value != expected && !(isnan(value) && isnan(expected)) &&
            !(fabs(value - expected) <= slack))
            fail_msg("%s[%zu] is %.17g, not %.17g, for\n%s", asked->name, i, value, expected, text);
    }
    free(running);
}

static void summaries_equal_folds_of_the_maps(void **state) {
    (void)state;
    uint64_t seed = 6;
    int streamed = 0, by_intervals = 0;
    for (int round = 0; round < 48; round++) {
        RandomSweep sweep =
            random_sweep(&seed, round % 8 == 7 ? "game" : "ideal", round % 6 ? 2e4 : 4e5);
        char with_maps[CONFIG_TEXT] = "";
        APPEND(with_maps, "%s" MAPS, sweep.text);
        APPEND(sweep.text, "%ssummaries:\n", below(&seed, 3) ? "" : MAPS);
        Asked asked[NO_FOLD];
        for (int i = 0; i < NO_FOLD; i++)
            asked[i] = ask_at_random(&seed, &sweep, i);
        Swept dense = sweep_text(with_maps, 0), folded = sweep_text(sweep.text, 0);
        for (int i = 0; i < NO_FOLD; i++) {
            compare_with_dense(&folded, &dense, &asked[i], sweep.text);
            streamed += size_named(&folded, asked[i].name) > MOST_HELD_CELLS;
        }
        for (size_t i = 0; i < folded.plan->pass_count; i++)
            by_intervals += folded.plan->passes[i]->interval &&
                            folded.plan->passes[i]->bindings[0].output->fold != NO_FOLD;
        swept_free(&dense);
        swept_free(&folded);
    }
    assert_true(streamed >= 5 && by_intervals >= 10);
}

static void a_long_fold_is_cut_finely_enough_for_a_cluster(void **state) {
    (void)state;
    Swept swept;
    assert_int_equal(plan_text(&swept, "{model: flown, target_x: '1:256:1', target_y: '1:257:1', "
                                       "target_z: '1:999:1', T: '1:3:0.1', "
                                       "summaries: {a: {any: feasible, over: [target_z, T]}}}"),
                     RLREACH_OK);
    assert_true(swept.plan->passes[0]->tile_count >= 4096);
    swept_free(&swept);
}

static float mean_of(const double sums[], size_t count, size_t first) {
    uint64_t exact[MOST_EXACT_INTEGERS] = {0};
    for (size_t i = 0; i < count; i++) {
        uint64_t alone[MOST_EXACT_INTEGERS] = {0};
        exact_add(FOLD_MEAN, alone, sums[(first + i) % count], 1);
        exact_combine(FOLD_MEAN, exact, alone, 1);
    }
    float mean;
    finish_exact(FOLD_MEAN, RLREACH_FLOAT, exact, 1, &mean);
    return mean;
}

static void partial_means_combine_exactly_in_any_order(void **state) {
    (void)state;
    const double sums[] = {3e38, 0.75, -3e38, -1e-3, 1e-3, 2.25};
    for (size_t first = 0; first < 6; first++)
        assert_true(mean_of(sums, 6, first) == 0.5f);
    assert_true(mean_of((const double[]){1, INFINITY}, 2, 0) == INFINITY);
    assert_true(mean_of((const double[]){1, -INFINITY}, 2, 0) == -INFINITY);
    assert_true(isnan(mean_of((const double[]){INFINITY, -INFINITY}, 2, 0)));
    assert_true(isnan(mean_of(sums, 0, 0)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(summaries_equal_folds_of_the_maps),
        cmocka_unit_test(a_long_fold_is_cut_finely_enough_for_a_cluster),
        cmocka_unit_test(partial_means_combine_exactly_in_any_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
