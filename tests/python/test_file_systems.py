"""No finished result is lost, on file systems that are unlike a local disk. They are mocked."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from program import CHECKOUT, load, names_in, run, run_python

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the mock needs LD_PRELOAD")

EXAMPLE = CHECKOUT / "configs" / "worked_example.yaml"
HABITS = [
    "lost_replies",
    "lost_replies timeouts",
    "no_links",
    "no_links lost_replies",
    "no_locks",
    "no_sync",
]


@pytest.fixture(scope="module")
def mounted(tmp_path_factory):
    """Gives the environment in which a program's files have some habits."""
    mock = tmp_path_factory.mktemp("mock") / "odd_file_system.so"
    source = Path(__file__).with_name("hosts") / "odd_file_system.c"
    subprocess.check_call(["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", source, "-ldl", "-o", mock])

    def environment(habits, **more):
        return os.environ | {"LD_PRELOAD": str(mock), "ODD_FILE_SYSTEM": habits} | more

    return environment


@pytest.mark.parametrize("habits", HABITS)
def test_sweeps_and_merges_write_and_replace(mounted, habits, tmp_path):
    there = {"cwd": tmp_path, "env": mounted(habits)}
    run("sweep", EXAMPLE, "boost=10", "-o", "a.h5", **there)
    assert load(tmp_path / "a.h5").boost == 10
    run("sweep", EXAMPLE, "boost=20", "-o", "a.h5", "--force", **there)
    assert load(tmp_path / "a.h5").boost == 20
    run("sweep", EXAMPLE, "boost=30", "--shard", "1/1", "-o", "part.h5", **there)
    run("merge", "part.h5", "-o", "a.h5", "--force", **there)
    assert load(tmp_path / "a.h5").boost == 30
    assert names_in(tmp_path) == ["a.h5", "part.h5"]


def test_python_opens_and_plots_without_locks_links_or_replies(mounted, tmp_path):
    run("sweep", EXAMPLE, "-o", tmp_path / "a.h5")
    environment = mounted("no_locks no_links lost_replies")
    run("plot", "a.h5", "-o", "a.svg", cwd=tmp_path, env=environment)
    assert names_in(tmp_path) == ["a.h5", "a.svg"] and "<svg" in (tmp_path / "a.svg").read_text()


@pytest.mark.parametrize("habits", ["", *HABITS])
def test_a_run_that_loses_its_name_keeps_its_work(mounted, habits, tmp_path):
    output = tmp_path / "a.h5"
    environment = mounted(habits, RIVAL_OUTPUT=str(output))
    for boost in (1, 2):
        output.unlink(missing_ok=True)
        done = run("sweep", EXAMPLE, f"boost={boost}", "-o", output, env=environment, status=2)
        assert f"kept as {tmp_path}/a.kept-{boost}.h5" in done.stderr
        assert output.read_text() == "rival"
    assert [load(tmp_path / f"a.kept-{n}.h5").boost for n in (1, 2)] == [1, 2]
    assert len(names_in(tmp_path)) == 3


@pytest.mark.parametrize("habits", ["no_renames", "no_renames no_links"])
def test_a_rename_that_really_fails_loses_neither_file(mounted, habits, tmp_path):
    output = tmp_path / "a.h5"
    output.write_text("old")
    done = run("sweep", EXAMPLE, "boost=7", "-fo", output, env=mounted(habits), status=1)
    kept = re.search("Permission denied.* kept as (.*)", done.stderr)[1]
    assert output.read_text() == "old" and load(kept).boost == 7
    assert len(names_in(tmp_path)) == 2


def test_a_broken_link_at_the_name_is_found_before_the_work(tmp_path):
    (tmp_path / "a.h5").symlink_to("nowhere")
    assert "use --force" in run("sweep", EXAMPLE, "-o", tmp_path / "a.h5", status=2).stderr
    assert names_in(tmp_path) == ["a.h5"]


PLOT_WITH_A_RIVAL = """
    import pathlib, sys
    from matplotlib.figure import Figure
    from rlreach import commands

    def save_after_a_rival(figure, path, **options):
        pathlib.Path("a.png").write_text("rival")
        path.write_text("ours")

    Figure.savefig = save_after_a_rival
    sys.exit(commands.run("plot", ["a.h5", "-o", "a.png"]))
"""


def test_a_picture_that_loses_its_name_is_kept_too(tmp_path):
    run("sweep", EXAMPLE, "-o", tmp_path / "a.h5")
    done = run_python(PLOT_WITH_A_RIVAL, cwd=tmp_path, status=2)
    kept = tmp_path / re.search("kept in (.*)", done.stderr)[1]
    assert (tmp_path / "a.png").read_text() == "rival" and (kept / "a.png").read_text() == "ours"
