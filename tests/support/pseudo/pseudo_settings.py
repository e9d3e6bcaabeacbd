"""Django's settings for a site in a pseudo-language, where every message reads «Ĺíké thís».

Text on a page that is outside those marks has bypassed gettext.
"""

import re
from pathlib import Path

import django
import polib

import paciencia.web
from paciencia.web.settings import *  # noqa: F403
from paciencia.web.settings import STATIC_ROOT

LANGUAGE_CODE = "en-xa"
LANGUAGES = [(LANGUAGE_CODE, "Pseudo")]
LOCALE_PATHS = [STATIC_ROOT.with_name("pseudo")]

_ACCENTED = str.maketrans("aeiouAEIOUL", "áéíóúÁÉÍÓÚĹ")
_NOT_WORDS = re.compile(r"(%\(\w+\)\w|%\w|<[^>]*>|&\w+;|\{\w*\})")


def _pseudo(text):
    parts = _NOT_WORDS.split(text)
    parts[::2] = (words.translate(_ACCENTED) for words in parts[::2])
    return f"«{''.join(parts)}»"


def _write(domain, *packages):
    catalogue = polib.POFile()
    catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    entries = {}
    for package in packages:
        for entry in polib.pofile(str(package / f"locale/en/LC_MESSAGES/{domain}.po")):
            entries[entry.msgid_with_context] = entry
            if entry.msgid_plural:
                entry.msgstr_plural = {0: _pseudo(entry.msgid), 1: _pseudo(entry.msgid_plural)}
            else:
                entry.msgstr = _pseudo(entry.msgid)
    catalogue.extend(entries.values())
    target = LOCALE_PATHS[0] / f"en_XA/LC_MESSAGES/{domain}.mo"
    target.parent.mkdir(parents=True, exist_ok=True)
    catalogue.save_as_mofile(str(target))


if not LOCALE_PATHS[0].exists():
    _ours, _django = Path(paciencia.web.__file__).parent, Path(django.__file__).parent
    _write("django", _django / "conf", _django / "contrib/auth", _ours)
    _write("djangojs", _ours)
