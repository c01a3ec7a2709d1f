#!/bin/bash
#SBATCH --job-name=mpi
#SBATCH --time=01:00:00
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=4
#SBATCH --mem-per-cpu=500M

# srun starts one copy per task. Replace hostname with your program.
srun hostname
