from typing import Any

import click

from service.cli.startup import host_option, port_option, starting, workers_option
from service.listener import address_of, listen
from service.settings import Settings
from service.supervisor import Supervisor


@click.command("serve")
@host_option
@port_option
@workers_option
def command(**options: Any) -> None:
    """Run the API and the workers, and a private Redis unless TEACHD_REDIS_URL names one."""
    with starting(needs_redis=False, **options) as settings, listen(settings) as listener:
        Supervisor().serve(settings, listener, lambda: _announce(settings, address_of(listener)))


def _announce(settings: Settings, address: str) -> None:
    key = ' -H "Authorization: Bearer $KEY"' if settings.api_keys else ""
    click.echo(f"teachd is ready at {address} (the API is described at {address}/docs). Try:")
    click.echo(
        f"""  curl{key} -d '{{"domain": {{"preset": "delivery"}}}}' {address}/v1/demonstrations/next"""
    )
