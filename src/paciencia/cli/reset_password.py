"""`paciencia reset-password`."""

import click

from paciencia.cli.parameters import BadInput
from paciencia.cli.site import data_option, find_account
from paciencia.web.db.datadir import DataDir


@click.command(short_help="Give an account a new password.")
@click.argument("name")
@data_option
def reset_password(name: str, data: DataDir) -> None:
    """Give the account NAME a new password, and log it out everywhere.

    The site may be running. The password is asked for, so that no shell history keeps it.
    """
    account = find_account(name, data)
    from django.contrib.auth.password_validation import validate_password
    from django.core.exceptions import ValidationError

    password = click.prompt("New password", hide_input=True, confirmation_prompt=True, err=True)
    try:
        validate_password(password, account)
    except ValidationError as error:
        raise BadInput(" ".join(error.messages)) from error
    account.set_password(password)
    account.save(update_fields=["password"])
    click.echo(f"{account.name} has a new password.")
