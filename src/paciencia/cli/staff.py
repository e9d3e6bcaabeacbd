"""`paciencia staff`."""

from pathlib import Path

import click

from paciencia.cli.reset_password import find_account
from paciencia.cli.serve import data_option


@click.command()
@click.argument("name")
@click.option("--revoke", is_flag=True, help="Take the right away again.")
@data_option
def staff(name: str, revoke: bool, data: Path) -> None:
    """Let the account NAME rename and delete accounts, at /admin/.

    The site may be running.
    """
    account = find_account(name, data)
    account.is_staff = not revoke
    account.save(update_fields=["is_staff"])
    click.echo(f"{account.name} {'may no longer' if revoke else 'may now'} use /admin/.")
