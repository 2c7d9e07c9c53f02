#!/usr/bin/env bash
# Counts one N on a Slurm cluster: an array job with a task for each shard, and then a merge.
#
#   slurm-count.sh N SHARDS FOLDER [sbatch options]
#   slurm-count.sh 25 100 q25 --cpus-per-task=16 --time=24:00:00
#
# Every node must see FOLDER, and the total ends up in FOLDER/result.json. A task that is requeued
# resumes its checkpoint, and so does running this again. To run only some shards, add the --array
# that the merge's log names. NQUEENS names the program, if it is not on the path.
set -euo pipefail

# Slurm runs a copy of this script for each task, and for the merge.
case ${1:-} in
--task)
    # With exec, the program gets Slurm's signals itself, and saves its work.
    exec "$2" "$3" --shard "auto/$4" --checkpoint 'shard-{shard}.ckpt' --progress always
    ;;
--merge)
    "$2" merge shard-*.ckpt --format json >result.partial
    exec mv result.partial result.json
    ;;
esac

if [[ $# -lt 3 || ! $1 =~ ^[0-9]+$ || ! $2 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 N SHARDS FOLDER [sbatch options]" >&2
    exit 2
fi
n=$1 shards=$2 folder=$3
shift 3
if ! program=$(command -v "${NQUEENS:-nqueens}"); then
    echo "$0: cannot find ${NQUEENS:-nqueens}: install it, or set NQUEENS" >&2
    exit 2
fi
program=$(realpath "$program")
mkdir -p "$folder"
common=(--parsable --chdir="$(realpath "$folder")" --requeue --open-mode=append)

# The merge takes the same options, such as the account and the partition, but is no array.
options=()
while [[ $# -gt 0 ]]; do
    case $1 in
    --array | -a) array=$2 && shift ;;
    --array=*) array=${1#*=} ;;
    *) options+=("$1") ;;
    esac
    shift
done

count=$(sbatch "${common[@]}" --job-name="nqueens-$n" --output='shard-%a.log' "${options[@]}" \
    --array="${array:-1-$shards}" "$0" --task "$program" "$n" "$shards")
# After any end, not only success, so that the merge says which shards are missing.
merge=$(sbatch "${common[@]}" --job-name="nqueens-$n-merge" --output=merge.log "${options[@]}" \
    --dependency="afterany:${count%%;*}" "$0" --merge "$program")
echo "array job ${count%%;*}, merge job ${merge%%;*}"
