#!/usr/bin/env bash
# Usage: benchmark.sh FOLDER MEGABYTES
set -euo pipefail
file=$1/rank-${OMPI_COMM_WORLD_RANK:-0}.bin
echo "$(uname -n) writes $2 MB to $file"
dd if=/dev/zero of="$file" bs=1M count="$2" conv=fsync
rm "$file"
