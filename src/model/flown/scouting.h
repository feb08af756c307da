// How cells with one start share their work. Space is cut into boxes. A search for a box's middle,
// the scout, serves every cell in the box: it rules most of them out, or hands them a tactic that
// works. A cell that is alone goes through the same steps, so no answer depends on a neighbour.
#ifndef MODEL_FLOWN_SCOUTING_H
#define MODEL_FLOWN_SCOUTING_H

#include "model/flown/play_search.h"

#define MOST_CELLS_SORTED 4096

// A cell to find a play for, with no finish harder than the rank.
typedef struct {
    uint64_t key; // the same for cells that can share a scout
    uint32_t cell;
    int hardest_rank;
} Request;

// Receives what was found for a cell: a play that succeeds, or else the nearest.
typedef void FoundPlay(const Batch *batch, size_t cell, const Attempt *attempt, bool success);

// Answers each request, whose `key` need not be set, and reorders them. The batch has
// ERRAND_INPUTS. False if it was told to stop.
bool PER_ISA(answer_requests)(Request requests[], size_t count, const Batch *batch,
                              FoundPlay *found);

#endif
