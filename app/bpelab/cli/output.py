"""What commands print."""

import click
import msgspec


def echo_json(value: object) -> None:
    click.echo(msgspec.json.encode(value))
