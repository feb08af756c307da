// A program that sweeps a config to a file, and then leaves an HDF5 file of its own for HDF5 to
// close at exit. Usage: hdf5_host CONFIG OUTPUT OWN_FILE MOST_BYTES. It exits with the sweep's
// status.
#include <hdf5.h>
#include <hdf5_hl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "rlreach.h"

int main(int count, char **argv) {
    rlreach_config *config = rlreach_config_new();
    rlreach_plan *plan = NULL;
    if (count != 5 || rlreach_config_read(config, argv[1], NULL) ||
        rlreach_plan_new(config, &plan, NULL))
        abort();
    rlim_t most_bytes = strtoul(argv[4], NULL, 10);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){most_bytes, most_bytes});
    rlreach_status status = rlreach_sweep_to_file(plan, argv[2], NULL, NULL);
    rlreach_plan_free(plan);
    rlreach_config_free(config);

    hid_t own = H5Fcreate(argv[3], H5F_ACC_EXCL, H5P_DEFAULT, H5P_DEFAULT);
    H5LTmake_dataset_int(own, "own", 1, (hsize_t[]){3}, (int[]){1, 2, 3});
    return (int)status;
}
