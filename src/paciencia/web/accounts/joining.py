"""At a login, the browser's guest games become the account's, and the browser is remembered."""

from typing import Final

from paciencia.web.models import Account
from paciencia.web.play import store

BROWSERS_KNOWN: Final = 10


def join(browser_key: str, account: Account) -> None:
    store.hand_over(browser_key, account)
    others = [key for key in account.known_browsers if key != browser_key]
    account.known_browsers = [browser_key, *others][:BROWSERS_KNOWN]
    account.save(update_fields=["known_browsers"])
