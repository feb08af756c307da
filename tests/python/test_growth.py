"""Builds a copy of the program with more in its tables, to show that nothing else must change.

It gains 50 inputs, a map, a reason and a shot. Only the two tables and one file of stages differ.
"""

import json
import os
import re
import shutil
import subprocess

import pytest

from program import CHECKOUT, load

INPUTS = [f"a_rather_long_name_for_input_{number}" for number in range(50)]
FIELDS = ", ".join(f"F_EXTRA_{number}" for number in range(len(INPUTS)))
ROWS = "".join(
    f'INPUT(F_EXTRA_{number}, {name}, "1", "extra", DEFAULT({number}), RANGE(0, 99, ""))\n'
    for number, name in enumerate(INPUTS)
)
MAP_ROW = 'MAP(F_TOTAL, total, RLREACH_FLOAT, "1", "sum of the extras")\n'
STAGES = f"""
static void total(const Batch *batch) {{
    static const FieldId fields[] = {{{FIELDS}}};
    EACH_VECTOR (cells, batch) {{
        wide sum = splat(0);
        for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
            sum += get(cells, fields[i]);
        put(cells, F_TOTAL, sum);
    }}
}}

static void veto(const Batch *batch) {{
    EACH_VECTOR (cells, batch)
        put_verdict(cells, get(cells, F_REASON) + reason_if(get(cells, F_T) > 2, REASON_VETO));
}}
"""
ENTRIES = f"""
    {{total, 0, {{{FIELDS}}}, {{F_TOTAL}}}},
    {{veto, 0, {{F_REASON, F_T}}, {{F_REASON, F_FEASIBLE}}}},
"""
CODES = (CHECKOUT / "src/model/core/codes.h").read_text()
VETO_BIT = len(re.findall(r"ROW\(REASON_", CODES))
NEW_SHOT = len(re.findall(r"ROW\(SHOT_", CODES))
CASE = ["car_z=300", "pitch_deg=90", "target_z=500"]


def insert_before(path, mark, text):
    before, found, after = path.read_text().partition(mark)
    assert found
    path.write_text(before + text + found + after)


@pytest.fixture(scope="module")
def grown(tmp_path_factory):
    """Runs the grown program, in a folder of its own."""
    folder = tmp_path_factory.mktemp("grown")
    shutil.copytree(CHECKOUT / "src", folder / "src")
    shutil.copy(CHECKOUT / "Makefile", folder)
    fields, codes = folder / "src/model/core/fields.def", folder / "src/model/core/codes.h"
    insert_before(fields, "INPUT(F_CAR_X,", MAP_ROW)
    insert_before(fields, "SHARED_XYZ(F_NOSE_)", ROWS)
    insert_before(codes, "ROW(REASON_TIME,", f'ROW(REASON_VETO, {VETO_BIT}, "veto", "it is late") ')
    insert_before(codes, "ROW(SHOT_NONE,", f'ROW(SHOT_NEW, {NEW_SHOT}, "new") ')
    insert_before(folder / "src/model/ideal/ideal.c", "static const Stage stages", STAGES)
    insert_before(folder / "src/model/ideal/ideal.c", "};\nconst StageList", ENTRIES)

    # To stay quick, one unoptimised instruction set stands in for all.
    aliases = " ".join(f"-Wl,--defsym=kernels_{isa}=kernels_baseline" for isa in ("avx2", "avx512"))
    settings = ["ISAS=baseline", "CFLAGS=-O0 -Werror", "KERNEL_FLAGS=", f"LDFLAGS={aliases}"]
    build = ["make", "--silent", f"-j{os.cpu_count()}", "BUILD=build", *settings, "build/rlreach"]
    subprocess.run(build, cwd=folder, check=True)

    def run(*words, status=0):
        done = subprocess.run([folder / "build/rlreach", *words], capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture
def config(tmp_path):
    (tmp_path / "config.yaml").write_text("model: ideal\nT: [1.5, 2.5]\n")
    return tmp_path / "config.yaml"


def test_a_new_map_has_its_own_values_and_moves_no_other(grown):
    answer = json.loads(
        grown("solve", "model=ideal", *CASE, "T=1.5", "target_x=11", "--json").stdout
    )["ideal"]
    assert answer["total"] == sum(range(len(INPUTS)))
    assert (answer["contact_x"], answer["contact_z"]) == (11, 500)


def test_the_last_of_many_inputs_is_an_axis_like_any_other(grown, config):
    output = config.with_suffix(".h5")
    grown("sweep", config, *CASE, f"{INPUTS[-1]}=49,50", "maps=total", "-o", output)
    total = load(output)["total"]
    assert total.dims == (INPUTS[-1],)
    assert total.values.tolist() == [1225, 1226]
    assert set(INPUTS[:-1]) <= set(total.encoding["coordinates"].split())
    assert INPUTS[-1] in grown("help", "dependencies").stdout


@pytest.mark.parametrize("compression", ["deflate", "none"])
def test_a_new_reason_widens_its_map(grown, config, compression):
    output = config.with_suffix(".h5")
    done = grown("sweep", config, *CASE, "maps=reason", f"compression={compression}", "-o", output)
    reason = load(output)["reason"]
    assert reason.dtype == reason.attrs["flag_masks"].dtype == "uint16"
    assert reason.values.tolist() == [0, 1 << VETO_BIT]
    assert reason.attrs["flag_masks"][-1] == 1 << VETO_BIT
    assert reason.attrs["flag_meanings"].endswith(" veto")
    assert "50% veto: it is late" in done.stdout
    assert "it is late (veto)" in grown("solve", "model=ideal", *CASE, "T=2.5").stdout


def test_a_new_shot_is_labelled(grown, config):
    output = config.with_suffix(".h5")
    grown("sweep", config, *CASE, "model=game", "maps=shot", "-o", output)
    shot = load(output)["shot"]
    assert shot.attrs["flag_values"].tolist() == list(range(NEW_SHOT + 1))
    assert shot.attrs["flag_meanings"].endswith(" new")


def test_32_axes_work_and_one_more_is_refused(grown, config):
    output = config.with_suffix(".h5")
    axes = [f"{name}=[1]" for name in INPUTS]
    summary = f"summaries={{ways: {{count: feasible, over: [{', '.join(INPUTS[:31])}]}}}}"
    grown("sweep", config, *CASE, *axes[:31], summary, "-o", output)
    ways = load(output)["ways"]
    assert ways.values.tolist() == [1, 0]
    assert ways.attrs["long_name"].endswith(INPUTS[30])
    refused = grown("sweep", config, *CASE, *axes[:32], "--dry-run", "-o", output, status=2)
    assert "one axis too many: the limit is 32" in refused.stderr
