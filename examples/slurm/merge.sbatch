#!/bin/sh
#SBATCH --job-name=harbor-merge
#SBATCH --output=harbor-merge-%j.log
#SBATCH --time=30
exec harbor job merge "$1"
