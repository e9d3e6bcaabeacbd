"""A real SMTP server on the loopback address."""

import contextlib
import email
import email.policy
import re
import socket

from aiosmtpd.controller import Controller

from tests.support.site import wait_until


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def link(self):
        wait_until(lambda: self, "a mail")
        return re.search(r"http[!-~]+", self[-1].get_content())[0]


@contextlib.contextmanager
def mail_server(**options):
    inbox = Inbox()
    with socket.create_server(("127.0.0.1", 0)) as trial:
        inbox.port = trial.getsockname()[1]
    server = Controller(inbox, hostname="127.0.0.1", port=inbox.port, **options)
    server.start()
    try:
        yield inbox
    finally:
        server.stop()
