// Walks a dense box, a row at a time, through a larger array.
#ifndef RUN_ROWS_H
#define RUN_ROWS_H

#include "plan/problem.h"

// The position of a whole array's first cell.
static const size_t FIRST_CELL[MAX_AXES] = {0};

// Row-major strides for an array over `axes`, and 0 along the others.
static inline void strides_of(size_t strides[MAX_AXES], const size_t extents[], AxisSet axes) {
    size_t stride = 1;
    for (int axis = MAX_AXES - 1; axis >= 0; axis--) {
        strides[axis] = axes & axis_bit(axis) ? stride : 0;
        stride *= axes & axis_bit(axis) ? extents[axis] : 1;
    }
}

// The row starts at `from` in the box and at `to` in the array, and has `length` cells that lie
// `step` apart there. Axes that follow on from each other are walked as one.
typedef struct {
    size_t from, to, length, step;
    int rank;
    struct {
        size_t index, extent, stride;
    } outer[MAX_AXES];
} Rows;

// Starts at the box's first row, which lies at `first` in an array with these strides.
static inline void rows_start(Rows *rows, AxisSet axes, const size_t extents[],
                              const size_t strides[], size_t first) {
    rows->from = 0;
    rows->to = first;
    rows->length = rows->step = 1;
    rows->rank = 0;
    for (int axis; (axis = last_axis(axes)) != NO_AXIS; axes &= ~axis_bit(axis)) {
        if (extents[axis] == 1)
            continue;
        if (rows->length == 1)
            rows->step = strides[axis];
        if (rows->rank == 0 && strides[axis] == rows->step * rows->length) {
            rows->length *= extents[axis];
        } else {
            rows->outer[rows->rank].index = 0;
            rows->outer[rows->rank].extent = extents[axis];
            rows->outer[rows->rank++].stride = strides[axis];
        }
    }
}

// Moves on to the next row, and returns false if there is none.
static inline bool rows_next(Rows *rows) {
    rows->from += rows->length;
    for (int i = 0; i < rows->rank; i++) {
        rows->to += rows->outer[i].stride;
        if (++rows->outer[i].index < rows->outer[i].extent)
            return true;
        rows->to -= rows->outer[i].stride * rows->outer[i].extent;
        rows->outer[i].index = 0;
    }
    return false;
}

// Where the cell at `position` lies in an array whose first cell is at `origin`.
static inline size_t offset_of(const size_t position[], const size_t origin[],
                               const size_t strides[], AxisSet axes) {
    size_t offset = 0;
    EACH_AXIS (axis, axes)
        offset += (position[axis] - origin[axis]) * strides[axis];
    return offset;
}

#endif
