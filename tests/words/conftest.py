from pathlib import Path

import pytest

from tests.support.mail import mail_server
from tests.support.site import Site


@pytest.fixture(scope="package")
def inbox():
    with mail_server() as inbox:
        yield inbox


@pytest.fixture(scope="package")
def pseudo_site(tmp_path_factory, inbox):
    """A real server whose every message reads «Ĺíké thís»."""
    mail = ("--mail-url", f"smtp://127.0.0.1:{inbox.port}", "--mail-from", "site@example.org")
    site = Site(tmp_path_factory.mktemp("pseudo"), *mail, true_time=True)
    site.source = Path(__file__).parents[1] / "support/pseudo"
    with site:
        yield site
