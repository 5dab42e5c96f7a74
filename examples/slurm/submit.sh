#!/bin/sh
# Runs one Harbor job as a Slurm array, and merges the shards when all have ended.
#   submit.sh JOB_NAME SHARDS [flags of `harbor run`…]
# sbatch reads SBATCH_PARTITION, SBATCH_ACCOUNT, SBATCH_TIMELIMIT and the like from the environment.
set -eu
here=$(dirname "$0")
name=$1 shards=$2
shift 2

# Here there is a network. The nodes then find the tasks, images and packs under HARBOR_HOME.
if [ -e "jobs/$name/lock.json" ]; then
  harbor job prefetch "jobs/$name"
else
  harbor job prefetch --job-name "$name" "$@"
fi

array=$(sbatch --parsable --array="1-$shards" "$here/shard.sbatch" "$shards" --job-name "$name" "$@")
# afterany, so that what did finish is scored even if a shard failed.
sbatch --dependency="afterany:${array%%;*}" "$here/merge.sbatch" "jobs/$name"
