"""What the operator has chosen, besides where to listen and where to keep the data."""

import ipaddress
from dataclasses import dataclass
from email.utils import parseaddr
from typing import Final
from urllib.parse import urlsplit

SHORTEST_TOKEN: Final = 16


@dataclass(frozen=True, slots=True)
class Options:
    sign_ups: bool
    mail_url: str
    mail_from: str
    url: str
    proxy: str
    metrics_token: str

    def problem(self, on_loopback: bool) -> str | None:
        """What is wrong with them, in words that leave out every secret."""
        token = self.metrics_token
        if token and not (len(token) >= SHORTEST_TOKEN and all("!" <= it <= "~" for it in token)):
            return f"--metrics-token needs {SHORTEST_TOKEN} or more ASCII characters, and no space."
        return self._address_problem() or self._mail_problem(on_loopback)

    def _address_problem(self) -> str | None:
        if self.url and not _is_site(self.url):
            return (
                "--url must be an address such as https://cards.example.org, in ASCII and with "
                "no path."
            )
        try:
            proxies = read_proxies(self.proxy)
        except ValueError as error:
            return f"--proxy takes addresses or networks, separated by commas: {error}."
        if proxies and not self.url:
            return "--proxy needs --url, the address by which players reach the proxy."
        if urlsplit(self.url).scheme == "https" and not proxies:
            return "An https --url needs --proxy, the address of the proxy that ends HTTPS."
        return None

    def _mail_problem(self, on_loopback: bool) -> str | None:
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
            "PACIENCIA_PROXY": self.proxy,
            "PACIENCIA_METRICS_TOKEN": self.metrics_token,
        }


def read_proxies(text: str) -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
    return [ipaddress.ip_network(it, strict=False) for it in text.replace(",", " ").split()]


def _is_site(text: str) -> bool:
    """A scheme and a host, and nothing else."""
    if not (_is_url(text, "http", "https") and text.isascii()):
        return False
    parts = urlsplit(text)
    return parts.path in ("", "/") and not (parts.query or parts.fragment or "@" in parts.netloc)


def _is_url(text: str, *schemes: str) -> bool:
    try:
        parts = urlsplit(text)
        return parts.scheme in schemes and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
