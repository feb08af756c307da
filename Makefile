# make           build/rlreach and the libraries    make lint          formatters and linters
# make demo      a whole-field sweep, and pictures  make bench         speed, beside the peers
# make test      the tests, sanitizers included     make validate      accuracy, against RocketSim
# make install   into $(DESTDIR)$(PREFIX)           make fuzz          both readers, under ASan
# make wheels    for Linux and Windows, in dist/    make test-cluster  real mpirun and Slurm
#                                                   make test-windows  the tests, under Wine

BUILD ?= build
PREFIX ?= /usr/local
PYTHON ?= python3
CFLAGS ?= -O2 -g
MAKEFLAGS += --no-print-directory
JOBS := -j$(shell getconf _NPROCESSORS_ONLN)
MINGW := x86_64-w64-mingw32-gcc-win32
SETUP := MINGW=$(MINGW) CC='$(CC)' PYTHON='$(PYTHON)' CPPFLAGS='$(CPPFLAGS)' sh scripts/setup.sh
VENV := $(BUILD)/venv
VERSION := $(shell sed -n 's/^.define RLREACH_VERSION "\(.*\)"/\1/p' src/rlreach.h)

.PHONY: all install clean venv demo pictures test test-c test-sanitizers test-races test-python \
    test-cluster lint run-linters bench fuzz
.SECONDARY:
.DELETE_ON_ERROR:

# ---- The C build

# A source named NAME_SYSTEM.c is built only for that system. What else differs is set here.
TARGET := $(shell $(CC) -dumpmachine 2>/dev/null)
SYSTEMS := linux nonlinux posix windows
ifneq ($(findstring mingw,$(TARGET)),)
THIS_SYSTEM := windows nonlinux
EXE := .exe
SO := .dll
EXPORT := dllexport
# To GCC `printf` means Microsoft's dialect here, but we use MinGW's. Windows' stack is aligned to
# only 16 bytes, and GCC does not realign it for wider vectors.
SYSTEM_FLAGS := -D'format(style,...)=format(gnu_printf,__VA_ARGS__)' -Wa,-muse-unaligned-vector-move
# With the compiler's libraries inside ours, no other package's DLL of the same name can stand in.
SYSTEM_LINK := -static -Wl,--wrap=localeconv
SHARED = -shared -Wl,--output-def,$(@:.dll=.def)
else
EXE :=
SO := .so
EXPORT := visibility("default")
ifneq ($(findstring darwin,$(TARGET)),)
THIS_SYSTEM := posix nonlinux
SYSTEM_FLAGS := -include xlocale.h
SHARED = -dynamiclib -Wl,-install_name,@rpath/$(@F) -Wl,-rpath,@loader_path
else
THIS_SYSTEM := posix $(if $(findstring linux,$(TARGET)),linux,nonlinux)
SHARED = -shared -Wl,-soname,$(@F) -Wl,-rpath,'$$ORIGIN' -Wl,--no-undefined
endif
endif

PRODUCTS := $(BUILD)/rlreach$(EXE) $(BUILD)/librlreach$(SO) $(BUILD)/librlreach_hdf5$(SO)
all: $(PRODUCTS)

# Without fused multiply-adds, every instruction set gives the same bits.
HDF5_FLAGS := $(shell pkg-config --cflags hdf5 2>/dev/null | sed 's/-I/-isystem /g')
DIALECT := -std=c11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -Isrc -fopenmp -ffp-contract=off \
    -fno-math-errno -fno-trapping-math $(HDF5_FLAGS)
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wno-missing-field-initializers
WARNINGS += $(if $(findstring clang,$(shell $(CC) --version 2>/dev/null)),-Wno-pass-failed) # sanitizers stop simd
COMPILE = $(CC) $(DIALECT) $(SYSTEM_FLAGS) $(WARNINGS) -fPIC -fvisibility=hidden \
    -DRLREACH_API='__attribute__(($(EXPORT)))' -MMD -MP $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) -fopenmp $(SYSTEM_LINK) $(CFLAGS) $(LDFLAGS)
CORE_LIBS := -lyaml -lcsv -lm
HDF5_LIBS = $(shell pkg-config --libs-only-L hdf5) -lhdf5_hl -lhdf5 -lisal

