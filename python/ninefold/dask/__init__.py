"""Solving, rating, checking, generating and deduplicating on a Dask cluster.

Each function returns a Dask DataFrame with the rows that one machine would give, in the same
order. Install the same version of `ninefold[dask]` on every worker, and make a
`dask.distributed.Client` first. Every worker must be able to open the paths. Without a client, Dask
uses this machine's threads. `solve` describes the arguments that the functions share.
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
