// The stages of each model, in order.
#include "model/kernel.h"

#define SHARED &PER_ISA(state_stages), &PER_ISA(shot_stages)
#define GAME &PER_ISA(game_stages), &PER_ISA(drive_stages)

const ModelStages PER_ISA(model_stages) = {
    [MODEL_IDEAL] = {SHARED, &PER_ISA(ideal_stages)},
    [MODEL_GAME] = {SHARED, GAME},
    [MODEL_FLOWN] = {SHARED, GAME, &PER_ISA(flown_stages)},
};
