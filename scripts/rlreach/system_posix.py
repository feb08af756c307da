"""Linux and its kin."""

import os
import resource
import signal
from pathlib import Path

PROGRAM_SUFFIX, LIBRARY_SUFFIX = "", ".so"


def become_program(program: Path, arguments: list[str], environment: dict[str, str]) -> int:
    """Runs a program in place of this one."""
    # Python ignores SIGPIPE, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execve(program, [program.name, *arguments], environment)


def memory_limits() -> list[int]:
    """The machine's bytes, and the limits of `ulimit`, which are negative if unset."""
    machine = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    kinds = resource.RLIMIT_AS, resource.RLIMIT_DATA
    return [machine, *(resource.getrlimit(kind)[0] for kind in kinds)]


def prepare_streams() -> None:
    """The standard streams can already write any path."""
