#!/bin/bash
#SBATCH --job-name=single
#SBATCH --time=00:10:00
#SBATCH --mem=1G

# Replace this line with your program.
echo "Job $SLURM_JOB_ID runs on $SLURMD_NODENAME"
