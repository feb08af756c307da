// The virtual file driver through which HDF5 reaches our files. It differs from HDF5's own in two
// ways:
//
// - It keeps a failed write from HDF5, and tells us. HDF5 cannot close a file that it cannot write,
//   and then crashes on it at exit. The only other cure, H5dont_atexit, would leave the host's own
//   files unfinished.
// - It takes no locks, which many network file systems lack. Nobody else writes to a staged file or
//   to a finished part.
#ifndef HDF5_DRIVER_H
#define HDF5_DRIVER_H

#include <hdf5.h>

// Registers the driver. The identifier must stay open for as long as a file uses it.
hid_t register_driver(void);

// Makes a file access list use the driver, for files that exist already. `*failure` takes the errno
// of the first call that fails, and from then on nothing more is written.
herr_t use_driver(hid_t access, hid_t driver, int *failure);

#endif
