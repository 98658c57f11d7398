"""What the commands that run a server share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from service.logs import configure_logs
from service.settings import Settings, SettingsError, read_settings

host_option = click.option("--host", help="Address to listen on.  [default: 127.0.0.1]")
port_option = click.option(
    "--port", type=click.IntRange(0, 65535), help="0 takes any free one.  [default: 8000]"
)
workers_option = click.option("--workers", type=click.IntRange(1, 256), help="Quick workers.  [default: 2]")


@contextmanager
def starting(*, needs_redis: bool, **options: Any) -> Iterator[Settings]:
    try:
        settings = read_settings(**options)
        if needs_redis and not settings.redis_url:
            raise SettingsError("Set TEACHD_REDIS_URL to the Redis that the API and the workers share.")
        configure_logs(settings.log_level)
        yield settings
    except SettingsError as error:
        raise click.ClickException(str(error)) from error
