"""Whatever goes wrong, the output's name holds a whole file."""

import random
import signal
import subprocess
import time

import h5py
import pytest
import xarray as xr

from program import CHECKOUT, PROGRAM, load, mixed_config, names_in, needs_unix, run

OLD = b"the old output"
ENDLESS = ["target_x=0:3000:0.1", "target_y=0:900:1", "maps=[feasible]"]


@pytest.fixture
def config(tmp_path):
    (tmp_path / "out").mkdir()
    return mixed_config(tmp_path)


@pytest.fixture
def output(config):
    path = config.parent / "out" / "result.h5"
    path.write_bytes(OLD)
    return path


def start(*words):
    return subprocess.Popen([PROGRAM, *words, "--quiet"], stderr=subprocess.PIPE, text=True)


def wait_for_staging(folder, count=1):
    deadline = time.monotonic() + 30
    while len(list(folder.glob(".*.tmp"))) < count:
        assert time.monotonic() < deadline
        time.sleep(0.001)


def assert_untouched(output):
    assert names_in(output.parent) == [output.name] and output.read_bytes() == OLD


@needs_unix
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("words", [[], ["model=flown", "T=50:60:1", "boost_drain=0", "gravity=0"]])
def test_a_signal_stops_the_run_and_leaves_no_litter(config, output, number, words):
    with start("sweep", config, *ENDLESS, *words, "-o", output, "--force") as process:
        wait_for_staging(output.parent)
        time.sleep(0.1)
        process.send_signal(number)
        assert process.wait(timeout=20) == -number
    assert_untouched(output)


def test_a_kill_at_any_moment_leaves_the_old_file_or_the_new(config, output):
    began = time.monotonic()
    run("sweep", config, "-o", config.with_name("whole.h5"))
    duration, whole = time.monotonic() - began, load(config.with_name("whole.h5"))
    moments, cut_short = random.Random(9), 0
    for _ in range(50):
        with start("sweep", config, "-o", output, "--force") as process:
            time.sleep(moments.uniform(0, 1.1 * duration))
            process.kill()
        if output.read_bytes() != OLD:
            xr.testing.assert_identical(load(output), whole)
            output.write_bytes(OLD)
        for leftover in output.parent.glob(".*.tmp"):
            try:
                h5py.File(leftover).close()
            except OSError:
                cut_short += 1
            else:
                xr.testing.assert_identical(load(leftover), whole)
            leftover.unlink()
    assert cut_short > 0


def writing_commands(config):
    """Each way to write a file, with the size that it comes to."""
    parts = [config.with_name(f"{shard}.h5") for shard in (1, 2)]
    for shard, part in enumerate(parts, 1):
        run("sweep", config, "--shard", f"{shard}/2", "-o", part)
    commands = [["sweep", config], ["sweep", config, "--shard", "1/2"], ["merge", *parts]]
    for words in commands:
        run(*words, "-o", config.with_name("trial.h5"), "--force")
        yield words, config.with_name("trial.h5").stat().st_size


def levels(size):
    """Twenty amounts of room, from almost none to almost enough."""
    return [4096, 16384] + [size * level // 18 for level in range(1, 18)] + [size - 16384]


@needs_unix
def test_a_size_limit_exits_1_with_the_cause(config, output):
    import resource

    for words, size in writing_commands(config):
        for limit in levels(size)[::3]:

            def restrict(limit=limit):
                resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

            done = run(*words, "-o", output, "--force", status=1, preexec_fn=restrict)
            assert f"cannot write {output}: File too large" in done.stderr
            assert_untouched(output)


ON_SMALL_DISK = """
room=$1 folder=$2; shift 2
mount -t tmpfs -o size="$room" none "$folder" && echo old > "$folder/result.h5" || exit 99
"$@" -o "$folder/result.h5" --force --quiet
echo "$?" $(ls -A "$folder") $(cat "$folder/result.h5")
"""


@needs_unix
def test_a_full_disk_exits_1_with_the_cause(config, output):
    for words, size in writing_commands(config):
        for room in levels(size):
            script = ["sh", "-c", ON_SMALL_DISK, "sh", str(room), output.parent, PROGRAM, *words]
            done = subprocess.run(["unshare", "-rm", *script], capture_output=True, text=True)
            if done.returncode:
                pytest.skip(f"no private small disk can be mounted here: {done.stderr}")
            assert done.stdout == "1 result.h5 old\n"
            assert "No space left on device" in done.stderr


def test_an_unwritable_output_is_found_before_the_work(config):
    for path in (config.parent / "nowhere" / "out.h5", config / "out.h5"):
        assert f"cannot write {path}" in run("sweep", config, *ENDLESS, "-o", path, status=1).stderr


def test_force_does_not_replace_the_runs_own_inputs(config):
    part = config.with_name("part.h5")
    run("sweep", config, "--shard", "1/1", "-o", part)
    sweep, table = ["sweep", config], config.with_name("states.csv")
    for words, path in ((sweep, config), (sweep, table), (["merge", part], part)):
        before = path.read_bytes()
        assert "is an input" in run(*words, "-o", path, "--force", status=2).stderr
        assert path.read_bytes() == before


@needs_unix
def test_two_runs_at_one_name_do_not_mix(config, output):
    output.unlink()
    with start("sweep", config, "boost=10", "target_x=0:3000:2", "-o", output) as slow:
        wait_for_staging(output.parent)
        slow.send_signal(signal.SIGSTOP)
        run("sweep", config, "boost=90", "-o", output)
        first = output.read_bytes()
        slow.send_signal(signal.SIGCONT)
        assert slow.wait() == 2 and "exists already" in slow.stderr.read()
    assert output.read_bytes() == first
    assert names_in(output.parent) == [output.name, "result.kept-1.h5"]
    assert load(output.with_name("result.kept-1.h5")).boost == 10


@needs_unix
def test_a_file_held_open_can_be_replaced(output):
    example = CHECKOUT / "configs" / "worked_example.yaml"
    run("sweep", example, "boost=10", "-o", output, "--force")
    with h5py.File(output) as held:
        run("sweep", example, "boost=90", "-o", output, "--force")
        assert held["boost"][()] == 10 and not held["feasible"][()].any()
    assert float(load(output).boost) == 90
