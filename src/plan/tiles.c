#include "plan/tiles.h"

#include <string.h>

#define CHUNK_BYTES ((size_t)1 << 20) // the most that a map's chunk holds
#define MOST_SUMMARY_CHUNK_CELLS ((size_t)1 << 16)
// A streamed summary's chunks are cut below this size only to make ENOUGH_TILES for a cluster.
#define LEAST_SUMMARY_CHUNK_CELLS ((size_t)1 << 10)
#define ENOUGH_TILES 4096
#define LEAST_TILES 32      // outputs that together would leave fewer get a pass each
#define LEAST_INNER_ROW 128 // neighbouring cells, for quick copies and good compression
#define MOST_PADDING 1.03   // the factor by which cutting one axis may enlarge the stored chunks
#define BLOCK_CELLS 4096    // so that a block's arrays fit the second-level cache
// For a bot's few cases, clearing a large workspace would take longer than solving them.
#define SHORT_LIST_CELLS 8192
#define SHORT_LIST_BLOCK_CELLS 384

// The most cells of the pass that one chunk of this output can take.
static size_t chunk_room(const Pass *pass, const Output *output) {
    if (output->fold != NO_FOLD)
        return MOST_SUMMARY_CHUNK_CELLS;
    return CHUNK_BYTES / type_size(output->type) / pass->span;
}

bool tiles_can_fit(const Pass *pass, const size_t lengths[]) {
    if (pass->whole && product_over(lengths, pass->axes & ~pass->whole) < LEAST_TILES)
        return false;
    for (size_t i = 0; i < pass->binding_count; i++) {
        const Output *output = pass->bindings[i].output;
        if (product_over(lengths, output->axes & pass->whole) > chunk_room(pass, output))
            return false;
    }
    return true;
}

// Jobs are long enough to be worth handing out, and many enough to balance threads and shards.
static size_t cells_for_a_job(const Pass *pass, const size_t lengths[]) {
    size_t least = pass->slow ? 1 << 10 : 1 << 15, most = pass->slow ? 1 << 16 : 1 << 22;
    size_t share = product_over(lengths, pass->axes) / (pass->slow ? 1024 : 256);
    return share < least ? least : share > most ? most : share;
}

// The axes along which the tile must still shrink, for a chunk that is too large or a job that is
// too long. None once it fits.
static AxisSet axes_to_cut(const Pass *pass, const size_t lengths[]) {
    bool too_long = product_over(pass->tile, pass->axes) > cells_for_a_job(pass, lengths);
    for (size_t i = 0; i < pass->binding_count; i++) {
        const Output *output = pass->bindings[i].output;
        size_t cells = product_over(pass->tile, output->axes & pass->axes);
        if (cells > chunk_room(pass, output))
            return output->axes & pass->axes;
        too_long &= output->fold == NO_FOLD || output->held_whole ||
                    cells > LEAST_SUMMARY_CHUNK_CELLS ||
                    cells > product_over(lengths, output->axes) / ENOUGH_TILES;
    }
    return too_long ? pass->axes : 0;
}

// About an eighth shorter, and such that its pieces cover the length with little to spare.
static size_t next_extent(size_t length, size_t extent) {
    size_t next = pieces_of(length, pieces_of(length, extent - pieces_of(extent, 8)));
    while ((double)(pieces_of(length, next) * next) > MOST_PADDING * (double)length)
        next--;
    return next;
}

// Cutting every axis into about as many pieces lets a reader take any slice from few chunks.
static int axis_to_cut(const Pass *pass, const size_t lengths[], AxisSet candidates) {
    int best = NO_AXIS;
    size_t best_rank = SIZE_MAX;
    EACH_AXIS (axis, candidates & ~pass->whole) {
        if (pass->tile[axis] == 1)
            continue;
        size_t extent = next_extent(lengths[axis], pass->tile[axis]);
        AxisSet inner = pass->axes & ~(axis_bit(axis) * 2 - 1);
        bool breaks_row = extent * product_over(pass->tile, inner) * pass->span < LEAST_INNER_ROW;
        size_t rank = pieces_of(lengths[axis], extent) + (breaks_row ? SIZE_MAX / 2 : 0);
        if (rank < best_rank) {
            best = axis;
            best_rank = rank;
        }
    }
    return best;
}

// Gives the axes their extents, innermost first, out of room for that many cells.
static void fill_block(Pass *pass, AxisSet axes, size_t *room) {
    for (int axis; (axis = last_axis(axes)) != NO_AXIS; axes &= ~axis_bit(axis)) {
        pass->block[axis] = pieces_of(pass->tile[axis], pieces_of(pass->tile[axis], *room));
        *room /= pass->block[axis];
    }
}

// A block extends first along the axes that the largest output keeps. A map's blocks then lie in a
// row in its chunk, and a summary folds from one block to the next, cell by cell.
static void choose_block(Pass *pass, const size_t lengths[]) {
    AxisSet kept = 0;
    for (size_t i = 0; i < pass->binding_count; i++) {
        AxisSet axes = pass->bindings[i].output->axes & pass->axes;
        if (product_over(pass->tile, axes) >= product_over(pass->tile, kept))
            kept = axes;
    }
    pass->looped = pass->axes & ~kept;
    bool short_list = pass->axes == 1 && !pass->slow && lengths[0] <= SHORT_LIST_CELLS;
    size_t room = short_list ? SHORT_LIST_BLOCK_CELLS : BLOCK_CELLS;
    fill_block(pass, kept, &room);
    fill_block(pass, pass->looped, &room);
}

void cut_pass(Pass *pass, const size_t lengths[]) {
    memcpy(pass->tile, lengths, sizeof pass->tile);
    for (int axis; (axis = axis_to_cut(pass, lengths, axes_to_cut(pass, lengths))) != NO_AXIS;)
        pass->tile[axis] = next_extent(lengths[axis], pass->tile[axis]);
    choose_block(pass, lengths);
    pass->tile_count = 1;
    EACH_AXIS (axis, pass->axes)
        pass->tile_count *= pieces_of(lengths[axis], pass->tile[axis]);
    for (size_t i = 0; i < pass->binding_count; i++) {
        Output *output = pass->bindings[i].output;
        memcpy(output->chunk, output->held_whole ? lengths : pass->tile, sizeof output->chunk);
    }
}
