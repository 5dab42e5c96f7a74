#!/bin/sh
#SBATCH --job-name=harbor-shard
#SBATCH --output=harbor-shard-%A-%a.log
#SBATCH --cpus-per-task=2
#SBATCH --requeue
# One shard. If Slurm runs it again, as after pre-emption, it goes on from where it was.
shards=$1
shift
exec harbor run "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards"
