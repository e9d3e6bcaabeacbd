"""`paciencia serve`."""

from pathlib import Path

import click

from paciencia.cli.compiling import prepare_solver
from paciencia.cli.parameters import BadInput
from paciencia.web.datadir import default_data_dir


@click.command()
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="Address to listen on. 0.0.0.0 opens the site to your network.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="Port to listen on. 0 takes any free one.",
)
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=default_data_dir,
    show_default="your user data directory",
    help="Directory for the database and the secret key.",
)
def serve(host: str, port: int, data: Path) -> None:
    """Run the site until Ctrl-C."""
    # Imported here so that the other commands, and the solver's workers, do without Django.
    from paciencia.web import server

    try:
        server.run(host, port, data, prepare_solver)
    except server.CannotServeError as error:
        raise BadInput(str(error)) from error
