"""Password resets: by mail through a real SMTP server, and from the command line."""

import re
import socket
import ssl
import subprocess
import threading

import httpx
import pytest
from aiosmtpd.smtp import AuthResult
from click.testing import CliRunner

from paciencia.cli import main
from tests.support.mail import mail_server
from tests.support.members import PASSWORD
from tests.support.site import Site, wait_until

NEW = "a fresh pack of cards"


@pytest.fixture
def inbox():
    with mail_server() as inbox:
        yield inbox


def wait_for_mail_to_be_sent():
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer):
            thread.join()


@pytest.fixture
def mail(inbox, settings):
    settings.SENDS_MAIL = True
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", inbox.port
    return inbox


def submit(client, path, **fields):
    form = client.get(path, follow_redirects=True)
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', form.text)[1]
    return client.post(form.url, data={"csrfmiddlewaretoken": token, **fields})


def test_a_link_by_mail_works_once_and_for_two_hours(new_member, visitor, mail, settings):
    settings.PUBLIC_URL = "https://cards.example.org"
    ana = new_member("O'Hara", email="ana@example.org")
    visitor.submit("/reset", email="ANA@example.org")
    link = mail.link().removeprefix("https://cards.example.org")
    assert "password of O'Hara" in mail[0].get_content()

    form = link
    assert (
        "too common"
        in visitor.submit(form, new_password1="password", new_password2="password").text
    )
    settings.PASSWORD_RESET_TIMEOUT, two_hours = -1, settings.PASSWORD_RESET_TIMEOUT
    assert "more than two hours old" in ana.get(link).text
    settings.PASSWORD_RESET_TIMEOUT = two_hours
    visitor.submit(form, new_password1=NEW, new_password2=NEW)

    assert (visitor.is_logged_in, ana.is_logged_in, two_hours) == (True, False, 7200)
    assert "used already" in ana.get(link).text


def test_asking_tells_nothing_of_an_address_and_cannot_flood_it(new_member, visitor, mail):
    new_member("ana", email="ana@example.org")
    for address in ("ana@example.org", "nobody@example.org"):
        statuses = [visitor.submit("/reset", email=address).status_code for _ in range(4)]
        assert statuses == [302, 302, 302, 429]
    wait_for_mail_to_be_sent()
    assert [message["To"] for message in mail] == ["ana@example.org"] * 3


def test_a_double_click_sends_one_mail_and_uses_its_link_once(new_member, visitor, mail):
    new_member("ana", email="ana@example.org")
    visitor.submit_twice("/reset", email="ana@example.org")
    wait_for_mail_to_be_sent()
    assert len(mail) == 1
    assert visitor.submit_twice(mail.link(), new_password1=NEW, new_password2=NEW).url == "/account"
    assert "Your password is changed" in visitor.get("/account").text


def test_the_answer_does_not_wait_for_the_mail_server(new_member, visitor, mail, settings, caplog):
    new_member("ana", email="ana@example.org")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(20)
        settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = silent.getsockname()[1], 20
        assert visitor.submit("/reset", email="ana@example.org").status_code == 302
        with silent.accept()[0]:
            assert (visitor.log_in("ana").status_code, "failed" in caplog.text) == (302, False)
    wait_for_mail_to_be_sent()
    assert ("failed: SMTPServerDisconnected" in caplog.text, "ana@" in caplog.text) == (True, False)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")
