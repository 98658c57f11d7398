from typing import Any

import click

from service.cli.startup import host_option, port_option, starting, workers_option
from service.listener import address_of, listen
from service.settings import Settings
from service.study.folder import KEY
from service.study.serving import ready_for_study
from service.supervisor import Supervisor


@click.command("serve")
@host_option
@port_option
@workers_option
@click.option(
    "--study",
    type=click.Path(exists=True, file_okay=False),
    help="Run the study in this folder, in place of the playground.",
)
def command(**options: Any) -> None:
    """Run the API and the workers, and a private Redis unless TEACHD_REDIS_URL names one."""
    with starting(needs_redis=False, **options) as given:
        settings = ready_for_study(given)
        announce = _announce_study if settings.study else _announce
        with listen(settings) as listener:
            Supervisor().serve(settings, listener, lambda: announce(settings, address_of(listener)))


def _announce_study(settings: Settings, address: str) -> None:
    click.echo(f"teachd is ready at {address} with the study in {settings.study}.")
    click.echo(f"  Participants: {address}/study")
    click.echo(f"  You:          {address}/study/researcher, with the key in {settings.study}/{KEY}")


def _announce(settings: Settings, address: str) -> None:
    key = ' -H "Authorization: Bearer $KEY"' if settings.api_keys else ""
    click.echo(f"teachd is ready at {address} (the API is described at {address}/docs). Try:")
    click.echo(
        f"""  curl{key} -d '{{"domain": {{"preset": "delivery"}}}}' {address}/v1/demonstrations/next"""
    )
