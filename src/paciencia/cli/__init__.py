"""The `paciencia` command. Results go to standard output, progress and errors to standard error."""

import click

from paciencia.cli.deal import deal
from paciencia.cli.reset_password import reset_password
from paciencia.cli.serve import serve
from paciencia.cli.solve import solve
from paciencia.cli.survey import survey


@click.group(
    commands=[serve, reset_password, deal, solve, survey],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="paciencia", prog_name="paciencia")
def main() -> None:
    """Spanish Patience, Baker's Dozen and Spider: play them, deal them, solve them."""
