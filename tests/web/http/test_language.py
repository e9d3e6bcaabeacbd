"""Which language the server answers in."""

import re
from datetime import date

import pytest
from django.conf import settings
from django.core import mail
from django.test import RequestFactory
from django.utils import translation

from paciencia.web import words
from paciencia.web.http import errors
from tests.support.site import wait_until


def said(language, english):
    with translation.override(language):
        text = translation.gettext(english)
    assert text != english
    return text


def language_of(response):
    named = re.search('<html lang="(.*?)"', response.text)[1]
    assert response.get("Content-Language", named) == named
    return named


def speaking(visitor, accepted):
    visitor.defaults["HTTP_ACCEPT_LANGUAGE"] = accepted
    return visitor


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        ("", "en"),
        ("es-419,es;q=0.9", "es"),
        ("fr-CA", "fr"),
        ("ja, en;q=0.5, DE-at;q=0.8", "de"),
        ("de;q=0", "en"),
        ("ja, *", "en"),
        ("../..;;", "en"),
    ],
)
def test_a_page_is_in_the_browsers_language(visitor, accepted, language):
    response = speaking(visitor, accepted).get("/privacy")
    assert language_of(response) == language
    assert {"Accept-Language", "Cookie"} <= set(response["Vary"].split(", "))


def test_a_choice_comes_before_that_and_an_accounts_before_a_browsers(new_member):
    member = speaking(new_member("Ana"), "fr")
    member.cookies[settings.LANGUAGE_COOKIE_NAME] = "es"
    assert language_of(member.get("/")) == "es"
    for chosen, language in [("de", "de"), ("xx", "es"), (True, "es"), ("en", "en")]:
        member.post_json("/settings", {"settings": {"language": chosen}})
        assert language_of(member.get("/")) == language
    assert language_of(member.get("/?lang=fr")) == "fr"
    assert language_of(member.get("/?lang=nothing")) == "en"


def test_a_search_engine_finds_each_language_and_no_cached_part_is_in_another(visitor):
    links = re.findall('hreflang="(.*?)" href="(.*?)"', visitor.get("/play/freecell?deal=3").text)
    assert {code for code, _ in links} == {"x-default", *dict(settings.LANGUAGES)}
    for code, address in links:
        assert address.startswith("http://testserver/play/freecell")
        page = visitor.get(address)
        language = "en" if code == "x-default" else code
        assert language_of(page) == language
        assert f'id="guide" lang="{language}"' in page.text
        assert re.findall(r"catalogues/(\w+)\.js", page.text) == [language] * (language != "en")
        assert ("Choose another game" in page.text) == (language == "en")


def test_the_api_keeps_its_detail_in_english_and_gives_a_page_its_own_text(visitor):
    visitor.cookies[settings.LANGUAGE_COOKIE_NAME] = "es"
    address = "/api/v1/deals/freecell/0"
    english, german = (speaking(visitor, it).get(address).json() for it in ("", "de"))
    assert english["text"] == english["detail"] == german["detail"]
    template = "%(text)s is not a deal number. They are whole numbers from 1 to %(last)s."
    assert german["text"] == said("de", template) % german["params"]


def test_error_pages_and_the_installed_app(visitor):
    speaking(visitor, "fr")
    assert said("fr", "Page not found") in visitor.get("/nowhere").text
    assert language_of(visitor.post("/login")) == "fr"
    assert language_of(visitor.get("/", headers={"Host": "elsewhere.test"})) == "fr"
    early = RequestFactory().get("/", headers={"Accept-Language": "de"})
    assert {language_of(it(early)) for it in (errors.busy, errors.server_error)} == {"de"}
    manifest = visitor.get("/manifest.webmanifest").json()
    assert manifest["lang"] == "fr"
    assert manifest["description"] == said("fr", "Solitaire with deals that are proved winnable.")


def test_mail_is_in_the_accounts_language_or_else_the_pages(new_member, new_visitor, settings):
    settings.SENDS_MAIL = True
    new_member("Ana", "ana@example.org").post_json("/settings", {"settings": {"language": "es"}})
    new_member("Bo", "bo@example.org")
    for address in ("ana@example.org", "bo@example.org"):
        speaking(new_visitor(), "de").submit("/reset", email=address)
    wait_until(lambda: len(mail.outbox) == 2, "both mails")
    assert {it.to[0]: it.subject for it in mail.outbox} == {
        "ana@example.org": said("es", "Your Paciencia password"),
        "bo@example.org": said("de", "Your Paciencia password"),
    }


@pytest.mark.parametrize(
    ("language", "first", "eleventh"),
    [
        ("en", "1 December 2026", "11 December 2026"),
        ("es", "1 de diciembre de 2026", "11 de diciembre de 2026"),
        ("fr", "1er décembre 2026", "11 décembre 2026"),
        ("de", "1. Dezember 2026", "11. Dezember 2026"),
    ],
)
def test_the_first_of_a_month_is_written_as_each_language_has_it(language, first, eleventh):
    with translation.override(language):
        assert [words.date_text(date(2026, 12, day)) for day in (1, 11)] == [first, eleventh]
