"""What the operator's commands share. Django is imported late, so that help does without it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from paciencia.cli.parameters import BadInput
from paciencia.errors import quote
from paciencia.web.db.datadir import DataDir, default_data_dir

if TYPE_CHECKING:
    from paciencia.web.models import Account

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    callback=lambda _context, _option, path: DataDir(path.expanduser().resolve()),
    default=default_data_dir,
    show_default="your user data directory",
    envvar="PACIENCIA_DATA",
    show_envvar=True,
    help="Directory for the database and the secret key.",
)


@contextmanager
def refusing_bad_data() -> Iterator[None]:
    """A database or a backup that cannot be used ends the command with status 2."""
    from paciencia.web.db.database import UnusableDatabaseError

    try:
        yield
    except UnusableDatabaseError as error:
        raise BadInput(str(error)) from error


def find_account(name: str, data: DataDir) -> "Account":
    from paciencia.web.ops import preparing

    with refusing_bad_data():
        preparing.open_site(data)
        from paciencia.web.models import Account

        try:
            with preparing.explain_failures(data, "read the site's accounts"):
                return Account.objects.get_by_natural_key(name)
        except (Account.DoesNotExist, UnicodeError) as error:
            raise BadInput(f"There is no account called {quote(name)}.") from error
