"""The `paciencia` command. Results go to standard output, progress and errors to standard error."""

import click

from paciencia.cli.backup import backup, move_to_postgres, restore
from paciencia.cli.deal import deal
from paciencia.cli.reset_password import reset_password
from paciencia.cli.serve import serve
from paciencia.cli.solve import solve
from paciencia.cli.staff import staff
from paciencia.cli.survey import survey


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # The reader has all it wants, and click ends quietly.
        except OSError as error:
            raise click.ClickException(str(error)) from error


@click.group(
    commands=[serve, backup, restore, move_to_postgres, reset_password, staff, deal, solve, survey],
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="paciencia", prog_name="paciencia")
def main() -> None:
    """Spanish Patience, Baker's Dozen and Spider: play them, deal them, solve them."""
