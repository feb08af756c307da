"""What Windows does in its own way."""

import ctypes
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import threading
import time
from pathlib import Path

import pytest
import xarray as xr

import rlreach
from program import CHECKOUT, PROGRAM, load, mixed_config, names_in, run
from rlreach.memory import memory_limit

COMMAND = Path(sysconfig.get_path("scripts")) / "rlreach.exe"  # pip's, which starts Python
EXAMPLE = CHECKOUT / "configs" / "worked_example.yaml"
ENDLESS = ["target_x=0:3000:0.1", "target_y=0:900:1", "maps=[feasible]"]
ENDED_BY_CTRL_C = 0xC000013A
FOLDERS = {"scripts": "Jörg 李 🚗", "long": "\\".join(["a folder with a long name"] * 12)}


def unlimited(path):
    return Path(rf"\\?\{path}")


@pytest.mark.parametrize("name", FOLDERS.values(), ids=FOLDERS)
def test_any_folder_holds_configs_tables_parts_and_results(tmp_path, name):
    folder = unlimited(tmp_path / name)
    folder.mkdir(parents=True)
    expected = rlreach.sweep(mixed_config(folder))
    for shard in 1, 2:
        part = rf"{name}\部分 {shard}.h5"
        run("sweep", rf"{name}\mixed.yaml", "--shard", f"{shard}/2", "-o", part, cwd=tmp_path)
    parts = [rf"{name}\部分 {shard}.h5" for shard in (1, 2)]
    for _ in range(2):
        done = run("merge", *parts, "-fo", rf"{name}\é.h5", cwd=tmp_path)
    assert rf"{name}\é.h5" in done.stdout and len(names_in(folder)) == 5
    with rlreach.open(folder / "é.h5") as merged:
        xr.testing.assert_identical(merged, expected)
    with rlreach.sweep(folder / "mixed.yaml", output=folder / "ü.h5") as written:
        xr.testing.assert_identical(written, expected)


@pytest.mark.parametrize("program", [PROGRAM, COMMAND], ids=["program", "command"])
def test_every_command_works_in_a_folder_of_any_script(tmp_path, program):
    def command(*words, status=0):
        done = subprocess.run([program, *words], cwd=tmp_path, capture_output=True)
        assert done.returncode == status, done.stderr
        return (done.stdout + done.stderr).decode()

    name = FOLDERS["scripts"]
    shutil.copytree(CHECKOUT / "configs", tmp_path / name)
    for shard in 1, 2:
        command("sweep", rf"{name}\ball_path.yaml", "--shard", f"{shard}/2", "-o", f"李{shard}.h5")
    assert "Merged 2 parts" in command("merge", "李*.h5", "-o", rf"{name}\a.h5")
    assert rf"{name}\李.png" in command("plot", rf"{name}\a.h5", "-o", rf"{name}\李.png")
    assert (tmp_path / name / "李.png").read_bytes().startswith(b"\x89PNG")
    command("thresholds", rf"{name}\thresholds.yaml", "-o", f"{name}\\the rule\\")
    assert any((tmp_path / name / "the rule").glob("*.py"))
    odd = 'a "b\\" c\\'
    assert f"`{odd}`" in command("plot", rf"{name}\a.h5", "shot", odd, status=2)


def test_a_tables_path_may_name_a_drive_or_use_either_slash(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "a.csv").write_text("target_z\n500\n600\n")
    whole = tmp_path / "data" / "a.csv"
    for path in whole, whole.as_posix(), r"data\a.csv", "data/a.csv":
        (tmp_path / "a.yaml").write_text(f"model: game\nT: 2\ntables:\n  row: {path}\n")
        assert rlreach.sweep(tmp_path / "a.yaml").sizes == {"row": 2}


@pytest.mark.parametrize(
    ("name", "status", "cause"),
    [("NUL", 2, "a device"), ("at 12:30.h5", 1, "Invalid argument"), ("a\\", 2, "a file's name")],
)
def test_a_name_that_can_hold_no_file_is_found_before_the_work(tmp_path, name, status, cause):
    assert cause in run("sweep", EXAMPLE, "-fo", name, cwd=tmp_path, status=status).stderr
    assert names_in(tmp_path) == []


