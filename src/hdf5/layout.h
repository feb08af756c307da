// A result's datasets, dimensions and attributes, laid out so that the file is netCDF-4 too.
#ifndef HDF5_LAYOUT_H
#define HDF5_LAYOUT_H

#include "hdf5/handles.h"
#include "run/sink.h"

// A part keeps its outputs in one group, where readers do not take them for a result. Another has
// the exact totals of the summaries that are held whole in memory. A merge removes both groups.
#define PART_GROUP "_part"
#define EXACT_GROUP "_words"
#define SHARD_ATTRIBUTE "shard"
#define FOLD_ATTRIBUTE "fold"

typedef struct {
    hid_t file, exact_group;
    hid_t outputs[MAX_OUTPUTS];
} Layout;

// Makes an HDF5 file of the empty one at `path`, and writes everything but the outputs' values.
Status create_layout(Handles *handles, Layout *layout, const char *path, const Plan *plan,
                     const Run *run, Error *error);

// Writes all the values of a dataset at once, with a checksum if it is a scalar.
void write_whole(Handles *handles, hid_t dataset, rlreach_type type, const void *values);

// Stores a part's exact totals of one summary, for the merge to combine.
void write_exact(Handles *handles, const Layout *layout, const Output *output,
                 const uint64_t *exact);

// Copies the entries of `by_axis` for these axes side by side, and returns how many there are.
int gather_axes(hsize_t gathered[MAX_AXES], const size_t by_axis[], AxisSet axes);

#endif
