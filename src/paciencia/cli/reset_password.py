"""`paciencia reset-password`."""

from pathlib import Path

import click

from paciencia.cli.parameters import BadInput
from paciencia.cli.serve import data_option
from paciencia.errors import quote
from paciencia.web.datadir import DataDir


@click.command()
@click.argument("name")
@data_option
def reset_password(name: str, data: Path) -> None:
    """Give the account NAME a new password, and log it out everywhere.

    The site may be running. The password is asked for, so that no shell history keeps it.
    """
    site = DataDir(data.expanduser().resolve())
    if not site.database.exists():
        raise BadInput(f"There is no site in {site.root}. Name its directory with --data.")
    site.select()
    # Imported here so that the other commands do without Django.
    import django

    django.setup()
    from django.contrib.auth.password_validation import validate_password
    from django.core.exceptions import ValidationError

    from paciencia.web.models import Account

    try:
        account = Account.objects.get_by_natural_key(name)
        password = click.prompt("New password", hide_input=True, confirmation_prompt=True, err=True)
        validate_password(password, account)
    except Account.DoesNotExist as error:
        raise BadInput(f"There is no account called {quote(name)}.") from error
    except ValidationError as error:
        raise BadInput(" ".join(error.messages)) from error
    account.set_password(password)
    account.save(update_fields=["password"])
    click.echo(f"{account.name} has a new password.")
