#!/bin/sh
# Makes the generated samples of datasets/ again, byte for byte, there or in the folder named.
# NINEFOLD names the program to use; without it, cargo builds one.
set -eu
root=$(dirname "$0")/..
folder=${1:-$root/datasets}

generate() {
    if [ -n "${NINEFOLD:-}" ]; then
        "$NINEFOLD" generate --quiet "$@"
    else
        cargo run --quiet --release --manifest-path "$root/Cargo.toml" -- generate --quiet "$@"
    fi
}

generate -n 1000 --seed 1 --clues 34-38 --level easy -o "$folder/easy.txt"
generate -n 1000 --seed 2 --minimal -o "$folder/minimal.txt"
generate -n 1000 --seed 3 --minimal --level extreme -o "$folder/hard.txt"
generate -n 100 --seed 5 --size 6 --jigsaw --killer -o "$folder/variants.csv"

# The table has ids from 1, and 0 for a blank, as the well-known public ones do.
table=$(generate -n 100 --seed 4 --clues 30-35 --columns puzzle,solution)
echo "$table" | tr . 0 | awk '{ print (NR == 1 ? "id" : NR - 1) "," $0 }' >"$folder/solved.csv"
