// Every stage of every model keeps to its lists, and each kind of slip is caught when planted.
#include <stdlib.h>

#include "run/cases.h"
#include "run/sink.h"
#include "support/stage_checks.h"
#include "support/sweeps.h"
#include "support/system.h"

#define CARS "car_y: [-2000, 0, 3000], car_z: [17, 17, 400], boost: [0, 30, 100], "
#define TARGETS "target_x: '-2000:2000:500', target_y: '-2000:5500:500', target_z: [93, 300, 900], "
#define TIMES "T: [0, 0.5, 1.5, 2.5, 3.5]"

// Between them these must run every stage, so a stage with a new `when` needs a line here.
static const char *const configs[] = {
    CARS TARGETS TIMES ", speed: [0, 1400], yaw: [0, 1.5]",
    CARS TARGETS TIMES ", aim: orange, t_b: '0:1:0.25', on_ground: [0, 1], jumps: [0, 1, 2]",
    CARS TARGETS TIMES ", car_vy: [-500, 2200], t_b: '0:1:0.25'",
    CARS TARGETS "T: 2, pilot: simple, delay: 1",
    CARS TARGETS "T: 1, aim: any",
    CARS TARGETS "T: 1, car_qw: 0.8, car_qx: 0, car_qy: 0, car_qz: 0.6",
    CARS TIMES ", ball_y: [0, 4000], ball_z: 300, ball_vx: [0, 2500], ball_vy: 1500",
};

static const ModelDefinition *all_models(void) {
    const Kernels *kernels;
    assert_int_equal(choose_kernels(&kernels, NULL), RLREACH_OK);
    return kernels->models;
}

static Swept planned(Model model, const char *config) {
    char text[1024] = "";
    APPEND(text, "{model: %s, %s}", model_names[model], config);
    Swept swept;
    if (plan_text(&swept, text) != RLREACH_OK)
        fail_msg("%s\n%s", swept.error.message, text);
    return swept;
}

static void assert_no_slip(const char *slip, Model model) {
    if (slip)
        fail_msg("in `%s`, %s", model_names[model], slip);
}

static void assert_slip(const char *slip, const char *phrase) {
    if (!slip || !strstr(slip, phrase))
        fail_msg("wanted a slip with \"%s\", but got \"%s\"", phrase, slip ? slip : "none");
}

typedef struct {
    const Stage *stages[MODEL_COUNT * MAX_STAGES];
    size_t count;
} StageSet;

static bool holds(const StageSet *set, const Stage *stage) {
    for (size_t i = 0; i < set->count; i++)
        if (set->stages[i] == stage)
            return true;
    return false;
}

static void run_stages_of(Model model, const char *config, StageSet *seen) {
    Swept swept = planned(model, config);
    const StageGraph *graph = &swept.plan->problem.graph;
    bool ran[MAX_STAGES];
    assert_no_slip(slip_in_running(&swept.plan->problem, ran), model);
    for (size_t i = 0; i < graph->count; i++)
        if (ran[i] && !holds(seen, graph->stages[i]))
            seen->stages[seen->count++] = graph->stages[i];
    swept_free(&swept);
}

static void the_lists_of_every_stage_are_sound(void **state) {
    (void)state;
    for (Model model = 0; model < MODEL_COUNT; model++) {
        size_t count = 0;
        for (const StageList *const *list = all_models()[model].lists; *list; list++) {
            assert_no_slip(slip_in_lists(*list), model);
            count += (*list)->count;
        }
        assert_in_range(count, 1, MAX_STAGES);
    }
}

static void every_stage_uses_only_what_it_lists(void **state) {
    (void)state;
    StageSet seen = {0};
    for (Model model = 0; model < MODEL_COUNT; model++)
        for (size_t i = 0; i < COUNT_OF(configs); i++)
            run_stages_of(model, configs[i], &seen);
    for (Model model = 0; model < MODEL_COUNT; model++)
        for (const StageList *const *list = all_models()[model].lists; *list; list++)
            for (size_t i = 0; i < (*list)->count; i++)
                if (!holds(&seen, &(*list)->stages[i]))
                    fail_msg("no config here runs the stage of `%s` whose first write is %s",
                             model_names[model], field_name((*list)->stages[i].writes[0]));
}

static void every_map_has_a_stage(void **state) {
    (void)state;
    const char *slip = map_without_stage(all_models(), MODEL_COUNT);
    if (slip)
        fail_msg("%s", slip);
}

// XYZ and get_vec rely on this.
static void the_parts_of_each_vector_are_neighbours(void **state) {
    (void)state;
    for (int field = FIRST_INPUT; field < F_PRIVATE; field++) {
        char next[64] = "";
        APPEND(next, "%s", field_name(field));
        char *part = &next[strlen(next) - 1];
        if (*part != 'X' && *part != 'Y')
            continue;
        ++*part;
        for (int other = FIRST_INPUT; other < F_PRIVATE; other++)
            if (strcmp(field_name(other), next) == 0 && other != field + 1)
                fail_msg("%s must come straight after %s", next, field_name(field));
    }
}

// ---- Planted slips

// Puts a copy in place of the stage that writes a field, for the test to spoil.
static Stage *plant(StageGraph *graph, Field written) {
    static Stage copy;
    for (size_t i = 0; i < graph->count; i++)
        if (graph->stages[i]->writes[0] == written) {
            copy = *graph->stages[i];
            graph->stages[i] = &copy;
        }
    assert_int_equal(copy.writes[0], written);
    return &copy;
}

