#!/usr/bin/env bash
# Runs ninefold on emulated CPUs: the oldest x86-64, one with SSE4.2, one with AVX2, and 64-bit Arm.
# Each must choose the right back end and write the same bytes as the native build, which the test
# suite checks against a reference solver.
#
# It needs x86-64 Linux with qemu-user and, for Arm, gcc-aarch64-linux-gnu and Rust's standard
# library for that target. CROSS_TOOLCHAIN may name the bin folder of another Rust that has it.
set -euo pipefail
cd "$(dirname "$0")/.."
arm=aarch64-unknown-linux-gnu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# These are the default features so that the build of `cargo test` serves.
cargo test --locked --quiet --no-run --test cli
native=target/debug/ninefold
# Optimising the Arm build would take longer than emulating it as it is.
(
    PATH="${CROSS_TOOLCHAIN:+$CROSS_TOOLCHAIN:}$PATH"
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
    cargo build --locked --quiet --target "$arm" --target-dir target/cross \
        --no-default-features --features cli --config profile.dev.package.ninefold.opt-level=0
)

"$native" solve datasets/minimal.txt --quiet --format grid >"$work/full.txt"
head -n 20 datasets/minimal.txt | sed 's/[1-9]/./' >"$work/multiple.txt"

# Everything that has vector code: the solver, the readers, canonical forms and the writer.
exercise() {
    "$@" bench --signature --workload easy,typical,hard,hardest,multiple
    "$@" solve datasets/{easy.txt,solved.csv,flawed.txt} "$work/full.txt" --quiet || echo "exit $?"
    "$@" validate datasets/solved.csv --all --quiet
    "$@" canon datasets/{hardest.txt,solved.csv} --columns canonical,automorphisms --quiet
    "$@" count "$work/multiple.txt" --limit 200 --quiet
    "$@" enumerate "$(printf '.%.0s' {1..81})" --limit 1500 --quiet
}

check() {
    local backend=$1
    shift
    "$@" solve datasets/solved.csv --quiet --output /dev/null --summary "$work/summary.json"
    grep --quiet "\"backend\": *\"$backend\"" "$work/summary.json" ||
        { echo "expected the $backend back end: $(<"$work/summary.json")" && exit 1; }
    exercise "$@" >"$work/$backend" 2>"$work/$backend.messages"
    cmp "$work/native" "$work/$backend"
    diff "$work/native.messages" "$work/$backend.messages"
    echo "$backend: the same $(wc -l <"$work/$backend") lines, signature $(head -n 1 "$work/$backend")"
}

exercise "$native" >"$work/native" 2>"$work/native.messages"
check sse2 qemu-x86_64 -cpu qemu64 "$native"
check sse4.2 qemu-x86_64 -cpu Nehalem "$native"
check avx2 qemu-x86_64 -cpu max,-avx512f "$native"
on_arm=(qemu-aarch64 -L /usr/aarch64-linux-gnu "target/cross/$arm/debug/ninefold")
check neon "${on_arm[@]}"

# That build also serves to show that one without Parquet says so.
refuses_parquet() {
    local status=0
    "${on_arm[@]}" solve "$@" 2>"$work/refusal" || status=$?
    ((status == 2)) && grep --quiet 'no Parquet support' "$work/refusal" ||
        { echo "expected a refusal of Parquet: $(<"$work/refusal")" && exit 1; }
}
refuses_parquet tests/release/written/solve.parquet
refuses_parquet datasets/solved.csv --output "$work/out.parquet"
