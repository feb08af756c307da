"""The C program as a user meets it."""

import json
import os
import re
import subprocess

import pytest

import rlreach
from program import CHECKOUT, PROGRAM, load, names_in, needs_unix, run

EXAMPLE = CHECKOUT / "configs" / "worked_example.yaml"
CASE = ["car_z=300", "car_vx=800", "car_vz=300", "target_x=1800", "target_z=700", "T=2", "t_b=0.4"]


def test_sweep_names_its_output_and_sums_up(tmp_path):
    done = run("sweep", EXAMPLE, "BOOST=33,100", cwd=tmp_path)
    result = load(tmp_path / "worked_example.h5")
    assert result.t_b[result.feasible.sel(boost=100)].values.tolist() == [0.35, 0.4, 0.45, 0.5]
    assert "42 cells" in done.stdout and f"{100 * 4 / 42:.4g}% feasible" in done.stdout
    assert "% accel" in done.stdout and done.stderr == ""


def test_an_existing_output_is_kept_unless_forced(tmp_path):
    output = tmp_path / "out.h5"
    output.write_text("precious")
    assert "--force" in run("sweep", EXAMPLE, "-o", output, status=2).stderr
    assert output.read_text() == "precious"
    assert run("sweep", EXAMPLE, "-o", output, "--force", "--quiet").stdout == ""
    assert load(output).attrs["model"] == "ideal"


def test_dry_run_tells_the_size_and_writes_nothing(tmp_path):
    done = run("sweep", EXAMPLE, "target_y=1:1000:1", "--dry-run", cwd=tmp_path)
    assert re.search(r"target_y +1000 values from 1 to 1000", done.stdout)
    assert re.search(r"accel +84 kB +\(target_y, t_b\)", done.stdout)
    assert "21000 cells" in done.stdout and names_in(tmp_path) == []


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["swep"], "the nearest is `sweep`"),
        (["sweep"], "needs a config"),
        (["sweep", "none.yaml"], "none.yaml: cannot open"),
        pytest.param(["sweep", "/dev/zero"], "the limit for a config", marks=needs_unix),
        (["sweep", EXAMPLE, "boost"], "is not name=value"),
        (["sweep", EXAMPLE, "bost=3"], "the nearest is `boost`"),
        (["sweep", EXAMPLE, "yaw=1", "yaw_deg=2"], "given twice"),
        (["sweep", EXAMPLE, "T=nan"], "not a finite number"),
        (["sweep", EXAMPLE, "--threads", "0"], "--threads needs"),
        (["sweep", EXAMPLE, "--threads", "99999"], "threads must be"),
        (["sweep", EXAMPLE, "--shard", "4/3"], "K from 1 to N"),
        (["sweep", EXAMPLE, "--fast"], "--fast"),
        (["sweep", EXAMPLE, "--json"], "takes no --json"),
        (["sweep", EXAMPLE, "-o"], "-o needs a value"),
        (["sweep", EXAMPLE, "-o", ".", "--force"], "not a file"),
        (["solve", "T=2"], "`target_z`"),
        (["solve", "target_z=500", "T=1,2"], "needs a sweep"),
        (["merge", "a.h5"], "-o FILE"),
    ],
)
def test_bad_usage_exits_2_and_writes_nothing(tmp_path, words, cause):
    done = run(*words, status=2, cwd=tmp_path)
    assert cause in done.stderr and done.stdout == "" and names_in(tmp_path) == []


def test_solve_explains_the_worked_example():
    level = run("solve", *CASE, "model=ideal").stdout
    assert "not feasible" in level and "(turn)" in level and "873.5" in level
    assert re.search(r"ideal +game +flown", run("solve", *CASE).stdout)


def test_solve_prints_json_for_each_model():
    answers = json.loads(run("solve", *CASE, "pitch_deg=60", "--json").stdout)
    assert list(answers) == ["ideal", "game", "flown"]
    assert answers["ideal"]["accel"] == pytest.approx(873.4641)
    assert answers["ideal"]["feasible"] == 1 and "miss" not in answers["game"]
    outside = json.loads(run("solve", *CASE, "car_x=9000", "--json").stdout)
    assert outside["game"]["drive_time"] is None


def test_help_and_version():
    assert re.fullmatch(r"rlreach \d+\.\d+\.\d+\n", run("--version").stdout)
    for command in ("sweep", "solve", "fly", "merge"):
        assert command in run("--help").stdout
        assert run(command, "--help").stdout.startswith(f"Usage: rlreach {command} ")


@pytest.mark.parametrize("topic", ["inputs", "maps", "dependencies"])
def test_the_reference_holds_the_programs_own_tables(topic):
    assert run("help", topic).stdout.strip() in (CHECKOUT / "docs" / "reference.md").read_text()


