#include "run/one_case.h"

#include "run/workspace.h"

Status evaluate_case(Problem *problem, const bool wanted[FIELD_COUNT], float values[FIELD_COUNT],
                     Error *error) {
    const Box only_case = {.extent = {1}};
    Program program;
    Workspace workspace;
    TRY(program_build(&program, problem, all_axes(problem), only_case.extent, wanted, error));
    TRY(workspace_make(&workspace, &program, &problem->pool, error));
    workspace_evaluate(&workspace, &only_case, all_axes(problem));
    for (int field = 0; field < FIELD_COUNT; field++)
        values[field] = wanted[field] ? *buffer_values(&workspace, program.fields[field]) : 0;
    return RLREACH_OK;
}
