"""The GIL, Ctrl-C and forks. Each runs in a process of its own, where a failure is a hang."""

import os
import subprocess
import sys

import pytest
from support import NESTED, PUZZLE

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and fork")

# Pencil marks with one solution, on which nested chains take far longer than on any givens.
MARKS = (
    ".2.45678.12..56.8.1...5.7..1.3.5.7.9.23.5.789.234.6..91.34..789123456..9....5.789"
    "1234567..1234567..12.456...1.3.567.912..567..1...5678912..5678..2345.7.9....5.7.9"
    "12345.789.2...67....3..678.123.5.7.9..3456789.2.45.7891.34.6789123.567891.3456..."
    ".234567.91.34567.91.345.7.91...5.7891.3456789..3456789..345..8.1...5.7.912345..89"
    "12.4.67.912.4..78..234..7.912.456.891..4.6789.234.6.8912.45.7891....67.9.23.56.8."
    "1.3456.89.234567.9.2..56..91.3.5.78912...678.123...7.9123....89...45.7..12..5...."
    "1.345...9..34.6..91.345678.1234567891..4567..123456.89...45..8..2345.78.123.56.89"
    ".2.45..89.234.6....23456.8912345.78.12..56..9.2.45.78.1...5.78.1..4.6.891.3456.8."
    ".2.45678..234....91..4.67..12.45..8912.4.67....3.5.7.9.2..5678912..5.7...2.4567.9"
)

# Pencil marks with so many symmetries that their canonical form is slow to find.
SYMMETRIC = "".join(
    "123456789".replace(str((row + column) % 9 + 1), ".") for row in range(9) for column in range(9)
)

PRELUDE = f"""
import os, signal, threading, time
import numpy as np
import ninefold, ninefold._progress
puzzle, nested, marks, symmetric = {PUZZLE!r}, {NESTED!r}, {MARKS!r}, {SYMMETRIC!r}
"""

# The other thread can send the signal only if the call has let go of the GIL. A call that does not
# look for signals would raise too, but only at its end, so the signal waits for its progress.
INTERRUPTED = """
signal.signal(signal.SIGINT, signal.default_int_handler)
for call in [
    lambda: ninefold.count("." * 81, limit=None),
    lambda: ninefold.count_many(["." * 81] * 3, limit=None),
    lambda: ninefold.generate(10**9, clues=17, timeout=10**6),
    lambda: ninefold.rate_many([nested] * 200_000, threads=2),
    lambda: ninefold.rate(marks, nested=True),
    lambda: ninefold.explain(marks, nested=True),
    lambda: ninefold.solve_many([marks] * 256),
    lambda: ninefold.count_many([marks] * 2000),
    lambda: ninefold.minimize([marks] * 2000),
    lambda: ninefold.dedupe([symmetric] * 128),
    lambda: ninefold.minimize(ninefold.solve("." * 625, first=True)),
]:
    start, ticks = time.process_time(), []
    ninefold._progress.advance = ticks.append
    def interrupt():
        while not ticks or time.process_time() < start + 0.2:
            time.sleep(0.01)
        os.kill(os.getpid(), signal.SIGINT)
    threading.Thread(target=interrupt, daemon=True).start()
    try:
        call()
    except KeyboardInterrupt:
        print("interrupted")
print(set(ninefold.solve_many([puzzle] * 1000)["status"]))
"""

FORKED = """
def work():
    return (
        set(ninefold.solve_many([puzzle] * 5000)["solution"]),
        ninefold.count("." * 81, limit=200_000),
        list(ninefold.count_many(["." * 81], limit=200_000)["solutions"]),
        list(ninefold.generate(3, seed=1)["puzzle"]),
    )
before = work()
if (child := os.fork()) == 0:
    signal.alarm(60)
    os._exit(work() != before)
print(os.waitpid(child, 0)[1])
"""


def output(script):
    words = [sys.executable, "-c", PRELUDE + script]
    return subprocess.run(words, stdout=subprocess.PIPE, text=True, timeout=90, check=True).stdout


def test_endless_calls_release_the_gil_and_answer_ctrl_c():
    assert output(INTERRUPTED) == "interrupted\n" * 11 + "{'unique'}\n"


def test_batches_work_after_a_fork():
    assert output(FORKED) == "0\n"
