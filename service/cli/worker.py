from typing import Any

import click

from service.cli.startup import starting, workers_option
from service.workers import run_workers


@click.command("worker")
@workers_option
def command(**options: Any) -> None:
    """Run quick and long workers, on the Redis at TEACHD_REDIS_URL."""
    with starting(needs_redis=True, **options) as settings:
        run_workers(settings)
