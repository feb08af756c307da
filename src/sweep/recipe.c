#include "sweep/recipe.h"

#include <assert.h>

static_assert(FIRST_MAP <= 32, "a set of inputs is 32 bits");

static void add_stage(Recipe *recipe, const Stage *stage) {
    assert(recipe->count < MAX_STAGES);
    recipe->stages[recipe->count++] = stage;
    uint32_t inputs = 0;
    for (const uint8_t *field = stage->reads; *field; field++)
        inputs |= recipe->inputs[*field];
    for (size_t i = 0; stage->writes[i]; i++) {
        recipe->inputs[stage->writes[i]] = stage->run ? inputs : recipe->inputs[stage->reads[i]];
        recipe->slow[stage->writes[i]] = stage->slow;
        recipe->written[stage->writes[i]] = true;
    }
}

void recipe_make(Recipe *recipe, const Kernels *kernels, Model model, unsigned facts) {
    *recipe = (Recipe){0};
    for (int field = FIRST_INPUT; field < FIRST_MAP; field++)
        recipe->inputs[field] = 1U << field;
    for (const StageList *const *list = (*kernels->models)[model]; *list; list++)
        for (size_t i = 0; i < (*list)->count; i++)
            if (((*list)->stages[i].when & ~facts) == 0)
                add_stage(recipe, &(*list)->stages[i]);
}
