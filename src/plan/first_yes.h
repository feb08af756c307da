// Finds the passes that can stop at a first yes.
#ifndef PLAN_FIRST_YES_H
#define PLAN_FIRST_YES_H

#include "plan/pass.h"

// The flag and the axis for a pass that has all its outputs, or no flag if it needs every cell.
FirstYes first_yes_of(const Pass *pass, const Problem *problem);

#endif