ISAS := baseline $(if $(findstring x86_64,$(TARGET)),avx2 avx512)
FLAGS_avx2 := -mavx2
FLAGS_avx512 := -mavx512f -mavx512bw -mavx512dq -mavx512vl -mprefer-vector-width=512
KERNEL_FLAGS ?= -O3

for_this_system = $(filter-out $(foreach other,$(filter-out $(THIS_SYSTEM),$(SYSTEMS)),%_$(other).c),$(1))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(call for_this_system,$(1)))
KERNEL_SOURCES := $(wildcard src/model/*.c src/model/*/*.c) src/kernels/loops.c
CORE_SOURCES := $(foreach folder,base kernels config table plan run,$(wildcard src/$(folder)/*.c))
CORE := $(call objects,$(filter-out $(KERNEL_SOURCES),$(CORE_SOURCES))) \
    $(foreach isa,$(ISAS),$(patsubst %.c,$(BUILD)/obj/%.$(isa).o,$(KERNEL_SOURCES)))
HDF5 := $(call objects,$(wildcard src/hdf5/*.c))
CLI := $(call objects,$(wildcard src/cli/*.c))

$(BUILD)/obj/%.o: %.c Makefile
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(COMPILE) -c $< -o $@

define KERNEL_RULE
$(BUILD)/obj/%.$(1).o: %.c Makefile
	@mkdir -p $$(@D)
	@echo "  CC $$< ($(1))"
	@$$(COMPILE) $$(KERNEL_FLAGS) -DISA=$(1) $$(FLAGS_$(1)) -c $$< -o $$@
endef
$(foreach isa,$(ISAS),$(eval $(call KERNEL_RULE,$(isa))))

$(BUILD)/rlreach$(EXE): $(CLI) $(HDF5) $(CORE)
	@$(LINK) $^ $(HDF5_LIBS) $(CORE_LIBS) -o $@

$(BUILD)/librlreach$(SO): $(CORE)
	@$(LINK) $(SHARED) $^ $(CORE_LIBS) -o $@

# A library of its own, so that a program which writes no file loads no HDF5.
$(BUILD)/librlreach_hdf5$(SO): $(HDF5) $(call objects,$(wildcard src/base/*.c) src/run/totals.c) \
        $(BUILD)/librlreach$(SO)
	@$(LINK) $(SHARED) $^ $(HDF5_LIBS) -lm -o $@

install: all
	install -d '$(DESTDIR)$(PREFIX)/bin' '$(DESTDIR)$(PREFIX)/include' '$(DESTDIR)$(PREFIX)/lib/pkgconfig'
	install $(BUILD)/rlreach '$(DESTDIR)$(PREFIX)/bin'
	install $(BUILD)/librlreach.so $(BUILD)/librlreach_hdf5.so '$(DESTDIR)$(PREFIX)/lib'
	install -m 644 src/rlreach.h '$(DESTDIR)$(PREFIX)/include'
	sed 's|@PREFIX@|$(PREFIX)|; s|@VERSION@|$(VERSION)|' src/rlreach.pc.in \
	    > '$(DESTDIR)$(PREFIX)/lib/pkgconfig/rlreach.pc'

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)

# ---- Python

venv:
	@$(SETUP) build python
	@$(MAKE) $(JOBS) all
	@$(MAKE) $(VENV)/installed

$(VENV)/installed: pyproject.toml
	@echo "Installing the Python package and its tools into $(VENV)"
	@$(PYTHON) -m venv $(VENV)
	@$(VENV)/bin/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@

DEMO := $(BUILD)/demo
demo: venv
	@mkdir -p $(DEMO)
	$(BUILD)/rlreach sweep configs/field.yaml --force -o $(DEMO)/field.h5
	$(BUILD)/rlreach sweep configs/shot_speed.yaml --force -o $(DEMO)/shot_speed.h5
	$(BUILD)/rlreach plot $(DEMO)/field.h5 earliest speed=1400 target_z=800 --force -o $(DEMO)/earliest.png
	$(BUILD)/rlreach plot $(DEMO)/field.h5 cheapest speed=1400 target_x=0 --force -o $(DEMO)/cheapest.png
	$(BUILD)/rlreach plot $(DEMO)/shot_speed.h5 required_speed T=3 --force -o $(DEMO)/shot_speed.png
	@echo "The maps and their pictures are in $(DEMO)/"

pictures: venv
	$(VENV)/bin/python scripts/pictures.py

# ---- Tests

SUITES := $(patsubst %.c,$(BUILD)/%$(EXE),$(wildcard tests/*/test_*.c))
ifeq ($(shell uname),Darwin)
SUITES := $(filter-out %/test_allocation,$(SUITES))
endif
SUPPORT := $(call objects,$(wildcard tests/support/*.c))
$(BUILD)/obj/tests/%.o: DIALECT += -Itests

LINK_SUITE = $(LINK) $^ $(HDF5_LIBS) $(CORE_LIBS) -lcmocka $(SUITE_FLAGS) -o $@
$(BUILD)/tests/%$(EXE): $(BUILD)/obj/tests/%.o $(SUPPORT) $(HDF5) $(CORE)
	@mkdir -p $(@D)
	@$(LINK_SUITE)

# Only GNU linkers can wrap malloc. A first, partial link does so for our code and the parsers alone.
static_if_there = $(wildcard $(shell $(CC) -print-file-name=lib$(1).a))
$(BUILD)/obj/wrapped.o: $(BUILD)/obj/tests/run/test_allocation.o $(SUPPORT) $(HDF5) $(CORE)
	@$(CC) -r -nostdlib $^ $(call static_if_there,yaml) $(call static_if_there,csv) \
	    $(foreach name,malloc calloc realloc strdup free,-Xlinker --wrap=$(name)) -o $@

$(BUILD)/tests/run/test_allocation$(EXE): $(BUILD)/obj/wrapped.o
	@mkdir -p $(@D)
	@$(LINK_SUITE)

test-c: $(SUITES)
	@set -e; for suite in $^; do echo "== $$suite"; $(EMULATOR) $$suite; done

SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
test-sanitizers:
	@$(MAKE) $(JOBS) BUILD=$(BUILD)/sanitized CFLAGS='$(SANITIZE)' KERNEL_FLAGS= test-c

# Clang's OpenMP tells ThreadSanitizer of its barriers, through Archer. GCC's does not.
RACES := $(BUILD)/races
test-races:
	@$(MAKE) $(JOBS) BUILD=$(RACES) CC=clang CFLAGS='-O1 -g -Werror -fsanitize=thread' KERNEL_FLAGS= \
	    $(RACES)/rlreach $(RACES)/tests/run/test_engine
	@export TSAN_OPTIONS=ignore_noninstrumented_modules=1 \
	    OMP_TOOL_LIBRARIES="$$(clang -print-resource-dir)/../../libarcher.so"; \
	    set -ex; $(RACES)/tests/run/test_engine; \
	    $(RACES)/rlreach sweep configs/field.yaml speed=0 target_z=300,900 --threads 7 -fq -o $(RACES)/field.h5

test-python: venv
	$(VENV)/bin/pytest -q tests/python

test:
	@$(SETUP) build python test clang
	@$(MAKE) $(JOBS) all test-c
	@$(MAKE) test-sanitizers test-races test-python

test-cluster: venv
	@$(SETUP) cluster
	PYTHONPATH=tests/python $(VENV)/bin/pytest -q tests/cluster

FUZZ := $(BUILD)/fuzz
FUZZ_SECONDS ?= 60
$(BUILD)/tests/fuzz/%: LDFLAGS += -fsanitize=fuzzer
fuzz:
	@$(SETUP) build test clang
	@$(MAKE) $(JOBS) BUILD=$(FUZZ) CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' KERNEL_FLAGS= \
	    $(FUZZ)/tests/fuzz/fuzz_readers
	sh tests/fuzz/seed.sh $(FUZZ)/corpus
	$(FUZZ)/tests/fuzz/fuzz_readers -max_total_time=$(FUZZ_SECONDS) -max_len=2000 -timeout=20 \
	    -verbosity=0 -print_final_stats=1 -artifact_prefix=$(FUZZ)/ $(FUZZ)/corpus

C_FILES = $(shell find src tests scripts -name '*.[ch]')
lint: venv
	@$(SETUP) lint test clang mingw
	@$(MAKE) run-linters

# Apart, so that it sees the flags of the libraries that were just installed.
run-linters:
	@clang-format --dry-run --Werror $(C_FILES)
	@echo $(call for_this_system,$(filter %.c,$(C_FILES))) | tr ' ' '\n' | xargs -P $(JOBS:-j%=%) -I {} \
	    clang-tidy --quiet {} -- $(DIALECT) $(WARNINGS) -Itests -fno-caret-diagnostics
	@clang-tidy --quiet $(filter %_windows.c,$(C_FILES)) -- --target=x86_64-w64-mingw32 $(DIALECT) \
	    $(WARNINGS) -Itests -fno-caret-diagnostics
	$(VENV)/bin/ruff check
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/mypy

RECORD_TO = $(or $(RECORDS),$(BUILD)/records)
.PHONY: record ideal-cases validate fit-flown fit-game fit-reach
record: venv
	@PYTHONPATH=scripts $(VENV)/bin/python -m record '$(RECORD_TO)' \
	    $(if $(SEED),--seed '$(SEED)') $(if $(SIZE),--size '$(SIZE)') $(if $(ONLY),--only $(ONLY))

ideal-cases: $(BUILD)/tests/tools/ideal_cases
	@mkdir -p '$(RECORD_TO)'
	$< > $(BUILD)/ideal_cases.part && mv $(BUILD)/ideal_cases.part '$(RECORD_TO)/ideal_cases.csv'

validate fit-game: export RLREACH_RECORDS = $(RECORDS)
validate: export RLREACH_ROLLOUTS = $(ROLLOUTS)
validate: export RLREACH_BALL_FLIGHTS = $(BALL_FLIGHTS)
validate: export RLREACH_TOUCHES = $(TOUCHES)
validate: venv
	@PYTHONPATH=scripts $(VENV)/bin/python -m validate $(ONLY)

fit-flown fit-game fit-reach: fit-%: venv
	@$(VENV)/bin/pip install --quiet --disable-pip-version-check --editable '.[fit]'
	@$(MAKE) $(JOBS) BUILD=$(BUILD)/fit CPPFLAGS='$(CPPFLAGS) -DRLREACH_FITTING' $(BUILD)/fit/librlreach.so
	@PYTHONPATH=scripts $(VENV)/bin/python -m fit.$* $(BUILD)/fit $(ONLY)
	@$(SETUP) lint
	@clang-format -i src/model/game/fitted.h src/model/flown/fitted_pilots.h

$(BUILD)/tests/bench/%: $(BUILD)/obj/tests/bench/%.o $(CORE)
	@mkdir -p $(@D)
	@$(LINK) $^ $(CORE_LIBS) -o $@

bench: venv
	@$(VENV)/bin/pip install --quiet --disable-pip-version-check --editable '.[bench]'
	@set -e; for bench in tests/bench/bench_*.py; do $(VENV)/bin/python $$bench; echo; done

# ---- Wheels. All that they need is kept under $(WHEELS), so a second run is quick.

.PHONY: native wheels wheel-tools wheel-linux wheel-windows windows-core compile-portable \
    test-wheel test-windows
WHEELS := $(abspath $(BUILD))/wheels
DIST ?= dist
CONDA := micromamba create --quiet --yes --override-channels --channel conda-forge
PIP := $(VENV)/bin/pip install --quiet --disable-pip-version-check

# What goes into a wheel's rlreach/native.
native: $(PRODUCTS)
	@rm -rf $(BUILD)/native && mkdir $(BUILD)/native
	@cp -r $^ $(NATIVE_EXTRAS) $(BUILD)/native

# With no Mono or Gecko, Wine asks to download neither. NumPy needs Microsoft's own C runtime.
WINE_SETTINGS := WINEPREFIX=$(WHEELS)/wine WINEDEBUG=-all LC_ALL=C.UTF-8 DISPLAY= \
    WINEDLLOVERRIDES='ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe='
$(WHEELS)/wine/ready:
	@mkdir -p $(@D)
	$(WINE_SETTINGS) wine winecfg -v win10
	@touch $@

GLIBC := $(WHEELS)/glibc-2.17
SYSROOT := $(GLIBC)/x86_64-conda-linux-gnu/sysroot
$(SYSROOT):
	$(CONDA) --prefix $(GLIBC) sysroot_linux-64=2.17 libgomp
	ln -sf libgomp.so $(GLIBC)/lib/libgomp.so.1

CC_linux := gcc --sysroot=$(SYSROOT) -B$(SYSROOT)/usr/lib64 -L$(SYSROOT)/lib64 -L$(SYSROOT)/usr/lib64
CC_windows := $(MINGW)
LIBRARIES_linux := -L$(GLIBC)/lib -Wl,--exclude-libs,ALL
LIBRARIES_windows := -Wl,--no-insert-timestamp
HDF5_NEEDS_linux := -ldl
EXTRAS_windows := lib/libcsv-3.dll

# Each takes `linux` or `windows`, and is followed by the targets to make for that system.
needs = $(WHEELS)/$(1)/dependencies
make_needs = $(WINE_SETTINGS) $(MAKE) -s $(JOBS) -f scripts/wheels/dependencies.mk SYSTEM=$(1) \
    CC='$(CC_$(1))' HOME_FOLDER=$(WHEELS)
make_for = $(WINE_SETTINGS) $(MAKE) $(JOBS) BUILD=$(WHEELS)/$(1) CC='$(CC_$(1))' CFLAGS=-O2 \
    CPPFLAGS='-isystem $(needs)/include -DYAML_DECLARE_STATIC' HDF5_FLAGS= \
    LDFLAGS='-s -Wl,--gc-sections -L$(needs)/lib $(LIBRARIES_$(1))' \
    HDF5_LIBS='-lhdf5_hl -lhdf5 -lisal -lz $(HDF5_NEEDS_$(1))' \
    NATIVE_EXTRAS='$(addprefix $(needs)/,notices $(EXTRAS_$(1)))'
pack = RLREACH_WHEEL_NATIVE=$(WHEELS)/$(1)/native RLREACH_WHEEL_PLATFORM=$(2) \
    $(VENV)/bin/hatchling build --target wheel --directory
LINUX_WHEEL := $(DIST)/rlreach-$(VERSION)-py3-none-manylinux2014_x86_64.manylinux_2_17_x86_64.whl
WINDOWS_WHEEL := $(DIST)/rlreach-$(VERSION)-py3-none-win_amd64.whl
WINDOWS_KIT := rlreach-$(VERSION)-windows-x64

wheels:
	@$(MAKE) wheel-linux
	@$(MAKE) wheel-windows
	@ls -l $(DIST)

wheel-tools: venv
	@$(SETUP) wheels mingw

wheel-linux: wheel-tools
	@$(PIP) --editable '.[wheels]'
	@$(MAKE) -s $(SYSROOT)
	@$(call make_needs,linux) libraries
	@$(call make_for,linux) native
	@$(call pack,linux,linux_x86_64) $(WHEELS)/linux
	PATH="$(abspath $(VENV))/bin:$$PATH" LD_LIBRARY_PATH=$(GLIBC)/lib:$(call needs,linux)/lib \
	    auditwheel repair --plat manylinux2014_x86_64 --only-plat --strip --wheel-dir $(DIST) \
	    $(WHEELS)/linux/rlreach-$(VERSION)-*.whl

# LLVM writes import libraries in Microsoft's format, which MinGW reads too.
wheel-windows: KIT = $(WHEELS)/windows/$(WINDOWS_KIT)
wheel-windows: wheel-tools
	@$(MAKE) -s $(WHEELS)/wine/ready
	@$(call make_needs,windows) libraries
	@$(call make_for,windows) native
	@$(call pack,windows,win_amd64) $(DIST)
	@rm -rf $(KIT) && mkdir -p $(KIT)/include $(KIT)/lib
	@cp -r $(WHEELS)/windows/native $(KIT)/bin && mv $(KIT)/bin/notices $(KIT)
	@cp src/rlreach.h $(KIT)/include
	@set -e; for name in rlreach rlreach_hdf5; do llvm-dlltool -m i386:x86-64 -D lib$$name.dll \
	    -d $(WHEELS)/windows/lib$$name.def -l $(KIT)/lib/$$name.lib; done
	$(PYTHON) -m zipfile --create $(DIST)/$(WINDOWS_KIT).zip $(KIT)

# A quick check, which needs none of Windows' libraries: it compiles all that includes no HDF5.
windows-core:
	@$(SETUP) build test mingw
	@mkdir -p $(BUILD)/windows-core/include
	@ln -sf /usr/include/yaml.h /usr/include/csv.h /usr/include/cmocka.h $(BUILD)/windows-core/include
	@$(MAKE) $(JOBS) BUILD=$(BUILD)/windows-core CC=$(MINGW) CFLAGS='-O0 -Werror' KERNEL_FLAGS= \
	    ISAS=baseline HDF5_FLAGS= CPPFLAGS='-isystem $(BUILD)/windows-core/include' compile-portable

compile-portable: $(CORE) $(CLI) $(SUPPORT) \
    $(call objects,$(wildcard src/hdf5/file_system_*.c) $(shell grep -sL '<hdf5\|<isa-l' tests/*/test_*.c))

