"""`paciencia serve`."""

import os
from typing import Any

import click

from paciencia.cli.parameters import BadInput
from paciencia.cli.site import data_option, refusing_bad_data
from paciencia.web.db.datadir import DataDir
from paciencia.web.ops.options import Options


@click.command()
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    envvar="PACIENCIA_HOST",
    show_envvar=True,
    help="Address to listen on. 0.0.0.0 opens the site to your network.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    envvar="PACIENCIA_PORT",
    show_envvar=True,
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
    help="The site's public address. With https, cookies are secure and HTTP is redirected.",
)
@click.option(
    "--proxy",
    default="",
    envvar="PACIENCIA_PROXY",
    show_envvar=True,
    help="Addresses or networks of your reverse proxies, separated by commas.",
)
@click.option(
    "--metrics-token",
    default="",
    envvar="PACIENCIA_METRICS_TOKEN",
    show_envvar=True,
    help="Opens /metrics to whoever sends this as a bearer token.",
)
@click.option(
    "--check",
    is_flag=True,
    help="Do not serve, but check that these options are safe for the internet.",
)
def serve(host: str, port: int, data: DataDir, check: bool, **chosen: Any) -> None:  # noqa: ANN401
    """Run the site until Ctrl-C."""
    options = Options(**chosen)
    if check:
        return _check(data, options)
    # Imported here so that the other commands, and the solver's workers, do without Django.
    from paciencia.web.ops import server

    try:
        return server.run(host, port, data, options)
    except server.CannotServeError as error:
        raise BadInput(str(error)) from error


def _check(data: DataDir, options: Options) -> None:
    """Django's `check --deploy`, with any warning a failure."""
    import django
    from django.conf import settings
    from django.core.management import CommandError, call_command

    from paciencia.web.ops import preparing

    if problem := options.problem(on_loopback=False):
        raise BadInput(problem)
    data.select()
    os.environ.update(options.environment())
    with refusing_bad_data(), preparing.explain_failures(data):
        data.create(with_database=False)  # The key is one of the things checked.
        django.setup()
    try:
        call_command("check", deploy=True, fail_level="WARNING")
    except CommandError as error:
        click.echo(error, err=True)
        if not settings.SECURE_SSL_REDIRECT:
            click.echo("On the internet, the site needs an https --url and --proxy.", err=True)
        raise SystemExit(1) from error
