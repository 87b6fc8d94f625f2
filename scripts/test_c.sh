#!/usr/bin/env bash
# Builds the C libraries, and runs a C program against each. It needs a C and a C++ compiler.
set -euo pipefail
cd "$(dirname "$0")/.."

# Chosen with the tests, the libraries share all that `cargo test` has compiled.
cargo build --locked --quiet --package ninefold --package ninefold-c --lib --test release
flags=(-Wall -Wextra -Werror -pedantic -Ic/include c/tests/test.c -o target/test-c)

cc -std=c99 "${flags[@]}" target/debug/libninefold.a -lpthread -ldl -lm
target/test-c datasets/solved.csv

c++ -x c++ "${flags[@]}" -Ltarget/debug -lninefold
LD_LIBRARY_PATH=target/debug target/test-c datasets/solved.csv
