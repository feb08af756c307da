"""Where the C program, the libraries and the examples are."""

from pathlib import Path

from rlreach.system import PROGRAM_SUFFIX

_PACKAGE = Path(__file__).resolve().parent
_CHECKOUT = _PACKAGE.parents[1]
_IS_WHEEL = (_PACKAGE / "native").is_dir()

NATIVE = _PACKAGE / "native" if _IS_WHEEL else _CHECKOUT / "build"
EXAMPLES = _PACKAGE / "example_files" if _IS_WHEEL else _CHECKOUT
PROGRAM = NATIVE / f"rlreach{PROGRAM_SUFFIX}"
