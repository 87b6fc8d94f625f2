"""The GIL, Ctrl-C and forks. Each runs in a process of its own, where a failure is a hang."""

import os
import subprocess
import sys

import pytest
from support import NESTED, PUZZLE

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and fork")

PRELUDE = f"""
import os, signal, threading, time
import numpy as np
import ninefold
puzzle, nested = {PUZZLE!r}, {NESTED!r}
"""

# The other thread can send the signal only if the call has let go of the GIL.
INTERRUPTED = """
signal.signal(signal.SIGINT, signal.default_int_handler)
for call in [
    lambda: ninefold.count("." * 81, limit=None),
    lambda: ninefold.count_many(["." * 81] * 3, limit=None),
    lambda: ninefold.generate(10**9, clues=17, timeout=10**6),
    lambda: ninefold.rate_many([nested] * 200_000, threads=2),
]:
    start = time.process_time()
    def interrupt():
        while time.process_time() < start + 0.2:
            time.sleep(0.01)
        os.kill(os.getpid(), signal.SIGINT)
    threading.Thread(target=interrupt).start()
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
    assert output(INTERRUPTED) == "interrupted\n" * 4 + "{'unique'}\n"


def test_batches_work_after_a_fork():
    assert output(FORKED) == "0\n"
