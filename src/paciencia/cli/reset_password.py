"""`paciencia reset-password`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from paciencia.cli.parameters import BadInput
from paciencia.cli.serve import data_option
from paciencia.errors import quote
from paciencia.web.db.datadir import DataDir

if TYPE_CHECKING:
    from paciencia.web.models import Account


@click.command()
@click.argument("name")
@data_option
def reset_password(name: str, data: Path) -> None:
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


def find_account(name: str, data: Path) -> "Account":
    # Imported here so that the other commands do without Django.
    from paciencia.web.db import database
    from paciencia.web.ops import preparing

    site = DataDir(data.expanduser().resolve())
    try:
        preparing.open_site(site)
        with preparing.explain_failures(site, "read the site's accounts"):
            return _named(name)
    except database.UnusableDatabaseError as error:
        raise BadInput(str(error)) from error


def _named(name: str) -> "Account":
    from paciencia.web.models import Account

    try:
        return Account.objects.get_by_natural_key(name)
    except (Account.DoesNotExist, UnicodeError) as error:
        raise BadInput(f"There is no account called {quote(name)}.") from error
