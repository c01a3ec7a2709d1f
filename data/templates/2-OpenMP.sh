#!/bin/bash
#SBATCH --job-name=openmp
#SBATCH --time=01:00:00
#SBATCH --cpus-per-task=4
#SBATCH --mem=2G

export OMP_NUM_THREADS=$SLURM_CPUS_PER_TASK

# Replace this line with your program.
echo "$OMP_NUM_THREADS threads on $SLURMD_NODENAME"
