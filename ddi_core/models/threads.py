"""Fitting on one thread.

BLAS and OpenMP workers spin while they wait for each other, so when another program takes a core,
a fit made of many small steps runs several times slower than it would on one thread.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from threadpoolctl import threadpool_limits


@contextmanager
def one_thread() -> Iterator[None]:
    """Also a decorator, which limits the libraries that are loaded when the function is called."""
    with threadpool_limits(1):
        yield
