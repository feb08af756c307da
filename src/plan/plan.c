#include "plan/plan.h"

#include <stdlib.h>

#include "plan/passes.h"

Status plan_work(Plan *plan, AxisSet forced, Error *error) {
    TRY(outputs_make(&plan->outputs, &plan->problem, forced, error));
    ALLOCATE(plan->passes, &plan->problem.pool, plan->outputs.count);
    return passes_make(plan->passes, &plan->pass_count, &plan->problem, &plan->outputs, error);
}

static Status fill(Plan *plan, const Config *config, Error *error) {
    TRY(problem_from_config(&plan->problem, config, error));
    TRY(plan_work(plan, 0, error));
    return variables_make(&plan->variables, &plan->variable_count, &plan->problem, &plan->outputs,
                          error);
}

Status rlreach_plan_new(const Config *config, Plan **plan, Error *error) {
    OBTAIN(*plan, calloc(1, sizeof **plan));
    Status status = fill(*plan, config, error);
    if (status != RLREACH_OK) {
        rlreach_plan_free(*plan);
        *plan = NULL;
    }
    return status;
}

void rlreach_plan_free(Plan *plan) {
    if (plan)
        pool_free(&plan->problem.pool);
    free(plan);
}

uint64_t rlreach_plan_cells(const Plan *plan) {
    return product_over(plan->problem.lengths, all_axes(&plan->problem));
}

const char *rlreach_plan_notes(const Plan *plan) {
    return plan->problem.notes;
}

const double *rlreach_plan_outcomes(const Plan *plan) {
    return plan->problem.outcomes;
}

size_t rlreach_variable_count(const Plan *plan) {
    return plan->variable_count;
}

const char *rlreach_variable_name(const Plan *plan, size_t variable) {
    return plan->variables[variable].name;
}

rlreach_type rlreach_variable_type(const Plan *plan, size_t variable) {
    return plan->variables[variable].type;
}

uint32_t rlreach_variable_axes(const Plan *plan, size_t variable) {
    return plan->variables[variable].axes;
}

uint64_t rlreach_variable_size(const Plan *plan, size_t variable) {
    return product_over(plan->problem.lengths, plan->variables[variable].axes);
}

const double *rlreach_variable_values(const Plan *plan, size_t variable) {
    return plan->variables[variable].values;
}

const char *rlreach_attribute(const Plan *plan, size_t variable, size_t index, const void **value,
                              size_t *length) {
    const Variable *owner =
        &plan->variables[variable == RLREACH_RESULT ? plan->variable_count : variable];
    if (index >= owner->attribute_count)
        return NULL;
    *value = owner->attributes[index].value;
    *length = owner->attributes[index].length;
    return owner->attributes[index].name;
}
