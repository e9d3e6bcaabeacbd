"""Collects the messages of the sources into the catalogues. `--check` fails if one is stale."""

import contextlib
import sys
from pathlib import Path
from typing import Final

import django
import polib
from django.conf import settings
from django.core.management import call_command
from django.core.management.commands import makemessages

PACKAGE: Final = Path(__file__).parents[1] / "src/paciencia"
LOCALE: Final = PACKAGE / "web/locale"


class MakeMessages(makemessages.Command):
    xgettext_options = [  # noqa: RUF012
        *makemessages.Command.xgettext_options,
        *("--keyword=Message:2", "--keyword=Plural:2,3"),
    ]


def collect() -> None:
    settings.configure(LOCALE_PATHS=[LOCALE])
    django.setup()
    with contextlib.chdir(PACKAGE):
        for domain in ("django", "djangojs"):
            call_command(
                MakeMessages(),
                *("--all", "--no-location", "--no-obsolete", "--ignore=dist", "--verbosity=0"),
                domain=domain,
            )


def messages() -> set[tuple[Path, str, str]]:
    """Compared as a set, since versions of gettext differ in how they lay a file out."""
    return {
        (path, entry.msgid_with_context, entry.msgid_plural)
        for path in LOCALE.rglob("*.po")
        for entry in polib.pofile(str(path))
    }


def check() -> None:
    written, before = {path: path.read_bytes() for path in LOCALE.rglob("*.po")}, messages()
    try:
        collect()
        changed = before ^ messages()
    finally:
        for path, content in written.items():
            path.write_bytes(content)
    if changed:
        sys.exit(f"{len(changed)} messages are stale in the catalogues. Run: make messages")


if __name__ == "__main__":
    check() if sys.argv[1:] == ["--check"] else collect()
