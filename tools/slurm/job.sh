#!/bin/sh
#SBATCH --job-name=throng
#SBATCH --array=1-8
#SBATCH --cpus-per-task=16
#SBATCH --mem=8G
#SBATCH --time=00:30:00

part=part$SLURM_ARRAY_TASK_ID
[ -f "$part.state" ] && set -- --resume "$part.state"
exec throng run scene.toml \
  --shard "$SLURM_ARRAY_TASK_ID/8" --workers "$SLURM_CPUS_PER_TASK" \
  --save "$part.state" --save-every 3000 "$@" \
  --every 3000 --publish -o "$part.#####.ply"
