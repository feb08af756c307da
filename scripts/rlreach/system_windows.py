"""Windows."""

import ctypes
import io
import signal
import sys
from ctypes import c_uint32, c_uint64, c_void_p
from pathlib import Path

PROGRAM_SUFFIX, LIBRARY_SUFFIX = ".exe", ".dll"
EXTENDED_LIMITS, KILL_ON_JOB_CLOSE = 9, 0x2000
THIS_PROCESS = c_void_p(-1)

_kernel = ctypes.CDLL("kernel32")  # Our own handle, so that no signature changes for the host.
_kernel.CreateJobObjectW.restype = c_void_p


class _MemoryStatus(ctypes.Structure):
    """MEMORYSTATUSEX"""

    _fields_ = [("size", c_uint32), ("load", c_uint32), ("total", c_uint64), ("rest", c_uint64 * 6)]


class _JobLimits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION"""

    _fields_ = [("times", c_uint64 * 2), ("flags", c_uint32), ("rest", c_uint64 * 15)]


def become_program(program: Path, arguments: list[str], environment: dict[str, str]) -> int:
    """Runs a program and returns its status, since there is no exec. Ctrl-C is left to it."""
    import subprocess  # A bot need not wait for this import.

    for number in signal.SIGINT, signal.Signals["SIGBREAK"]:
        signal.signal(number, signal.SIG_IGN)
    # In this job, the program ends when we do, however that comes about.
    job, limits = (
        c_void_p(_kernel.CreateJobObjectW(None, None)),
        _JobLimits(flags=KILL_ON_JOB_CLOSE),
    )
    _kernel.SetInformationJobObject(
        job, EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
    )
    _kernel.AssignProcessToJobObject(job, THIS_PROCESS)
    # sys.exit takes a signed number, and Ctrl-C's status has its top bit set.
    return ctypes.c_int32(subprocess.call([program, *arguments], env=environment)).value


def memory_limits() -> list[int]:
    """The machine's bytes."""
    status = _MemoryStatus(size=ctypes.sizeof(_MemoryStatus))
    _kernel.GlobalMemoryStatusEx(ctypes.byref(status))
    return [status.total]


def prepare_streams() -> None:
    """Writes UTF-8, like the program. A pipe's own code page lacks most letters."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
