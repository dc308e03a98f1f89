#!/bin/sh
# Classifies the connected graphs of up to ten vertices, and the trees of up to $1 vertices.
# Needs Debian's `nauty`, and `dwindle` on the PATH or in $DWINDLE.
set -eu
dwindle=$(realpath "$(command -v "${DWINDLE:-dwindle}")")
largest_tree=${1:-20}
cd "$(dirname "$0")"
header=vertices,fools_number,graphs,solvable,freely_solvable

# Turns a stream of graphs of one size into a row for each fool's solitaire number.
tally() {
    "$dwindle" peg classify - --time-limit none | awk -F, '
        NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; next }
        {
            holes = $at["holes"]; fool = $at["most_pegs"]; starts = $at["solvable_vacancies"]
            graphs[fool]++; solvable[fool] += starts > 0; freely[fool] += starts == holes
        }
        END { for (f = 0; f <= holes; f++) if (f in graphs) print holes "," f "," graphs[f] "," solvable[f] "," freely[f] }'
}

{ echo $header; for size in $(seq 2 10); do nauty-geng -cq "$size" | tally; done; } > connected.csv
{ echo $header; for size in $(seq 2 "$largest_tree"); do nauty-gentreeg -q "$size" | tally; done; } > trees.csv
