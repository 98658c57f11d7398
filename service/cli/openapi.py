import click

from service.web.openapi import openapi_yaml


@click.command("openapi")
def command() -> None:
    """Print the OpenAPI description, as served at /openapi.yaml."""
    click.echo(openapi_yaml(), nl=False)
