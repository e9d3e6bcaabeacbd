"""docs/hosting.md, tried as it is written: its settings, its unit and its nginx."""

import re
import socket
import ssl
import subprocess
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from paciencia.cli.serve import serve
from tests.support.chromium import PLAIN_HOST as HOST
from tests.support.members import PASSWORD
from tests.support.site import COMMAND, Site, free_port, program, wait_until
from tests.table.player import Player

PAGE = (Path(__file__).parents[2] / "docs/hosting.md").read_text()
TOKEN = "$a-token-for-the-metrics"  # The sign must not be taken for the start of a variable.


def block(language):
    (text,) = re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)
    return text


def listens(port):
    with socket.socket() as trial:
        return trial.connect_ex(("127.0.0.1", port)) == 0


class Deployment:
    """Only names, ports and paths differ from the page."""

    def __init__(self, directory):
        self.directory = directory
        self.http, self.https = free_port(), free_port()
        self.url = f"https://{HOST}:{self.https}"
        self.site = Site(directory)
        settings = block("ini").replace("https://cards.example.org", self.url)
        self.site.variables = dict(line.split("=") for line in settings.splitlines())
        self.site.variables["PACIENCIA_METRICS_TOKEN"] = TOKEN

    def start_nginx(self):
        make = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -days 1"
        names = f"-subj /CN={HOST} -addext subjectAltName=DNS:{HOST},IP:127.0.0.1"
        command = [program("openssl"), *make.split(), *names.split()]
        subprocess.run(command, cwd=self.directory, check=True, capture_output=True)
        text = block("nginx")
        for theirs, ours in {
            "/etc/letsencrypt/live/cards.example.org": str(self.directory),
            "https://cards.example.org": self.url,
            "cards.example.org": HOST,
            "127.0.0.1:8000": f"127.0.0.1:{self.site.port}",
            "/var/log/nginx/error.log": "stderr",
            "listen 80": f"listen 127.0.0.1:{self.http}",
            "listen 443": f"listen 127.0.0.1:{self.https}",
        }.items():
            assert theirs in text
            text = text.replace(theirs, ours)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (self.directory / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {}\n"
            f"http {{ access_log off; {scratch}\n{text} }}"
        )
        options = ["-p", self.directory, "-c", "nginx.conf", "-e", "stderr"]
        nginx = subprocess.Popen([program("nginx"), *options])
        wait_until(lambda: nginx.poll() is not None or listens(self.https), "nginx to start")
        assert nginx.poll() is None
        return nginx

    def client(self, address="127.0.0.1"):
        """Linux has all of 127/8 on loopback, so each player can have an address of their own."""
        trust = ssl.create_default_context(cafile=self.directory / "fullchain.pem")
        return httpx.Client(
            base_url=f"https://127.0.0.1:{self.https}",
            headers={"Origin": self.url},
            transport=httpx.HTTPTransport(verify=trust, local_address=address),
            timeout=20,
        )


@pytest.fixture(scope="module")
def deployment(tmp_path_factory):
    deployed = Deployment(tmp_path_factory.mktemp("deployment"))
    with deployed.site, deployed.start_nginx() as nginx:
        yield deployed
        nginx.terminate()


@pytest.fixture
def player(deployment, new_context):
    options = {"ignore_https_errors": True, "service_workers": "block", "reduced_motion": "reduce"}
    return Player(new_context(base_url=deployment.url, **options).new_page(), deployment.site)


def sign_up(page, name):
    page.goto("/signup")
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    with page.expect_navigation():
        page.get_by_role("button", name="Sign up").click()


def test_a_browser_saves_through_nginx_and_through_a_restart(deployment, player):
    def saved(actions):
        def arrived():
            player.page.evaluate("0")
            return deployment.site.query("SELECT 1 FROM paciencia_game WHERE actions = ?", actions)

        wait_until(arrived, f"the server to have {actions!r}", seconds=45)

    player.page.goto(f"http://{HOST}:{deployment.http}/play/spider-1?deal=7")
    assert player.ready().page.url == f"{deployment.url}/play/spider-1?deal=7"
    player.press("d")
    saved("deal")

    deployment.site.stop()
    with player.page.expect_response(lambda it: it.status == 502):
        player.press("d")
    deployment.site.start()
    saved("deal deal")

    sign_up(player.page, "Ana")
    player.visit("/play/spider-1").press("u")
    saved("deal deal undo")
    cookies = player.page.context.cookies(deployment.url)
    assert {"sessionid", "csrftoken", "paciencia_guest"} <= {it["name"] for it in cookies}
    assert [it["name"] for it in cookies if not it["secure"]] == []


