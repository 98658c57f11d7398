"""The worker pool, started from the settings."""

import os
from dataclasses import fields

from service.settings import Settings
from teachd.operations import OPERATIONS


def run_workers(settings: Settings) -> None:
    # Read when numpy is first imported. Workers are the parallelism, and threads do not survive a fork.
    for library in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[library] = "1"
    from worker.pool import Pool, PoolOptions

    options = PoolOptions(**{option.name: getattr(settings, option.name) for option in fields(PoolOptions)})
    Pool(options, [operation.job for operation in OPERATIONS]).run()
