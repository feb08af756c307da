// Sets of a sweep's axes. Axes are numbered from 0, outermost first.
#ifndef PLAN_AXIS_SET_H
#define PLAN_AXIS_SET_H

#include <stddef.h>
#include <stdint.h>

#define NO_AXIS (-1)

// Bit i stands for axis i.
typedef uint32_t AxisSet;

// Loops over a set's axes, outermost first.
#define EACH_AXIS(axis, set)                                                                       \
    for (int(axis) = first_axis(set, 0); (axis) != NO_AXIS; (axis) = first_axis(set, (axis) + 1))

// The set's first axis from `from` on, or NO_AXIS.
static inline int first_axis(AxisSet set, int from) {
    uint64_t rest = (uint64_t)set >> from;
    return rest ? from + __builtin_ctzll(rest) : NO_AXIS;
}

// The set's innermost axis, or NO_AXIS.
static inline int last_axis(AxisSet set) {
    return set ? 31 - __builtin_clz(set) : NO_AXIS;
}

// The set of that axis alone, which is empty for NO_AXIS.
static inline AxisSet axis_bit(int axis) {
    return axis == NO_AXIS ? 0 : 1U << axis;
}

// The number of cells in a box that has these extents along the set's axes.
static inline size_t product_over(const size_t extents[], AxisSet set) {
    size_t product = 1;
    for (; set; set &= set - 1)
        product *= extents[__builtin_ctz(set)];
    return product;
}

#endif
