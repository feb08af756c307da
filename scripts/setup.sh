#!/bin/sh
# Installs the system packages that a job needs and that are missing, on Debian and Ubuntu.
# Elsewhere it names them. Usage: setup.sh JOB..., from build, python, test, lint, clang, cluster,
# mingw and wheels.
set -eu

CC=${CC:-cc}
PYTHON=${PYTHON:-python3}
MINGW=${MINGW:-x86_64-w64-mingw32-gcc-win32}
missing='' brew='' dnf='' conda=''

has() { command -v "$1" >/dev/null 2>&1; }
compiles() { echo "$1 int main(void) { return 0; }" | tr @ '\n' | $2 -x c - -o /dev/null >/dev/null 2>&1; }
has_header() { compiles "#include <$1>@" "$CC ${CPPFLAGS:-}"; }
has_library() { pkg-config --exists "$1" 2>/dev/null; }

# need APT BREW DNF CONDA CHECK...
need() {
    apt_name=$1 brew_name=$2 dnf_name=$3 conda_name=$4
    shift 4
    if ! "$@" >/dev/null 2>&1; then
        missing="$missing $apt_name" brew="$brew $brew_name" dnf="$dnf $dnf_name" conda="$conda $conda_name"
    fi
}

for job in "$@"; do
    case $job in
    build)
        need build-essential gcc gcc c-compiler has_header stdio.h
        case $CC in *clang*) need libomp-dev libomp libomp-devel llvm-openmp compiles '' "$CC -fopenmp" ;; esac
        need pkg-config pkgconf pkgconf-pkg-config pkg-config has pkg-config
        need libhdf5-dev hdf5 hdf5-devel hdf5 has_library hdf5
        need libyaml-dev libyaml libyaml-devel yaml has_header yaml.h
        need libisal-dev isa-l isa-l-devel isa-l has_header isa-l/igzip_lib.h
        need libcsv-dev libcsv libcsv-devel '' has_header csv.h
        ;;
    python) need python3-venv python python3 python "$PYTHON" -c 'import ensurepip' ;;
    test)
        need libcmocka-dev cmocka libcmocka-devel cmocka has_library cmocka
        need netcdf-bin netcdf netcdf libnetcdf has ncdump
        need git git git git has git
        ;;
    lint)
        need clang-format clang-format clang-tools-extra clang-format has clang-format
        need clang-tidy llvm clang-tools-extra clang-tools has clang-tidy
        ;;
    clang)
        need clang llvm clang clang has clang
        need libomp-dev libomp libomp-devel llvm-openmp compiles '' 'clang -fopenmp'
        need libclang-rt-dev llvm compiler-rt compiler-rt compiles '' 'clang -fsanitize=thread'
        ;;
    cluster)
        need openmpi-bin open-mpi openmpi openmpi has mpirun
        need 'slurmctld slurmd slurm-client munge' '' 'slurm-slurmctld slurm-slurmd munge' '' \
            test -x /usr/sbin/slurmctld -a -x /usr/sbin/slurmd -a -x /usr/sbin/munged
        ;;
    mingw) need gcc-mingw-w64-x86-64-win32 mingw-w64 mingw64-gcc '' has "$MINGW" ;;
    wheels)
        if ! has apt-get || ! has micromamba; then
            echo "Wheels are built on Debian 12, and need micromamba on the path for conda-forge's" \
                "old glibc and its Python for Windows. Install that one thing, then try again." >&2
            exit 1
        fi
        need cmake '' '' '' has cmake
        need nasm '' '' '' has nasm
        need dpkg-dev '' '' '' has dpkg-source
        need 'wine wine64' '' '' '' wine --version
        need llvm '' '' '' has llvm-dlltool
        need bubblewrap '' '' '' has bwrap
        ;;
    *) echo "setup.sh: unknown job $job" >&2 && exit 2 ;;
    esac
done

[ -n "$missing" ] || exit 0
if ! has apt-get; then
    cat >&2 <<TEXT
Some packages are missing. Install them with one of these, then try again:
  brew install$brew
  sudo dnf install$dnf
  conda install -c conda-forge$conda  (libcsv comes from your system)
TEXT
    exit 1
fi
echo "Installing with apt-get:$missing"
sudo=''
[ "$(id -u)" = 0 ] || sudo=sudo
$sudo apt-get update -qq
# shellcheck disable=SC2086 # a list of names
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
