#!/bin/bash
#SBATCH --job-name=gpu
#SBATCH --time=01:00:00
#SBATCH --gres=gpu:1
#SBATCH --cpus-per-task=4
#SBATCH --mem=2G

# Replace this line with your program.
nvidia-smi