$(WHEELS)/linux-values.json: $(PRODUCTS) tests/wheels/values.py
	$(VENV)/bin/python tests/wheels/values.py $@

# The newest for which h5py has a wheel.
NEWEST_PYTHON ?= python=3.14
test-wheel: wheel-linux
	@$(MAKE) -s $(WHEELS)/linux-values.json
	@set -e; for python in python=3.10 '$(NEWEST_PYTHON)'; do \
	    CONDA='$(CONDA)' sh tests/wheels/in_bare_linux.sh "$$python" $(LINUX_WHEEL) $(WHEELS); done

# From 3.12 on, Python calls functions that Wine 8 lacks.
WINDOWS_PYTHON := $(WHEELS)/windows/python
$(WINDOWS_PYTHON)/ready:
	rm -rf $(@D)
	$(CONDA) --prefix $(@D) --platform win-64 python=3.11
	$(PIP) --platform win_amd64 --python-version 3.11 --only-binary :all: --no-compile \
	    --target $(@D)/Lib/site-packages $(WINDOWS_WHEEL) $(WINDOWS_TEST_TOOLS)
	$(PIP) --no-deps --target $(@D)/Lib/site-packages rlgym-api # It is pure Python, with no wheel.
	$(MINGW) -shared tests/wheels/process_prng_windows.c -lbcrypt -o $(@D)/bcryptprimitives.dll
	echo 'Z:$(CURDIR)/scripts' > $(@D)/Lib/site-packages/validate.pth
	@touch $@

