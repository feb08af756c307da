"""What differs between operating systems. Each has a module with these names."""

import sys

if sys.platform == "win32":
    from rlreach import system_windows as _this
else:
    from rlreach import system_posix as _this

PROGRAM_SUFFIX: str = _this.PROGRAM_SUFFIX
LIBRARY_SUFFIX: str = _this.LIBRARY_SUFFIX
become_program = _this.become_program
memory_limits = _this.memory_limits
prepare_streams = _this.prepare_streams
