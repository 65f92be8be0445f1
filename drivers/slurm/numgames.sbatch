#!/usr/bin/env bash
# Runs one numgames command to its end, over as many time limits as that takes. For example:
#   sbatch --nodes=4 --cpus-per-task=64 --time=4:00:00 numgames.sbatch \
#       fs count 1e12 --checkpoint table -o count.txt
#SBATCH --job-name=numgames
#SBATCH --signal=USR1@120
#SBATCH --requeue
#SBATCH --open-mode=append
set -uo pipefail

if ! printf '%s\n' "$@" | grep -Eq '^--checkpoint(=|$)'; then
    echo "The command needs --checkpoint DIR, or it would start afresh after each requeue." >&2
    exit 2
fi
# srun does not inherit --cpus-per-task.
step=(srun --cpus-per-task="${SLURM_CPUS_PER_TASK:-1}")
if [ "${SLURM_NTASKS:-$SLURM_JOB_NUM_NODES}" -gt 1 ]; then
    "${step[@]}" --mpi="${NUMGAMES_MPI:-pmix}" --kill-on-bad-exit numgames-mpi "$@"
else
    "${step[@]}" numgames "$@"
fi
code=$?
if [ "$code" = 75 ] && [ "${SLURM_RESTART_COUNT:-0}" -lt "${NUMGAMES_REQUEUES:-100}" ]; then
    scontrol requeue "$SLURM_JOB_ID"
fi
exit "$code"
