"""`bpelab serve`."""

import click


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), help="[default: 8000, or a free one if that is taken]")
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
def serve(host: str, port: int | None, no_browser: bool) -> None:
    """Serve the page and open it in the browser."""
    # Imported here so that the other commands start without Flask.
    from bpelab.web.server import run_server

    run_server(host, port, open_browser=not no_browser)
