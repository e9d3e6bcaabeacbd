"""`paciencia serve`."""

from pathlib import Path

import click

from paciencia.cli.compiling import prepare_solver
from paciencia.cli.parameters import BadInput
from paciencia.web.datadir import default_data_dir
from paciencia.web.options import Options

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=default_data_dir,
    show_default="your user data directory",
    help="Directory for the database and the secret key.",
)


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
@data_option
@click.option(
    "--sign-ups/--no-sign-ups",
    default=True,
    envvar="PACIENCIA_SIGN_UPS",
    show_envvar=True,
    help="Whether visitors may make accounts.",
)
@click.option(
    "--mail-url",
    default="",
    envvar="PACIENCIA_MAIL_URL",
    show_envvar=True,
    help="SMTP server for password resets, such as smtp+tls://user:password@host:587.",
)
@click.option(
    "--mail-from",
    default="",
    envvar="PACIENCIA_MAIL_FROM",
    show_envvar=True,
    help="The address that mail is sent from.",
)
@click.option(
    "--url",
    default="",
    envvar="PACIENCIA_URL",
    show_envvar=True,
    help="The site's public address, for links in mail and in shared results.",
)
def serve(
    host: str, port: int, data: Path, sign_ups: bool, mail_url: str, mail_from: str, url: str
) -> None:
    """Run the site until Ctrl-C."""
    # Imported here so that the other commands, and the solver's workers, do without Django.
    from paciencia.web import server

    try:
        server.run(host, port, data, Options(sign_ups, mail_url, mail_from, url), prepare_solver)
    except server.CannotServeError as error:
        raise BadInput(str(error)) from error
