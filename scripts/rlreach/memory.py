"""How much memory this process may fill. Beyond that, Linux promises it and then kills us."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from rlreach.system import memory_limits

GROUPS = Path("/sys/fs/cgroup")


def memory_limit() -> int:
    """The least of the machine's bytes and of the limits of a container, a job and `ulimit`."""
    return min(limit for limit in (*memory_limits(), *_group_limits(), _job_limit()) if limit > 0)


def _group_limits() -> Iterator[int]:
    """The limits of our control groups and of all above them, in either version of cgroups."""
    for line in _read(Path("/proc/self/cgroup")).splitlines():
        _, controllers, name = line.split(":", 2)
        if controllers and "memory" not in controllers.split(","):
            continue
        file = "memory.limit_in_bytes" if controllers else "memory.max"
        group = PurePosixPath(name.lstrip("/"))
        for level in (group, *group.parents):
            yield _number(_read(GROUPS / controllers / level / file))


def _job_limit() -> int:
    """Slurm may enforce this by watching the job, with no control group."""
    per_node, per_cpu, cpus = (
        _number(os.environ.get(f"SLURM_{name}", ""))
        for name in ("MEM_PER_NODE", "MEM_PER_CPU", "CPUS_ON_NODE")
    )
    return (per_node or per_cpu * cpus) << 20


def _read(path: Path) -> str:
    with contextlib.suppress(OSError):
        return path.read_text()
    return ""


def _number(text: str) -> int:
    """0 stands for no limit, which a control group spells `max`."""
    return int(text) if text.strip().isdecimal() else 0
