"""Builds the C program and libraries for pip, with the Makefile."""

import os
import subprocess
import tempfile
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PRODUCTS = ("rlreach", "librlreach.so", "librlreach_hdf5.so")


class MakeHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            self.make("build")
            return
        # A folder of its own keeps objects built with other flags out of the wheel.
        self.scratch = tempfile.TemporaryDirectory()
        self.make(self.scratch.name)
        build_data.update(pure_python=False, infer_tag=True)
        for name in PRODUCTS:
            build_data["force_include"][f"{self.scratch.name}/{name}"] = f"rlreach/native/{name}"

    def make(self, folder: str) -> None:
        subprocess.run(
            ["make", f"-j{os.cpu_count()}", f"BUILD={folder}"], cwd=self.root, check=True
        )
