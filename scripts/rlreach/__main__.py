"""The `rlreach` command. `plot` and `thresholds` run here, and the rest in the C program."""

import os
import signal
import sys

from rlreach.locations import NATIVE

PYTHON_COMMANDS = ("plot", "thresholds")


def main() -> int:
    arguments = sys.argv[1:]
    if arguments and arguments[0] in PYTHON_COMMANDS:
        from rlreach import commands

        return commands.run(arguments[0], arguments[1:])
    # Python ignores SIGPIPE, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    environment = os.environ | {"RLREACH_PYTHON": sys.executable}
    os.execve(NATIVE / "rlreach", ["rlreach", *arguments], environment)


if __name__ == "__main__":
    sys.exit(main())
