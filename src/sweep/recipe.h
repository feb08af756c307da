// The stages that apply to one config, and which inputs reach each field through them.
#ifndef SWEEP_RECIPE_H
#define SWEEP_RECIPE_H

#include "sweep/kernels.h"

#define MAX_STAGES 96

typedef struct {
    const Stage *stages[MAX_STAGES];
    size_t count;
    bool written[FIELD_COUNT], slow[FIELD_COUNT];
    uint32_t inputs[FIELD_COUNT]; // bit f is set if the field depends on input field f
} Recipe;

// `facts` are the WHEN_ flags that hold.
void recipe_make(Recipe *recipe, const Kernels *kernels, Model model, unsigned facts);

#endif
