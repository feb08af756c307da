// The aerial behind `feasible` counts as a play, unless the bot cannot fly or a ball is to be hit.
// A model lists this stage after its aerial and before its plays.
#ifndef MODEL_SHARED_PROMPT_AERIAL_H
#define MODEL_SHARED_PROMPT_AERIAL_H

#include "model/core/cells.h"

// Says that there is no such aerial.
static inline void no_prompt_aerial(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        put(cells, F_PROMPT_AERIAL, splat(0));
        put(cells, F_PROMPT_BOOST, splat(0));
    }
}

#define PROMPT_SHOT_INPUTS F_PROMPT_AERIAL, F_PROMPT_BOOST, F_BOOST_DRAIN, F_ON_GROUND, F_JUMPS

// The `shot` of a cell whose simplest other play is `shot`. A flight that burns nothing is only
// its jumps, so it is simpler than an aerial.
INLINE wide shot_with_prompt_aerial(Cells cells, wide shot) {
    mask burns = (get(cells, F_PROMPT_BOOST) > 0) | (get(cells, F_BOOST_DRAIN) == 0);
    mask twice = get(cells, F_JUMPS) > get(cells, F_ON_GROUND);
    wide flight =
        pick(burns, splat(SHOT_AERIAL), pick(twice, splat(SHOT_DOUBLE_JUMP), splat(SHOT_JUMP)));
    mask is_simplest = (shot == (float)SHOT_NONE) | (shot == (float)SHOT_AERIAL);
    return pick((get(cells, F_PROMPT_AERIAL) > 0) & is_simplest, flight, shot);
}

// Writes `shot`, and `drivable`, which follows from it.
INLINE void put_shot(Cells cells, wide shot) {
    put(cells, F_SHOT, shot);
    put(cells, F_DRIVABLE, as_flag((shot > 0) & (shot != (float)SHOT_AERIAL)));
}

// clang-format off
#define NO_PROMPT_AERIAL_STAGE {no_prompt_aerial, WHEN_AERIAL_IS_NO_PLAY, {NO_FIELD}, {F_PROMPT_AERIAL, F_PROMPT_BOOST}}
// clang-format on

#endif
