"""Where the C program and libraries are."""

from pathlib import Path

from rlreach.system import PROGRAM_SUFFIX

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries them. A checkout has them wherever `make` last left them.
NATIVE = _PACKAGE / "native" if (_PACKAGE / "native").is_dir() else _PACKAGE.parents[1] / "build"
PROGRAM = NATIVE / f"rlreach{PROGRAM_SUFFIX}"
