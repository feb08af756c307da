"""The `rlreach` command. Python's commands run here, and the rest in the C program."""

import os
import sys

from rlreach.locations import PROGRAM
from rlreach.system import become_program, prepare_streams

PYTHON_COMMANDS = ("examples", "plot", "thresholds")


def main() -> int:
    arguments = sys.argv[1:]
    if arguments and arguments[0] in PYTHON_COMMANDS:
        from rlreach import commands

        prepare_streams()
        return commands.run(arguments[0], arguments[1:])
    return become_program(PROGRAM, arguments, os.environ | {"RLREACH_PYTHON": sys.executable})


if __name__ == "__main__":
    sys.exit(main())
