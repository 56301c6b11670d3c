#!/usr/bin/env bash
# One campaign as a Slurm array, with a shard for each task:
#
#   sbatch --wait --array=1-64 campaign.sbatch DIR [cairn-fault run's options]
#   cairn-fault merge DIR/shard-* -o DIR/all
#
# DIR and cairn-fault must be in reach of every node. A task that is requeued, or submitted again,
# resumes. To submit only some again, set CAIRN_SHARDS to the first array's size.
#SBATCH --job-name=cairn-fault
#SBATCH --requeue
set -euo pipefail

folder=${1:?give the folder for the shards}
shift
task=${SLURM_ARRAY_TASK_ID:?submit this with --array}

threads=${SLURM_CPUS_PER_TASK:-1}

status=0
cairn-fault run "$@" --threads $((threads < 256 ? threads : 256)) \
  --shard "$task/${CAIRN_SHARDS:-$SLURM_ARRAY_TASK_COUNT}" -o "$folder/shard-$task" || status=$?
# A bypass or a steered run is a result, which merge reports. It is no failure of the task.
exit $((status == 1 ? 0 : status))