def test_the_result_is_kept_when_the_file_to_replace_is_open(tmp_path):
    path = tmp_path / "a.h5"
    with rlreach.sweep(EXAMPLE, boost=10, output=path) as held:
        with pytest.raises(rlreach.Error, match=r"has it open.* kept as .*a\.kept-1\.h5"):
            rlreach.sweep(EXAMPLE, boost=20, output=path, force=True)
        assert "a.kept-2.h5" in run("sweep", EXAMPLE, "boost=30", "-fo", path, status=1).stderr
        assert not held["feasible"].any()
    boosts = {name: load(tmp_path / name).boost for name in names_in(tmp_path)}
    assert boosts == {"a.h5": 10, "a.kept-1.h5": 20, "a.kept-2.h5": 30}


def at_a_console(folder, key, *command):
    """Runs console.py, and returns the command's status and what the screen showed."""
    script = [sys.executable, Path(__file__).with_name("console.py"), key, *command]
    own_console = {"creationflags": subprocess.CREATE_NO_WINDOW, "stdin": subprocess.DEVNULL}
    done = subprocess.run(script, cwd=folder, capture_output=True, timeout=120, **own_console)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads((folder / "console.json").read_text())


@pytest.mark.parametrize("program", [PROGRAM, COMMAND], ids=["program", "command"])
def test_a_console_shows_the_bar_and_ctrl_c_stops_the_run(tmp_path, program):
    output = tmp_path / "out" / "a.h5"
    output.parent.mkdir()
    output.write_text("old")
    words = "sweep", mixed_config(tmp_path), *ENDLESS, "-fo", output
    seen = at_a_console(tmp_path, "ctrl-c", program, *words)
    assert re.search(r"\[#*\.+\] +\d+% +\d+:\d\d:\d\d left", seen["before"])
    assert seen["status"] == ENDED_BY_CTRL_C
    assert "rlreach: stopped" in seen["after"] and "left" not in seen["after"].split("\n")[-1]
    assert names_in(output.parent) == ["a.h5"] and output.read_text() == "old"


def test_a_console_shows_any_letter_and_keeps_its_code_page(tmp_path):
    seen = at_a_console(tmp_path, "none", PROGRAM, "sweep", "Jörg Жук.yaml")
    assert "Jörg Жук.yaml: cannot open" in seen["after"] and seen["same code page"]


def test_the_program_does_not_outlive_a_python_that_is_killed(tmp_path):
    words = "sweep", mixed_config(tmp_path), *ENDLESS
    with subprocess.Popen(
        [sys.executable, "-m", "rlreach", *words], cwd=tmp_path, stdout=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        process.kill()
        process.communicate(timeout=60)  # The pipe closes when the program has ended.
    assert not (tmp_path / "mixed.h5").exists()


def test_a_hosts_decimal_comma_reaches_no_number():
    runtime, numeric = ctypes.CDLL("msvcrt"), 4
    assert runtime.setlocale(numeric, b"German")
    try:
        with pytest.raises(rlreach.InputError, match=r"yaw is 7\.5, but must be from -6\.5"):
            rlreach.sweep(model="ideal", yaw="7.5", target_z=500, T=2)
    finally:
        runtime.setlocale(numeric, b"C")


def test_a_thread_with_the_default_stack_of_a_c_program_can_find_a_play():
    found = []
    case = {"model": "flown", "maps": ["reachable"], "target_x": 1000, "target_z": 800, "T": 3}
    before = threading.stack_size(1 << 20)
    thread = threading.Thread(target=lambda: found.append(rlreach.solve(**case)["reachable"]))
    thread.start()
    thread.join()
    threading.stack_size(before)
    assert found == [True]


def threads_of_this_process():
    kernel = ctypes.CDLL("kernel32")
    snapshot, count = kernel.CreateToolhelp32Snapshot(4, 0), 0
    entry = (ctypes.c_uint32 * 7)(28)  # THREADENTRY32, whose fourth field is the process
    while kernel.Thread32Next(snapshot, entry):
        count += entry[3] == os.getpid()
    kernel.CloseHandle(snapshot)
    return count


def test_sweeps_leave_no_threads_behind():
    before, deadline = threads_of_this_process(), time.monotonic() + 30
    for _ in range(20):
        rlreach.sweep(model="game", target_x="0:2000:1", target_z="100:900:2", T=2, threads=4)
    while threads_of_this_process() > before:
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_the_machines_memory_is_known():
    assert 1 << 28 < memory_limit() < 1 << 48
