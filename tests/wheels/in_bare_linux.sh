#!/bin/sh
# Installs the Linux wheel and tests it where there is only a Python, bash, and the glibc 2.28 and
# libstdc++ that NumPy's own wheels need. Usage: in_bare_linux.sh python=VERSION WHEEL FOLDER
set -eu
wheel=$(realpath "$2") home=$3/bare/$1
glibc=$home/x86_64-conda-linux-gnu/sysroot/lib64
[ -d "$home" ] || $CONDA --prefix "$home" "$1" pip bash libstdcxx sysroot_linux-64=2.28
pip="$home/bin/python -m pip install --quiet --root-user-action ignore --only-binary :all:"
$pip "$wheel" pytest
$pip --force-reinstall --no-deps "$wheel"
if ls "$home/bin" "$home/lib" "$glibc" | grep -E '^(g?cc|clang)$|^lib(hdf5|isal|yaml|csv)'; then
    echo "$home is not bare" >&2 && exit 1
fi

bare() {
    libraries=$1 && shift
    bwrap --ro-bind "$libraries" /lib64 --dev /dev --proc /proc --tmpfs /tmp --ro-bind "$PWD" "$PWD" \
        --ro-bind "$home" "$home" --ro-bind "$wheel" "$wheel" --ro-bind "$values" "$values" \
        --clearenv --setenv PATH "$home/bin" --setenv HOME /tmp --setenv RLREACH_WHEEL "$wheel" \
        --setenv LD_LIBRARY_PATH "$home/lib" --setenv RLREACH_LINUX_VALUES "$values" --chdir "$PWD" "$@"
}
values=$3/linux-values.json
bare "$glibc" python --version
bare "$glibc" python -m pytest -q -p no:cacheprovider \
    tests/wheels/test_wheel.py 'tests/python/test_examples.py::test_examples_run[README.md]'
# The wheel's own code needs no newer glibc than its tag says.
bare "$3/glibc-2.17/x86_64-conda-linux-gnu/sysroot/lib64" \
    "$home"/lib/python3.??/site-packages/rlreach/native/rlreach sweep configs/reach.yaml -o /tmp/reach.h5
