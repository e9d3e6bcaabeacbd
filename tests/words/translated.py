"""What the catalogues say, so that tests need not change with a translator's choice of words."""

import gettext

from tools.translations import LOCALE, SOURCE

LANGUAGES = sorted(it.name for it in LOCALE.iterdir() if it.name != SOURCE)


def browser_catalogue(language):
    return gettext.translation("djangojs", LOCALE, [language])


def in_browser(language, english):
    text = browser_catalogue(language).gettext(english)
    assert text != english
    return text
