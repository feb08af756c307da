"""Puts the C program and libraries into a wheel. Only the Makefile builds them.

`make wheels` has built them already, and passes their folder and platform in the environment.
"""

import os
import subprocess
import sys
import sysconfig
import tempfile
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class MakeHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            self.make("build", "all")
            return
        native = os.environ.get("RLREACH_WHEEL_NATIVE") or self.build_native()
        platform = os.environ.get("RLREACH_WHEEL_PLATFORM") or sysconfig.get_platform()
        # ctypes needs no particular Python.
        tag = "py3-none-" + platform.replace("-", "_").replace(".", "_")
        build_data.update(pure_python=False, tag=tag)
        build_data["force_include"][native] = "rlreach/native"

    def build_native(self) -> str:
        """A folder of its own keeps objects built with other flags out of the wheel."""
        self.scratch = tempfile.TemporaryDirectory()
        self.make(self.scratch.name, "native")
        return f"{self.scratch.name}/native"

    def make(self, folder: str, target: str) -> None:
        if sys.platform == "win32":
            raise SystemExit("On Windows, install rlreach from its wheel: see README.md.")
        command = ["make", f"-j{os.cpu_count()}", f"BUILD={folder}", target]
        subprocess.run(command, cwd=self.root, check=True)
