"""The C depends one way, between folders and between files. A .c and its .h count as one file."""

import graphlib
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import PurePosixPath

import pytest

from program import CHECKOUT
from rlreach.locations import NATIVE

COMMENT_OR_STRING = re.compile(r'//.*|"(?:\\.|[^"\\\n])*"')
INCLUDE = re.compile(r'^#include "(.+)"', re.MULTILINE)
EXPORTED = re.compile(r"^(?!static|INLINE|typedef)\w[\w *]*?(\w+)\)?\([^;{]*\) \{", re.MULTILINE)
LOCAL = re.compile(r"^(?:static|INLINE)[\w *]*?(\w+)\(", re.MULTILINE)
CALLED = re.compile(r"(?<![.>\w])(\w+)\(")
LOCALE_BOUND = re.compile(r"\b(v?(sn|s|as)printf|strto(d|f|ld)|atof|v?sscanf)\(")
EXACT_IN_LIBM = re.compile(
    "(ceil|copysign|fabs|floor|fmax|fmin|fmod|frexp|ldexp|nextafter|l*rint|l*round|sqrt|trunc)f?"
)

SOURCES = {
    PurePosixPath(path.relative_to(CHECKOUT / "src")): path.read_text()
    for path in (CHECKOUT / "src").rglob("*")
    if path.suffix in (".c", ".h", ".def")
}


def code_of(text):
    return COMMENT_OR_STRING.sub("", text).replace("PER_ISA(", "")


def uses(sources):
    """Pairs of files. A call counts like an include, since one header can declare for many."""
    programs = {path: code_of(text) for path, text in sources.items() if path.suffix == ".c"}
    homes = {name: path for path, code in programs.items() for name in EXPORTED.findall(code)}
    for path, text in sources.items():
        yield from ((path, PurePosixPath(name)) for name in INCLUDE.findall(text))
    for path, code in programs.items():
        called = set(CALLED.findall(code)) - set(LOCAL.findall(code))
        yield from ((path, homes[name]) for name in called & homes.keys())


def file_of(path):
    return path if path.suffix == ".def" else path.with_suffix("")


def folder_of(path):
    return path.parent


def top_folder_of(path):
    return path.parts[0]


def assert_one_way(sources, group_of):
    graph = defaultdict(set)
    for user, used in uses(sources):
        if group_of(user) != group_of(used):
            graph[str(group_of(user))].add(str(group_of(used)))
    graphlib.TopologicalSorter(graph).prepare()


@pytest.mark.parametrize("group_of", [file_of, folder_of, top_folder_of])
def test_nothing_depends_on_itself_through_another(group_of):
    assert_one_way(SOURCES, group_of)


@pytest.mark.parametrize(
    ("name", "line", "group_of"),
    [
        ("plan/tiles.c", '#include "plan/passes.h"', file_of),
        ("plan/tiles.c", "static void again(void) { plan_work(0, 0, 0); }", file_of),
        ("plan/axis_set.h", '#include "run/rows.h"', folder_of),
    ],
)
def test_a_planted_cycle_is_caught(name, line, group_of):
    path = PurePosixPath(name)
    with pytest.raises(graphlib.CycleError):
        assert_one_way(SOURCES | {path: f"{SOURCES[path]}{line}\n"}, group_of)


def test_the_library_converts_numbers_in_one_file():
    """Anywhere else, a conversion would follow the host program's locale."""
    converting = {
        str(path)
        for path, text in SOURCES.items()
        if top_folder_of(path) != "cli" and LOCALE_BOUND.search(code_of(text))
    }
    assert converting == {"base/c_locale_posix.c"}


def files_with(pattern):
    return {str(path) for path, text in SOURCES.items() if re.search(pattern, code_of(text))}


def test_only_a_files_name_says_which_system_it_is_for():
    assert files_with(r"_WIN32|_WIN64|__MINGW|_MSC_VER|__linux|__APPLE__|__unix") == set()
    # On Windows, these take only the letters of one code page.
    assert files_with(r"\b(fopen|open|l?stat|access|unlink|remove|rename|realpath)\(") == {
        "base/system_posix.c",
        "cli/process_posix.c",
        "hdf5/file_system_posix.c",
    }


def symbols(*arguments):
    listing = subprocess.check_output(["nm", "--format=just-symbols", *arguments], text=True)
    return {name.split("@")[0] for name in listing.split()}


@pytest.mark.skipif(sys.platform != "linux", reason="it reads glibc's symbols")
def test_values_take_from_libm_only_what_every_system_computes_alike():
    folders = "config", "kernels", "model", "plan", "run", "table"
    objects = [path for name in folders for path in (NATIVE / "obj/src" / name).rglob("*.o")]
    libm = subprocess.check_output(["cc", "-print-file-name=libm.so.6"], text=True).strip()
    used = symbols("--undefined-only", *objects) & symbols("--dynamic", "--defined-only", libm)
    assert used and [name for name in used if not EXACT_IN_LIBM.fullmatch(name)] == []
