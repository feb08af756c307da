// Every summary equals the same fold of the dense maps.
#include <hdf5.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "run/sink.h"
#include "run/totals.h"
#include "support/random.h"
#include "support/random_sweeps.h"
#include "support/sweeps.h"

#define MAPS "maps: [feasible, drivable, reason, boost_cost, accel, required_speed, t_b_max]\n"
#define MOST_ASKED (NO_FOLD + 2)

typedef struct {
    char name[8];
    Fold fold;
    bool at_max;
    const char *source, *where, *key;
} Asked;

typedef struct {
    double value, count, key;
} Running;

static void write_summary(RandomSweep *sweep, Asked *asked, int index, const bool folded[]) {
    APPEND(asked->name, "s%d", index);
    APPEND(sweep->text, "  %s: {%s: %s, ", asked->name, fold_names[asked->fold], asked->source);
    if (asked->key)
        APPEND(sweep->text, "at_%s: %s, ", asked->at_max ? "max" : "min", asked->key);
    if (asked->where)
        APPEND(sweep->text, "where: %s, ", asked->where);
    APPEND(sweep->text, "over: [");
    for (size_t axis = 0; axis < sweep->axis_count; axis++)
        if (folded[axis])
            APPEND(sweep->text, "%s, ", sweep->axes[axis]);
    APPEND(sweep->text, "]}\n");
}

static void fold_at_random(uint64_t *seed, const RandomSweep *sweep, bool folded[]) {
    int odds = 1 + below(seed, 4);
    for (size_t axis = 0; axis < sweep->axis_count; axis++)
        folded[axis] = below(seed, 5) < odds;
}

static Asked ask_at_random(uint64_t *seed, RandomSweep *sweep, int index) {
    static const char *const flags[] = {"feasible", "feasible", "drivable", NULL, NULL};
    static const char *const quantities[] = {
        "boost_cost", "accel",    "required_speed", "t_b_max", "T",        "pitch_deg",
        "car_x",      "target_z", "tolerance",      "reason",  "feasible", "drivable"};
    enum { NUMBERS = 9, QUANTITIES = COUNT_OF(quantities) };
    Asked asked = {"", index < NO_FOLD ? (Fold)index : FOLD_VALUE, .where = flags[below(seed, 5)]};
    asked.source = asked.fold <= FOLD_SHARE
                       ? flags[below(seed, 3)]
                       : quantities[below(seed, asked.fold == FOLD_VALUE ? QUANTITIES : NUMBERS)];
    if (asked.fold == FOLD_VALUE) {
        // An axis, or a table's row, shows just which of the tied cells has won.
        if (sweep->axis_count && below(seed, 2))
            asked.source = sweep->axes[below(seed, (int)sweep->axis_count)];
        asked.key = quantities[below(seed, QUANTITIES)];
        asked.at_max = below(seed, 2);
    }
    bool folded[COUNT_OF(sweep->axes)] = {0};
    fold_at_random(seed, sweep, folded);
    write_summary(sweep, &asked, index, folded);
    return asked;
}