@needs_unix
def test_a_terminal_sees_a_bar_with_the_time_left(tmp_path):
    reader, terminal = os.openpty()
    huge = ["car_x=0:999:1", "car_y=0:999:1", "target_y=0:999:1", "speed=0:999:1"]
    config = CHECKOUT / "configs" / "least_boost.yaml"
    folded = "summaries={least_boost: {any: feasible, over: [car_x, car_y, target_y, speed, T]}}"
    command = [PROGRAM, "sweep", config, *huge, "T=2", folded]
    with subprocess.Popen(command, stderr=terminal, cwd=tmp_path) as process:
        os.close(terminal)
        shown = os.read(reader, 200).decode()
        process.terminate()
    os.close(reader)
    assert re.search(r"\[#*\.+\] +\d+% +\d+:\d\d:\d\d left", shown)


@pytest.mark.parametrize("config", sorted(CHECKOUT.glob("configs/*.yaml")), ids=lambda p: p.stem)
def test_every_shipped_config_has_an_answer(config, tmp_path):
    run("sweep", config, "-o", tmp_path / "out.h5")
    assert all(variable.max() > 0 for variable in load(tmp_path / "out.h5").values())


@needs_unix
def test_a_c_program_builds_against_the_installed_library(tmp_path):
    make = [
        "make",
        "-C",
        CHECKOUT,
        "install",
        f"DESTDIR={tmp_path}/stage",
        f"PREFIX={tmp_path}/usr",
    ]
    subprocess.run(make, check=True, capture_output=True)
    (tmp_path / "stage" / tmp_path.relative_to("/") / "usr").rename(tmp_path / "usr")
    page = (CHECKOUT / "docs" / "c.md").read_text()
    (tmp_path / "reach.c").write_text(re.search(r"```c\n(.*?)```", page, re.S)[1])
    script = "cc -Wall -Werror reach.c $(pkg-config --cflags --libs rlreach) -o reach && ./reach"
    environment = os.environ | {"PKG_CONFIG_PATH": f"{tmp_path}/usr/lib/pkgconfig"}
    printed = subprocess.check_output(script, shell=True, cwd=tmp_path, env=environment, text=True)
    assert printed == re.search(r"```text\n(.*?)```", page, re.S)[1]
    assert "feasible" in load(tmp_path / "reach.h5")


def test_the_report_speaks_of_what_was_asked_and_judged(tmp_path):
    config = tmp_path / "near.yaml"
    config.write_text("{model: flown, target_x: '300:1200:10', target_z: 17, T: '0.2:1:0.2'}")
    reachable = rlreach.sweep(config, maps=["reachable"])["reachable"]
    whole = run("sweep", config, "maps=reachable", "-o", tmp_path / "whole.h5").stdout
    assert f" {100 * reachable.mean().item():.4g}% reachable" in whole
    assert "feasible" not in whole and "Skipping" not in whole

    summaries = "summaries={first: {min: T, where: reachable, over: T}}"
    early = run("sweep", config, summaries, "-o", tmp_path / "early.h5").stdout
    judged = reachable.cumsum("T") - reachable == 0
    assert f"left {100 * judged.mean().item():.4g}% of the cells to judge" in early
    assert f" {100 * reachable.where(judged).mean().item():.4g}% reachable" in early


@pytest.mark.parametrize("aim", ["none", "any", "orange"])
def test_skipping_targets_out_of_range_changes_no_value(tmp_path, aim):
    """A car at its top speed arrives just as its target comes into range."""
    config = tmp_path / "far.yaml"
    config.write_text(
        f"{{model: game, aim: {aim}, car_y: -4000, car_z: 400, car_vy: 2300, yaw_deg: 90,"
        " gravity: 0, tolerance: [20, 300], target_y: '-3500:5000:2', target_z: 400,"
        " T: '0.05:4.5:0.01'}"
    )
    feasible = rlreach.sweep(config, maps=["feasible"])["feasible"]
    summaries = "summaries={first: {min: T, where: feasible, over: T}}"
    report = run("sweep", config, summaries, "-o", tmp_path / "far.h5").stdout
    expected = feasible["T"].where(feasible).min("T")
    assert expected.notnull().mean() > 0.9
    with rlreach.open(tmp_path / "far.h5") as stored:
        assert abs(stored["first"] - expected).fillna(0).max() < 1e-6
        assert (stored["first"].isnull() == expected.isnull()).all()
    before_a_yes = (feasible.cumsum("T") == 0).mean().item()
    assert float(re.search(r"left ([\d.]+)%", report)[1]) < 100 * before_a_yes
