#include "hdf5/layout.h"

#include <hdf5_hl.h>
#include <inttypes.h>
#include <isa-l/crc.h>

#include "hdf5/seal.h"
#include "plan/variables.h"
#include "run/totals.h"

#define COORDINATE_CHUNK ((hsize_t)1 << 17)
#define IN_ORDER (H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED)

static hid_t native_type(rlreach_type type) {
    return type == RLREACH_FLOAT       ? H5T_NATIVE_FLOAT
           : type == RLREACH_DOUBLE    ? H5T_NATIVE_DOUBLE
           : type == RLREACH_COUNT     ? H5T_NATIVE_INT64
           : type == RLREACH_WIDE_CODE ? H5T_NATIVE_UINT16
                                       : H5T_NATIVE_UINT8;
}

int gather_axes(hsize_t gathered[MAX_AXES], const size_t by_axis[], AxisSet axes) {
    int rank = 0;
    EACH_AXIS (axis, axes)
        gathered[rank++] = by_axis[axis];
    return rank;
}

// netCDF lists things in the order in which they were made, so that is recorded. Times are not, so
// that equal runs give equal files.
static hid_t creation_properties(Handles *handles, hid_t kind) {
    hid_t properties = hold(handles, H5Pcreate(kind));
    check(handles, H5Pset_attr_creation_order(properties, IN_ORDER));
    check(handles, H5Pset_obj_track_times(properties, false));
    if (kind != H5P_DATASET_CREATE)
        check(handles, H5Pset_link_creation_order(properties, IN_ORDER));
    return properties;
}

static void write_attribute(Handles *handles, hid_t owner, Attribute attribute) {
    size_t mark = handles->count;
    hid_t type = attribute.wide ? H5T_NATIVE_UINT16 : H5T_NATIVE_UINT8;
    if (!attribute.length) {
        type = hold(handles, H5Tcopy(H5T_C_S1));
        check(handles, H5Tset_size(type, H5T_VARIABLE));
        check(handles, H5Tset_cset(type, H5T_CSET_UTF8));
    }
    hsize_t length = attribute.length;
    hid_t space = hold(handles, H5Screate_simple(length > 1, &length, NULL));
    hid_t made =
        hold(handles, H5Acreate2(owner, attribute.name, type, space, H5P_DEFAULT, H5P_DEFAULT));
    check(handles, H5Awrite(made, type, attribute.length ? attribute.value : &attribute.value));
    release(handles, mark);
}

static void write_attributes(Handles *handles, hid_t owner, const Variable *variable) {
    for (size_t i = 0; i < variable->attribute_count; i++)
        write_attribute(handles, owner, variable->attributes[i]);
}

typedef struct {
    int rank;
    hsize_t lengths[MAX_AXES], chunk[MAX_AXES];
    bool deflated;
} Shape;