static void fold_in(Running *running, const Asked *asked, double value, double key) {
    bool greatest = asked->fold == FOLD_MAX || asked->at_max;
    if (!is_extreme(asked->fold) && asked->fold != FOLD_VALUE)
        running->value += value;
    else if (running->count == 0 || (greatest ? key > running->key : key < running->key))
        *running = (Running){value, running->count, key};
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
    size_t key = asked->key ? variable_named(dense, asked->key) : source;
    Running *running = calloc(size, sizeof *running);
    for (size_t cell = 0; cell < rlreach_plan_cells(dense->plan); cell++)
        if (at_cell(dense, reason, cell) != REASON_NO_DATA &&
            (!asked->where || at_cell(dense, where, cell) != 0))
            fold_in(&running[index_at_cell(folded, summary, cell)], asked,
                    at_cell(dense, source, cell), at_cell(dense, key, cell));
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

// Sweeps the plan again in shards, and puts what their merged file holds in place of its arrays.
static void sweep_again_in_shards(Swept *swept, int shards) {
    const char *parts[3] = {scratch_path("1.h5"), scratch_path("2.h5"), scratch_path("3.h5")};
    const char *whole = scratch_path("whole.h5");
    rlreach_run_set_force(swept->run, true);
    for (int shard = 1; shard <= shards; shard++) {
        rlreach_run_set_shard(swept->run, shard, shards);
        assert_int_equal(rlreach_sweep_to_file(swept->plan, parts[shard - 1], swept->run, NULL),
                         RLREACH_OK);
    }
    assert_int_equal(rlreach_merge(parts, (size_t)shards, whole, swept->run, NULL), RLREACH_OK);
    hid_t file = H5Fopen(whole, H5F_ACC_RDONLY, H5P_DEFAULT);
    for (size_t i = 0; i < rlreach_variable_count(swept->plan); i++) {
        if (!swept->arrays[i])
            continue;
        hid_t dataset = H5Dopen2(file, rlreach_variable_name(swept->plan, i), H5P_DEFAULT);
        hid_t type = H5Dget_type(dataset);
        assert_true(H5Dread(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, swept->arrays[i]) >= 0);
        H5Tclose(type);
        H5Dclose(dataset);
    }
    H5Fclose(file);
}

// Sweeps the summaries and compares them, on one thread or several, and in shards for some rounds.
static Swept check_summaries(const char *text, const char *with_maps, const Asked asked[],
                             int count, int round) {
    Swept dense = sweep_text(with_maps, 0), folded = sweep_text(text, 1 + round % 5);
    if (round % 4 == 2)
        sweep_again_in_shards(&folded, 2 + round / 4 % 2);
    for (int i = 0; i < count; i++)
        compare_with_dense(&folded, &dense, &asked[i], text);
    swept_free(&dense);
    return folded;
}

static void summaries_equal_folds_of_the_maps(void **state) {
    (void)state;
    uint64_t seed = 6;
    int streamed[2] = {0}, by_intervals[2] = {0}; // the second are those of FOLD_VALUE
    for (int round = 0; round < 60; round++) {
        RandomSweep sweep =
            random_sweep(&seed, round % 8 == 7 ? "game" : "ideal", round % 6 ? 2e4 : 4e5);
        char with_maps[CONFIG_TEXT] = "";
        APPEND(with_maps, "%s" MAPS, sweep.text);
        APPEND(sweep.text, "%ssummaries:\n", below(&seed, 3) ? "" : MAPS);
        Asked asked[MOST_ASKED];
        for (int i = 0; i < MOST_ASKED; i++)
            asked[i] = ask_at_random(&seed, &sweep, i);
        Swept folded = check_summaries(sweep.text, with_maps, asked, MOST_ASKED, round);
        for (size_t i = 0; i < folded.plan->pass_count; i++) {
            const Pass *pass = folded.plan->passes[i];
            for (size_t k = 0; k < pass->binding_count; k++) {
                const Output *output = pass->bindings[k].output;
                bool folds = output->fold != NO_FOLD;
                streamed[output->fold == FOLD_VALUE] += folds && !output->held_whole;
                by_intervals[output->fold == FOLD_VALUE] += folds && pass->interval;
            }
        }
        swept_free(&folded);
    }
    for (int kind = 0; kind < 2; kind++) {
        assert_in_range(streamed[kind], 3, 1000);
        assert_in_range(by_intervals[kind], 3, 1000);
    }
}

// Summaries that the first yes of one flag settles, along T or along another input.
static int ask_for_first_yes(uint64_t *seed, RandomSweep *sweep, Asked asked[]) {
    const char *flag = below(seed, 4) ? "feasible" : "drivable";
    const char *order = below(seed, 4) ? "T" : "pitch_deg", *other = "accel";
    bool falls = strcmp(order, "T") != 0, folded[COUNT_OF(sweep->axes)] = {0};
    fold_at_random(seed, sweep, folded);
    for (size_t axis = 0; axis < sweep->axis_count; axis++) {
        other = folded[axis] && below(seed, 2) ? sweep->axes[axis] : other;
        folded[axis] |= strcmp(sweep->axes[axis], order) == 0;
    }
    const Asked kinds[] = {{"", FOLD_ANY, false, flag},
                           {"", falls ? FOLD_MAX : FOLD_MIN, false, order, flag},
                           {"", FOLD_VALUE, falls, other, flag, order},
                           {"", FOLD_VALUE, falls, "boost_cost", flag, order}};
    int count = below(seed, 4) ? 1 + below(seed, COUNT_OF(kinds)) : 1;
    for (int i = 0, first = below(seed, COUNT_OF(kinds)); i < count; i++) {
        asked[i] = kinds[(size_t)(first + i) % COUNT_OF(kinds)];
        write_summary(sweep, &asked[i], i, folded);
    }
    return count;
}

static void stopping_at_a_first_yes_changes_no_value(void **state) {
    (void)state;
    uint64_t seed = 7;
    int stopped[MODEL_COUNT] = {0};
    for (int round = 0; round < 90; round++) {
        Model model = round % 10 == 0 ? MODEL_FLOWN : round % 2 ? MODEL_GAME : MODEL_IDEAL;
        RandomSweep sweep =
            random_sweep(&seed, model_names[model], model == MODEL_FLOWN ? 4000 : 1e5);
        char with_maps[CONFIG_TEXT] = "";
        APPEND(sweep.text, "summaries:\n");
        Asked asked[MOST_ASKED];
        int count = ask_for_first_yes(&seed, &sweep, asked);
        bool by_plays = strstr(sweep.text, "drivable") != NULL;
        if (model == MODEL_FLOWN && by_plays)
            continue; // they would take too long
        APPEND(with_maps, "%smaps: [feasible, reason, boost_cost, accel%s]", sweep.text,
               by_plays ? ", drivable" : "");
        Swept folded = check_summaries(sweep.text, with_maps, asked, count, round);
        const Answers *answers = &folded.run->tally.feasible;
        if (answers->judged < answers->cells) {
            stopped[model]++;
            assert_true(isnan(rlreach_run_share(folded.run, 0)));
        }
        swept_free(&folded);
    }
    for (Model model = 0; model < MODEL_COUNT; model++)
        assert_in_range(stopped[model], 2, 90);
}

static void a_slow_pass_judges_no_cell_after_its_first_yes(void **state) {
    (void)state;
    Swept swept = sweep_text("{model: flown, target_x: '0:1500:100', target_z: '300:1000:100', "
                             "T: '1:2.75:0.25', summaries: {first: {min: T, where: feasible, "
                             "over: T}}}",
                             0);
    int64_t judged = 0, found = 0;
    for (size_t i = 0; i < size_named(&swept, "first"); i++) {
        double first = element(&swept, variable_named(&swept, "first"), i);
        judged += isnan(first) ? 8 : 1 + (int64_t)((first - 1) * 4);
        found += !isnan(first);
    }
    Answers answers = swept.run->tally.feasible;
    assert_in_range(judged, 16 * 8 * 2, 16 * 8 * 7);
    assert_int_equal(answers.cells, 16 * 8 * 8);
    assert_int_equal(answers.judged, judged);
    assert_int_equal(answers.yes, found);
    swept_free(&swept);
}

static void a_value_needs_one_key_and_a_known_name(void **state) {
    (void)state;
#define ASKING(summary)                                                                            \
    "{model: ideal, target_z: 500, T: [1, 2], summaries: {a: {" summary ", over: T}}}"
    assert_refused(ASKING("value: accel"), "one of `at_min` and `at_max`");
    assert_refused(ASKING("value: accel, at_min: T, at_max: T"), "one of `at_min` and `at_max`");
    assert_refused(ASKING("min: accel, at_min: T"), "one of `at_min` and `at_max`");
    assert_refused(ASKING("value: acel, at_min: T"), "the nearest is `accel`");
    assert_refused(ASKING("value: accel, at_min: miss"), "has no map `miss`");
    assert_refused(ASKING("min: T, where: reachable"), "has no map `reachable`");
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
        cmocka_unit_test(stopping_at_a_first_yes_changes_no_value),
        cmocka_unit_test(a_slow_pass_judges_no_cell_after_its_first_yes),
        cmocka_unit_test(a_value_needs_one_key_and_a_known_name),
        cmocka_unit_test(a_long_fold_is_cut_finely_enough_for_a_cluster),
        cmocka_unit_test(partial_means_combine_exactly_in_any_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
