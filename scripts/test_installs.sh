#!/usr/bin/env bash
# Installs the committed ninefold in each way that a user can, outside the checkout, and runs the
# main job with each: scripts/test_installs.sh [FOLDER]. The folder gets the program and the wheel.
#
# Full speed takes two things, and both are checked: the compiler optimised, and the program chose
# the best back end at run time. The rates are printed, but no check depends on a clock.
set -euo pipefail
keep=${1:+$(realpath --canonicalize-missing "$1")}
checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
git clone --quiet "$checkout" repository
commit=$(git -C repository rev-parse HEAD)

# The dependencies are compiled once for all.
export CARGO_TARGET_DIR=$work/target CARGO_TERM_VERBOSE=true PIP_CACHE_DIR=$work/pip-cache
unset RUSTFLAGS CARGO_INCREMENTAL

fail() {
    echo "$*" >&2
    exit 1
}

# Runs a command that compiles ninefold, and checks how it called the compiler.
build() {
    "$@" >build.log 2>&1 || fail "$(tail -n 40 build.log)"
    grep -- '--crate-name ninefold ' build.log >calls || fail "$1 did not compile ninefold"
    ! grep --quiet --invert-match 'opt-level=3' calls || fail "$1 did not optimise ninefold"
    ! grep --quiet 'target-cpu\|debug-assertions=on' calls || fail "$1 is not a plain release build"
}

# What the kernel reports is a witness that owes nothing to our own detection.
best_backend() {
    if grep --quiet --word-regexp avx512_bitalg /proc/cpuinfo; then echo avx512
    elif grep --quiet --word-regexp avx2 /proc/cpuinfo; then echo avx2
    elif grep --quiet --word-regexp sse4_2 /proc/cpuinfo; then echo sse4.2
    elif [[ $(uname -m) == aarch64 ]]; then echo neon
    else echo sse2
    fi
}

# Checks the solutions in NAME.txt, and the back end and rate on standard input.
judge() {
    read -r backend rate
    cmp "$1.txt" expected.txt
    [[ $backend == "$(best_backend)" ]] || fail "$1 chose $backend, not $(best_backend)"
    echo "$1: $backend, $rate puzzles a second"
}

try_program() {
    "$1/bin/ninefold" solve puzzles.txt --quiet --output "$1.txt" --summary - |
        python3 -c 'import json, sys
totals = json.load(sys.stdin)
print(totals["backend"], round(totals["puzzles_per_second"]))' >found
    judge "$1" <found
}

try_package() {
    "$1/bin/python" -c 'import sys, time, ninefold
puzzles = open("puzzles.txt").read().split()
start = time.perf_counter()
solutions = ninefold.solve_many(puzzles)["solution"]
print(ninefold.BACKEND, round(len(puzzles) / (time.perf_counter() - start)))
print(*solutions, sep="\n", file=open(sys.argv[1], "w"))' "$1.txt" >found
    judge "$1" <found
}

mapfile -t rows < <(tail -n +2 repository/datasets/solved.csv)
for _ in {1..2000}; do printf '%s\n' "${rows[@]}"; done >table.csv
cut -d, -f2 table.csv >puzzles.txt
cut -d, -f3 table.csv >expected.txt

python3 -m venv pip-git
build pip-git/bin/pip install --verbose "git+file://$work/repository@$commit"
try_package pip-git

# The packaged crate has no more than the repository, so this stands for `--git` too. Its files
# are dated in the past, so Cargo takes the library that pip has just built, provided that the crate
# has every file of it.
cargo package --locked --no-verify --manifest-path repository/Cargo.toml 2>package.log ||
    fail "$(<package.log)"
tar -xzf target/package/ninefold-*.crate
build cargo install --locked --path ninefold-*/ --root from-crate
try_program from-crate
! grep --quiet -- '--crate-type lib' calls || echo "from-crate: the library was compiled again"

# pip has kept the wheel that it made of that commit, so it need not be compiled again.
wheel=$(find pip-cache -name 'ninefold-*-abi3-*.whl')
python3 -m venv wheel
wheel/bin/pip install --quiet --disable-pip-version-check "$wheel"
try_package wheel
[[ -z $keep ]] || install -D --target-directory "$keep" "$wheel" from-crate/bin/ninefold
