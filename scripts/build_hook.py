"""Puts the examples, the C program and the libraries into a wheel. The Makefile builds the C.

`make wheels` has built it already, and passes its folder and platform in the environment.
"""

import os
import runpy
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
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
        self.include_examples(build_data["force_include"])

    def include_examples(self, included: dict[str, str]) -> None:
        root = Path(self.root)
        examples = runpy.run_path(str(root / "scripts/rlreach/examples.py"))
        for name in examples["example_files"](root):
            included[str(root / name)] = f"rlreach/example_files/{name.as_posix()}"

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
