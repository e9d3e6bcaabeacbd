"""`paciencia staff`."""

import click

from paciencia.cli.site import data_option, find_account
from paciencia.web.db.datadir import DataDir


@click.command(short_help="Let an account rename and delete accounts.")
@click.argument("name")
@click.option("--revoke", is_flag=True, help="Take the right away again.")
@data_option
def staff(name: str, revoke: bool, data: DataDir) -> None:
    """Let the account NAME rename and delete accounts, at /admin/.

    The site may be running.
    """
    account = find_account(name, data)
    account.is_staff = not revoke
    account.save(update_fields=["is_staff"])
    click.echo(f"{account.name} {'may no longer' if revoke else 'may now'} use /admin/.")
