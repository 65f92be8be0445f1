#!/usr/bin/env bash
# Proves a range of Taxman boards. Task i takes SIZE boards from FIRST + i * SIZE, in FOLDER/task-i.
#   sbatch --array=0-9 taxman-array.sbatch FOLDER FIRST LAST SIZE [NUMGAMES_OPTION...]
# taxman-merge then joins the pieces.
#SBATCH --job-name=taxman
#SBATCH --signal=USR1@120
#SBATCH --requeue
#SBATCH --open-mode=append
set -uo pipefail

whole='^[1-9][0-9]*$'
if [[ -z ${SLURM_ARRAY_TASK_ID:-} || $# -lt 4 || ! $2 =~ $whole || ! $3 =~ $whole || ! $4 =~ $whole ]]; then
    echo "Usage: sbatch --array=0-K taxman-array.sbatch FOLDER FIRST LAST SIZE, in plain digits" >&2
    exit 2
fi
folder=$1/task-$SLURM_ARRAY_TASK_ID
first=$(($2 + SLURM_ARRAY_TASK_ID * $4))
last=$((first + $4 - 1 < $3 ? first + $4 - 1 : $3))
shift 4
[ "$first" -le "$last" ] || exit 0
mkdir -p -- "$folder" || exit 1
srun --nodes=1 --ntasks=1 --cpus-per-task="${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}" \
    numgames taxman solve "$first..$last" --format bfile --checkpoint "$folder/checkpoint" -o "$folder/scores.txt" "$@"
code=$?
if [ "$code" = 75 ] && [ "${SLURM_RESTART_COUNT:-0}" -lt "${NUMGAMES_REQUEUES:-100}" ]; then
    # The last task's SLURM_JOB_ID would requeue the whole array.
    scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
fi
exit "$code"
