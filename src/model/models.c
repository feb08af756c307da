// The stages of each model, in order.
#include "model/core/stage.h"
#include "model/core/wide.h"

// A model's stages follow those of state.c and shot.c, and `flown`'s follow `game`'s.
extern const StageList PER_ISA(state_stages), PER_ISA(shot_stages), PER_ISA(ideal_stages),
    PER_ISA(game_stages), PER_ISA(drive_stages), PER_ISA(flown_stages);

#define SHARED &PER_ISA(state_stages), &PER_ISA(shot_stages)
#define GAME &PER_ISA(game_stages), &PER_ISA(drive_stages)

const ModelStages PER_ISA(model_stages) = {
    [MODEL_IDEAL] = {SHARED, &PER_ISA(ideal_stages)},
    [MODEL_GAME] = {SHARED, GAME},
    [MODEL_FLOWN] = {SHARED, GAME, &PER_ISA(flown_stages)},
};
