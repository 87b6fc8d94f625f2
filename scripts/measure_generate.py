#!/usr/bin/env python3
"""Times `ninefold generate` on one thread, in turns with QQWing and any other generator.

    scripts/measure_generate.py target/release/ninefold --peer 'NAME=COMMAND {}'

A peer's command must print as many minimal puzzles as replace `{}`, one a line. Times are the
processor's, summed over the rounds, so other work on the machine matters little.
"""

import argparse
import resource
import shlex
import shutil
import subprocess
from dataclasses import dataclass

LEVELS = ["easy", "medium", "hard", "expert", "extreme"]


@dataclass
class Case:
    """A command that makes `count` puzzles, and the time it has taken so far."""

    name: str
    command: str
    count: int
    seconds: float = 0.0

    def run(self, seed: int) -> None:
        """Runs the command once, and checks that it printed that many puzzles."""
        command = self.command.replace("{}", str(self.count)).replace("{seed}", str(seed))
        before = children_seconds()
        output = subprocess.run(shlex.split(command), check=True, stdout=subprocess.PIPE).stdout
        self.seconds += children_seconds() - before
        printed = sum(len(line) >= 81 for line in output.splitlines())
        if printed != self.count:
            raise SystemExit(f"{self.name} printed {printed} puzzles, not {self.count}")


def children_seconds() -> float:
    """The processor time of all the commands that have ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cases(program: str, peers: list[str]) -> list[Case]:
    """What to time."""
    ours = f"{shlex.quote(program)} generate -q -j 1 -n {{}} --seed {{seed}}"
    found = [Case("minimal", f"{ours} --minimal --columns puzzle", 50_000)]
    found += [Case(f"{level}, rated", f"{ours} --level {level}", 1000) for level in LEVELS]
    found += [
        Case("21 clues", f"{ours} --clues 21 --columns puzzle", 100),
        Case("20 clues", f"{ours} --clues 20 --columns puzzle", 30),
        Case("9.0 and up, rated", f"{ours} --rating 9-", 10),
    ]
    if shutil.which("qqwing"):
        qqwing = "qqwing --one-line --generate {}"
        found.append(Case("qqwing", qqwing, 100))
        found.append(Case("qqwing intermediate", f"{qqwing} --difficulty intermediate", 50))
    for peer in peers:
        name, _, command = peer.partition("=")
        found.append(Case(name, command, 5000))
    return found


def main() -> None:
    """Prints a row for each case."""
    parser = argparse.ArgumentParser(description=(__doc__ or "").splitlines()[0])
    parser.add_argument("program", help="the ninefold to time")
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND")
    parser.add_argument("--rounds", type=int, default=3, choices=range(1, 100), metavar="N")
    args = parser.parse_args()
    timed = cases(args.program, args.peer)
    for seed in range(args.rounds):
        for case in timed:
            case.run(seed)
    print(f"{'':22}{'puzzles':>8}{'seconds':>10}{'us each':>12}")
    for case in timed:
        seconds = case.seconds / args.rounds
        print(f"{case.name:22}{case.count:8}{seconds:10.3f}{1e6 * seconds / case.count:12.1f}")


if __name__ == "__main__":
    main()
