"""Collects the messages of the sources into the catalogues, and compiles those.

Given languages, it starts or updates only theirs. `--check` changes nothing, and fails unless every
language is complete and compiled.
"""

import contextlib
import copy
import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

import django
import polib
from django.conf import settings
from django.core.management import call_command
from django.core.management.commands import makemessages

from tools.translations import DOMAINS, LOCALE, SOURCE, WEB, catalogue_path, faults_of

_UNTRANSLATED: Final = ("dist", "locale", "coach/reasons.py")
"""The last has a twin in the browser, so only the library and the command line use its words."""
_HEADERS: Final = {
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
    "Plural-Forms": "nplurals=2; plural=(n != 1);",
}


class MakeMessages(makemessages.Command):
    xgettext_options = [  # noqa: RUF012
        *makemessages.Command.xgettext_options,
        *("--keyword=Message:2", "--keyword=Plural:2,3"),
        *("--keyword=named", "--keyword=namedPlural:1,2"),
    ]


def extract() -> dict[str, polib.POFile]:
    """The messages that the sources have now, by domain."""
    with TemporaryDirectory() as folder, contextlib.chdir(WEB.parent):
        settings.configure(LOCALE_PATHS=[folder])
        django.setup()
        for domain in DOMAINS:
            call_command(
                MakeMessages(),
                *(f"--ignore={pattern}" for pattern in _UNTRANSLATED),
                *(f"--locale={SOURCE}", f"--domain={domain}", "--verbosity=0"),
            )
        return {it: polib.pofile(f"{folder}/{SOURCE}/LC_MESSAGES/{it}.po") for it in DOMAINS}


def merged(path: Path, messages: polib.POFile) -> polib.POFile:
    """Not by msgmerge, which guesses at translations and takes "%(card:dat)s" for a mistake."""
    old = polib.pofile(str(path)) if path.exists() else polib.POFile()
    known = {_key(entry): entry for entry in old}
    new = polib.POFile(wrapwidth=0)
    new.header = old.header
    new.metadata = _HEADERS | {"Language": path.parents[1].name} | old.metadata
    for message in messages:
        entry = copy.copy(known.get(_key(message), message))
        entry.comment, entry.occurrences = message.comment, []
        entry.flags = ["fuzzy"] if entry.fuzzy else []
        new.append(entry)
    return new


def save(catalogue: polib.POFile, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    catalogue.save(str(path), newline="\n")
    if path.parents[1].name != SOURCE:
        catalogue.save_as_mofile(str(path.with_suffix(".mo")))


def collect(languages: Iterable[str]) -> None:
    for domain, messages in extract().items():
        for language in languages:
            path = catalogue_path(language, domain)
            save(merged(path, messages), path)


def check(languages: list[str]) -> None:
    faults = [fault for it in languages if it != SOURCE for fault in faults_of(it)]
    for domain, messages in extract().items():
        for path in (catalogue_path(it, domain) for it in languages):
            if stale := {*map(_key, messages)} ^ {*map(_key, polib.pofile(str(path)))}:
                faults.append(f"{path}: {len(stale)} messages are stale. Run: make messages")
    if faults:
        sys.exit("\n".join(faults))


def _key(entry: polib.POEntry) -> tuple[str, str]:
    return entry.msgid_with_context, entry.msgid_plural


if __name__ == "__main__":
    present = sorted(folder.name for folder in LOCALE.iterdir() if folder.is_dir())
    check(present) if sys.argv[1:] == ["--check"] else collect(sys.argv[1:] or present)
