import html
import json
import re

import brotli
import pytest
from django.templatetags.static import static

from paciencia.rules import VARIANTS
from paciencia.web.models import ProvedDeal
from paciencia.web.release import STATIC, unnamed_files

PAGES = ["/", *(f"/play/{variant}" for variant in VARIANTS), "/play/spider-4?deal=7", "/offline"]
PAGES += ["/login", "/signup", "/reset", "/privacy", "/daily", "/solve", "/record/spider-1"]
PAGES += ["/solve/spider-1/along"]
APOSTROPHE = "\N{RIGHT SINGLE QUOTATION MARK}"


def opening(response):
    return json.loads(re.search(r'<script id="opening"[^>]*>(.*?)</script>', response.text)[1])


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("/play/klondike", 404, "There is no game called"),
        ("/nowhere", 404, "nothing at this address"),
        ("/play/spider-1?deal=0", 400, "is not a deal number"),
        ("/play/spider-1?deal=", 400, "is not a deal number"),
        ("/play/spider-1?deal=<b>7", 400, "&lt;b&gt;7"),
    ],
)
def test_a_bad_address_gets_a_page_that_names_the_cause(visitor, path, status, cause):
    response = visitor.get(path)
    assert response.status_code == status
    assert cause in response.text


@pytest.mark.parametrize(
    "path", ["/", "/play/bakers-dozen", "/solve", "/record/bakers-dozen", "/manifest.webmanifest"]
)
def test_pages_spell_bakers_dozen_with_one_apostrophe(visitor, path):
    # A table's declaration has the library's name, which it never shows.
    text = re.sub('<script id="declaration".*?</script>', "", visitor.get(path).text)
    text = html.unescape(text).replace(r"\u2019", APOSTROPHE)
    assert set(re.findall("Baker(.)s Dozen", text)) == {APOSTROPHE}


def test_a_first_visit_brings_its_cookies_and_a_proved_deal(client, db):
    ProvedDeal.objects.create(variant="spider-1", deal="1", line="deal")
    response = client.get("/play/spider-1")

    assert (opening(response)["games"], opening(response)["deal"]["line"]) == ([], ["deal"])
    assert response.cookies["paciencia_guest"]["httponly"]
    assert response.cookies["csrftoken"].value
    assert "no-store" in response["Cache-Control"]


def test_the_page_brings_the_latest_game_and_that_of_the_deal_asked_for(visitor):
    for number in "123":
        visitor.send(0, ["deal"], game=f"game-no-{number}", deal=number)
    visitor.send(1, ["undo"], game="game-no-2", deal="2")

    def games(path):
        return [game["id"] for game in opening(visitor.get(path))["games"]]

    assert games("/play/spider-1") == ["game-no-2"]
    assert games("/play/spider-1?deal=1") == ["game-no-2", "game-no-1"]
    assert games("/play/spider-2") == []


def test_the_offline_copy_holds_nothing_personal(visitor):
    visitor.send(0, ["deal"])
    response = visitor.get("/play/spider-1?offline")
    assert (opening(response)["games"], dict(response.cookies)) == ([], {})


def test_the_pages_for_offline_use_come_as_one_small_answer_each_with_a_proved_deal(client, db):
    ProvedDeal.objects.create(variant="spider-1", deal="1", line="deal")
    response = client.get("/offline/pages", headers={"Accept-Encoding": "gzip, br"})
    pages = json.loads(brotli.decompress(response.content))

    assert set(pages) == {"/", "/offline", *(f"/play/{variant}" for variant in VARIANTS)}
    assert pages["/play/spider-1"] == client.get("/play/spider-1?offline").text
    assert '"line": ["deal"]' in pages["/play/spider-1"]
    assert not response.cookies
    assert client.get("/offline/pages").json() == pages


@pytest.mark.parametrize("path", PAGES)
def test_a_page_loads_one_bundle_which_has_every_module_that_it_names(visitor, path):
    page = visitor.get(path).text
    [source] = re.findall(r'<script[^>]* src="([^"]+/dist/\w+\.js)"', page)
    bundle = (STATIC / source.removeprefix(static(""))).read_text()
    for name in re.findall(r'data-module="([^"]+)"', page):
        assert re.search(rf'[{{,]"?{name}"?:', bundle), name


def test_what_a_page_names_is_served_compressed_and_for_ever(http):
    page = http.get("/play/spider-1")
    files = set(re.findall(r'(?:href|src)="(/static/[^"]+)"', page.text))
    scripts = {it.partition("/dist/")[2]: http.get(it) for it in files if it.endswith(".js")}

    assert set(scripts) == {"table.js", "families/spider.js"}
    assert {http.get(file).status_code for file in files} == {200}
    assert page.headers["Content-Encoding"] == "gzip"
    for script in scripts.values():
        assert script.headers["Content-Encoding"] == "br"
        assert "immutable" in script.headers["Cache-Control"]


def test_the_manifests_icons_and_shortcuts_exist(http):
    manifest = http.get("/manifest.webmanifest").json()
    paths = [icon["src"] for icon in manifest["icons"]] + [
        it["url"] for it in manifest["shortcuts"]
    ]
    assert [http.get(path).status_code for path in paths] == [200] * (3 + len(VARIANTS))


def test_the_api_describes_itself(client):
    assert "/api/v1/games/{id}/actions" in client.get("/api/v1/openapi.json").json()["paths"]


def test_a_first_visit_with_all_that_is_kept_stays_within_150_kb_before_the_solver(http):
    kept = " ".join(http.get("/offline/pages").json().values())
    release = re.search(r"/static/\w+/", kept)[0]
    files = {*re.findall(r'/static/[^"]+\.(?:js|css|svg)(?=")', kept)}
    files |= {release + name for name in unnamed_files() if "solver" not in name}
    pages = ("/play/spider-4", "/offline/pages", "/service-worker.js", "/manifest.webmanifest")
    answers = [http.get(path) for path in (*pages, *files)]
    headers = sum(len(name + value) + 4 for it in answers for name, value in it.headers.raw)
    deals_ahead = 8_000
    assert sum(it.num_bytes_downloaded for it in answers) + headers + deals_ahead < 150_000
