#!/bin/sh
# Searches again for short lines on the large boards, and for the fewest moves of Wiegleb's pairs. The beams repeat only
# roughly, so the new rows go beside the old. Needs `dwindle` on the PATH or in $DWINDLE, and 16 GiB of memory.
set -eu
dwindle=$(realpath "$(command -v "${DWINDLE:-dwindle}")")
cd "$(dirname "$0")"

"$dwindle" verify best-lines.csv
"$dwindle" verify wiegleb.csv
# The lower bounds, with their proofs.
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
"$dwindle" peg batch best-lines.csv --find shortest --strategy default,beam-share=0 --node-limit 3M --time-limit none \
    --certify "$scratch/proofs" -o "$scratch/bounds.csv"
"$dwindle" verify --strict "$scratch/bounds.csv"
cp "$scratch/bounds.csv" bounds-again.csv
"$dwindle" peg batch best-lines.csv --find shortest --time-limit 5m --memory-limit 16GiB > best-lines-again.csv
"$dwindle" peg batch wiegleb.csv --node-limit 400M --time-limit none --memory-limit 16GiB > wiegleb-again.csv
