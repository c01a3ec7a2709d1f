#!/bin/bash
#SBATCH --job-name=array
#SBATCH --time=00:10:00
#SBATCH --mem=1G
#SBATCH --array=1-10

# The script runs once per task. Replace this line with your program.
echo "Task $SLURM_ARRAY_TASK_ID of job $SLURM_ARRAY_JOB_ID"
