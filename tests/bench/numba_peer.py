"""The peer to beat: the `ideal` model for a level car, in tuned Numba on all cores, with h5py.

What does not depend on t_b is hoisted, the t_b loops vectorise, and each map has only its own axes.
"""

import os

import h5py
import numba
import numpy as np
from numpy import float32 as single

AXES = ("car_vx", "target_x", "target_y", "target_z", "T", "t_b")
HALF_THRUST, DRAIN, SLACK = single(3175 / 6), single(100 / 3), single(0.001)
TUNED = {"fastmath": {"afn", "arcp", "contract", "nsz", "reassoc"}, "error_model": "numpy"}


@numba.njit(inline="always", **TUNED)
def demands(target, velocity, T):
    """The gap's length, and the earliest t_b that the turn allows."""
    ahead, right = target[0] - velocity[0] * T, target[1]
    up = target[2] + (single(325) * T - velocity[1]) * T
    aside_squared = right * right + up * up
    gap = np.sqrt(ahead * ahead + aside_squared)
    angle = np.arccos(min(single(1), max(single(-1), ahead / gap)))
    slowness = max(abs(up) / single(12), abs(right) / single(9)) / np.sqrt(aside_squared)
    if angle > single(5.5**2) * slowness:
        return gap, angle / single(5.5) + single(5.5) * slowness - SLACK
    return gap, single(2) * np.sqrt(angle * slowness) - SLACK


@numba.njit(inline="always", **TUNED)
def works(gap, earliest, tank, T, t_b):
    burn = T - t_b
    enough = (gap <= HALF_THRUST * burn * burn) & (DRAIN * burn <= tank)
    return (burn > 0) & enough & (t_b >= earliest)


@numba.njit(parallel=True, **TUNED)
def fill_maps(velocity, tank, xs, ys, zs, times, starts, feasible, accel):
    for i in numba.prange(xs.size):
        for j in range(ys.size):
            for k in range(zs.size):
                for n in range(times.size):
                    T = times[n]
                    gap, earliest = demands((xs[i], ys[j], zs[k]), velocity, T)
                    for m in range(starts.size):
                        feasible[i, j, k, n, m] = works(gap, earliest, tank, T, starts[m])
                    for m in range(accel.shape[4]):
                        burn = T - starts[m]
                        needed = single(2) * gap / (burn * burn)
                        accel[i, j, k, n, m] = needed if burn > 0 else single(np.inf)


@numba.njit(parallel=True, **TUNED)
def fill_summaries(velocity, tank, xs, ys, zs, times, starts, ways, soonest):
    for i in numba.prange(xs.size):
        for j in range(ys.size):
            for k in range(zs.size):
                count, found = 0, single(np.nan)
                for n in range(times.size - 1, -1, -1):
                    T, before = times[n], count
                    gap, earliest = demands((xs[i], ys[j], zs[k]), velocity, T)
                    for m in range(starts.size):
                        count += works(gap, earliest, tank, T, starts[m])
                    found = T if count > before else found
                ways[i, j, k], soonest[i, j, k] = count, found


def sweep(like, path):
    """Writes to `path` what rlreach wrote to `like`, of which it reads only the layout."""
    with h5py.File(like) as ours:
        speeds, xs, ys, zs, times, starts = (ours[name][()].astype(single) for name in AXES)
        car_z, car_vz, tank = (single(ours[name][()]) for name in ("car_z", "car_vz", "boost"))
        names = [name for name in ("feasible", "accel", "ways", "earliest") if name in ours]
        slabs = {name: np.empty(ours[name].shape[1:], ours[name].dtype) for name in names}
        deflate = ours[names[0]].compression is not None
    zs -= car_z
    if "earliest" in slabs:
        slabs["earliest"] = np.empty(slabs["ways"].shape, single)

    def create(name, slab, *lead):
        chunks = (1,) * (len(lead) + 1) + slab.shape[1:]
        filters = {"compression": 1, "shuffle": slab.itemsize > 1, "chunks": chunks}
        options = filters if deflate else {}
        return file.create_dataset(name, lead + slab.shape, slab.dtype, **options)

    with h5py.File(path, "w") as file:
        datasets = {name: create(name, slab, speeds.size) for name, slab in slabs.items()}
        for index, speed in enumerate(speeds):
            case = ((speed, car_vz), tank + SLACK, xs, ys, zs, times, starts)
            if "ways" in slabs:
                fill_summaries(*case, slabs["ways"], slabs["earliest"])
            else:
                fill_maps(*case, slabs["feasible"], slabs.get("accel", np.empty((0,) * 5, single)))
            for name, slab in slabs.items():
                datasets[name][index] = slab
        if "feasible" in slabs:
            x, y, z, T = np.meshgrid(xs, ys, zs, times, indexing="ij", sparse=True)
            required_speed = np.sqrt(x * x + y * y + z * z) / T
            create("required_speed", required_speed)[...] = required_speed
            file["boost_cost"] = DRAIN * (times[:, None] - starts).clip(min=0)
    descriptor = os.open(path, os.O_RDONLY)
    os.fsync(descriptor)
    os.close(descriptor)