@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"])
def test_mail_goes_over_tls_and_only_to_a_trusted_server(tmp_path, scheme):
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=mail -addext"
    files = ["-out", certificate, "-keyout", key]
    subprocess.run([*make.split(), "subjectAltName=IP:127.0.0.1", *files], check=True)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate, key)
    encryption = {
        "smtp+tls": {"tls_context": tls, "require_starttls": True},
        "smtp+ssl": {"ssl_context": tls, "auth_require_tls": False},
    }

    def check_login(server, session, envelope, mechanism, login):
        return AuthResult(success=tuple(login) == (b"site", b"p@ss"))

    with mail_server(authenticator=check_login, auth_required=True, **encryption[scheme]) as inbox:
        url = f"{scheme}://site:p%40ss@127.0.0.1:{inbox.port}"
        site = Site(tmp_path, "--mail-url", url, "--mail-from", "site@example.org", database="")
        with site, httpx.Client(base_url=site.url, trust_env=False, timeout=20) as client:
            submit(client, "/signup", username="ana", password=PASSWORD, email="ana@example.org")
            submit(client, "/reset", email="ana@example.org")
            wait_until(lambda: "SSLCertVerificationError" in site.log.read_text(), "a refusal")
            assert not inbox

            site.variables["SSL_CERT_FILE"] = str(certificate)
            site.restart()
            submit(client, "/reset", email="ana@example.org")
            assert inbox.link().startswith(f"{site.url}/reset/")


def test_without_mail_the_page_says_whom_to_ask(visitor):
    assert "whoever runs it" in visitor.get("/reset").text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--mail-url http://ana:secret@localhost:25", "must be smtp://"),
        ("--mail-url smtp://ana:secret@localhost:port", "must be smtp://"),
        ("--mail-url smtp://ana:secret@localhost", "needs a port"),
        ("--mail-url smtp://localhost:25", "needs --mail-from"),
        ("--mail-url smtp://localhost:25 --mail-from a@example.org --host 0.0.0.0", "needs --url"),
        ("--url cards.example.org", "--url must be"),
    ],
)
def test_bad_mail_options_stop_the_start(tmp_path, options, cause):
    arguments = ["serve", "--port", "0", "--data", str(tmp_path), *options.split()]
    result = CliRunner().invoke(main, arguments)
    assert (result.exit_code, cause in result.output, "secret" in result.output) == (2, True, False)


def reset_password(site, name, password):
    return site.command("reset-password", name, typed=f"{password}\n{password}\n")


def test_the_operator_resets_a_password_while_the_site_runs(site, http):
    submit(http, "/signup", username="Forgetful", password=PASSWORD)
    assert reset_password(site, "forgetful", NEW).stdout == "Forgetful has a new password.\n"
    assert http.get("/account").status_code == 302
    assert submit(http, "/login", username="Forgetful", password=NEW).status_code == 302
    (row,) = site.query("SELECT password FROM paciencia_account WHERE name = 'Forgetful'")
    assert row["password"].startswith("argon2$argon2id$")


@pytest.mark.slow
def test_a_database_with_no_site_in_it_is_named(tmp_path):
    site = Site(tmp_path, database="")
    site.data.mkdir()
    (site.data / "paciencia.sqlite3").touch()
    refusal = reset_password(site, "ana", NEW)
    assert (refusal.returncode, "Cannot read the site's accounts" in refusal.stderr) == (2, True)


@pytest.mark.slow
def test_a_real_site_follows_its_options(tmp_path, inbox):
    site = Site(tmp_path, database="")
    assert "There is no site in" in reset_password(site, "ana", NEW).stderr
    with site, httpx.Client(base_url=site.url, trust_env=False, timeout=20) as client:
        submit(client, "/signup", username="ana", password=PASSWORD, email="ana@example.org")
        client.cookies.clear()
        assert "no account called 'ben'" in reset_password(site, "ben", NEW).stderr
        assert "too common" in reset_password(site, "ana", "password").stderr

        mail = ("--mail-url", f"smtp://127.0.0.1:{inbox.port}", "--mail-from", "site@example.org")
        site.options = (*mail, "--no-sign-ups")
        site.restart()
        assert client.get("/signup").status_code == 403
        submit(client, "/reset", email="ana@example.org")
        submit(client, inbox.link(), new_password1=NEW, new_password2=NEW)
        assert inbox[0]["From"] == "site@example.org"
        assert client.get("/account").status_code == 200
