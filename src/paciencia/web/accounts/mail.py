"""Mail is written and sent after the request that asked for it has been answered.

So a mail server that hangs holds nobody up, and an answer takes as long whether or not an
account has the address. The rate limits on asking bound the number of threads.
"""

import logging
import threading
from typing import Final

from django.contrib.auth.forms import PasswordResetForm
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from paciencia.web.languages import first_offered
from paciencia.web.models import Account

DELAY_SECONDS: Final = 0.1
"""Long enough for the answer to leave first."""

logger = logging.getLogger(__name__)


def send_reset_links(address: str, site_url: str) -> None:
    accounts = list(PasswordResetForm().get_users(address))
    sender = threading.Timer(DELAY_SECONDS, _send, (accounts, site_url, translation.get_language()))
    sender.daemon = True
    sender.start()


def _send(accounts: list[Account], site_url: str, language: str) -> None:
    for account in accounts:
        who = urlsafe_base64_encode(str(account.pk).encode())
        link = site_url + reverse("reset", args=[who, default_token_generator.make_token(account)])
        with translation.override(first_offered(account.settings.get("language"), language)):
            subject = _("Your Paciencia password")
            context = {"name": account.name, "link": link}
            text = render_to_string("paciencia/accounts/reset-mail.txt", context)
        try:
            send_mail(subject, text, None, [account.email])
        except (OSError, ValueError) as error:
            # Its kind alone, since a mail server's refusal may quote the address.
            logger.error("Mail to account %d failed: %s.", account.pk, type(error).__name__)
