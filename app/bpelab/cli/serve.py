"""`bpelab serve`."""

import click

from bpelab.server.launch import launch


@click.command()
@click.option("--host", help="The address to listen on.  [default: 127.0.0.1, or all with --classroom]")
@click.option("--port", type=click.IntRange(0, 65535), help="[default: 8000, or a free one if that is taken]")
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@click.option("--classroom", is_flag=True, help="Listen on the local network, and let a class join a room.")
def serve(host: str | None, port: int | None, no_browser: bool, classroom: bool) -> None:
    """Serve the page and open it in the browser."""
    host = host or ("0.0.0.0" if classroom else "127.0.0.1")
    launch(host, port, open_browser=not no_browser, classroom=classroom)
