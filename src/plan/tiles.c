#include "plan/tiles.h"

#include <math.h>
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
#define SLOW_JOBS 32 // that a slow pass keeps, while its batches grow to a full block
#define LONGEST_SLOW_JOB ((size_t)1 << 18)
// A pass that stops at a first yes keeps at least this many of its summary's cells in a tile,
// before it cuts the folded axes. A yes in one tile saves nothing in another.
#define LEAST_KEPT_CELLS 16
#define LEAST_FLIGHT_BATCH 64 // that short steps towards a first yes must still fill

// A flight takes one lane, but the search for a play fills them all, so it needs no neighbours.
static bool seeks_first_play(const Pass *pass) {
    return pass->slow && pass->first_yes.flag && pass->first_yes.flag != F_FEASIBLE;
}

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

static size_t held_between(size_t value, size_t least, size_t most) {
    return value < least ? least : value > most ? most : value;
}

// Jobs are long enough to be worth handing out, and many enough to balance threads and shards. A
// slow stage's lanes idle at the end of each batch, so its jobs also hold a full block at each step
// along the axes that they span, if enough jobs are left.
static size_t cells_for_a_job(const Pass *pass, const size_t lengths[]) {
    size_t cells = product_over(lengths, pass->axes);
    if (!pass->slow)
        return held_between(cells / 256, 1 << 15, 1 << 22);
    size_t steps = product_over(lengths, pass->whole | axis_bit(pass->first_yes.axis));
    size_t full = held_between(BLOCK_CELLS * steps, 1, LONGEST_SLOW_JOB);
    size_t least = held_between(cells / SLOW_JOBS, 1 << 10, full);
    return held_between(cells / 1024, least, least > 1 << 16 ? least : 1 << 16);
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

// The axes that are a part of a slow pass's target, and nothing else.
static AxisSet target_axes(const Pass *pass, const Problem *problem) {
    AxisSet axes = 0;
    EACH_AXIS (axis, pass->slow ? pass->axes : 0) {
        const InputInfo *input = problem->axes[axis].input;
        if (input && input->field >= F_TARGET_X && input->field <= F_TARGET_Z)
            axes |= axis_bit(axis);
    }
    return axes;
}

// The target's axis along which a box of cells spans most shared boxes. Cutting that one splits
// the fewest. NO_AXIS for a single cell.
static int widest_target_axis(const Problem *problem, const size_t extents[], AxisSet targets) {
    static const double box[] = SHARED_BOX_SIZE;
    int widest = NO_AXIS;
    double most = -1;
    EACH_AXIS (axis, targets) {
        if (extents[axis] == 1)
            continue;
        Field field = problem->axes[axis].input->field;
        const double *values = problem->inputs[field].column.values;
        size_t steps = problem->lengths[axis] - 1;
        double boxes = fabs(values[steps] - values[0]) / (double)steps * (double)extents[axis] /
                       box[field - F_TARGET_X];
        widest = boxes > most ? axis : widest;
        most = fmax(boxes, most);
    }
    return widest;
}

// Cells with different targets may share work, so the target's axes are cut last.
static int choose_cut_among(const Pass *pass, const Problem *problem, AxisSet candidates) {
    AxisSet targets = target_axes(pass, problem) & candidates & ~pass->whole;
    int axis = axis_to_cut(pass, problem->lengths, candidates & ~targets);
    return axis != NO_AXIS ? axis : widest_target_axis(problem, pass->tile, targets);
}

// The axis along which the tile shrinks next, or NO_AXIS once it fits.
static int choose_cut(const Pass *pass, const Problem *problem) {
    AxisSet candidates = axes_to_cut(pass, problem->lengths), kept = pass->bindings[0].output->axes;
    bool keeps_many =
        product_over(pass->tile, kept) > (seeks_first_play(pass) ? 1 : LEAST_KEPT_CELLS);
    int axis = NO_AXIS;
    if (pass->first_yes.flag)
        axis = choose_cut_among(pass, problem,
                                candidates &
                                    (keeps_many ? kept : ~kept & ~axis_bit(pass->first_yes.axis)));
    return axis != NO_AXIS ? axis : choose_cut_among(pass, problem, candidates);
}

// The block's extent that covers the tile's evenly, and is at most `most`.
static size_t even_extent(const Pass *pass, int axis, size_t most) {
    return pieces_of(pass->tile[axis], pieces_of(pass->tile[axis], most));
}

// Gives the axes their extents, innermost first, out of room for that many cells.
static void fill_block(Pass *pass, AxisSet axes, size_t *room) {
    for (int axis; (axis = last_axis(axes)) != NO_AXIS; axes &= ~axis_bit(axis)) {
        pass->block[axis] = even_extent(pass, axis, *room);
        *room /= pass->block[axis];
    }
}

// The same for the target's axes, which come out as near to a cube of shared boxes as they can.
static void fill_targets(Pass *pass, const Problem *problem, AxisSet targets, size_t *room) {
    EACH_AXIS (axis, targets)
        pass->block[axis] = pass->tile[axis];
    while (product_over(pass->block, targets) > *room) {
        int axis = widest_target_axis(problem, pass->block, targets);
        pass->block[axis] = even_extent(pass, axis, pass->block[axis] - 1);
    }
    *room /= product_over(pass->block, targets);
}

// A block extends first along the axes that the largest output keeps. A map's blocks then lie in a
// row in its chunk, and a summary folds from one block to the next, cell by cell. On the way to a
// first yes the other folded axes come first, so that only that axis moves, and in a slow pass by
// short steps. In a slow pass the target's axes come before all others.
static void choose_block(Pass *pass, const Problem *problem) {
    AxisSet kept = 0, ordered = axis_bit(pass->first_yes.axis);
    for (size_t i = 0; i < pass->binding_count; i++) {
        AxisSet axes = pass->bindings[i].output->axes & pass->axes;
        if (product_over(pass->tile, axes) >= product_over(pass->tile, kept))
            kept = axes;
    }
    pass->looped = pass->axes & ~kept;
    bool short_list = pass->axes == 1 && !pass->slow && problem->lengths[0] <= SHORT_LIST_CELLS;
    size_t room = short_list ? SHORT_LIST_BLOCK_CELLS : BLOCK_CELLS;
    AxisSet targets = target_axes(pass, problem) & ~ordered;
    fill_targets(pass, problem, targets, &room);
    AxisSet folded = pass->looped & ~targets & ~ordered;
    fill_block(pass, ordered ? folded : kept & ~targets, &room);
    fill_block(pass, ordered ? kept & ~targets : folded, &room);
    if (pass->slow)
        room = pieces_of(seeks_first_play(pass) ? 1 : LEAST_FLIGHT_BATCH,
                         product_over(pass->block, pass->axes & ~ordered));
    fill_block(pass, ordered, &room);
}

void cut_pass(Pass *pass, const Problem *problem) {
    const size_t *lengths = problem->lengths;
    memcpy(pass->tile, lengths, sizeof pass->tile);
    for (int axis; (axis = choose_cut(pass, problem)) != NO_AXIS;)
        pass->tile[axis] = next_extent(lengths[axis], pass->tile[axis]);
    choose_block(pass, problem);
    pass->tile_count = 1;
    EACH_AXIS (axis, pass->axes)
        pass->tile_count *= pieces_of(lengths[axis], pass->tile[axis]);
    for (size_t i = 0; i < pass->binding_count; i++) {
        Output *output = pass->bindings[i].output;
        memcpy(output->chunk, output->held_whole ? lengths : pass->tile, sizeof output->chunk);
    }
}