// R's ncdf4 opens no file that has a compact dataset, so a scalar is contiguous, and HDF5 keeps no
// checksum of that. Ours goes in the dataset's comment, which netCDF readers do not show.
void write_whole(Handles *handles, hid_t dataset, rlreach_type type, const void *values) {
    check(handles, H5Dwrite(dataset, native_type(type), H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
    size_t mark = handles->count;
    if (check(handles, H5Sget_simple_extent_ndims(hold(handles, H5Dget_space(dataset)))) == 0) {
        char comment[32] = "";
        APPEND(comment, "crc32 %08" PRIx32, crc32_gzip_refl(0, values, type_size(type)));
        check(handles, H5Oset_comment(dataset, comment));
    }
    release(handles, mark);
}

// Every chunk has a checksum, either deflate's or Fletcher's.
static hid_t create_dataset(Handles *handles, hid_t group, const char *name, rlreach_type type,
                            const Shape *shape) {
    size_t mark = handles->count;
    hid_t properties = creation_properties(handles, H5P_DATASET_CREATE);
    if (shape->rank > 0) {
        check(handles, H5Pset_chunk(properties, shape->rank, shape->chunk));
        if (shape->deflated && type_size(type) > 1)
            check(handles, H5Pset_shuffle(properties));
        check(handles,
              shape->deflated ? H5Pset_deflate(properties, 1) : H5Pset_fletcher32(properties));
    }
    hid_t link = link_properties(handles);
    hid_t space = hold(handles, H5Screate_simple(shape->rank, shape->lengths, NULL));
    hid_t dataset = check(
        handles, H5Dcreate2(group, name, native_type(type), space, link, properties, H5P_DEFAULT));
    release(handles, mark);
    return hold(handles, dataset);
}

static hid_t create_variable(Handles *handles, hid_t group, const Plan *plan, size_t index,
                             const Output *output) {
    const Variable *variable = &plan->variables[index];
    Shape shape = {.deflated = output && plan->problem.config->compress};
    shape.rank = gather_axes(shape.lengths, plan->problem.lengths, variable->axes);
    if (output)
        gather_axes(shape.chunk, output->chunk, output->axes);
    else if (shape.rank)
        shape.chunk[0] = pieces_of(shape.lengths[0], pieces_of(shape.lengths[0], COORDINATE_CHUNK));
    hid_t dataset = create_dataset(handles, group, variable->name, variable->type, &shape);
    if (!output)
        write_whole(handles, dataset, RLREACH_DOUBLE, variable->values);
    write_attributes(handles, dataset, variable);
    return dataset;
}

static hid_t create_group(Handles *handles, hid_t file, const char *name) {
    hid_t properties = creation_properties(handles, H5P_GROUP_CREATE);
    return hold(handles, H5Gcreate2(file, name, H5P_DEFAULT, properties, H5P_DEFAULT));
}

// A reader that opens the path again can tell from this whether it still holds the same sweep.
static void write_fingerprint(Handles *handles, hid_t file, const Plan *plan) {
    char comment[32] = "";
    APPEND(comment, "sweep %016" PRIx64, rlreach_plan_fingerprint(plan));
    check(handles, H5Oset_comment_by_name(file, "/", comment, H5P_DEFAULT));
}

// Returns the group for a part's outputs.
static hid_t create_part(Handles *handles, Layout *layout, const Run *run) {
    char shard[32] = "";
    APPEND(shard, "%d/%d", run->shard, run->shards);
    write_attribute(handles, layout->file, (Attribute){SHARD_ATTRIBUTE, shard, 0});
    hid_t group = create_group(handles, layout->file, PART_GROUP);
    if (run->job_array)
        check(handles, H5Oset_comment(group, run->job_array));
    layout->exact_group = create_group(handles, layout->file, EXACT_GROUP);
    return group;
}

Status create_layout(Handles *handles, Layout *layout, const char *path, const Plan *plan,
                     const Run *run, Error *error) {
    hid_t properties = creation_properties(handles, H5P_FILE_CREATE), access = file_access(handles);
    hid_t file = hold(handles, H5Fcreate(path, H5F_ACC_TRUNC, properties, access));
    layout->file = file;
    write_attributes(handles, file, &plan->variables[plan->variable_count]);
    write_fingerprint(handles, file, plan);
    hid_t output_group = run->shards ? create_part(handles, layout, run) : file;

    hid_t scales[MAX_AXES] = {0};
    size_t first_output = plan->variable_count - plan->outputs.count;
    for (size_t i = 0; i < plan->variable_count && !handles->failed; i++) {
        TRY(report_progress(run, 0, error)); // A table's columns can take seconds.
        const Output *output = i < first_output ? NULL : &plan->outputs.items[i - first_output];
        hid_t dataset = create_variable(handles, output ? output_group : file, plan, i, output);
        if (output)
            layout->outputs[i - first_output] = dataset;
        if (i < (size_t)plan->problem.axis_count) {
            scales[i] = dataset;
            check(handles, H5DSset_scale(dataset, plan->variables[i].name));
            continue;
        }
        unsigned dimension = 0;
        EACH_AXIS (axis, plan->variables[i].axes)
            check(handles, H5DSattach_scale(dataset, scales[axis], dimension++));
    }
    return handles_status(handles, error);
}

void write_exact(Handles *handles, const Layout *layout, const Output *output,
                 const uint64_t *exact) {
    size_t mark = handles->count;
    hsize_t count =
        product_over(output->chunk, output->axes) * exact_integers_per_cell(output->fold);
    Shape shape = {1, {count}, {count}, .deflated = true};
    hid_t dataset =
        create_dataset(handles, layout->exact_group, output->name, RLREACH_COUNT, &shape);
    write_whole(handles, dataset, RLREACH_COUNT, exact);
    uint8_t fold = (uint8_t)output->fold;
    write_attribute(handles, dataset, (Attribute){FOLD_ATTRIBUTE, &fold, 1});
    release(handles, mark);
}
