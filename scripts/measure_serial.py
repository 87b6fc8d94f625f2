#!/usr/bin/env python3
"""Measure on how many cores a command can run before it waits for the work of one thread.

    scripts/measure_serial.py target/release/ninefold validate puzzles.txt -o /dev/null

One thread at a time cuts the input into chunks, and one at a time writes the rows. The two run
beside each other, so the larger of their shares of the processor time sets the limit. It needs
Linux's perf, with the right to sample the kernel, and a run of a second or more.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

# A function that is on the stack for all of each stage.
STAGES = {
    "cutting": "ninefold::pipeline::feed::Feed>::next",
    "writing": "ninefold::pipeline::run::Sink>::write",
}


def stacks(command: list[str]) -> list[str]:
    """The call stack of each sample, as text."""
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder, "samples")
        record = ["perf", "record", "--quiet", "-F", "2000", "--call-graph", "dwarf,16384"]
        subprocess.run([*record, "-o", data, "--", *command], check=True)
        script = ["perf", "script", "--no-inline", "-F", "ip,sym"]
        done = subprocess.run([*script, "-i", data], check=True, capture_output=True, text=True)
    return done.stdout.strip().split("\n\n")


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    samples = stacks(sys.argv[1:])
    counts = {stage: sum(name in it for it in samples) for stage, name in STAGES.items()}
    if not any(counts.values()):
        sys.exit("no sample shows a stage; the run is too short, or the program has no symbols")
    shares = ", ".join(f"{stage} {count / len(samples):.1%}" for stage, count in counts.items())
    print(f"{shares} of {len(samples)} samples: {len(samples) // max(counts.values())} cores")


if __name__ == "__main__":
    main()