# pip would leave out colorama and tzdata, since it takes their conditions from this system.
WINDOWS_TEST_TOOLS := pip pytest scipy rocketsim rlbot_flatbuffers colorama tzdata
# Under Wine, Python does not start with a Unix file as a standard stream, so it gets pipes.
UNDER_WINE := $(WINE_SETTINGS) WINEPATH='$(WINDOWS_PYTHON);$(WINDOWS_PYTHON)/Library/bin' \
    bash -o pipefail -c ': | wine "$$@" 2>&1 | cat' - $(WINDOWS_PYTHON)/python.exe
WINDOWS_TESTS ?= tests/python tests/wheels

# The C suites get 1 MiB of stack, the least that a host's thread has by default.
test-windows: wheel-windows
	@$(call make_needs,windows) cmocka
	@$(call make_for,windows) EMULATOR='WINEPATH=$(WHEELS)/windows/native wine' \
	    SUITE_FLAGS=-Wl,--stack,1048576 test-c
	@$(WINE_SETTINGS) sh tests/wheels/with_windows_kit.sh $(DIST)/$(WINDOWS_KIT).zip $(MINGW)
	@$(MAKE) test-windows-python

.PHONY: test-windows-python
test-windows-python:
	@$(MAKE) -s $(WINDOWS_PYTHON)/ready $(WHEELS)/linux-values.json
	@PYTHONPATH=scripts $(VENV)/bin/python -c 'import record.simulator as s; s.fetch_meshes()'
	@$(UNDER_WINE) -m pip install --quiet --no-index --no-deps --force-reinstall \
	    --no-warn-script-location $(WINDOWS_WHEEL)
	RLREACH_LINUX_VALUES=$(WHEELS)/linux-values.json RLREACH_WHEEL=$(abspath $(WINDOWS_WHEEL)) \
	    $(UNDER_WINE) -m pytest -q -p no:cacheprovider $(WINDOWS_TESTS)
