"""What the operator has chosen for accounts and mail."""

from dataclasses import dataclass
from email.utils import parseaddr
from urllib.parse import urlsplit


@dataclass(frozen=True, slots=True)
class Options:
    sign_ups: bool
    mail_url: str
    mail_from: str
    url: str

    def problem(self, on_loopback: bool) -> str | None:
        """What is wrong with them, in words that leave out the mail server's password."""
        if self.url and not (
            _is_url(self.url, "http", "https") and urlsplit(self.url).path in ("", "/")
        ):
            return "--url must be an address such as https://cards.example.org, with no path."
        if not self.mail_url:
            return None
        if not _is_url(self.mail_url, "smtp", "smtp+tls", "smtp+ssl"):
            return "--mail-url must be smtp://, smtp+tls:// or smtp+ssl://, then a host and port."
        if not urlsplit(self.mail_url).port:
            return "--mail-url needs a port: usually 587 for smtp+tls, and 465 for smtp+ssl."
        if "@" not in parseaddr(self.mail_from)[1]:
            return "--mail-url needs --mail-from, the address that mail is sent from."
        if not (self.url or on_loopback):
            # On a network the site answers to any name, so a stranger could choose the link's.
            return "--mail-url needs --url, the address that links in mail should lead to."
        return None

    def environment(self) -> dict[str, str]:
        """As `settings` reads them."""
        return {
            "PACIENCIA_SIGN_UPS": str(self.sign_ups),
            "PACIENCIA_MAIL_URL": self.mail_url,
            "PACIENCIA_MAIL_FROM": self.mail_from,
            "PACIENCIA_URL": self.url,
        }


def _is_url(text: str, *schemes: str) -> bool:
    try:
        parts = urlsplit(text)
        return parts.scheme in schemes and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
