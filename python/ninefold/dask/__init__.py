"""Solving, rating, checking, generating and deduplicating on a Dask cluster.

Each function returns a Dask DataFrame with the rows that one machine would give, in the same
order. Scheduling, shuffling and retrying are Dask's. Every worker needs ninefold installed.
"""

try:
    import dask.dataframe  # noqa: F401
except ImportError as error:
    raise ImportError("ninefold.dask needs Dask: pip install 'ninefold[dask]'") from error

from ninefold.dask._columns import canonical, rate, score, solve
from ninefold.dask._dedupe import dedupe
from ninefold.dask._generate import generate
from ninefold.dask._read import read
from ninefold.dask._validate import validate

__all__ = ["canonical", "dedupe", "generate", "rate", "read", "score", "solve", "validate"]
