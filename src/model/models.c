// The stages of each model, in order.
#include "model/core/stage.h"
#include "model/core/wide.h"

extern const StageList PER_ISA(state_stages), PER_ISA(prediction_stages),
    PER_ISA(goal_window_stages), PER_ISA(shot_stages), PER_ISA(ideal_stages), PER_ISA(game_stages),
    PER_ISA(soonest_stages), PER_ISA(reach_stages), PER_ISA(drive_stages), PER_ISA(flown_stages),
    PER_ISA(play_stages), PER_ISA(prompt_flight_stages), PER_ISA(range_stages);
extern const IntervalRule PER_ISA(ideal_interval);

#define LISTS(...) ((const StageList *const[]){__VA_ARGS__, NULL})
#define EVERY_MODEL                                                                                \
    &PER_ISA(state_stages), &PER_ISA(prediction_stages), &PER_ISA(goal_window_stages),             \
        &PER_ISA(shot_stages)
#define GAME &PER_ISA(soonest_stages), &PER_ISA(game_stages), &PER_ISA(drive_stages)

// `flown` runs after `game`, and so keeps those of its maps that it does not write again.
const ModelDefinition PER_ISA(models)[MODEL_COUNT] = {
    [MODEL_IDEAL] = {LISTS(EVERY_MODEL, &PER_ISA(ideal_stages)), &PER_ISA(ideal_interval)},
    [MODEL_GAME] = {LISTS(EVERY_MODEL, GAME, &PER_ISA(range_stages), &PER_ISA(reach_stages))},
    [MODEL_FLOWN] = {LISTS(EVERY_MODEL, GAME, &PER_ISA(prompt_flight_stages), &PER_ISA(play_stages),
                           &PER_ISA(flown_stages))},
};
