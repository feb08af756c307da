#!/bin/bash
# Submits a sweep as a Slurm job array, and a merge that waits for it.
# Run it again after a failure: the parts that are done are skipped. With --array=1,3,5 first, it
# submits only those tasks.
set -euo pipefail

RLREACH=${RLREACH:-rlreach}

# The jobs run this same script, so that names and values reach them as arguments, unparsed.
case ${1:-} in
--sweep-job)
    # The number of parts is given, since the job's variables may be those of a few tasks only, or
    # of the srun or mpirun that this script was started from.
    parts=$2 output=$3
    shift 3
    printf -v part '%s.part-%0*d-of-%d.h5' "${output%.h5}" "${#parts}" "$SLURM_ARRAY_TASK_ID" "$parts"
    exec "$RLREACH" sweep --shard "$SLURM_ARRAY_TASK_ID/$parts" -o "$part" \
        --threads "${SLURM_CPUS_PER_TASK:-1}" "$@"
    ;;
--merge-job)
    exec "$RLREACH" merge -o "$3" -- "${3%.h5}".part-*-of-"$2".h5
    ;;
esac

tasks=''
if [[ ${1:-} == --array=* ]]; then
    tasks=${1#--array=}
    shift
fi
if (($# < 3)) || [[ ! $1 =~ ^[1-9][0-9]*$ || $2 != *.h5 ]]; then
    echo "Usage: [CPUS=n] [RLREACH=program] $0 [--array=TASKS] PARTS OUTPUT.h5 CONFIG [name=value ...]" >&2
    exit 2
fi
parts=$1 output=$2
shift 2
if [[ -e $output ]]; then
    echo "$output exists already, and is kept" >&2
    exit 2
fi
"$RLREACH" sweep --dry-run "$@" # a mistake should not wait in the queue

export RLREACH
sweep=$(sbatch --parsable --export=ALL --job-name=rlreach --array="${tasks:-1-$parts}" \
    --cpus-per-task="${CPUS:-1}" "$0" --sweep-job "$parts" "$output" "$@")
sweep=${sweep%%;*} # a cluster's name may follow
merge=$(sbatch --parsable --export=ALL --job-name=rlreach-merge --dependency="afterok:$sweep" \
    --kill-on-invalid-dep=yes "$0" --merge-job "$parts" "$output")
echo "Job $sweep sweeps $parts parts, and job ${merge%%;*} merges them into $output"
