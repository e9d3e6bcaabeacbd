"""`paciencia backup`, `restore` and `move-to-postgres`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from paciencia.cli.parameters import BadInput
from paciencia.cli.site import data_option, refusing_bad_data
from paciencia.web.db.datadir import DataDir

# Each command imports its task itself, so that the other commands do without Django.
if TYPE_CHECKING:
    from paciencia.web.ops.backups.tasks import Loaded


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Write over an earlier backup of this name.")
@data_option
def backup(file: Path, replace: bool, data: DataDir) -> None:
    """Save the whole site to FILE. It may be running.

    The file holds password hashes and the secret key, and only you can read it.
    """
    from paciencia.web.ops.backups import tasks

    if not file.parent.is_dir():
        raise BadInput(f"There is no directory {file.parent} to write the backup in.")
    with refusing_bad_data():
        tasks.back_up(data, file, replace)
    click.echo(f"Saved the site to {file}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--replace",
    is_flag=True,
    help="Restore over a site that has players. They are first saved in the data directory.",
)
@data_option
def restore(file: Path, replace: bool, data: DataDir) -> None:
    """Make the site what it was in the backup FILE. It may be running."""
    from paciencia.web.ops.backups import tasks

    with refusing_bad_data():
        loaded = tasks.restore(data, file, replace)
    click.echo(f"Restored {_contents(loaded)}.")
    if loaded.previous_backup:
        click.echo(f"What was there before is saved in {loaded.previous_backup}.")
    if loaded.key_changed:
        click.echo("The secret key came with them, so restart any server that is running.")


@click.command(short_help="Copy a stopped SQLite site into PostgreSQL.")
@data_option
def move_to_postgres(data: DataDir) -> None:
    """Copy a stopped SQLite site into the PostgreSQL at DATABASE_URL."""
    from paciencia.web.ops.backups import tasks

    with refusing_bad_data():
        loaded = tasks.move_to_postgres(data)
    click.echo(f"Moved {_contents(loaded)}. From now on, serve with this DATABASE_URL.")
    click.echo(f"{data.database} is as it was, and no longer used.")


def _contents(loaded: "Loaded") -> str:
    counts = {"account": loaded.accounts, "game": loaded.games}
    return " and ".join(f"{count:,} {noun}{'s' * (count != 1)}" for noun, count in counts.items())
