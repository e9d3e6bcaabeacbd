"""Forwarded headers, which are trusted from a named proxy and from nobody else.

The rest of the site reads `REMOTE_ADDR` and `request.is_secure()`, which are set right here.
"""

import ipaddress
import logging
from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from paciencia.web.http.middleware import Handler

logger = logging.getLogger(__name__)


def forwarded_headers(get_response: Handler) -> Handler:
    proxies = settings.PROXIES

    @lru_cache(maxsize=4096)  # Parsing an address costs more than all the rest of this.
    def is_proxy(text: str) -> bool | None:
        """None if it is no address at all."""
        try:
            address = ipaddress.ip_address(text)
        except ValueError:
            return None
        # That is how an IPv4 peer appears to a server that listens on `::`.
        address = getattr(address, "ipv4_mapped", None) or address
        return any(address in network for network in proxies)

    def client(peer: str, forwarded: str) -> str:
        """Each proxy appends its own peer. Anything before the client may be forged."""
        for hop in reversed(forwarded.split(",")):
            trusted = is_proxy(hop := hop.strip())
            if trusted is None:
                break
            peer = hop
            if not trusted:
                break
        return peer

    def middleware(request: HttpRequest) -> HttpResponse:
        meta = request.META
        peer = meta["REMOTE_ADDR"]
        if proxies and is_proxy(peer):
            meta["REMOTE_ADDR"] = client(peer, meta.get("HTTP_X_FORWARDED_FOR", ""))
            if meta.get("HTTP_X_FORWARDED_PROTO") == "https":
                meta["wsgi.url_scheme"] = "https"
        elif "HTTP_X_FORWARDED_PROTO" in meta:
            logger.warning("Ignored forwarded headers from %s, which --proxy does not name.", peer)
        return get_response(request)

    return middleware
