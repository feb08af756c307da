"""Runs every example in README.md and docs/*.md.

A page's blocks run in order, in one scratch folder that holds the examples, src/ and build/:

    sh       by bash, which stops at the first failure, with `rlreach` on the path
    python   in one namespace for the page
    yaml     as a whole config, checked by --dry-run. A first line `# name.yaml` saves it as that
    csv      saved, if the fence names a file: ```csv states.csv
    c        compiled against the library, and run
    text     not at all, like json: it is output

A block opts out with `<!-- not run: why -->` on the line before its fence.
"""

import os
import re
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

from program import CHECKOUT, ON_WINDOWS, run
from rlreach.examples import copy_examples
from rlreach.locations import EXAMPLES, NATIVE

PAGES = [*CHECKOUT.glob("README.md"), *sorted(CHECKOUT.glob("docs/*.md"))]
BLOCK = re.compile(
    r"^ *(?P<excuse><!-- not run: .+ -->\s+)?```(?P<language>\w*) *(?P<file>\S*)\n"
    r"(?P<code>(?s:.*?))^ *```$",
    re.MULTILINE,
)


def without_a_shell(script):
    """Windows has no bash, so there only plain `rlreach` commands run."""
    for line in script.replace("\\\n", "").splitlines():
        name, *words = shlex.split(line, comments=True) or [None]
        if name and (name != "rlreach" or re.search(r"[|$&]", line)):
            pytest.skip(f"it needs bash: {line}")
        if name and ">" in words:
            Path(words[-1]).write_text(run(*words[:-2]).stdout)
        elif name:
            run(*words)


def shell(script):
    if ON_WINDOWS:
        return without_a_shell(script)
    path = os.pathsep.join([str(Path(sys.executable).parent), str(NATIVE), os.environ["PATH"]])
    command = ["bash", "-e", "-o", "pipefail", "-c", script]
    done = subprocess.run(command, env=os.environ | {"PATH": path}, capture_output=True, text=True)
    assert done.returncode == 0, f"{script}\n{done.stderr}"


def run_examples(markdown):
    namespace = {"__name__": "__main__"}
    for block in BLOCK.finditer(markdown):
        language, code = block["language"], textwrap.dedent(block["code"])
        if block["excuse"] or language in ("text", "json"):
            continue
        if language in ("sh", "bash"):
            shell(code)
        elif language == "python":
            exec(compile(code, "example", "exec"), namespace)
            plt.close("all")
        elif language == "yaml":
            named = re.match(r"# (\S+\.yaml)\b", code)
            name = named[1] if named else "unnamed.yaml"
            Path(name).write_text(code)
            shell(f"rlreach sweep {name} --dry-run -o unwritten.h5")
        elif language == "csv":
            Path(block["file"] or "unnamed.csv").write_text(code)
        elif language == "c":
            Path("example.c").write_text(code)
            link = '-Lbuild -Wl,-rpath,"$PWD/build" -lrlreach -lrlreach_hdf5'
            shell(f"${{CC:-cc}} -Wall -Werror -Isrc example.c {link} -o example && ./example")
        else:
            pytest.fail(f"this block needs a known language, or `text`:\n{block[0]}")


@pytest.fixture(autouse=True)
def _scratch_checkout(tmp_path, monkeypatch):
    copy_examples(EXAMPLES, tmp_path)
    if not ON_WINDOWS:
        (tmp_path / "src").symlink_to(CHECKOUT / "src")
        (tmp_path / "build").symlink_to(NATIVE)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run(page):
    markdown = page.read_text(encoding="utf-8")
    fences = re.findall(r"^ *```", markdown, re.MULTILINE)
    assert len(fences) == 2 * len(BLOCK.findall(markdown))
    run_examples(markdown)


@pytest.mark.parametrize(
    "block",
    [
        "```sh\nrlreach swep\nrlreach --help\n```",
        "```python\nassert 0\n```",
        "```yaml\nmodle: game\n```",
    ],
)
def test_a_broken_example_fails_unless_it_opts_out(block):
    with pytest.raises(AssertionError):
        run_examples(f"Words.\n\n{block}\n")
    run_examples(f"Words.\n\n<!-- not run: it is broken -->\n{block}\n")
