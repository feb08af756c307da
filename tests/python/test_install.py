"""Installs the package as users do, into a new environment away from the checkout.

To stay quick, the C is not optimised, and the dependencies are borrowed from this environment.
"""

import ast
import importlib.metadata
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv

import pytest

from program import CHECKOUT
from rlreach.examples import example_files

ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if name not in ("PYTHONPATH", "RLREACH_PYTHON", "MAKEFLAGS") and not name.startswith("GIT_")
} | {"CFLAGS": "-O0", "KERNEL_FLAGS": ""}

USE = """
import sys, rlreach
assert rlreach.__file__.startswith(sys.prefix), rlreach.__file__
again = rlreach.sweep(sys.argv[1], output="again.h5")
assert again.identical(rlreach.open("example.h5")) and again["feasible"].any()
assert callable(rlreach.plot) and callable(rlreach.thresholds)
print("rlreach", rlreach.__version__)
"""


def run(*words, cwd):
    done = subprocess.run(words, cwd=cwd, env=ENVIRONMENT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def repository(tmp_path):
    """The files as they stand, committed or not."""
    copy = tmp_path / "repository"
    shutil.copytree(
        CHECKOUT, copy, ignore=shutil.ignore_patterns(".git", "build", "*.h5", ".*_cache")
    )
    author = "-c", "user.name=test", "-c", "user.email=test@example.com"
    for words in ("init",), ("add", "."), (*author, "commit", "--no-gpg-sign", "-m", "All"):
        run("git", *words, cwd=copy)
    return copy


@pytest.mark.parametrize("route", ["git", "wheel"])
def test_an_install_works_without_the_checkout(route, repository, tmp_path):
    venv.create(tmp_path / "env", symlinks=True)
    python, program = tmp_path / "env/bin/python", tmp_path / "env/bin/rlreach"
    (packages,) = tmp_path.glob("env/lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    source = f"git+{repository.as_uri()}"
    if route == "wheel":
        run(python, "-m", "build", "--no-isolation", "--outdir", "dist", repository, cwd=tmp_path)
        (source,) = tmp_path.glob("dist/*.whl")
    options = "--no-build-isolation", "--no-deps", "--ignore-installed", "--no-cache-dir"
    run(python, "-m", "pip", "install", *options, source, cwd=tmp_path)
    shutil.rmtree(repository)

    run(program, "examples", cwd=tmp_path)
    assert example_files(tmp_path) == example_files(CHECKOUT)
    assert os.access(tmp_path / "scripts/slurm_sweep.sh", os.X_OK)
    config = "configs/worked_example.yaml"
    run(program, "sweep", config, "-o", "example.h5", cwd=tmp_path)
    assert "panels=" in run(program, "plot", "--help", cwd=tmp_path)
    assert run(python, "-c", USE, config, cwd=tmp_path) == run(program, "--version", cwd=tmp_path)


def test_whatever_the_package_imports_is_a_dependency():
    imported = set()
    for path in CHECKOUT.glob("scripts/rlreach/**/*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.split(".")[0])
    needs = [need for need in importlib.metadata.requires("rlreach") if "extra ==" not in need]
    declared = {re.match(r"[\w-]+", need)[0] for need in needs}
    assert imported - sys.stdlib_module_names - declared == {"rlreach"}
