// A result's datasets, dimensions and attributes, laid out so that the file is netCDF-4 too.
#ifndef HDF5_LAYOUT_H
#define HDF5_LAYOUT_H

#include "hdf5/handles.h"
#include "run/sink.h"

// A part has its outputs in one group, out of readers' sight, and its held summaries' exact totals
// in another. A merge moves them into place.
#define PART_GROUP "_part"
#define EXACT_GROUP "_words"
#define SHARD_ATTRIBUTE "shard"
#define FOLD_ATTRIBUTE "fold"

typedef struct {
    hid_t file, exact_group;
    hid_t outputs[MAX_OUTPUTS];
} Layout;

// Writes everything but the outputs' values.
Status create_layout(Handles *handles, Layout *layout, const char *path, const Plan *plan,
                     const Run *run, Error *error);

void write_exact(Handles *handles, const Layout *layout, const Output *output,
                 const uint64_t *exact);

hid_t native_type(rlreach_type type);

// The entries of `by_axis` for these axes, side by side. Returns how many.
int gather_axes(hsize_t gathered[MAX_AXES], const size_t by_axis[], AxisSet axes);

#endif