static void replace(FieldId fields[], Field from, Field to) {
    for (; *fields; fields++)
        *fields = *fields == from ? to : *fields;
}

static void leave_sound(StageGraph *graph) {
    plant(graph, F_BOOST_COST);
}

// An earlier stage reads T too, so a stale operand would hide this slip.
static void unlist_a_read(StageGraph *graph) {
    replace(plant(graph, F_BOOST_COST)->reads, F_T, F_BOOST);
}

static void unlist_a_write(StageGraph *graph) {
    replace(plant(graph, F_REASON)->writes, F_FEASIBLE, NO_FIELD);
}

static void list_an_idle_write(StageGraph *graph) {
    plant(graph, F_BOOST_COST)->writes[1] = F_MISS;
}

static void read_too_early(StageGraph *graph) {
    replace(plant(graph, F_NOSE_X)->reads, F_YAW, F_COAST_X);
}

static void assert_caught(void (*spoil)(StageGraph *), const char *phrase) {
    Swept swept = planned(MODEL_IDEAL, configs[0]);
    spoil(&swept.plan->problem.graph);
    assert_slip(slip_in_running(&swept.plan->problem, (bool[MAX_STAGES]){0}), phrase);
    swept_free(&swept);
}

static void planted_slips_in_a_stage_are_caught(void **state) {
    (void)state;
    assert_caught(unlist_a_read, "reads F_T, which it does not list");
    assert_caught(unlist_a_write, "writes F_FEASIBLE, which it does not list");
    assert_caught(list_an_idle_write, "lists F_MISS, but leaves it unwritten");
    assert_caught(read_too_early, "reads F_COAST_X before any stage writes it");

    Stage stage = {NULL, 0, {F_PRIVATE + 1}, {F_MISS}};
    assert_slip(slip_in_lists(&(StageList){&stage, 1}), "F_PRIVATE + 1 before its own file");
    stage.reads[0] = FIELD_COUNT;
    assert_slip(slip_in_lists(&(StageList){&stage, 1}), "MAX_PRIVATE_FIELDS");
}

static void a_planted_map_without_a_stage_is_caught(void **state) {
    (void)state;
    Stage stages[MAP_COUNT];
    for (int i = 0; i < MAP_COUNT; i++)
        stages[i] = (Stage){NULL, 0, {F_T}, {FIRST_MAP + i}};
    const StageList list = STAGE_LIST(stages);
    const ModelDefinition model = {(const StageList *const[]){&list, NULL}};
    assert_null(map_without_stage(&model, 1));
    stages[F_CONTACT_X - FIRST_MAP].writes[0] = F_CONTACT_Y;
    assert_slip(map_without_stage(&model, 1), "no stage writes F_CONTACT_X");
}

typedef struct {
    void (*spoil)(StageGraph *);
    bool as_sweep;
} Spoilt;

// Runs `ideal` with a spoilt stage, over a list of one case or as a sweep.
static void run_spoilt(const void *context) {
    const Spoilt *spoilt = context;
    bool as_sweep = spoilt->as_sweep;
    Swept swept =
        planned(MODEL_IDEAL, as_sweep ? "target_z: '300:900:100', T: '1:3:0.5', "
                                        "maps: [boost_cost, reason]"
                                      : "target_z: 500, T: 2, maps: [boost_cost, reason]");
    Plan *plan = swept.plan;
    if (!as_sweep && problem_from_cases(&plan->problem, swept.config, 1, 0, NULL, NULL, NULL, NULL))
        abort();
    spoilt->spoil(&plan->problem.graph);
    float costs[64];
    uint8_t reasons[64 * sizeof(uint16_t)];
    Sink sink = {.arrays = (void *[]){costs, reasons}};
    if (plan_work(plan, all_axes(&plan->problem), NULL) ||
        rlreach_sweep_into(plan, &sink, NULL, NULL))
        abort();
}

static int ending_of(void (*spoil)(StageGraph *), bool as_sweep) {
    return ending_of_task(run_spoilt, &(Spoilt){spoil, as_sweep});
}

static void an_unlisted_field_fails_alike_in_one_case_and_in_a_sweep(void **state) {
    (void)state;
    assert_int_equal(ending_of(leave_sound, false), 0);
    assert_int_equal(ending_of(leave_sound, true), 0);
    int fault = ending_of(unlist_a_read, true);
    assert_int_not_equal(fault, 0);
    assert_int_equal(ending_of(unlist_a_read, false), fault);
    assert_int_equal(ending_of(unlist_a_write, true), fault);
    assert_int_equal(ending_of(unlist_a_write, false), fault);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lists_of_every_stage_are_sound),
        cmocka_unit_test(every_stage_uses_only_what_it_lists),
        cmocka_unit_test(every_map_has_a_stage),
        cmocka_unit_test(the_parts_of_each_vector_are_neighbours),
        cmocka_unit_test(planted_slips_in_a_stage_are_caught),
        cmocka_unit_test(a_planted_map_without_a_stage_is_caught),
        cmocka_unit_test(an_unlisted_field_fails_alike_in_one_case_and_in_a_sweep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
