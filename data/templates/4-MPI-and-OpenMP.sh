#!/bin/bash
#SBATCH --job-name=hybrid
#SBATCH --time=01:00:00
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=2
#SBATCH --cpus-per-task=2
#SBATCH --mem-per-cpu=500M

export OMP_NUM_THREADS=$SLURM_CPUS_PER_TASK

# srun starts one copy per task. Replace hostname with your program.
srun --cpus-per-task="$SLURM_CPUS_PER_TASK" hostname
