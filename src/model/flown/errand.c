#include "model/flown/errand.h"

#include <string.h>

#include "model/core/fitting.h"

// `game` learns its `drive_time` from plays that end on their wheels, on the heading of the
// target's velocity. Only that fit asks for them.
SET_BY_FIT float fits_drives = 0;

void PER_ISA(read_errand)(Errand *errand, const Batch *batch, size_t cell, int hardest_rank) {
    static const FieldId fields[] = {ERRAND_INPUTS};
    size_t same_cell[LANES];
    for (int lane = 0; lane < LANES; lane++)
        same_cell[lane] = cell;
    Gathered gathered;
    Cells cells = gather(&gathered, batch, fields, sizeof fields / sizeof *fields, same_cell);

    errand->world = world_of(batch->settings);
    errand->barred_moves = batch->settings->barred_moves;
    errand->hardest_rank = fits_drives > 0 ? SHOT_GROUND : hardest_rank;
    errand->heading[0] = fits_drives * get(cells, F_TARGET_VX)[0];
    errand->heading[1] = fits_drives * get(cells, F_TARGET_VY)[0];
    errand->simplifies = hardest_rank < HARDEST_RANK;
    errand->insists = false;
    Start *start = &errand->start;
    read_start(start, cells);
    errand->adrift = set_down(start, &errand->footing, &errand->world, batch->settings->driven);
    errand->target = get_vec(cells, F_TARGET_X);
    errand->ticks = (int)whole_ticks(get(cells, F_T))[0];
    errand->demand = batch->settings->demand;
    errand->tolerance = errand->demand == DEMAND_POINT ? get(cells, F_TOLERANCE)[0] : BALL_ROOM;
    errand->ball_radius = get(cells, F_BALL_RADIUS)[0];
    errand->goal_end = batch->settings->goal_end;
    memcpy(errand->posts[0], batch->settings->left_post, sizeof errand->posts[0]);
    memcpy(errand->posts[1], batch->settings->right_post, sizeof errand->posts[1]);
    if (errand->demand != DEMAND_POINT)
        PER_ISA(track_ball)(&errand->track, cells, &errand->world.arena, errand->ticks);
}
