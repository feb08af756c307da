"""An installed wheel, on either system. `make test-wheel` and `make test-windows` run this."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import values

import rlreach
from rlreach.locations import NATIVE


def from_linux(kind):
    """What the checkout's own build gave."""
    return json.loads(Path(os.environ["RLREACH_LINUX_VALUES"]).read_text())[kind.__name__]


def test_it_is_the_wheel_that_runs():
    assert NATIVE.is_relative_to(Path(sys.prefix).resolve())
    assert Path(os.environ["RLREACH_WHEEL"]).stat().st_size < 8_000_000


@pytest.mark.parametrize("isa", ["baseline", "avx2", "avx512"])
def test_each_instruction_set_gives_linuxs_bits(isa, monkeypatch):
    monkeypatch.setenv("RLREACH_ISA", isa)
    try:
        rlreach.solve(model="ideal", target_z=500, T=2)
    except rlreach.InputError as lacking:
        pytest.skip(str(lacking))
    found = values.of_models()
    assert found == from_linux(values.of_models)
    assert {"flown orange reachable", "game none feasible", "play none 0"} <= found.keys()


def test_the_instruction_set_can_be_chosen_from_python(monkeypatch):
    monkeypatch.setenv("RLREACH_ISA", "abacus")
    with pytest.raises(rlreach.InputError, match="abacus"):
        rlreach.solve(model="ideal", target_z=500, T=2)


@pytest.mark.parametrize("kind", [values.of_configs, values.of_commands])
def test_sweeps_and_commands_give_linuxs_bits(kind):
    assert kind() == from_linux(kind)


def test_it_holds_the_notices_and_a_libcsv_that_can_be_replaced():
    noticed = {path.parent.name for path in NATIVE.glob("notices/*/*")}
    assert noticed == {"hdf5", "libcsv", "libisal", "libyaml", "runtime", "zlib"}
    assert [*NATIVE.glob("libcsv*.dll"), *NATIVE.parents[1].glob("rlreach.libs/libcsv*.so*")]


def test_a_bot_needs_numpy_alone():
    script = (
        "import sys\n"
        "sys.modules |= dict.fromkeys(sys.argv[1:])\n"
        "import rlreach\n"
        "assert rlreach.solve(model='game', target_z=500, T=2)['feasible']\n"
        "assert 0 < rlreach.intercept(model='flown', ball_x=1000, ball_z=300)['T'] < 6"
    )
    absent = "h5netcdf", "h5py", "matplotlib", "pandas", "tqdm", "xarray"
    subprocess.run([sys.executable, "-c", script, *absent], check=True)
