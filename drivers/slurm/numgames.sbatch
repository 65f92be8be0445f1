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
nodes=$SLURM_JOB_NUM_NODES
tasks=${SLURM_NTASKS:-$((nodes * ${SLURM_NTASKS_PER_NODE:-1}))}
# Unless told otherwise, the tasks share all the CPUs of the smallest node, from a list like 72(x2),36.
smallest=$(tr , '\n' <<<"${SLURM_JOB_CPUS_PER_NODE:-${SLURM_CPUS_ON_NODE:-1}}" | cut -d'(' -f1 | sort -n | head -1)
cpus=${SLURM_CPUS_PER_TASK:-$((smallest / ((tasks + nodes - 1) / nodes)))}
# srun does not inherit --cpus-per-task, and given no count it may start a task for each CPU.
step=(srun --ntasks="$tasks" --cpus-per-task="$((cpus > 0 ? cpus : 1))")
if [ "$tasks" -gt 1 ]; then
    "${step[@]}" --mpi="${NUMGAMES_MPI:-pmix}" --kill-on-bad-exit numgames-mpi "$@"
else
    "${step[@]}" numgames "$@"
fi
code=$?
if [ "$code" = 75 ] && [ "${SLURM_RESTART_COUNT:-0}" -lt "${NUMGAMES_REQUEUES:-100}" ]; then
    scontrol requeue "$SLURM_JOB_ID"
fi
exit "$code"
