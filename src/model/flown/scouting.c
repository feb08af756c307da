#include "model/flown/scouting.h"

#include <stdlib.h>
#include <string.h>

// A box's size and the middle of one, in uu. A ball on the floor is at a middle's height.
static const float box_size[3] = SHARED_BOX_SIZE, box_origin[3] = {0, 0, 93};
#define SCOUT_DOUBT 100.0f // uu by which a cell's own search may do better than its scout suggests
#define LEAST_CELLS_PACKED 3

static const FieldId errand_inputs[] = {ERRAND_INPUTS};

// An input as a scout sees it, with the target in the middle of its box.
static float scouted_input(const Batch *batch, int field, size_t cell) {
    float value = get_one(batch, field, cell);
    int axis = field - F_TARGET_X;
    if (axis < 0 || axis > 2)
        return value;
    return box_origin[axis] + box_size[axis] * rintf((value - box_origin[axis]) / box_size[axis]) +
           0.0f;
}

static uint64_t key_of(const Batch *batch, const Request *request) {
    uint64_t key = (uint64_t)request->hardest_rank;
    for (size_t i = 0; i < sizeof errand_inputs / sizeof *errand_inputs; i++) {
        if (!batch->in[errand_inputs[i]].index_mask)
            continue;
        float value = scouted_input(batch, errand_inputs[i], request->cell);
        uint32_t bits;
        memcpy(&bits, &value, sizeof bits);
        key = (key ^ key >> 29 ^ bits) * UINT64_C(0x9E3779B97F4A7C15);
    }
    return key;
}

static bool share_a_scout(const Batch *batch, const Request *a, const Request *b) {
    bool same = a->key == b->key && a->hardest_rank == b->hardest_rank;
    for (size_t i = 0; same && i < sizeof errand_inputs / sizeof *errand_inputs; i++)
        same = !batch->in[errand_inputs[i]].index_mask ||
               scouted_input(batch, errand_inputs[i], a->cell) ==
                   scouted_input(batch, errand_inputs[i], b->cell);
    return same;
}

static int by_key(const void *a, const void *b) {
    uint64_t left = ((const Request *)a)->key, right = ((const Request *)b)->key;
    return (left > right) - (left < right);
}

static Vec target_of(const Batch *batch, size_t cell) {
    return vec_splat(get_one(batch, F_TARGET_X, cell), get_one(batch, F_TARGET_Y, cell),
                     get_one(batch, F_TARGET_Z, cell));
}

// The middle of a cell's box, moved into the arena if a car, or the ball, could not be there.
static Vec scouted_target(const Batch *batch, size_t cell, const Errand *errand) {
    const Arena *arena = &errand->world.arena;
    float room = errand->demand == DEMAND_POINT ? (float)RESTING_HEIGHT : errand->ball_radius;
    Vec middle =
        vec_splat(scouted_input(batch, F_TARGET_X, cell), scouted_input(batch, F_TARGET_Y, cell),
                  scouted_input(batch, F_TARGET_Z, cell));
    for (int surface = 0; surface < 2 && arena->bounded; surface++)
        middle = off_nearest_facet(arena, middle, room);
    return middle;
}

// Whether a target lies well beyond where the scout's plays could get.
static bool ruled_out(const Leaders *scouted, const Errand *scout, Vec target) {
    bool beyond = scouted->count > 0;
    for (int i = 0; i < scouted->count; i++) {
        const Outcome *outcome = &scouted->best[i].outcome;
        Vec outwards = unit(vec_splat(outcome->gap[0], outcome->gap[1], outcome->gap[2]));
        float miss = outcome->miss + dot(sub(target, scout->target), outwards)[0];
        beyond &= outcome->miss > scout->tolerance && miss > scout->tolerance + SCOUT_DOUBT;
    }
    return beyond;
}

// Tries one tactic on a vector of cells at a time, and returns how many it leaves, at the front.
static size_t try_on_all(const Attempt *attempt, Errand *errand, Request requests[], size_t count,
                         const Batch *batch, FoundPlay *found) {
    size_t left = 0;
    for (size_t first = 0; first < count; first += LANES) {
        Attempt attempts[LANES];
        for (size_t lane = 0; lane < LANES; lane++) {
            Vec target =
                target_of(batch, requests[first + lane < count ? first + lane : first].cell);
            errand->target.x[lane] = target.x[0];
            errand->target.y[lane] = target.y[0];
            errand->target.z[lane] = target.z[0];
            attempts[lane] = *attempt;
        }
        PER_ISA(try_tactics)(attempts, errand);
        for (size_t lane = 0; lane < LANES && first + lane < count; lane++)
            if (succeeds(&attempts[lane], errand))
                found(batch, requests[first + lane].cell, &attempts[lane], true);
            else
                requests[left++] = requests[first + lane];
    }
    return left;
}

// A box's middle says little about a ball with a path of its own, or about where a hit sends it.
static bool can_scout(const Batch *batch) {
    const Settings *settings = batch->settings;
    return settings->demand == DEMAND_POINT ||
           (settings->demand == DEMAND_TOUCH && !settings->has_ball);
}

static bool answer_alone(const Request *request, const Batch *batch, FoundPlay *found) {
    Errand errand;
    Leaders leaders;
    PER_ISA(read_errand)(&errand, batch, request->cell, request->hardest_rank);
    PER_ISA(search_plays)(&leaders, &errand, NULL);
    found(batch, request->cell, &leaders.best[0], succeeds(&leaders.best[0], &errand));
    return !batch->should_stop(batch->context);
}

static bool answer_box(Request requests[], size_t count, const Batch *batch, FoundPlay *found) {
    Errand errand;
    PER_ISA(read_errand)(&errand, batch, requests[0].cell, requests[0].hardest_rank);
    errand.target = scouted_target(batch, requests[0].cell, &errand);
    Leaders scouted, own;
    PER_ISA(search_plays)(&scouted, &errand, NULL);
    size_t left = 0;
    for (size_t i = 0; i < count; i++)
        if (ruled_out(&scouted, &errand, target_of(batch, requests[i].cell)))
            found(batch, requests[i].cell, &scouted.best[0], false);
        else
            requests[left++] = requests[i];
    if (left >= LEAST_CELLS_PACKED && scouted.count > 0)
        left = try_on_all(&scouted.best[0], &errand, requests, left, batch, found);
    for (size_t i = 0; i < left; i++) {
        if (batch->should_stop(batch->context))
            return false;
        errand.target = target_of(batch, requests[i].cell);
        PER_ISA(search_plays)(&own, &errand, &scouted);
        found(batch, requests[i].cell, &own.best[0], succeeds(&own.best[0], &errand));
    }
    return !batch->should_stop(batch->context);
}

bool PER_ISA(answer_requests)(Request requests[], size_t count, const Batch *batch,
                              FoundPlay *found) {
    if (!can_scout(batch)) {
        size_t done = 0;
        while (done < count && answer_alone(&requests[done], batch, found))
            done++;
        return done == count;
    }
    for (size_t i = 0; i < count; i++)
        requests[i].key = key_of(batch, &requests[i]);
    qsort(requests, count, sizeof *requests, by_key);
    for (size_t first = 0, end; first < count; first = end) {
        for (end = first + 1;
             end < count && share_a_scout(batch, &requests[first], &requests[end]);)
            end++;
        if (!answer_box(requests + first, end - first, batch, found))
            return false;
    }
    return true;
}