def test_staff_rename_and_delete_in_a_browser(deployment, player):
    page = player.page
    with deployment.client() as rude:
        rude.get("/signup")
        fields = {"csrfmiddlewaretoken": rude.cookies["csrftoken"], "password": PASSWORD}
        assert rude.post("/signup", data=fields | {"username": "Rude"}).status_code == 302
    sign_up(page, "Keeper")
    assert deployment.site.command("staff", "keeper").stdout == "Keeper may now use /admin/.\n"
    missing = []
    page.on("response", lambda it: it.status >= 400 and missing.append(it.url))

    page.goto("/account")
    page.get_by_role("link", name="Admin").click()
    page.get_by_role("link", name="Rude", exact=True).click()
    page.get_by_label("Name:").fill("Player 7")
    page.get_by_role("button", name="Save", exact=True).click()
    page.locator("#result_list").get_by_role("link", name="Player 7").click()
    page.get_by_role("link", name="Delete").click()
    page.get_by_role("button", name="Yes").click()
    expect(page.get_by_text("was deleted")).to_be_visible()
    assert missing == []
    assert "Keeper deleted account" in deployment.site.log.read_text()

    deployment.site.command("staff", "keeper", "--revoke")
    assert page.goto("/admin/").status == 403


def test_rate_limits_go_by_the_players_own_address_whatever_they_claim(deployment):
    def guess(address, claim):
        with deployment.client(address) as client:
            token = client.get("/login").cookies["csrftoken"]
            fields = {"csrfmiddlewaretoken": token, "username": "nobody", "password": "hunter22"}
            return client.post(
                "/login", data=fields, headers={"X-Forwarded-For": claim}
            ).status_code

    assert [guess("127.0.0.2", f"192.0.2.{n}") for n in range(21)] == [200] * 20 + [429]
    assert guess("127.0.0.3", "127.0.0.2") == 200
    log = deployment.site.log.read_text()
    assert "A rate limit was reached: too many passwords" in log
    assert not re.search(r"hunter22|nobody|127\.0\.0\.2", log)


def test_the_real_log_hides_a_reset_link(deployment):
    with deployment.client() as client:
        assert client.post("/reset/MQ/a-secret-token").status_code == 403
    log = deployment.site.log.read_text()
    assert ("/reset/[hidden]" in log, "a-secret-token" in log) == (True, False)


def test_on_a_home_network_it_needs_no_settings(tmp_path, new_context):
    with Site(tmp_path, "--host", "0.0.0.0") as site:
        player = Player(new_context(base_url=f"http://{HOST}:{site.port}").new_page(), site)
        player.visit("/play/spider-1?deal=7").press("d")
        assert not player.page.evaluate("isSecureContext")
        sign_up(player.page, "Ana")
        player.visit("/play/spider-1").press("u")
        query = "SELECT 1 FROM paciencia_game WHERE actions = 'deal undo'"
        wait_until(lambda: player.page.evaluate("1") and site.query(query), "the moves to be saved")


def test_https_is_insisted_on_except_by_monitors(deployment):
    with deployment.client() as client:
        assert "max-age=15552000" in client.get("/").headers["Strict-Transport-Security"]
        assert client.get("/metrics").status_code == 401
    stranger = httpx.HTTPTransport(local_address="127.0.0.2")
    with httpx.Client(base_url=deployment.site.url, transport=stranger) as direct:
        claim = {"X-Forwarded-Proto": "https"}
        assert direct.get("/daily", headers=claim).headers["Location"] == f"{deployment.url}/daily"
        assert direct.get("/healthz").json() == {"status": "ok"}
        metrics = direct.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
    ours = set(re.findall(r"^# TYPE (paciencia_\w+)", metrics, re.MULTILINE))
    assert ours == set(
        re.findall(r"`(paciencia_\w+)`", PAGE.split("| Metric |")[1].split("\n\n")[0])
    )
    assert re.search(r"^paciencia_workers_alive [234]", metrics, re.MULTILINE)


def test_the_settings_pass_djangos_check_and_its_defaults_would_not(deployment, tmp_path):
    plain = Site(tmp_path)
    for site in (deployment.site, plain):
        site.variables["DJANGO_ALLOW_ASYNC_UNSAFE"] = ""  # The tests' own.
    passed, failed = (site.command("serve", "--check") for site in (deployment.site, plain))
    assert (passed.returncode, failed.returncode) == (0, 1)
    assert "no issues (0 silenced)" in passed.stdout
    assert "needs an https --url" in failed.stderr


def test_the_page_has_every_option_with_its_variable():
    for option in serve.params:
        if option.name != "check":
            row = rf"\| `{(option.secondary_opts or option.opts)[0]}` \| `{option.envvar}\b"
            assert re.search(row, PAGE), option.name


def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    unit = tmp_path / "paciencia.service"
    unit.write_text(block("systemd").replace("/opt/paciencia/bin/paciencia", COMMAND[0]))
    result = subprocess.run(
        [program("systemd-analyze"), "verify", unit], capture_output=True, text=True
    )
    assert (result.returncode, "paciencia.service" in result.stderr) == (0, False), result.stderr
