from typing import Any

import click

from service.cli.startup import host_option, port_option, starting
from service.listener import address_of, listen
from service.study.serving import ready_for_study
from service.web.server import run_api


@click.command("api")
@host_option
@port_option
def command(**options: Any) -> None:
    """Run the API alone, on the Redis at TEACHD_REDIS_URL."""
    with starting(needs_redis=True, **options) as given:
        settings = ready_for_study(given)
        listener = listen(settings)
        click.echo(f"teachd is listening at {address_of(listener)}")
        run_api(settings, listener)
