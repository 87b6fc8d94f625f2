import contextlib
import subprocess
import sys
import time
from dataclasses import dataclass

import pytest

# Dask serves its health checks over HTTP even without a dashboard.
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@dataclass
class Cluster:
    client: object
    workers: dict[int, subprocess.Popen]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def cluster(tmp_path):
    """A scheduler and two workers, each a process. Nothing restarts a worker that dies."""
    from distributed import Client

    address = tmp_path / "scheduler.json"
    with contextlib.ExitStack() as stack:

        def start(program, *options):
            words = [sys.executable, "-m", f"distributed.cli.{program}", *LOOPBACK, *options]
            process = subprocess.Popen([*words, "--scheduler-file", address], cwd=tmp_path)
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        start("dask_scheduler", "--port", "0")
        options = ["--no-nanny", "--nthreads", "1", "--local-directory", tmp_path]
        workers = [start("dask_worker", *options) for _ in range(2)]
        wait_until(address.exists)
        client = stack.enter_context(Client(scheduler_file=str(address), timeout=120))
        client.wait_for_workers(2, timeout=120)
        yield Cluster(client, {worker.pid: worker for worker in workers})
